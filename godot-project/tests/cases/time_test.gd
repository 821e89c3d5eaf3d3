extends "res://tests/support/test_case.gd"
## Manual steps, and the per-character time_scale.


func test_a_slowed_character_takes_the_same_path_at_its_time_scale():
	add_ground()
	var normal = await spawn_grounded()
	var slowed = await spawn_grounded(Vector2.ZERO, {"time_scale": 0.2})
	var recorders = [add_recorder(normal), add_recorder(slowed)]
	var apex_ticks = []
	for body in [normal, slowed]:
		body.move_input = 1.0
		body.jump()
		body.apex_reached.connect(func(): apex_ticks.append(recorders[0].points.size()))
	await wait_ticks(5 * 41)
	for i in 41:
		assert_near(recorders[1].points[5 * i + 4], recorders[0].points[i], 0.01, "point %d" % i)
	assert_near(apex_ticks[0], 0.4 * 60, 1, "ticks to the apex at time_scale 1")
	assert_near(apex_ticks[1], 2.0 * 60, 1, "ticks to the apex at time_scale 0.2")
	assert_near(slowed.velocity.x, 200, 1e-3, "velocity is independent of time_scale")


func test_four_steps_in_one_frame_cover_their_time():
	add_ground()
	for frame_signal in [get_tree().physics_frame, get_tree().process_frame]:
		var body = await spawn_grounded(Vector2.ZERO, {"move_input": 1.0})
		await wait_ticks(10)
		body.auto_step = false
		await frame_signal
		var start = body.position
		for i in 4:
			body.step(0.05)
		assert_near(body.position - start, Vector2(40, 0), 0.01, "moved")


func test_with_auto_step_off_it_waits():
	var body = spawn_character(Vector2.ZERO, {"auto_step": false})
	var recorder = add_recorder(body)
	var start = body.position
	await wait_ticks(10)
	assert_equal([body.position, recorder.points], [start, []], "position and steps")


func test_one_long_step_follows_the_arc_over_a_wall():
	add_ground()
	add_block(Rect2(60, -70, 10, 70))
	var body = await spawn_grounded(Vector2.ZERO, {"time_to_full_speed": 0.0})
	var recorder = add_recorder(body)
	body.move_input = 1.0
	body.jump()
	body.step(1.0)
	assert_near(get_feet_position(body), Vector2(200, 0), 0.2, "beyond the wall")
	assert_equal(
		recorder.get_signal_names(), ["jumped", "left_floor", "apex_reached", "landed"], "signals"
	)


func test_steps_move_while_the_engine_is_frozen_or_paused():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"auto_step": false})
	await set_time_scale(0.0)
	var start = body.position
	body.jump()
	body.step(0.4)
	assert_near(start.y - body.position.y, 96, 0.1, "frozen")
	await set_time_scale(1.0)
	get_tree().paused = true
	body.step(0.4)
	assert_true(body.is_on_floor(), "paused")


func test_others_collide_with_it_where_it_now_is():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"time_to_full_speed": 0.0})
	var initial_state = body.save_state()
	body.auto_step = false
	body.move_input = 1.0
	for move in [
		body.step.bind(0.5),
		body.load_state.bind(initial_state),
		body.teleport.bind(Vector2(0, -500))
	]:
		var query = PhysicsPointQueryParameters2D.new()
		query.position = body.position
		move.call()
		assert_equal(
			get_world_2d().direct_space_state.intersect_point(query).size(),
			0,
			"at the previous position"
		)
		query.position = body.position
		assert_equal(
			get_world_2d().direct_space_state.intersect_point(query).size(),
			1,
			"at the current position"
		)
