extends "res://tests/support/test_case.gd"
## Each height in the inspector is met at every tick rate.


func test_the_shortest_tap_is_the_minimum():
	add_ground()
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for held_ticks in [0, 1]:
			context = "%d Hz, held %d ticks" % [rate, held_ticks]
			assert_near(await _measure_apex_after_hold(held_ticks), 32, 0.2, "tap")
		assert_near(
			await _measure_apex_after_hold(1, {"min_jump_height": 0.0}),
			24,
			0.2,
			"automatic minimum"
		)
		assert_near(
			await _measure_apex_after_hold(0, {"min_jump_height": 500.0}),
			96,
			0.2,
			"minimum too high"
		)
		assert_near(
			await _measure_apex_after_hold(0, {"variable_height": false}), 96, 0.2, "fixed height"
		)


func test_the_apex_grows_steadily_with_hold_time():
	add_ground()
	var previous_apex = 32.0
	for held_ticks in range(3, 23):
		var apex = await _measure_apex_after_hold(held_ticks)
		assert_true(
			apex > previous_apex and apex < previous_apex + 7,
			"%d ticks: %s after %s" % [held_ticks, apex, previous_apex]
		)
		previous_apex = apex
	assert_near(previous_apex, 96, 1, "nearly a full hold")


func test_one_hold_time_gives_one_apex_at_every_rate():
	add_ground()
	var apexes = []
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		apexes.append(await _measure_apex_after_hold(seconds_to_ticks(1.0 / 6)))
	assert_near(apexes.max(), apexes.min(), 0.05, "spread")


func test_air_jumps_rise_their_height_whatever_the_speed():
	add_ground()
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for delay in [0.1, 0.6]:
			context = "%d Hz, after %s s" % [rate, delay]
			var body = await spawn_grounded(Vector2.ZERO, {"air_jumps": 2})
			var recorder = add_recorder(body)
			body.jump()
			await wait_ticks(seconds_to_ticks(delay))
			body.jump()
			assert_near(await measure_rise(body), 72, 0.2, "automatic height")
			body.air_jump_height = 40
			body.jump()
			assert_near(await measure_rise(body), 40, 0.2, "set height")
			assert_true(not body.can_jump(), "none left")
			body.jump()
			await wait_for_landing(body)
			assert_equal(
				recorder.get_arguments("jumped"),
				[body.JUMP_GROUND, body.JUMP_AIR, body.JUMP_AIR],
				"jump count"
			)
			assert_equal(body.air_jumps_left, 2, "refilled")


func test_apex_hang_keeps_the_height_and_both_times():
	add_ground()
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		var apex_tick_counts = []
		for hang in [0.0, 0.5, 1.0]:
			context = "%d Hz, hang %s" % [rate, hang]
			var body = await spawn_grounded(Vector2.ZERO, {"apex_hang": hang})
			var recorder = add_recorder(body)
			var start = body.position
			body.jump()
			assert_near(await measure_rise(body), 96, 0.2, "height")
			assert_near(recorder.points.size(), 0.4 * rate + 0.5, 0.51, "ticks to the peak")
			await wait_for_landing(body)
			assert_near(recorder.points.size(), 0.7 * rate + 0.5, 0.51, "ticks to land")
			apex_tick_counts.append(
				recorder.points.filter(func(point): return start.y - point.y > 86).size()
			)
		assert_true(
			(
				apex_tick_counts[2] > apex_tick_counts[0]
				and apex_tick_counts[1] >= apex_tick_counts[0]
			),
			"ticks near the apex: %s" % [apex_tick_counts]
		)


func test_terminal_speed_and_fast_fall():
	for rate in TICK_RATES:
		context = "%d Hz" % rate
		await set_tick_rate(rate)
		var body = spawn_character(Vector2.ZERO, {"max_fall_speed": 300.0, "fast_fall_scale": 2.0})
		var start = body.position
		await wait_ticks(rate)
		assert_near(body.velocity.y, 300, 1e-3, "terminal speed")
		assert_near(body.position.y - start.y, 300 - 300 ** 2 / (2 * 192 / 0.09), 0.2, "fallen")
		assert_near(
			body.get_height_at(1.4), 96 - (body.position.y - start.y), 0.2, "the query agrees"
		)
		body.down_input = true
		assert_near(body.get_custom_gravity(), 2 * 192 / 0.09, 1e-6, "fast gravity")
		await wait_ticks(rate / 2)
		assert_near(body.velocity.y, 600, 1e-3, "fast terminal speed")


func test_gravity_scale_changes_the_duration_and_not_the_height():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"gravity_scale": 0.25})
	var recorder = add_recorder(body)
	body.jump()
	assert_near(await measure_rise(body), 96, 0.2, "height")
	assert_equal(recorder.points.size(), 48, "ticks to the peak")


func test_a_ladder_leaves_vertical_speed_to_the_script_and_a_forced_jump_leaves_it():
	var body = spawn_character(Vector2.ZERO, {"gravity_scale": 0.0})
	var start = body.position
	body.velocity.y = -60
	await wait_ticks(60)
	assert_near(body.position.y, start.y - 60, 0.01, "climbed")
	body.jumped.connect(func(_kind): body.gravity_scale = 1.0)
	body.jump(true)
	assert_near(await measure_rise(body), 96, 0.2, "forced jump")


func test_a_jump_keeps_its_height_when_settings_change_under_it():
	add_ground()
	var changes = {"jump_height": 20.0, "time_to_peak": 1.0, "apex_hang": 1.0, "gravity_scale": 3.0}
	for setting in changes:
		context = setting
		var body = await spawn_grounded()
		var start = body.position
		body.jump()
		await wait_ticks(5)
		body.set(setting, changes[setting])
		assert_near(await measure_rise(body, start), 96, 0.2, "this jump")
		await wait_for_landing(body)
		body.jump()
		assert_near(await measure_rise(body), body.jump_height, 0.2, "the next")


func test_launch_is_exact_and_a_release_does_not_cut_it():
	add_ground()
	for rate in TICK_RATES:
		context = "%d Hz" % rate
		await set_tick_rate(rate)
		var body = await spawn_grounded(Vector2.ZERO, {"air_jumps": 1})
		body.launch(250)
		assert_near(await measure_rise(body), 250, 0.2, "from the ground")
		body.jump()
		await wait_ticks(2)
		body.launch(70)
		body.release_jump()
		assert_near(await measure_rise(body), 70, 0.2, "from the air")
		assert_equal(body.air_jumps_left, 1, "refilled")


func test_counts_are_writable_and_follow_their_settings():
	add_ground()
	var body = await spawn_grounded()
	var recorder = add_recorder(body)
	body.air_jumps_left = 2
	for i in 5:
		await wait_ticks(5)
		body.jump()
	await wait_ticks(2)
	assert_equal(recorder.count_emissions("jumped"), 3, "jumps with two granted")
	body.air_jumps = 3
	assert_equal(body.air_jumps_left, 3, "a power-up counts at once")


func test_jump_enabled_off_stops_every_jump():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"jump_enabled": false, "air_jumps": 1})
	var recorder = add_recorder(body)
	body.jump(true)
	await wait_ticks()
	assert_true(not body.can_jump(), "cannot jump")
	body.jump_enabled = true
	await wait_ticks(3)
	assert_equal(recorder.events, [], "signals")


func _measure_apex_after_hold(held_ticks, settings = {}):
	var body = await spawn_grounded(Vector2.ZERO, settings)
	var start = body.position
	body.jump()
	await wait_ticks(held_ticks)
	body.release_jump()
	var apex = await measure_rise(body, start)
	body.queue_free()
	return apex
