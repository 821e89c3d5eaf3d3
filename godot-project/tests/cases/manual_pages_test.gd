extends "res://tests/support/manual_test_case.gd"
## Invariants of all pages of the manual.

enum { IGNORED = 0, ERROR = 2 }

const SNIPPET_TESTS = ["manual_guides_test.gd", "manual_porting_test.gd", "manual_recipes_test.gd"]


func test_every_snippet_is_run_by_a_test():
	var tests = ""
	for file in SNIPPET_TESTS:
		tests += FileAccess.get_file_as_string("res://tests/cases/" + file)
	for source in read_snippet_sources():
		var title = source.get_slice("\n", 0)
		var call = 'load_snippet("%s")' % title.trim_prefix("# ").trim_suffix(".gd")
		assert_true(call in tests, "no test runs the snippet that starts with: " + title)


func test_every_snippet_is_marked_as_gdscript():
	var unmarked = compile_regex("(?m)^ *```(?!gdscript$).*\\n(#.*\\n)*(extends|func|var) ")
	var texts = read_pages()
	for path in texts:
		assert_true(
			unmarked.search(texts[path]) == null, path + " has GDScript that the tests cannot see"
		)


func test_every_snippet_is_statically_typed():
	await _set_untyped_declarations(ERROR)
	var untyped = GDScript.new()
	untyped.source_code = "var speed = 1\n"
	expect_error("has no static type")
	untyped.reload()
	for source in read_snippet_sources():
		compile_script(source)
	await _set_untyped_declarations(IGNORED)


func test_every_link_target_exists():
	var link = compile_regex('(?:\\]\\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)')
	var texts = read_pages()
	for path in texts:
		context = path.get_file()
		for regex_match in link.search_all(texts[path]):
			var file = regex_match.get_string(1)
			var target = path.get_base_dir().path_join(file).simplify_path() if file else path
			var exists = FileAccess.file_exists(target) or DirAccess.dir_exists_absolute(target)
			if assert_true(exists, "there is no " + file) and regex_match.get_string(2):
				assert_true(
					regex_match.get_string(2) in _get_anchors(texts[target]),
					"no heading " + regex_match.get_string()
				)


func _set_untyped_declarations(level):
	ProjectSettings.set_setting("debug/gdscript/warnings/untyped_declaration", level)
	# The parser reads the setting at the end of the frame.
	await wait_ticks(2)


func _get_anchors(text):
	var punctuation = compile_regex("[^\\w -]")
	return compile_regex("(?m)^#+ (.*)").search_all(text).map(
		func(regex_match):
			return punctuation.sub(regex_match.get_string(1), "", true).to_lower().replace(" ", "-")
	)
