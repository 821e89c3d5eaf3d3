extends Node
## Runs each `test_` method of each script in cases/ on a new instance, and reports in the line
## protocol that docs/building.md describes. Arguments after `--` filter by name.
##
## A test script, or its base script, may declare `const REQUIREMENTS`: a dictionary from a method
## name, or "*" for all methods, to keys of SKIP_REASONS. An unmet requirement skips the test.

## Emitted after every node's physics process of this tick.
signal ticked

const CASE_DIRECTORY = "res://tests/cases/"
const TIMEOUT_MSEC = 300_000
const LONG_TIMEOUT_MSEC = 30_000_000
const SKIP_REASONS = {
	"editor_binary": "requires the editor binary",
	"source_checkout": "requires the source checkout",
	"regex": "requires the RegEx class",
	"logger": "requires the Logger class",
	"networking": "requires ENet and SceneMultiplayer",
	"threads": "requires threads",
	"threaded_engine": "requires an engine with threads: one without them leaks on every tick",
	"child_process": "requires a child process that runs the project directory",
}

var is_long = false


func _ready():
	var filters = Array(OS.get_cmdline_user_args())
	is_long = "--long" in filters
	filters.erase("--long")
	for entry in DirAccess.get_files_at(CASE_DIRECTORY):
		# An exported game lists a compiled script as `<name>.gd.remap`.
		var file_name = entry.trim_suffix(".remap")
		if file_name.ends_with("_test.gd"):
			await _run_file(file_name, filters)
	printerr("DONE")
	get_tree().quit()


func _physics_process(_delta):
	ticked.emit()


func _run_file(file_name, filters):
	var script = load(CASE_DIRECTORY + file_name)
	for method in script.get_script_method_list():
		if not method.name.begins_with("test_"):
			continue
		var test_name = file_name.trim_suffix("_test.gd") + "." + method.name.trim_prefix("test_")
		if not filters.is_empty() and not filters.any(func(filter): return filter in test_name):
			continue
		printerr("TEST ", test_name)
		var unmet = _get_requirements(script, method.name).filter(_is_unmet)
		if unmet.is_empty():
			await _run_test(script, method.name)
		else:
			printerr("SKIP ", SKIP_REASONS[unmet[0]])
		printerr("END")


func _get_requirements(script, method_name):
	if script == null:
		return []
	var declared = script.get_script_constant_map().get("REQUIREMENTS", {})
	var inherited = _get_requirements(script.get_base_script(), method_name)
	return inherited + declared.get("*", []) + declared.get(method_name, [])


func _is_unmet(requirement):
	var is_editor_binary = OS.has_feature("editor")
	var availability = {
		"editor_binary": is_editor_binary,
		"source_checkout": is_editor_binary and DirAccess.dir_exists_absolute(_get_docs_path()),
		"regex": ClassDB.class_exists("RegEx"),
		"logger": ClassDB.class_exists("Logger"),
		"networking": ["ENetMultiplayerPeer", "SceneMultiplayer"].all(ClassDB.class_exists),
		"threads": not (OS.has_feature("nothreads") or OS.has_feature("main_thread_only")),
		"threaded_engine": OS.has_feature("threads"),
		"child_process": is_editor_binary and OS.has_feature("pc"),
	}
	return not availability[requirement]


func _get_docs_path():
	return ProjectSettings.globalize_path("res://").path_join("../docs").simplify_path()


func _run_test(script, method_name):
	var test_case = script.new()
	test_case.runner = self
	test_case.process_mode = Node.PROCESS_MODE_PAUSABLE
	add_child(test_case)
	await ticked
	var status = {"is_finished": false}
	var run_method = func():
		await test_case.call(method_name)
		status.is_finished = true
	var timeout_msec = LONG_TIMEOUT_MSEC if is_long else TIMEOUT_MSEC
	var deadline = Time.get_ticks_msec() + timeout_msec
	run_method.call()
	while not status.is_finished and Time.get_ticks_msec() < deadline:
		await get_tree().process_frame
	if not status.is_finished:
		printerr("FAIL timeout after %d ms" % timeout_msec)
	if test_case.assertion_count == 0:
		printerr("FAIL the test made no assertion")
	test_case.queue_free()
	_reset_engine()
	# One frame frees the test case, and the second applies the tick rate.
	await get_tree().process_frame
	await get_tree().process_frame


func _reset_engine():
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	get_tree().paused = false
	get_tree().physics_interpolation = false
	Input.flush_buffered_events()
	for action in InputMap.get_actions():
		Input.action_release(action)
	InputMap.load_from_project_settings()
