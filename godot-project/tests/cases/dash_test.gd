extends "res://tests/support/test_case.gd"

# Whole ticks at every rate tested.
const DASH_SETTINGS = {"dash_distance": 120.0, "dash_duration": 1.0 / 6}


func test_distance_is_exact_in_eight_directions():
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for octant in 8:
			context = "%d Hz, octant %d" % [rate, octant]
			var direction = Vector2.RIGHT.rotated(octant * PI / 4)
			var body = await spawn_grounded(Vector2.ZERO, DASH_SETTINGS)
			var start = body.position
			body.move_input = roundf(direction.x)
			body.up_input = direction.y < -0.5
			body.down_input = direction.y > 0.5
			body.dash_input = true
			await wait_ticks(rate / 6)
			assert_near(body.position - start, direction * 120, 0.2, "dashed")
			assert_near(body.velocity, direction * 200, 0.01, "ends at run speed")


func test_a_dash_that_ends_inside_a_tick_stops_at_the_same_position():
	add_ground()
	for rate in TICK_RATES:
		context = "%d Hz" % rate
		await set_tick_rate(rate)
		var settings = {"dash_distance": 120.0, "dash_duration": 0.137, "time_to_stop": 0.0}
		var body = await spawn_grounded(Vector2.ZERO, settings.merged({"facing": -1}))
		var recorder = add_recorder(body)
		assert_true(body.dash(), "starts")
		await wait_ticks(rate)
		assert_near(body.position.x, -120, 0.05, "stopped")
		assert_equal(recorder.get_signal_names(), ["dashed"], "signals")
		assert_equal(
			recorder.get_arguments("motion_state_changed"),
			[body.STATE_DASHING, body.STATE_IDLE],
			"states"
		)


func test_cooldown_and_air_dashes_limit_it():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, DASH_SETTINGS)
	assert_true(body.dash(), "on the ground")
	assert_true(not body.dash(), "not during a dash")
	await wait_ticks(10 + 11)
	assert_true(not body.dash(), "not in the cooldown")
	await wait_ticks()
	body.launch(2000)
	await wait_ticks(10)
	assert_true(body.dash(), "one in the air")
	await wait_ticks(22)
	assert_true(not body.dash(), "not two in the air")
	await wait_for_landing(body)
	assert_equal(body.air_dashes_left, 1, "refilled")
	body.dash_distance = 0
	assert_true(not body.dash(), "not while off")


func test_a_ground_dash_crosses_a_gap_level():
	add_ground(-100, 10)
	add_ground(100, 300)
	var body = await spawn_grounded(Vector2.ZERO, DASH_SETTINGS)
	body.dash()
	await wait_ticks(30)
	assert_true(body.is_on_floor() and body.position.x > 120, "on the far side")


func test_a_thin_wall_stops_a_fast_dash():
	add_ground()
	add_block(Rect2(100, -100, 1, 100))
	var body = await spawn_grounded(Vector2.ZERO, {"dash_distance": 5000.0, "dash_duration": 0.02})
	body.dash()
	await wait_ticks(10)
	assert_near(body.position.x, 92, 0.5, "at the wall")


func test_a_press_late_in_a_dash_jumps_after_it():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, DASH_SETTINGS)
	body.dash()
	await wait_ticks(7)
	body.jump()
	await wait_ticks(3)
	assert_near(body.position.x, 120, 0.05, "full dash distance")
	assert_near(await measure_rise(body), 96, 0.1, "height")


func test_a_script_with_its_own_run_does_not_cancel_a_dash():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, DASH_SETTINGS.merged({"run_enabled": false}))
	body.stepped.connect(func(): body.velocity.x = 0)
	body.dash()
	await wait_ticks(20)
	assert_near(body.position.x, 120, 0.05, "dashed")
