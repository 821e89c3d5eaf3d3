extends "res://tests/support/test_case.gd"
## The rules of script_writes_test.gd hold at each of TICK_RATES, to the right and to the left.

## 0.5 s is a whole number of ticks at each rate, and is longer than `jump_buffer_time`.
const LONG_DASH = {"dash_distance": 120.0, "dash_duration": 0.5}
## The properties that `_apply_small_write()` changes.
const SMALL_WRITES = ["velocity.x", "velocity.y", "up_direction"]


func test_a_small_write_keeps_variable_height():
	await _run_variations(_assert_small_write_keeps_variable_height)


func test_a_small_write_keeps_a_dash():
	await _run_variations(_assert_small_write_keeps_dash)


func test_an_opposite_velocity_ends_a_dash():
	await _run_variations(_assert_opposite_velocity_ends_dash)


func test_a_horizontal_velocity_written_every_tick_is_exact():
	await _run_variations(_assert_horizontal_writes)


func test_a_vertical_velocity_written_every_tick_gives_the_same_distance():
	await _run_variations(_assert_vertical_writes)


func test_zero_velocity_stops_the_body_whatever_launched_it():
	await _run_variations(_assert_zero_velocity_stops)


func test_braking_from_above_run_speed_takes_at_most_time_to_stop():
	await _run_variations(_assert_braking_time)


func test_a_press_during_a_dash_jumps_when_the_dash_ends():
	await _run_variations(_assert_jump_after_dash)


func test_an_air_jump_reaches_the_higher_of_the_two_apexes():
	await _run_variations(_assert_air_jump_apex)


func test_a_dash_without_a_direction_leaves_a_wall_slide():
	await _run_variations(_assert_dash_leaves_wall)


## Calls `assert_variation` with the side, 1 or -1, in an empty level at each tick rate.
func _run_variations(assert_variation):
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for side in [1, -1]:
			context = "%d Hz, side %d" % [rate, side]
			clear_level()
			await assert_variation.call(side)


func _wait_seconds(seconds):
	await wait_ticks(seconds_to_ticks(seconds))


func _apply_small_write(body, property, side):
	match property:
		"velocity.x":
			body.velocity.x += 0.5 * side
		"velocity.y":
			body.velocity.y += 0.5 * side
		"up_direction":
			body.up_direction = Vector2.UP.rotated(1e-4 * side)


func _assert_small_write_keeps_variable_height(side):
	add_ground()
	var heights = {}
	for property in ["none"] + SMALL_WRITES:
		var body = await spawn_grounded()
		var start = body.position
		body.jump()
		await _wait_seconds(0.05)
		_apply_small_write(body, property, side)
		await _wait_seconds(0.05)
		body.release_jump()
		heights[property] = await measure_rise(body, start)
		body.queue_free()
	assert_true(heights.none < 80, "the release lowers the apex", heights.none)
	for property in SMALL_WRITES:
		assert_near(heights[property], heights.none, 1.0, "apex after a write to " + property)


func _assert_small_write_keeps_dash(side):
	for property in SMALL_WRITES:
		var body = spawn_centered(Vector2.ZERO, LONG_DASH)
		body.dash(Vector2(side, 0))
		await wait_ticks(2)
		_apply_small_write(body, property, side)
		await wait_ticks(seconds_to_ticks(0.5) - 2)
		assert_near(body.position, Vector2(120 * side, 0), 0.5, "end after a write to " + property)


func _assert_opposite_velocity_ends_dash(side):
	var body = spawn_centered(Vector2.ZERO, LONG_DASH.merged({"air_control": 0.0}))
	body.dash(Vector2(side, 0))
	await wait_ticks(2)
	body.velocity = Vector2(-100 * side, 0)
	await wait_ticks(3)
	assert_equal(body.get_motion_state(), body.STATE_FALLING, "state")
	assert_near(body.velocity.x, -100 * side, 0.01, "velocity.x")


func _assert_horizontal_writes(side):
	add_ground()
	# The speeds are below and above run_speed.
	for speed in [50.0, 450.0]:
		for settings in [DEFAULT_RUN, INSTANT_RUN]:
			var grounded = await spawn_grounded(Vector2.ZERO, settings)
			var airborne = spawn_character(Vector2(0, -2000), settings)
			for tick in seconds_to_ticks(0.5):
				grounded.velocity.x = speed * side
				airborne.velocity.x = speed * side
				await wait_ticks()
			var label = "at %d px/s, time_to_stop %s" % [speed, settings.time_to_stop]
			assert_near(grounded.position.x, speed * side / 2, 0.01, "x on the floor " + label)
			assert_near(airborne.position.x, speed * side / 2, 0.01, "x in the air " + label)


