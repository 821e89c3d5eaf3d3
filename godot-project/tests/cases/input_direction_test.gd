extends "res://tests/support/input_test_case.gd"
## The direction keys follow the screen.


func test_inverted_up_keeps_vertical_screen_directions():
	var body = spawn_centered(Vector2.ZERO, PLAYER_SETTINGS)
	Input.action_press("ui_up")
	for expected in [[true, false], [false, true], [true, false]]:
		context = "up_direction %s" % body.up_direction
		await wait_ticks(2)
		assert_equal([body.up_input, body.down_input], expected, "up_input and down_input")
		body.up_direction = -body.up_direction


func test_inverted_up_keeps_screen_directions():
	add_block(Rect2(-3000, -100, 6000, 100))
	var settings = PLAYER_SETTINGS.merged({"up_direction": Vector2.DOWN})
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for side in [1.0, -1.0]:
			context = "%d Hz, side %d" % [rate, side]
			var action = "ui_right" if side > 0 else "ui_left"
			var body = await spawn_settled(Vector2(0, 16.5), settings)
			Input.action_press(action)
			await wait_ticks(seconds_to_ticks(0.5))
			assert_near(body.position.x, 100.0 * side, 0.1, "x after 0.5 s of " + action)
			assert_equal(body.move_input, -side, "move_input is relative to the body")
			Input.action_release(action)
			body.queue_free()


func test_held_key_keeps_its_screen_direction_through_a_flip():
	for side in [1.0, -1.0]:
		context = "side %d" % side
		var action = "ui_right" if side > 0 else "ui_left"
		var body = spawn_centered(Vector2.ZERO, PLAYER_SETTINGS.merged({"air_control": 1.0}))
		Input.action_press(action)
		for flip_index in 3:
			await wait_ticks(10)
			assert_near(body.velocity.x, 200 * side, 0.01, "velocity.x after %d" % flip_index)
			body.up_direction = -body.up_direction
		Input.action_release(action)
		body.queue_free()


func test_scripted_move_input_is_relative_to_the_body():
	add_block(Rect2(-3000, -100, 6000, 100))
	var body = await spawn_settled(Vector2(0, 16.5), {"up_direction": Vector2.DOWN})
	body.move_input = 1.0
	await wait_ticks(30)
	assert_near(body.position.x, -100.0, 0.1, "x after 0.5 s")


func test_keys_follow_a_rotated_camera():
	# Each variation is [angle of up_direction, camera rotation].
	for angles in [[0.0, PI], [PI, PI], [PI / 2, PI / 2], [PI / 2, -PI / 2], [0.0, 0.5]]:
		context = "up and camera angles %s" % [angles]
		clear_level()
		var up = Vector2.UP.rotated(angles[0])
		var ground = add_ground()
		ground.rotation = angles[0]
		ground.position = -up * 32
		var camera = Camera2D.new()
		camera.ignore_rotation = false
		camera.rotation = angles[1]
		add_child(camera)
		var body = await spawn_settled(up * 16.5, PLAYER_SETTINGS.merged({"up_direction": up}))
		var start = body.get_global_transform_with_canvas().origin
		await hold_key(KEY_RIGHT, 30)
		var screen_offset = body.get_global_transform_with_canvas().origin - start
		var expected_x = 100.0 * absf(cos(angles[1] - angles[0]))
		assert_near(screen_offset.x, expected_x, 5.0, "displacement on the screen")


func test_held_key_follows_a_camera_that_turns_after_a_flip():
	var camera = Camera2D.new()
	camera.ignore_rotation = false
	add_child(camera)
	var body = spawn_centered(Vector2.ZERO, PLAYER_SETTINGS)
	Input.action_press("ui_right")
	await wait_ticks(2)
	body.up_direction = Vector2.DOWN
	await wait_ticks(2)
	assert_equal(body.move_input, -1.0, "move_input before the camera turns")
	for index in 20:
		camera.rotation += PI / 20
		await wait_ticks(2)
	assert_equal(body.move_input, 1.0, "move_input after the camera turns")


func test_held_key_keeps_its_direction_around_a_planet():
	var planet = add_block(Rect2(-1, 99, 2, 2))
	planet.get_child(0).shape = CircleShape2D.new()
	planet.get_child(0).shape.radius = 100
	var settings = PLAYER_SETTINGS.merged({"shape": "circle", "script": ScriptedCharacter})
	for side in [1, -1]:
		context = "side %d" % side
		var action = "ui_right" if side > 0 else "ui_left"
		var body = await spawn_settled(Vector2(0, -8.5), settings)
		body.tick_callback = func(character):
			character.up_direction = planet.position.direction_to(character.position)
		Input.action_press(action)
		var total_angle = 0.0
		# 1.5 revolutions of radius 108 px at 200 px/s end at the bottom of the planet.
		for i in seconds_to_ticks(3 * PI * 108 / 200):
			var previous_offset = body.position - planet.position
			await wait_ticks()
			total_angle += previous_offset.angle_to(body.position - planet.position)
		assert_near(total_angle, 3 * PI * side, 0.3, "clockwise angle")
		Input.action_release(action)
		await wait_ticks(5)
		var start_x = body.position.x
		await hold_key(KEY_RIGHT if side > 0 else KEY_LEFT, 10)
		var distance = (body.position.x - start_x) * side
		assert_true(distance > 20, "a new press follows the screen", distance)
		body.queue_free()
