extends "res://tests/support/test_case.gd"

const WALL_SETTINGS = {"wall_slide_speed": 50.0, "wall_jump_height": 70.0}


func test_slide_and_jump_are_exact_on_either_side():
	var layer = add_tile_level(1)
	layer.fill_cells(Rect2i(1, -40, 1, 80)).fill_cells(Rect2i(-31, -40, 1, 80))
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for shape in SHAPES:
			for side in [1, -1]:
				context = "%d Hz, %s, side %d" % [rate, shape, side]
				var body = await _spawn_wall_sliding(side, {"shape": shape}, -232 + side * 238)
				var recorder = add_recorder(body)
				var start = body.position
				await wait_ticks(rate)
				assert_near(body.position - start, Vector2(0, 50), 0.2, "slid")
				assert_equal(recorder.events, [], "signals while sliding")
				start = body.position
				body.jump()
				await wait_ticks(floori(0.15 * rate))
				assert_near(body.velocity.x, -side * 300, 1e-3, "steering is locked")
				assert_equal(body.facing, -side, "facing")
				assert_near(await measure_rise(body, start), 70, 0.2, "height")
				assert_equal(recorder.get_arguments("jumped"), [body.JUMP_WALL], "jump count")
				body.queue_free()


func test_releasing_the_wall_falls_freely():
	add_block(Rect2(10, -500, 50, 5000))
	var body = await _spawn_wall_sliding(1)
	body.move_input = 0.0
	await wait_ticks(20)
	assert_equal(body.get_motion_state(), body.STATE_FALLING, "state")
	assert_true(body.velocity.y > 500, "falls at %s" % body.velocity.y)


func test_a_slide_holds_without_air_control():
	add_block(Rect2(10, -500, 50, 5000))
	var body = await _spawn_wall_sliding(1)
	body.air_control = 0.0
	await wait_ticks(30)
	assert_near(body.velocity.y, 50, 1e-3, "speed")


func test_steering_away_just_before_the_press_still_jumps():
	add_block(Rect2(10, -500, 50, 5000))
	for delay_ticks in [4, 8]:
		var body = await _spawn_wall_sliding(1)
		var recorder = add_recorder(body)
		body.move_input = -1.0
		await wait_ticks(delay_ticks)
		body.jump()
		await wait_ticks()
		assert_equal(
			recorder.count_emissions("jumped"),
			int(delay_ticks < 6),
			"jumps after %d ticks" % delay_ticks
		)


func test_a_wall_beside_the_body_needs_no_push_and_keeps_the_air_jump():
	add_block(Rect2(-59, -500, 50, 5000))
	var body = await spawn_grounded(Vector2.ZERO, WALL_SETTINGS.merged({"air_jumps": 1}))
	var recorder = add_recorder(body)
	body.jump()
	await wait_ticks()
	assert_equal(recorder.get_arguments("jumped"), [body.JUMP_WALL], "jump count")
	assert_equal(body.air_jumps_left, 1, "air jumps")


func test_walls_do_nothing_while_off():
	add_ground()
	add_block(Rect2(10, -500, 50, 500))
	var body = await spawn_grounded(Vector2.ZERO, {"move_input": 1.0})
	var recorder = add_recorder(body)
	body.jump()
	assert_near(await measure_rise(body), 96, 0.1, "height along the wall")
	body.jump()
	assert_near(await wait_for_landing(body), 18, 1, "ticks to fall")
	assert_equal(recorder.count_emissions("jumped"), 1, "jump count")


func _spawn_wall_sliding(side, settings = {}, x = 0):
	var body = spawn_character(Vector2(x, 0), WALL_SETTINGS.merged(settings))
	body.move_input = side
	await wait_ticks(seconds_to_ticks(0.3))
	assert_equal(body.get_motion_state(), body.STATE_WALL_SLIDING, "state")
	return body
