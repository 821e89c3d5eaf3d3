extends "res://tests/support/test_case.gd"
## Reads the manual's GDScript snippets. Each is a whole script whose first line is `# <name>.gd`.

const REQUIREMENTS = {"*": ["source_checkout", "regex"]}
const ACTIONS = ["move_left", "move_right", "move_up", "move_down", "jump"]


func _init():
	for action in ACTIONS:
		if not InputMap.has_action(action):
			InputMap.add_action(action)


## Instantiates RegEx by name, so that this script also compiles in a build without that class.
func compile_regex(pattern):
	var regex = ClassDB.instantiate("RegEx")
	regex.compile(pattern)
	return regex


## The text of each page, by its path.
func read_pages():
	var root = ProjectSettings.globalize_path("res://").path_join("..").simplify_path()
	var paths = ["README.md", "CHANGELOG.md", "godot-project/addons/jump_character/README.md"]
	for file in DirAccess.get_files_at(root.path_join("docs")):
		if file.ends_with(".md"):
			paths.append("docs/" + file)
	var texts = {}
	for path in paths:
		texts[root.path_join(path)] = FileAccess.get_file_as_string(root.path_join(path))
	return texts


func read_snippet_sources():
	var fence = compile_regex("(?s)```gdscript\\n(.*?)```")
	return fence.search_all("\n".join(read_pages().values())).map(
		func(regex_match): return regex_match.get_string(1)
	)


func load_snippet(name):
	var matching = read_snippet_sources().filter(
		func(source): return source.begins_with("# %s.gd\n" % name)
	)
	assert_equal(matching.size(), 1, "snippets named " + name)
	return compile_script(matching[0])


func compile_script(source):
	var script = GDScript.new()
	# The project has no netfox, so a variable replaces its autoload.
	script.source_code = source + ("var NetworkTime: Node\n" if "NetworkTime" in source else "")
	assert_equal(script.reload(), OK, "compiling " + source.get_slice("\n", 0))
	return script


## Adds `area` with a shape that covers `rect` and a mask that detects characters.
func add_area(area, rect, parent = self):
	var collider = CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.size = rect.size
	area.position = rect.get_center()
	area.collision_mask = 2
	area.add_child(collider)
	parent.add_child(area)
	return area


func spawn_player(settings = {}):
	return await spawn_grounded(Vector2.ZERO, settings.merged({"player_controlled": true}))


## A player whose script needs `child` to be there when it becomes ready.
func spawn_player_with_child(script, child):
	var body = JumpCharacter.new()
	var collider = CollisionShape2D.new()
	collider.shape = create_shape("box")
	body.set_script(script)
	body.collision_layer = 2
	body.position.y = -16.05
	body.add_child(collider)
	body.add_child(child)
	add_child(body)
	await wait_ticks(3)
	return body
