extends "res://tests/support/manual_test_case.gd"
## The snippets outside docs/recipes.md do what their pages say.

## Replaces the signal of netfox's NetworkTime.
signal before_tick_loop


func test_player_is_hurt_by_long_falls_and_comes_back_from_pits():
	add_ground(-50, 50)
	var body = await spawn_player({"script": load_snippet("player")})
	var hurt_events = []
	body.hurt.connect(func(): hurt_events.append(true))
	body.jump()
	await body.landed
	assert_equal(hurt_events.size(), 0, "hurt by its own jump")
	body.teleport(Vector2(0, -600))
	await body.landed
	assert_equal(hurt_events.size(), 1, "hurt by a long fall")
	var recorder = add_recorder(body)
	body.teleport(Vector2(200, 0))
	await wait_ticks(120)
	assert_near(get_feet_position(body), Vector2.ZERO, 0.2, "back at the start")
	assert_equal(recorder.get_signal_names(), [], "signals of the teleports")


func test_in_tiles_jumps_that_many_tiles():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"script": load_snippet("in_tiles")})
	body.move_input = 1.0
	await wait_ticks(30)
	var start = body.position
	body.jump()
	assert_near(await measure_rise(body), 3.25 * 16, 0.1, "height")
	await wait_for_landing(body)
	assert_near(
		body.position.x - start.x, 5.0 * 16, body.run_speed / 60 + 0.1, "distance, to a tick"
	)


func test_patrol_jumps_narrow_gaps_and_turns_at_wide_ones():
	add_ground(-100, 100)
	add_ground(160, 400)
	add_ground(900, 1100)
	var body = spawn_character(Vector2.ZERO, {"script": load_snippet("patrol")})
	var recorder = add_recorder(body)
	await wait_ticks(900)
	var x_positions = recorder.points.map(func(point): return point.x)
	assert_true(
		x_positions.max() > 360 and x_positions.max() < 410,
		"turned at the wide gap: %s" % x_positions.max()
	)
	assert_true(x_positions.min() < -60, "came back over the narrow one")
	assert_true(recorder.points.all(func(point): return point.y < 0), "never fell")


func test_frog_visits_the_perches_in_reach():
	add_ground(-20, 20)
	var body = await spawn_grounded(Vector2.ZERO, {"script": load_snippet("frog")})
	for point in [Vector2(90, -40), Vector2(90, -400), Vector2(0, 0)]:
		add_block(Rect2(point.x - 20, point.y, 40, 8))
		var marker = Marker2D.new()
		marker.position = point
		add_child(marker)
		body.perches.append(marker)
	for expected in [Vector2(90, -40), Vector2(0, 0), Vector2(90, -40)]:
		assert_true(await body.jump_to_finished, "arrived")
		assert_near(get_feet_position(body), expected, 1.0, "perch")


func test_jump_graph_routes_up_the_ledges():
	var layer = (
		add_tile_level()
		. fill_cells(Rect2i(-1, 0, 2, 1))
		. fill_cells(Rect2i(4, -4, 2, 1))
		. fill_cells(Rect2i(9, -8, 2, 1))
	)
	layer.fill_cells(Rect2i(40, 0, 2, 1))
	var surfaces = [Vector2(0, 0), Vector2(80, -64), Vector2(160, -128), Vector2(656, 0)]
	var graph = load_snippet("jump_graph").new()
	graph.build(spawn_character(), PackedVector2Array(surfaces))
	assert_equal(graph.get_id_path(0, 2), PackedInt64Array([0, 1, 2]), "route to the top")
	assert_equal(graph.get_id_path(0, 3), PackedInt64Array(), "route to the unreachable platform")


func test_reconciled_converges_to_the_server():
	add_ground()
	var script = load_snippet("reconciled")
	var server = spawn_character(Vector2.ZERO, {"script": script})
	var client = spawn_character(Vector2.ZERO, {"script": script})
	Input.action_press("move_right")
	await wait_ticks(10)
	server.knockback(Vector2(-300, 0), 0.1)
	var correction = [server._moves.size(), server.save_state()]
	await wait_ticks(4)
	Input.action_press("jump")
	await wait_ticks(8)
	assert_true(
		server.position.y < -40 and client.position.x > server.position.x + 30, "they differ"
	)
	client.correct(correction[0], correction[1])
	assert_near(client.position, server.position, 0.01, "position after the correction")
	assert_near(client.velocity, server.velocity, 0.01, "velocity after the correction")


func test_netfox_scripts_replay_from_the_synchronised_properties():
	add_ground()
	var input = load_snippet("netfox_input").new()
	input.name = "Input"
	input.NetworkTime = self
	var body = await spawn_player_with_child(load_snippet("netfox_player"), input)
	var start = body.rollback_state
	var inputs = []
	Input.action_press("move_right")
	Input.action_press("jump")
	for i in 12:
		before_tick_loop.emit()
		inputs.append([input.move, input.jump])
		body._rollback_tick(1.0 / 30, i, true)
		await wait_ticks(2)
	assert_near(
		get_feet_position(body).y, -body.jump_height, 0.2, "height after 0.4 s of network ticks"
	)
	assert_true(body.position.x > 50, "ran")
	var end = body.position
	Input.action_release("move_right")
	Input.action_release("jump")
	body.rollback_state = start
	for i in 12:
		input.move = inputs[i][0]
		input.jump = inputs[i][1]
		body._rollback_tick(1.0 / 30, i, false)
	assert_near(body.position, end, 0.01, "replay")
	input.set_multiplayer_authority(2)
	before_tick_loop.emit()
	assert_equal(input.move, 1.0, "another peer's input is left alone")


func test_netfox_platform_carries_its_rider_identically_in_a_rollback():
	var platform = load_snippet("netfox_platform").new()
	platform.travel = Vector2(90, -30)
	platform.ticks_each_way = 20
	add_block(Rect2(-100, 0, 200, 16), false, platform)
	var body = await spawn_grounded(Vector2.ZERO, {"auto_step": false})
	var history = []
	var run_tick = func(tick):
		platform._rollback_tick(1.0 / 30, tick, true)
		body.jump_input = tick >= 25
		body.step(1.0 / 30)
	for tick in 50:
		history.append([platform.position, body.rollback_state])
		run_tick.call(tick)
		if tick == 20:
			assert_near(get_feet_position(body), platform.travel, 0.1, "position at the far end")
		var expected_state = body.rollback_state
		var first_tick = maxi(tick - 5, 0)
		await wait_ticks(2)
		platform.position = history[first_tick][0]
		body.rollback_state = history[first_tick][1]
		for replayed_tick in range(first_tick, tick + 1):
			run_tick.call(replayed_tick)
		assert_equal(body.rollback_state, expected_state, "state after replaying to tick %d" % tick)
