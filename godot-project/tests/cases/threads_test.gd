extends "res://tests/support/test_case.gd"
## Calls from other threads. A crash, hang or panic fails the test.

const REQUIREMENTS = {
	"*": ["threads"],
	"test_prediction_in_blocking_worker_task": ["logger"],
	"test_prediction_in_polled_worker_task": ["logger"],
	"test_each_method_works_on_a_worker_or_fails_with_one_error": ["logger"],
	"test_level_with_characters_and_presets_loads_on_a_thread": ["editor_binary"],
}
const FIXTURE_DIRECTORY = "res://tests/fixtures/"


func test_sub_thread_group():
	allow_errors("JumpCharacter")
	add_ground()
	var body = JumpCharacter.new()
	body.process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
	body.player_controlled = false
	body.move_input = 1.0
	add_block(Rect2(-8, -32.5, 16, 32), false, body)
	await wait_ticks(300)
	assert_true(body.position.is_finite(), "position is finite", body.position)


func test_feet_offset_on_loader_thread():
	var thread = Thread.new()
	thread.start(_create_character)
	var body = thread.wait_to_finish()
	assert_near(body.position.y, -10.0, 0.2, "y from get_feet_offset()")
	body.free()


func test_prediction_in_blocking_worker_task():
	await _assert_prediction_on_worker(false)


func test_prediction_in_polled_worker_task():
	await _assert_prediction_on_worker(true)


func test_scene_and_preset_load_on_a_thread_and_are_configured_on_a_worker():
	var scene = await _load_threaded("every_setting.tscn")
	var preset = await _load_threaded("every_setting.tres")
	assert_equal(preset.jump_height, 150.0, "jump_height of the preset")
	var bodies = [null, null, null, null]
	var configure = func(index):
		var body = scene.instantiate()
		body.apply_preset(JumpPreset.new())
		body.apply_preset(preset)
		body.jump_height = 50.0 + 10 * index
		body.jump_enabled = true
		body.auto_step = true
		var collider = CollisionShape2D.new()
		collider.shape = create_shape("box")
		body.add_child(collider)
		body.position = Vector2(100 * index, -0.05) + body.get_feet_offset()
		bodies[index] = body
	var task = WorkerThreadPool.add_group_task(configure, bodies.size())
	WorkerThreadPool.wait_for_group_task_completion(task)
	add_ground()
	for index in bodies.size():
		context = "body %d" % index
		var body = bodies[index]
		add_child(body)
		await wait_ticks(5)
		assert_equal(body.time_to_peak, 0.45, "time_to_peak")
		body.jump()
		assert_near(await measure_rise(body), 50 + 10 * index, 0.2, "jump height")


func test_level_with_characters_and_presets_loads_on_a_thread():
	var scene = await _load_threaded("threaded_level.tscn")
	var thread = Thread.new()
	thread.start(
		func():
			var instance = scene.instantiate()
			for body in instance.get_children():
				body.apply_preset(body.get_meta("preset"))
			return instance
	)
	var level = thread.wait_to_finish()
	add_ground()
	add_child(level)
	var expected_heights = {"Embedded": 70.0, "External": 150.0}
	for body_name in expected_heights:
		var body = level.get_node(body_name)
		body.jump_enabled = true
		await wait_ticks(5)
		body.jump()
		assert_near(await measure_rise(body), expected_heights[body_name], 0.2, body_name)


## Compares each call on a worker with the same call on the main thread, on a second character.
func test_each_method_works_on_a_worker_or_fails_with_one_error():
	add_block(Rect2(-500, 0, 1000, 16), true)
	var other_state = (await spawn_grounded(Vector2(50, 0))).save_state()
	# Each is [method, arguments, failure value].
	var calls = [
		["apply_preset", [JumpPreset.new()], null],
		["can_jump", [], false],
		["capture_preset", [], null],
		["dash", [Vector2.RIGHT], false],
		["drop_through", [], false],
		["get_custom_gravity", [], 0.0],
		["get_feet_offset", [], Vector2.ZERO],
		["get_height_at", [0.2], 0.0],
		["get_launch_speed", [], 0.0],
		["get_motion_state", [], JumpCharacter.STATE_IDLE],
		["jump", [], null],
		["jump_to", [Vector2(60, -16)], false],
		["knockback", [Vector2(100, -100), 0.1], null],
		["launch", [50.0], null],
		["load_state", [other_state], false],
		["predict_jump", [1.0], null],
		["release_jump", [], null],
		["save_state", [], PackedByteArray()],
		["solve_jump", [Vector2(60, -16)], null],
		["step", [0.1], null],
		["teleport", [Vector2(30, -16)], null],
	]
	for item in calls:
		context = item[0]
		await _assert_call_on_worker(item[0], item[1], item[2])


func _assert_call_on_worker(method, arguments, failure_value):
	allow_errors(method + "()")
	var settings = {"dash_distance": 50.0, "move_input": 0.5}
	var bodies = range(2).map(func(_i): return spawn_character(Vector2.ZERO, settings))
	await wait_ticks(5)
	var results = []
	var error_log = start_error_log()
	var task = WorkerThreadPool.add_task(func(): results.append(bodies[0].callv(method, arguments)))
	WorkerThreadPool.wait_for_task_completion(task)
	var messages = error_log.stop()
	if messages.is_empty():
		var expected = bodies[1].callv(method, arguments)
		assert_equal(_get_comparable(results[0]), _get_comparable(expected), "result")
	else:
		assert_equal(messages.size(), 1, "error count")
		assert_true("thread" in messages[0], "the error names the cause", messages[0])
		assert_equal(_get_comparable(results[0]), failure_value, "failure value")
	await wait_ticks(5)
	assert_equal(bodies[0].save_state(), bodies[1].save_state(), "state 5 ticks later")
	assert_equal(bodies[0].jump_height, bodies[1].jump_height, "jump_height")
	for body in bodies:
		body.queue_free()


## Replaces an object by one of its values.
func _get_comparable(result):
	if result is JumpPreset:
		return result.jump_height
	return result.duration if result is JumpPath or result is JumpPlan else result


## Asserts that predict_jump() returns a path that lands and no error, or null and one error.
func _assert_prediction_on_worker(is_polled):
	allow_errors("predict_jump()")
	add_ground()
	var body = await spawn_settled()
	var paths = []
	var error_log = start_error_log()
	var task = WorkerThreadPool.add_task(func(): paths.append(body.predict_jump(1.0)))
	while is_polled and not WorkerThreadPool.is_task_completed(task):
		await wait_ticks()
	WorkerThreadPool.wait_for_task_completion(task)
	await wait_ticks(2)
	var messages = error_log.stop()
	assert_true(paths[0] == null or paths[0].landed, "null, or a path that lands")
	assert_true(messages.size() == int(paths[0] == null), "one error only with null", messages)


func _load_threaded(file_name):
	var path = FIXTURE_DIRECTORY + file_name
	var error = ResourceLoader.load_threaded_request(
		path, "", true, ResourceLoader.CACHE_MODE_IGNORE
	)
	assert_equal(error, OK, "load_threaded_request()")
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await wait_ticks()
	# The engine leaks its load token if the loader's thread is the last to release it, shortly after
	# it sets the status (`ResourceLoader::_run_load_task`).
	OS.delay_msec(250)
	return ResourceLoader.load_threaded_get(path)


func _create_character():
	var body = JumpCharacter.new()
	var collider = CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	body.add_child(collider)
	body.position = Vector2(100, 0) + body.get_feet_offset()
	return body
