extends "res://tests/support/input_test_case.gd"
## Gamepad input in a project that has only the built-in actions.


func test_gamepad_jump_without_input_map():
	add_ground()
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for is_tap in [false, true]:
			context = "%d Hz, tap %s" % [rate, is_tap]
			var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS)
			var start = body.position
			var jumps = record_signal(body.jumped)
			send_button(JOY_BUTTON_A, true)
			await wait_ticks()
			send_button(JOY_BUTTON_A, not is_tap)
			assert_near(await measure_rise(body, start), 32 if is_tap else 96, 0.2, "height")
			send_button(JOY_BUTTON_A, false)
			assert_equal(jumps.size(), 1, "jump count")
			body.queue_free()


func test_gamepad_tap_between_two_ticks_jumps():
	add_ground()
	var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS)
	for is_pressed in [true, false]:
		var properties = {"device": 1, "button_index": JOY_BUTTON_A, "pressed": is_pressed}
		send_event(InputEventJoypadButton.new(), properties)
	assert_near(await measure_rise(body), 32, 0.2, "height")


func test_gamepad_run_without_input_map():
	add_ground()
	for side in [1, -1]:
		context = "side %d" % side
		var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS)
		set_stick(Vector2(side, 0))
		await wait_ticks(30)
		set_stick(Vector2.ZERO)
		assert_near(body.position.x, 100 * side, 5, "x after 0.5 s of the stick")
		var button = JOY_BUTTON_DPAD_RIGHT if side > 0 else JOY_BUTTON_DPAD_LEFT
		send_button(button, true)
		await wait_ticks(30)
		send_button(button, false)
		assert_near(body.position.x, 200 * side, 5, "x after 0.5 s of the D-pad")


func test_stick_aims_in_eight_directions_without_input_map():
	for index in 8:
		var direction = Vector2.from_angle(TAU * index / 8)
		context = "stick %s" % direction
		var body = spawn_centered(Vector2.ZERO, PLAYER_SETTINGS)
		set_stick(direction)
		await wait_ticks(4)
		assert_equal(body.up_input, direction.y < -0.5, "up_input")
		assert_equal(body.down_input, direction.y > 0.5, "down_input")
		assert_equal(signf(body.move_input), roundf(direction.x), "sign of move_input")
		body.queue_free()
	set_stick(Vector2.ZERO)


func test_diagonal_stick_dashes_diagonally():
	InputMap.add_action("dash")
	for diagonal in [Vector2(1, -1), Vector2(-1, -1), Vector2(1, 1), Vector2(-1, 1)]:
		context = "stick %s" % diagonal
		var body = spawn_centered(Vector2.ZERO, PLAYER_SETTINGS.merged({"dash_distance": 90.0}))
		set_stick(diagonal.normalized())
		await wait_ticks(4)
		var start = body.position
		Input.action_press("dash")
		await wait_ticks(9)
		Input.action_release("dash")
		assert_near(body.position - start, diagonal.normalized() * 90, 0.2, "displacement")
		body.queue_free()
	set_stick(Vector2.ZERO)
