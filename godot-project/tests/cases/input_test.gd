extends "res://tests/support/test_case.gd"
## Real input, through the Input singleton.

const PLAYER_SETTINGS = {"player_controlled": true, "air_jumps": 1}


func _ready():
	for action in ["move_left", "move_right", "move_up", "move_down", "jump", "dash"]:
		if not InputMap.has_action(action):
			InputMap.add_action(action)
	add_ground()


func test_with_no_input_map_the_ui_actions_are_the_fallback():
	for action in InputMap.get_actions():
		if not action.begins_with("ui_"):
			InputMap.erase_action(action)
	var body = await spawn_grounded(Vector2.ZERO, PLAYER_SETTINGS)
	_send_key(KEY_LEFT, true)
	_send_key(KEY_SPACE, true)
	assert_near(await measure_rise(body), 96, 0.1, "height")
	assert_true(body.position.x < -50, "ran left")
	_send_key(KEY_LEFT, false)
	_send_key(KEY_SPACE, false)


func test_a_press_and_release_between_two_ticks_is_one_tap():
	for rate in [10, 60]:
		context = "%d Hz" % rate
		await set_tick_rate(rate)
		var body = await spawn_grounded(Vector2.ZERO, PLAYER_SETTINGS)
		var recorder = add_recorder(body)
		_send_action("jump", true)
		_send_action("jump", false)
		assert_near(await measure_rise(body), 32, 0.2, "height")
		await wait_ticks(20)
		assert_equal(recorder.count_emissions("jumped"), 1, "jump count")
		assert_true(not body.jump_input, "released")
		body.queue_free()


func test_a_tap_is_one_jump_when_a_frame_has_many_ticks():
	await set_tick_rate(360)
	var body = await spawn_grounded(Vector2.ZERO, PLAYER_SETTINGS)
	var recorder = add_recorder(body)
	await get_tree().process_frame
	_send_action("jump", true)
	_send_action("jump", false)
	assert_near(await measure_rise(body), 32, 0.2, "height")
	assert_equal(recorder.count_emissions("jumped"), 1, "jump count")


func test_mouse_events_do_not_repeat_a_press():
	var body = await spawn_grounded(Vector2.ZERO, PLAYER_SETTINGS)
	var recorder = add_recorder(body)
	_send_action("jump", true)
	for i in 20:
		Input.parse_input_event(InputEventMouseMotion.new())
		await wait_ticks()
	assert_equal(recorder.count_emissions("jumped"), 1, "jump count")
	assert_equal(body.air_jumps_left, 1, "air jumps")
	_send_action("jump", false)


func test_a_script_press_is_one_jump_whenever_it_comes():
	for frame_signal in [get_tree().physics_frame, get_tree().process_frame, runner.ticked]:
		context = str(frame_signal)
		var body = await spawn_grounded(Vector2.ZERO, PLAYER_SETTINGS)
		var recorder = add_recorder(body)
		await frame_signal
		Input.action_press("jump")
		assert_near(await measure_rise(body), 96, 0.1, "height")
		Input.action_release("jump")
		await wait_for_landing(body)
		assert_equal(recorder.count_emissions("jumped"), 1, "jump count")
		body.queue_free()


func test_a_release_and_press_between_two_ticks_is_a_new_press():
	var body = await spawn_grounded(Vector2.ZERO, PLAYER_SETTINGS)
	var recorder = add_recorder(body)
	_send_action("jump", true)
	await wait_ticks(10)
	_send_action("jump", false)
	_send_action("jump", true)
	assert_near(await measure_rise(body), 72, 0.2, "a full air jump")
	assert_equal(recorder.get_arguments("jumped"), [body.JUMP_GROUND, body.JUMP_AIR], "jump count")
	_send_action("jump", false)


func test_the_key_that_closes_a_menu_does_not_jump():
	var body = await spawn_grounded(Vector2.ZERO, PLAYER_SETTINGS)
	var recorder = add_recorder(body)
	var menu_toggles = [
		func(open): get_tree().paused = open,
		func(open): body.set_physics_process(not open),
		func(open): body.player_controlled = not open,
	]
	for toggle_menu in menu_toggles:
		toggle_menu.call(true)
		await wait_ticks(5)
		_send_action("jump", true)
		toggle_menu.call(false)
		await wait_ticks(10)
		_send_action("jump", false)
		await wait_ticks(10)
	assert_equal(recorder.count_emissions("jumped"), 0, "jump count")
	_send_action("jump", true)
	await wait_ticks()
	assert_equal(recorder.count_emissions("jumped"), 1, "the next press")
	_send_action("jump", false)


func test_a_key_held_as_the_scene_starts_does_not_jump():
	Input.action_press("jump")
	var recorder = add_recorder(spawn_character(Vector2.ZERO, PLAYER_SETTINGS))
	await wait_ticks(10)
	assert_equal(recorder.count_emissions("jumped"), 0, "jump count")


func test_a_script_jump_is_held_until_the_action_is_released():
	var body = await spawn_grounded(Vector2.ZERO, PLAYER_SETTINGS)
	body.jump()
	assert_near(await measure_rise(body), 96, 0.1, "with the key untouched")


func test_disabling_player_controlled_clears_the_input_and_the_buffer():
	var body = spawn_character(Vector2(0, -10), {"player_controlled": true})
	var recorder = add_recorder(body)
	for action in ["move_right", "move_down", "jump"]:
		Input.action_press(action)
	await wait_ticks()
	assert_equal([body.move_input, body.down_input, body.jump_input], [1.0, true, true], "input")
	body.player_controlled = false
	assert_equal([body.move_input, body.down_input, body.jump_input], [0.0, false, false], "input")
	await wait_ticks(20)
	assert_equal(recorder.count_emissions("jumped"), 0, "jump count")


func test_the_dash_action_aims_with_the_other_actions():
	var body = await spawn_grounded(
		Vector2.ZERO, {"player_controlled": true, "dash_distance": 100.0}
	)
	var start = body.position
	for action in ["move_left", "move_up", "dash"]:
		Input.action_press(action)
	await wait_ticks(9)
	assert_near(body.position - start, Vector2(-1, -1).normalized() * 100, 0.2, "dashed")


func test_a_missing_action_warns_once():
	expect_error('action_jump is "hop", which is not in the Input Map')
	await spawn_grounded(Vector2.ZERO, {"player_controlled": true, "action_jump": &"hop"})
	await wait_ticks(10)


func _send_action(action, pressed):
	send_event(InputEventAction.new(), {"action": action, "pressed": pressed})


func _send_key(key, pressed):
	send_event(InputEventKey.new(), {"keycode": key, "pressed": pressed})
