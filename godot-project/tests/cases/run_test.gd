extends "res://tests/support/test_case.gd"


func test_acceleration_and_braking_take_the_configured_times():
	add_ground()
	for rate in TICK_RATES:
		context = "%d Hz" % rate
		await set_tick_rate(rate)
		var body = await spawn_grounded()
		body.move_input = -1.0
		await wait_ticks(rate / 2)
		assert_near(body.position.x, -200 * (0.5 - 0.05), 0.02, "after half a second")
		assert_equal(body.facing, -1, "facing")
		assert_equal(body.get_motion_state(), body.STATE_RUNNING, "state")
		body.move_input = 0.0
		await wait_ticks(rate / 2)
		assert_near(body.position.x, -90 - 200 * 0.04, 0.02, "stopped")
		assert_equal(body.get_motion_state(), body.STATE_IDLE, "state")


func test_zero_times_are_instant_and_air_control_is_a_factor():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"time_to_full_speed": 0.0, "time_to_stop": 0.0})
	body.move_input = 0.5
	await wait_ticks()
	assert_near(body.position.x, 100.0 / 60, 1e-3, "at speed at once")
	for control in [0.0, 0.5]:
		var airborne_body = spawn_character(
			Vector2(0, -500), {"air_control": control, "move_input": 1.0}
		)
		await wait_ticks(3)
		assert_near(airborne_body.velocity.x, 100 * control, 1e-3, "air control %s" % control)


func test_a_running_jump_carries_the_jump_distance():
	add_ground()
	for rate in TICK_RATES:
		context = "%d Hz" % rate
		await set_tick_rate(rate)
		var body = await spawn_grounded(
			Vector2.ZERO, {"jump_duration": 1.0, "jump_distance": 250.0}
		)
		body.move_input = 1.0
		await wait_ticks(rate / 2)
		var start = body.position
		body.jump()
		await wait_ticks(rate)
		assert_near(body.position - start, Vector2(250, 0), 0.2, "displacement")


func test_with_run_off_sideways_speed_is_the_scripts():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"run_enabled": false, "move_input": 1.0})
	var start = body.position
	body.move_input = 0.0
	body.stepped.connect(func(): body.velocity.x = -123)
	body.velocity.x = -123
	body.jump()
	assert_near(await measure_rise(body), 96, 0.1, "height")
	assert_near(body.position.x - start.x, -123 * 0.4, 0.01, "displacement")
	assert_equal(body.facing, -1, "facing")


func test_a_run_over_200_tiles_has_no_seam_collision():
	for quadrant_size in [1, 16]:
		clear_level()
		add_tile_level(quadrant_size).fill_cells(Rect2i(-5, 0, 215, 2))
		for shape in SHAPES:
			for side in [1, -1]:
				context = "quadrant %d, %s, side %d" % [quadrant_size, shape, side]
				var feet = Vector2(1600 - side * 1600, -20)
				var body = spawn_character(feet, {"shape": shape, "time_to_full_speed": 0.0})
				await wait_for_landing(body)
				body.move_input = side
				var failure_count = 0
				for i in 960:
					await wait_ticks()
					failure_count += int(body.is_on_wall() or not body.is_on_floor())
				assert_equal(failure_count, 0, "ticks on a wall or off the floor")
				assert_near(body.position.x, feet.x + side * 3200, 0.2, "distance")
				assert_near(body.get_real_velocity(), Vector2(side * 200, 0), 0.5, "real velocity")
				body.queue_free()


func test_far_from_the_origin_a_run_stays_on_the_ground():
	for corner in [Vector2(5000, 3000), Vector2(-20000, 9000), Vector2(50000, -50000)]:
		add_block(Rect2(corner, Vector2(1000, 64)))
		for shape in SHAPES:
			context = "%s at %s" % [shape, corner]
			var body = await spawn_grounded(corner + Vector2(50, 0), {"shape": shape})
			var recorder = add_recorder(body)
			body.move_input = 1.0
			await wait_ticks(183)
			assert_equal(recorder.events.size(), 1, "signals")
			assert_near(get_feet_position(body), corner + Vector2(650, 0), 1, "position")


func test_a_wall_stops_the_run():
	add_ground()
	add_block(Rect2(50, -100, 20, 100))
	for shape in SHAPES:
		context = shape
		var body = await spawn_grounded(Vector2.ZERO, {"shape": shape, "move_input": 1.0})
		var recorder = add_recorder(body)
		await wait_ticks(60)
		assert_near(get_feet_position(body), Vector2(42, 0), 0.15, "at the wall")
		assert_true(body.is_on_wall() and body.is_on_floor(), "touches both")
		assert_equal(body.velocity, Vector2.ZERO, "velocity")
		assert_equal(recorder.get_arguments("motion_state_changed"), [body.STATE_IDLE], "states")


func test_knockback_suspends_steering_and_braking():
	add_ground()
	for rate in TICK_RATES:
		context = "%d Hz" % rate
		await set_tick_rate(rate)
		var body = await spawn_grounded(Vector2.ZERO, {"dash_distance": 100.0})
		body.dash()
		body.move_input = 1.0
		body.knockback(Vector2(-400, 0), 0.5)
		await wait_ticks(rate / 2)
		assert_near(body.position.x, -200, 0.05, "knockback displacement")
		await wait_ticks(rate / 2)
		assert_near(body.velocity.x, 200, 1e-3, "steering again")
