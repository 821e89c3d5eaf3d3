extends SceneTree
## Writes the reference: names, types and defaults from the engine, with the F1 help's text.
##
## Its arguments are the checkout's root and the file to write.

const Help := preload("help.gd")

const CLASSES: Array[String] = ["JumpCharacter", "JumpPath", "JumpPlan", "JumpPreset"]
const HEADING: String = """# Reference

The text of the F1 help. `cargo xtask reference` writes this page from the Rust doc comments."""
const UNGROUPED: String = "Properties for scripts"

var _help: Help
var _blocks: Array[String] = [HEADING]


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	_help = Help.new(arguments[0])
	for type: String in CLASSES:
		_blocks.append("## " + type)
		_blocks.append("Inherits %s." % ClassDB.get_parent_class(type))
		_blocks.append(_help.get_text(type, type))
		_add_properties(type)
		_add_callables(type, "Methods", "method", _get_methods(type))
		_add_callables(type, "Signals", "signal", ClassDB.class_get_signal_list(type, true))
		_add_constants(type)
	FileAccess.open(arguments[1], FileAccess.WRITE).store_string("\n\n".join(_blocks) + "\n")
	quit()


func _add_properties(type: String) -> void:
	var groups: Dictionary = {}
	var group: String = UNGROUPED
	for property: Dictionary in ClassDB.class_get_property_list(type, true):
		if property.usage & PROPERTY_USAGE_GROUP:
			group = property.name + " properties"
		elif type != "JumpPreset" or not _help.is_setting(property.name):
			var title: String = group if property.usage & PROPERTY_USAGE_EDITOR else UNGROUPED
			var cells: Array[String] = [
				"`%s`" % property.name,
				_format_type(property) + _format_default(type, property),
				_help.get_text(type, property.name),
			]
			groups.get_or_add(title, []).append(cells)
	for title: String in groups:
		_add_table(title, ["property", "value", "meaning"], groups[title])


func _add_callables(
	type: String, title: String, column: String, callables: Array[Dictionary]
) -> void:
	var rows: Array = []
	for callable: Dictionary in callables:
		rows.append(["`%s`" % _format_signature(callable), _help.get_text(type, callable.name)])
	rows.sort()
	_add_table(title, [column, "meaning"], rows)


func _add_constants(type: String) -> void:
	var rows: Array = []
	for constant: String in ClassDB.class_get_integer_constant_list(type, true):
		var value: int = ClassDB.class_get_integer_constant(type, constant)
		rows.append(["`%s`" % constant, str(value), _help.get_text(type, constant)])
	_add_table("Constants", ["constant", "value", "meaning"], rows)


func _add_table(title: String, columns: Array, rows: Array) -> void:
	if rows.is_empty():
		return
	var separator_row: Array = columns.map(func(_column: String) -> String: return "---")
	var lines := PackedStringArray()
	for cells: Array in [columns, separator_row] + rows:
		lines.append("| %s |" % " | ".join(cells).replace("\n", " "))
	_blocks.append_array(["### " + title, "\n".join(lines)])


## Returns the methods of class `type`, excluding property getters and setters.
static func _get_methods(type: String) -> Array[Dictionary]:
	var accessors: Array[String] = []
	for property: Dictionary in ClassDB.class_get_property_list(type, true):
		accessors.append_array(["get_" + property.name, "set_" + property.name])
	return ClassDB.class_get_method_list(type, true).filter(
		func(method: Dictionary) -> bool: return method.name not in accessors
	)


static func _format_signature(method: Dictionary) -> String:
	var parameters := PackedStringArray()
	for parameter: Dictionary in method.args:
		parameters.append("%s: %s" % [parameter.name, _format_type(parameter)])
	var first_optional: int = parameters.size() - method.default_args.size()
	for i: int in method.default_args.size():
		parameters[first_optional + i] += " = " + _format_literal(method.default_args[i])
	var result: String = (
		"" if method.return.type == TYPE_NIL else " -> " + _format_type(method.return)
	)
	return "%s(%s)%s" % [method.name, ", ".join(parameters), result]


static func _format_type(value: Dictionary) -> String:
	return String(value.class_name) if value.class_name else type_string(value.type)


static func _format_default(type: String, property: Dictionary) -> String:
	if not property.usage & PROPERTY_USAGE_STORAGE:
		return ""
	var literal: String = _format_literal(
		ClassDB.class_get_property_default_value(type, property.name)
	)
	return (", default %s %s" % [literal, _get_unit(property)]).strip_edges()


static func _get_unit(property: Dictionary) -> String:
	var hint: String = property.hint_string
	return hint.get_slice("suffix:", 1).get_slice(",", 0) if "suffix:" in hint else ""


## Formats `value` identically in every Godot version, unlike `str()` and `var_to_str()`.
static func _format_literal(value: Variant) -> String:
	match typeof(value):
		TYPE_NIL:
			return "null"
		TYPE_FLOAT:
			return "INF" if is_inf(value) else String.num(value, 6).trim_suffix(".0")
		TYPE_VECTOR2:
			return {Vector2.ZERO: "Vector2.ZERO", Vector2.INF: "Vector2.INF"}.get(value, str(value))
	return str(value)
