extends RefCounted
## Runs one test script in a child Godot process, in a temporary project with other settings.

const EXTENSION_PATH = "res://addons/jump_character/jump_character.gdextension"
const TIMEOUT_MSEC = 120_000
const MAX_OUTPUT_BYTES = 65536

var _directory = OS.get_user_data_dir().path_join("child_project_%d" % OS.get_process_id())


## Runs the tests of `script_path` that match `filter`, with `project_settings` as the text of
## project.godot. Returns `exit_code` (-1 after a timeout) and the `lines` of standard error.
func run_tests(script_path, filter, project_settings):
	var paths = [script_path, "res://tests/runner.gd", "res://tests/runner.tscn"]
	for file_name in DirAccess.get_files_at("res://tests/support"):
		paths.append("res://tests/support/" + file_name)
	for path in paths:
		_write_file(path.trim_prefix("res://"), FileAccess.get_file_as_string(path))
	_write_file("project.godot", "config_version=5\n" + project_settings)
	_write_file("extension.gdextension", _get_extension_text())
	_write_file(".godot/extension_list.cfg", "res://extension.gdextension\n")
	var result = _run_process(filter)
	_remove_directory(_directory)
	return result


func _run_process(filter):
	var arguments = ["--headless", "--fixed-fps", "60", "--path", _directory]
	arguments += ["--log-file", _directory.path_join("godot.log")]
	arguments += ["res://tests/runner.tscn", "--", filter]
	var process = OS.execute_with_pipe(OS.get_executable_path(), arguments)
	var deadline = Time.get_ticks_msec() + TIMEOUT_MSEC
	while OS.is_process_running(process.pid) and Time.get_ticks_msec() < deadline:
		OS.delay_msec(20)
	var exit_code = OS.get_process_exit_code(process.pid)
	if OS.is_process_running(process.pid):
		OS.kill(process.pid)
	var output = process.stderr.get_buffer(MAX_OUTPUT_BYTES).get_string_from_utf8()
	return {"exit_code": exit_code, "lines": Array(output.replace("\r", "").split("\n", false))}


## The addon's .gdextension with absolute library paths, so that no library is copied.
func _get_extension_text():
	var config = ConfigFile.new()
	config.load(EXTENSION_PATH)
	for key in config.get_section_keys("libraries"):
		var path = config.get_value("libraries", key)
		if path.is_relative_path():
			path = EXTENSION_PATH.get_base_dir().path_join(path)
		config.set_value("libraries", key, ProjectSettings.globalize_path(path))
	return config.encode_to_text()


func _write_file(relative_path, text):
	var path = _directory.path_join(relative_path)
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _remove_directory(path):
	var directory = DirAccess.open(path)
	directory.include_hidden = true
	for file_name in directory.get_files():
		directory.remove(file_name)
	for directory_name in directory.get_directories():
		_remove_directory(path.path_join(directory_name))
	DirAccess.remove_absolute(path)
