extends "res://tests/support/test_case.gd"
## Each `test_case_` method runs in this process, and again with physics on a separate thread.

const ChildProject = preload("res://tests/support/child_project.gd")

const REQUIREMENTS = {"test_cases_pass_on_a_separate_thread": ["child_process", "threads"]}


func test_case_teleport_clears_floor_flag():
	add_ground()
	var body = await spawn_settled()
	body.teleport(body.position)
	assert_true(not body.is_on_floor(), "is_on_floor() is cleared")


func test_case_capsule_passes_one_way_corner():
	add_ground()
	add_block(Rect2(0, -60, 100, 8), true)
	var bodies = []
	for x in range(-70, -5, 2):
		var body = spawn_centered(Vector2(x, -16.5), {"air_control": 1.0})
		body.get_child(0).shape = CapsuleShape2D.new()
		body.get_child(0).shape.radius = 8
		body.get_child(0).shape.height = 32
		bodies.append(body)
	await wait_ticks(20)
	var starts = bodies.map(func(body): return body.position)
	for body in bodies:
		body.move_input = 1.0
		body.jump()
	await wait_ticks(22)
	var expected_offset = Vector2(200 * 22 / 60.0, -bodies[0].get_height_at(22 / 60.0))
	var errors = range(bodies.size()).map(
		func(i): return (bodies[i].position - starts[i]).distance_to(expected_offset)
	)
	assert_true(
		errors.max() < 0.5,
		"jumps deflected by the corner",
		(
			"%d of %d, worst %.1f px"
			% [errors.filter(func(e): return e > 0.5).size(), errors.size(), errors.max()]
		)
	)


func test_cases_pass_on_a_separate_thread():
	var result = ChildProject.new().run_tests(
		get_script().resource_path,
		"physics_thread.case_",
		"[physics]\n2d/run_on_separate_thread=true\n"
	)
	var expected_lines = [
		"TEST physics_thread.case_teleport_clears_floor_flag",
		"END",
		"TEST physics_thread.case_capsule_passes_one_way_corner",
		"END",
		"DONE",
	]
	assert_equal(result.exit_code, 0, "exit code")
	assert_equal(result.lines, expected_lines, "standard error")