## The tolerance is the effect of gravity in one tick at 30 Hz, because a single write of the
## launch speed must follow the exact arc: see arc_test.gd.
func _assert_vertical_writes(side):
	var body = spawn_centered(Vector2.ZERO)
	for tick in seconds_to_ticks(1):
		body.velocity.y = 100 * side
		await wait_ticks()
	assert_near(body.position.y, 100 * side, 1.2, "y after 1 s")


func _assert_zero_velocity_stops(side):
	for source in ["platform", "conveyor", "knockback", "dash"]:
		clear_level()
		var platform = add_platform(Rect2(-200, 0, 400, 16))
		var body = await spawn_grounded(Vector2.ZERO, LONG_DASH)
		match source:
			"platform":
				platform.velocity = Vector2(150 * side, -60)
			"conveyor":
				platform.queue_free()
				add_ground().constant_linear_velocity = Vector2(150 * side, 0)
		await wait_ticks(5)
		match source:
			"knockback":
				body.knockback(Vector2(150 * side, -500), 1.0)
			"dash":
				body.dash(Vector2(side, -2))
			_:
				body.jump()
		await _wait_seconds(0.3)
		assert_true(body.velocity.x * side > 100, "velocity.x from the " + source, body.velocity)
		var start = body.position
		body.velocity = Vector2.ZERO
		await _wait_seconds(0.1)
		assert_near(body.position.x, start.x, 0.01, "x after the write, from the " + source)
		assert_true(body.position.y > start.y, "it falls after the write, from the " + source)


func _assert_braking_time(side):
	add_ground()
	for run_speed in [5.0, 22.0, 300.0]:
		var body = await spawn_grounded(Vector2.ZERO, {"run_speed": run_speed, "time_to_stop": 0.5})
		body.knockback(Vector2(600 * side, 0), 0.0)
		await _wait_seconds(0.5)
		var label = " after time_to_stop, at run_speed %d" % run_speed
		assert_near(body.velocity.x, 0, 0.01, "velocity.x" + label)
		# A constant deceleration from 600 px/s over 0.5 s covers 150 px.
		var distance = body.position.x * side
		assert_true(distance > 50 and distance < 150.1, "distance" + label, distance)


func _assert_jump_after_dash(side):
	add_ground()
	for is_airborne in [false, true]:
		var feet = Vector2(0, -500 if is_airborne else 0)
		var settings = LONG_DASH.merged({"air_jumps": 1, "air_jump_height": 60.0})
		var body = await spawn_grounded(feet, settings)
		var start = body.position
		var jumps = record_signal(body.jumped)
		body.dash(Vector2(side, 0))
		await wait_ticks(2)
		body.jump_input = true
		await wait_ticks(seconds_to_ticks(0.5) - 3)
		assert_equal(jumps, [], "jumps during the dash")
		await wait_ticks(3)
		assert_equal(jumps, [body.JUMP_AIR if is_airborne else body.JUMP_GROUND], "jumps after it")
		assert_near(await measure_rise(body, start), 60 if is_airborne else 96, 0.2, "height")


func _assert_air_jump_apex(side):
	add_ground()
	for delay in [0.05, 0.15, 0.35]:
		var settings = {"air_jumps": 1, "air_jump_height": 20.0, "move_input": side}
		var body = await spawn_grounded(Vector2.ZERO, settings)
		var start = body.position
		body.jump()
		await _wait_seconds(delay)
		var expected = maxf(96, start.y - body.position.y + 20)
		body.jump()
		assert_near(await measure_rise(body, start), expected, 0.2, "apex, press at %s s" % delay)


func _assert_dash_leaves_wall(side):
	add_block(Rect2(side * 35 - 25, -500, 50, 5000))
	var settings = LONG_DASH.merged({"wall_slide_speed": 50.0, "move_input": side})
	var body = await spawn_settled(Vector2.ZERO, settings)
	assert_equal(body.get_motion_state(), body.STATE_WALL_SLIDING, "state")
	var start = body.position
	# The script still steers into the wall, and dash() has no direction.
	body.dash()
	await _wait_seconds(0.5)
	assert_near(body.position - start, Vector2(-side * 120, 0), 0.2, "displacement")
