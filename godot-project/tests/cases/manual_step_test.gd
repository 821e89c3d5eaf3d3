extends "res://tests/support/test_case.gd"
## step() and replays, with platforms, conveyors and other bodies.


func test_manual_step_moves_rider():
	for is_manual in [false, true]:
		clear_level()
		add_ground()
		var carrier = spawn_centered(ON_GROUND, {"auto_step": not is_manual})
		var rider = spawn_centered(Vector2(0, -50), {"collision_mask": 3})
		rider.collision_layer = 4
		for i in 90:
			await wait_for_tick_start()
			carrier.move_input = 0.3 * int(i > 30)
			if is_manual:
				carrier.step(1.0 / 60)
		assert_near(
			rider.position.x, carrier.position.x, 3, "the rider's x (manual step %s)" % is_manual
		)


func test_manual_step_pushes_rigid_body():
	for is_manual in [false, true]:
		clear_level()
		add_ground()
		var crate = add_block(Rect2(30, -20, 20, 20), false, RigidBody2D.new())
		crate.collision_layer = 4
		crate.collision_mask = 3
		var body = spawn_centered(ON_GROUND, {"auto_step": not is_manual})
		for i in 150:
			await wait_for_tick_start()
			body.move_input = int(i > 60)
			if is_manual:
				body.step(1.0 / 60)
		assert_true(
			crate.position.x > body.position.x,
			"the crate is ahead (manual step %s)" % is_manual,
			[body.position, crate.position]
		)


func test_rollback_with_platform_rollback():
	for speed in [Vector2(100, 0), Vector2(0, 100)]:
		clear_level()
		# The server applies the transform of a StaticBody2D immediately.
		var platform = add_block(Rect2(-100, 0, 200, 16))
		platform.constant_linear_velocity = speed
		var body = spawn_centered(ON_GROUND, {"auto_step": false})
		var states = []
		var positions = []
		var run_tick = func(tick):
			platform.position = positions[tick]
			platform.force_update_transform()
			body.step(1.0 / 60)
		for tick in 30:
			await wait_for_tick_start()
			states.append(body.save_state())
			positions.append(platform.position + speed / 60)
			run_tick.call(tick)
		var expected_position = body.position
		var floor_exits = record_signal(body.left_floor)
		body.load_state(states[20])
		for tick in range(20, 30):
			run_tick.call(tick)
		assert_true(
			body.position.distance_to(expected_position) < 0.5 and floor_exits.is_empty(),
			"a replay of 10 ticks at %s" % speed,
			"off by %s, left_floor %d" % [body.position - expected_position, floor_exits.size()]
		)


## Steps 30 times a second from the process frame, as netfox does.
func test_conveyor_at_lower_step_rate():
	add_ground().constant_linear_velocity = Vector2(120, 0)
	var body = spawn_centered(ON_GROUND, {"auto_step": false})
	var start = 0.0
	for tick in 40:
		await get_tree().process_frame
		await get_tree().process_frame
		body.step(1.0 / 30)
		if tick == 9:
			start = body.position.x
	assert_near(body.position.x - start, 120.0, 1.0, "displacement in 1 s")


func test_replay_on_conveyor():
	add_ground().constant_linear_velocity = Vector2(120, 0)
	var body = spawn_centered(ON_GROUND, {"auto_step": false})
	var state
	for tick in 40:
		await wait_for_tick_start()
		if tick == 10:
			state = body.save_state()
		body.step(1.0 / 60)
	var expected_x = body.position.x
	body.load_state(state)
	for tick in 30:
		body.step(1.0 / 60)
	assert_near(body.position.x, expected_x, 0.01, "x after the replay")
