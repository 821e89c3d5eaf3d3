extends RefCounted
## The doc comments that the bindings turn into the F1 help.
##
## They are read from the source, because Godot's --doctool leaves an extension's help text out.

## The owner of the properties that `settings_class!` gives to two classes.
const SETTINGS_OWNER: String = "$class"
const EXPORT_PATTERN: String = "#\\[(func|signal|constant|var|export|derive\\(GodotClass)"
const OWNER_PATTERN: String = "^(?:pub )?(?:struct|impl) ([$\\w]+)"
const DECLARATION_PATTERN: String = "^(?:pub\\S* )?(?:(?:fn|const|struct) )?(\\w+) ?[:({]"
const LINK_PATTERN: String = "\\[(?:(method|member|signal|constant|param) )?([\\w.]+)\\](?!\\()"

var _texts: Dictionary = {}


func _init(root: String) -> void:
	_read_directory(root.path_join("rust/extension/src"))
	_read_file(root.path_join("rust/motion/src/settings/table.rs"), SETTINGS_OWNER)


func is_setting(member: String) -> bool:
	return _texts.has([SETTINGS_OWNER, member])


## Returns the help of `member` of class `type`, or of the class itself if `member` equals `type`.
func get_text(type: String, member: String) -> String:
	var text: String = _texts.get([type, member], _texts.get([SETTINGS_OWNER, member], ""))
	if text.is_empty():
		push_error("%s.%s has no doc comment, and so no F1 help" % [type, member])
	return _format_links_as_code(text)


static func _format_links_as_code(text: String) -> String:
	for link: RegExMatch in RegEx.create_from_string(LINK_PATTERN).search_all(text):
		var brackets: String = "()" if link.get_string(1) == "method" else ""
		text = text.replace(link.get_string(), "`%s%s`" % [link.get_string(2), brackets])
	return text


func _read_directory(directory: String) -> void:
	for file: String in DirAccess.get_files_at(directory):
		_read_file(directory.path_join(file), "")
	for subdirectory: String in DirAccess.get_directories_at(directory):
		_read_directory(directory.path_join(subdirectory))


func _read_file(path: String, type: String) -> void:
	var comment := PackedStringArray()
	var is_exported: bool = false
	var open_bracket_count: int = 0
	for raw_line: String in FileAccess.get_file_as_string(path).split("\n"):
		var line: String = raw_line.strip_edges()
		if line.begins_with("///"):
			comment.append(line.trim_prefix("///").strip_edges())
		elif line.begins_with("#[") or open_bracket_count > 0:
			open_bracket_count += line.count("[") - line.count("]")
			is_exported = is_exported or not _match_first_group(EXPORT_PATTERN, line).is_empty()
		elif not line.begins_with("//"):
			var owner: String = _match_first_group(OWNER_PATTERN, line)
			type = type if owner.is_empty() else owner
			if not comment.is_empty() and (is_exported or type == SETTINGS_OWNER):
				_texts[[type, _match_first_group(DECLARATION_PATTERN, line)]] = "\n".join(comment)
			comment.clear()
			is_exported = false


static func _match_first_group(pattern: String, line: String) -> String:
	var regex_match: RegExMatch = RegEx.create_from_string(pattern).search(line)
	return regex_match.get_string(1) if regex_match else ""
