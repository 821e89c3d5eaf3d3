extends "res://tests/support/test_case.gd"

const PLATFORM_RECT = Rect2(-100, 0, 200, 16)


func test_a_jump_off_a_falling_platform_has_its_full_height():
	var ride = await _spawn_rider(Vector2(0, 400))
	ride.body.jump()
	assert_near(await measure_rise(ride.body), 96, 0.2, "height")


func test_a_rider_is_on_the_floor_every_tick():
	var velocities = [Vector2(0, -60), Vector2(0, -300), Vector2(0, -600), Vector2(300, 600)]
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for one_way in [true, false]:
			for velocity in velocities:
				for shape in ["box", "capsule"]:
					context = "%d Hz, one-way %s, %s, %s" % [rate, one_way, velocity, shape]
					clear_level()
					var platform = add_platform(PLATFORM_RECT, one_way)
					var body = await spawn_grounded(Vector2.ZERO, {"shape": shape})
					var recorder = add_recorder(body)
					var airborne_tick_count = 0
					for direction_sign in [1, -1, 0]:
						platform.velocity = velocity * direction_sign
						for i in rate / 2:
							await wait_ticks()
							airborne_tick_count += int(not body.is_on_floor())
					assert_equal(airborne_tick_count, 0, "ticks off the floor")
					assert_equal(recorder.events, [], "signals")
					assert_near(
						get_feet_position(body),
						platform.position - Vector2(0, 8),
						0.2,
						"offset on the platform"
					)


func test_a_jump_on_a_moving_platform_lands_at_the_same_offset():
	for velocity in [Vector2(150, 0), Vector2(-150, -100)]:
		context = str(velocity)
		clear_level()
		var ride = await _spawn_rider(velocity)
		var offset_x = ride.body.position.x - ride.platform.position.x
		ride.body.jump()
		await wait_ticks()
		await wait_for_landing(ride.body)
		await wait_ticks(20)
		assert_near(
			ride.body.position.x - ride.platform.position.x, offset_x, 0.2, "offset on the platform"
		)


func test_platform_on_leave_keeps_its_meaning():
	var speeds = {
		CharacterBody2D.PLATFORM_ON_LEAVE_ADD_VELOCITY: Vector2(100, -380),
		CharacterBody2D.PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY: Vector2(100, -480),
		CharacterBody2D.PLATFORM_ON_LEAVE_DO_NOTHING: Vector2(0, -480),
	}
	for mode in speeds:
		clear_level()
		var ride = await _spawn_rider(Vector2(100, 100), {"platform_on_leave": mode})
		ride.body.jump()
		await wait_ticks()
		assert_near(ride.body.velocity, speeds[mode] + Vector2(0, 20), 0.1, "mode %d" % mode)


func test_a_platform_that_wraps_does_not_launch_its_rider():
	for pending_offset in [Vector2(-500, 0), Vector2(0, 500), Vector2(0, -500), Vector2(60, 0)]:
		for jumps in [false, true]:
			context = "%s, jumping %s" % [pending_offset, jumps]
			clear_level()
			var ride = await _spawn_rider(Vector2(100, 0))
			var start = ride.body.position
			ride.platform.pending_offset = pending_offset
			await wait_ticks(2)
			if jumps:
				ride.body.jump()
			await wait_ticks(4)
			assert_true(
				ride.body.position.distance_to(start) < 45, "stays near: %s" % ride.body.position
			)
			assert_true(ride.body.velocity.length() < 500, "velocity %s" % ride.body.velocity)


func test_a_ride_survives_frozen_time():
	for velocity in [Vector2(100, 0), Vector2(0, 200), Vector2(0, -200)]:
		for is_manual in [false, true]:
			context = "%s, manual step %s" % [velocity, is_manual]
			clear_level()
			var ride = await _spawn_rider(velocity)
			var recorder = add_recorder(ride.body)
			await set_time_scale(0.0)
			var frozen_position = ride.body.position
			for i in 30:
				await wait_ticks()
				if is_manual:
					ride.body.step(0.01)
			if not is_manual:
				assert_equal(ride.body.position, frozen_position, "position")
			await set_time_scale(1.0)
			await wait_ticks(3)
			var start = ride.body.position
			await wait_ticks(30)
			assert_near(ride.body.position - start, velocity / 2, 0.2, "the ride resumes")
			assert_equal(recorder.get_signal_names(), [], "signals")


func test_a_conveyor_carries():
	var conveyor = add_ground()
	var body = await spawn_grounded()
	conveyor.constant_linear_velocity = Vector2(-90, 0)
	await wait_ticks(60)
	assert_near(body.position.x, -90, 0.1, "displacement")
	assert_equal(body.get_motion_state(), body.STATE_IDLE, "state")


func test_a_floor_outside_platform_floor_layers_gives_nothing():
	add_ground().constant_linear_velocity = Vector2(90, 0)
	var body = await spawn_grounded(Vector2.ZERO, {"platform_floor_layers": 4})
	body.jump()
	await wait_ticks(60)
	assert_near(body.position.x, 0, 0.01, "no displacement")


func test_a_rising_platform_picks_up_a_falling_body():
	for one_way in [true, false]:
		for height in range(100, 130, 3):
			context = "one-way %s from %d" % [one_way, height]
			clear_level()
			var platform = add_platform(PLATFORM_RECT, one_way)
			platform.velocity.y = -300
			var body = spawn_character(Vector2(0, -height))
			var recorder = add_recorder(body)
			await wait_ticks(60)
			assert_equal(recorder.get_signal_names(), ["landed"], "signals")
			assert_near(get_feet_position(body).y, platform.position.y - 8, 0.2, "on top")


func test_at_its_own_time_scale_zero_it_only_rides():
	var ride = await _spawn_rider(Vector2(100, 0), {"time_scale": 0.0, "move_input": -1.0})
	var start = ride.body.position
	await wait_ticks(60)
	assert_near(ride.body.position - start, Vector2(100, 0), 0.1, "displacement")


func test_many_steps_a_frame_are_carried_once():
	var ride = await _spawn_rider(Vector2(100, 0))
	ride.body.auto_step = false
	var start = ride.body.position
	for frame in 60:
		await wait_ticks()
		for i in 8:
			ride.body.step(1.0 / 60)
	assert_near(ride.body.position - start, Vector2(100, 0), 0.1, "displacement")


func test_a_replay_of_eight_ticks_a_frame_rides_at_the_platforms_speed():
	var ride = await _spawn_rider(Vector2(100, 0))
	ride.body.auto_step = false
	var oldest_state = ride.body.save_state()
	var start = ride.body.position
	for frame in 60:
		await wait_ticks()
		ride.body.load_state(oldest_state)
		for i in 8:
			ride.body.step(1.0 / 60)
			if i == 0:
				oldest_state = ride.body.save_state()
	assert_near(ride.body.position - start, Vector2(100, 0), 0.1, "displacement")


func _spawn_rider(velocity, settings = {}):
	var platform = add_platform(PLATFORM_RECT)
	var body = await spawn_grounded(Vector2.ZERO, settings)
	platform.velocity = velocity
	await wait_ticks(10)
	return {"platform": platform, "body": body}
