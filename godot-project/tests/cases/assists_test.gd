extends "res://tests/support/test_case.gd"


func test_coyote_time_is_exact_to_a_tick():
	add_ground(-100, 0)
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for delay_ticks in [floori(0.1 * rate) - 1, ceili(0.1 * rate)]:
			context = "%d Hz, %d ticks late" % [rate, delay_ticks]
			var body = await _walk_off_ledge()
			var recorder = add_recorder(body)
			await wait_ticks(delay_ticks)
			body.jump()
			await wait_ticks()
			assert_equal(
				recorder.get_arguments("jumped"),
				[body.JUMP_COYOTE] if delay_ticks < 0.1 * rate else [],
				"jump count"
			)


func test_two_presses_past_a_ledge_launch_once():
	add_ground(-100, 0)
	var body = await _walk_off_ledge()
	var recorder = add_recorder(body)
	for i in 2:
		await wait_ticks(2)
		body.jump()
	await wait_ticks(20)
	assert_equal(recorder.count_emissions("jumped"), 1, "jump count")


func test_with_no_coyote_time_a_late_press_does_nothing():
	add_ground(-100, 0)
	for delay_ticks in [0, 10]:
		var body = await _walk_off_ledge({"coyote_time": 0.0})
		var recorder = add_recorder(body)
		await wait_ticks(delay_ticks)
		body.jump()
		await wait_ticks(3)
		assert_equal(recorder.count_emissions("jumped"), 0, "jump count")


func test_the_buffer_is_exact_to_a_tick():
	add_ground()
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		var fall_ticks = await wait_for_landing(spawn_character(Vector2(0, -200)))
		for lead_ticks in [floori(0.1 * rate), ceili(0.1 * rate) + 1]:
			context = "%d Hz, %d ticks early" % [rate, lead_ticks]
			var body = spawn_character(Vector2(0, -200))
			var recorder = add_recorder(body)
			await wait_ticks(fall_ticks - lead_ticks)
			body.jump()
			await wait_ticks(lead_ticks + 2)
			assert_equal(
				recorder.count_emissions("jumped"), int(lead_ticks <= 0.1 * rate), "jump count"
			)


func test_the_buffer_stores_the_release():
	add_ground()
	var fall_ticks = await wait_for_landing(spawn_character(Vector2(0, -200)))
	var body = spawn_character(Vector2(0, -200))
	await wait_ticks(fall_ticks - 4)
	body.jump_input = true
	await wait_ticks(2)
	body.jump_input = false
	await wait_for_landing(body)
	assert_near(await measure_rise(body), 32, 0.2, "height")


func test_a_scene_starts_with_an_empty_buffer_and_no_landing():
	add_ground()
	var recorder = add_recorder(spawn_character(Vector2.ZERO, {"player_controlled": true}))
	await wait_ticks(30)
	assert_equal(recorder.events, [], "signals")


func test_corner_correction_clears_a_small_overlap():
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for shape in SHAPES:
			for side in [1, -1]:
				for overlap in [0.5, 2.0, 4.0]:
					context = "%d Hz, %s, side %d, clip %s" % [rate, shape, side, overlap]
					var body = await _spawn_under_corner(side, overlap, {"shape": shape})
					var recorder = add_recorder(body)
					body.jump()
					assert_near(await measure_rise(body), 96, 0.2, "height")
					assert_near(body.position.x, -side * overlap, 0.3, "shift")
					assert_equal(
						recorder.count_emissions("bumped_ceiling"), 0, "bumped_ceiling count"
					)


func test_a_larger_overlap_collides_with_the_ceiling():
	for variation in [[4.5, 4.0], [4.5, 12.0], [1.0, 0.0]]:
		context = "clip and limit %s" % [variation]
		var body = await _spawn_under_corner(1, variation[0], {"corner_correction": variation[1]})
		var recorder = add_recorder(body)
		body.jump()
		await wait_ticks(60)
		assert_equal(
			recorder.get_signal_names(),
			["jumped", "left_floor", "bumped_ceiling", "landed"],
			"signals"
		)
		assert_near(body.position.x, 0, 0.01, "not shifted")


func test_correction_does_not_push_into_a_wall():
	var body = await _spawn_under_corner(1, 3.0, {})
	add_block(Rect2(-30, -200, 21, 200))
	var recorder = add_recorder(body)
	body.jump()
	await wait_ticks(30)
	assert_equal(recorder.count_emissions("bumped_ceiling"), 1, "bumped_ceiling count")
	assert_near(body.position.x, 0, 0.01, "not shifted")


func test_a_rising_body_that_grazes_a_ledge_keeps_its_jump():
	for shape in SHAPES:
		for gap in range(0, 24, 2):
			context = "%s, gap %d" % [shape, gap]
			clear_level()
			add_ground()
			add_block(Rect2(8.1 + gap, -40, 200, 40))
			var body = await spawn_grounded(Vector2.ZERO, {"shape": shape})
			body.move_input = 1.0
			body.jump()
			assert_near(await measure_rise(body), 96, 0.2, "height")


func test_off_a_ledge_at_speed_into_a_wall_it_falls():
	for side in [1, -1]:
		for start in range(100, 150, 7):
			context = "side %d, start %d" % [side, start]
			clear_level()
			add_block(Rect2(-side * 250 - 250, 0, 500, 64))
			add_block(Rect2(side * 70 - 50, -300, 100, 900))
			var settings = {"run_speed": 3000.0, "time_to_full_speed": 0.0, "air_jumps": 1}
			var body = await spawn_grounded(Vector2(-side * start, 0), settings)
			body.air_jumps_left = 0
			body.move_input = side
			await wait_until(func(): return body.position.x * side > 11, "reaching the wall")
			for i in 10:
				assert_true(not body.is_on_floor(), "not on the floor")
				await wait_ticks()
			assert_true(get_feet_position(body).y > 20, "falls")
			assert_equal(body.air_jumps_left, 0, "air jumps")


func test_it_jumps_from_between_two_steep_slopes():
	add_polygon([Vector2(0, 0), Vector2(-100, -200), Vector2(-100, 0)])
	add_polygon([Vector2(0, 0), Vector2(100, 0), Vector2(100, -200)])
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for shape in SHAPES:
			context = "%d Hz, %s" % [rate, shape]
			var body = spawn_character(Vector2(10, -80), {"shape": shape})
			var recorder = add_recorder(body)
			await wait_ticks(rate * 2)
			assert_equal(recorder.get_signal_names(), ["landed"], "signals")
			assert_equal(body.velocity, Vector2.ZERO, "velocity")
			body.jump()
			assert_near(await measure_rise(body), 96, 0.2, "height")


func _walk_off_ledge(settings = {}):
	var body = await spawn_grounded(Vector2(-20, 0), settings)
	body.move_input = 1.0
	await body.left_floor
	await wait_ticks()
	return body


func _spawn_under_corner(side, overlap, settings):
	clear_level()
	add_ground()
	add_block(Rect2(side * (58 - overlap) - 50, -80, 100, 16))
	return await spawn_grounded(Vector2.ZERO, settings)
