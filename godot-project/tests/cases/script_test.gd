extends "res://tests/support/test_case.gd"
## What a script may do to the node, and when.

const ScriptedCharacter = preload("res://tests/support/scripted_character.gd")


func test_a_script_request_takes_effect_in_the_same_tick():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"script": ScriptedCharacter})
	body.tick_callback = func(character): character.jump()
	await wait_ticks()
	assert_true(not body.is_on_floor(), "airborne")


func test_set_physics_process_stops_it_even_from_ready():
	var body = JumpCharacter.new()
	body.ready.connect(body.set_physics_process.bind(false))
	add_child(body)
	await wait_ticks(5)
	assert_equal(body.position, Vector2.ZERO, "stopped")
	body.set_physics_process(true)
	await wait_ticks()
	assert_true(body.position.y > 0, "falling")


func test_a_jump_emits_its_signals_once_and_in_order():
	add_ground()
	var body = await spawn_grounded()
	var recorder = add_recorder(body)
	body.jump()
	await wait_ticks(60)
	assert_equal(
		recorder.get_signal_names(), ["jumped", "left_floor", "apex_reached", "landed"], "signals"
	)
	var states = [body.STATE_RISING, body.STATE_FALLING, body.STATE_IDLE]
	assert_equal(recorder.get_arguments("motion_state_changed"), states, "states")
	assert_equal(recorder.points.size(), 60, "steps")


func test_the_impact_speed_is_that_at_the_contact():
	add_ground()
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		var speed = await spawn_character(Vector2(0, -150)).landed
		assert_near(speed, sqrt(2 * 150 * 192 / 0.09), 1, "at %d Hz" % rate)
		await wait_ticks()


func test_a_script_that_also_calls_move_and_slide_is_warned_and_moves_once():
	expect_error("its script calls move_and_slide()")
	add_ground()
	var reference = spawn_character()
	var body = await spawn_grounded(Vector2.ZERO, {"script": ScriptedCharacter})
	body.tick_callback = func(character): character.move_and_slide()
	var max_error = 0.0
	for i in 120:
		for item in [body, reference]:
			item.move_input = 1.0
			item.jump_input = i % 60 > 10
		await wait_ticks()
		max_error = maxf(max_error, body.position.distance_to(reference.position))
	assert_near(max_error, 0, 0.1, "gap to a character without the call")


func test_it_continues_from_a_written_position():
	add_ground(-50, 50)
	var body = await spawn_grounded()
	var recorder = add_recorder(body)
	body.position.x = 30
	await wait_ticks()
	assert_true(body.is_on_floor(), "still on the floor")
	body.position = Vector2(500, -100)
	assert_true(not body.can_jump(), "no coyote time in mid-air")
	await wait_ticks(6)
	assert_near(body.position, Vector2(500, -100 + 192 / 0.09 * 0.005), 0.01, "falling from there")
	assert_equal(recorder.get_signal_names(), ["left_floor"], "signals")


func test_a_written_velocity_is_not_cut_by_a_release():
	add_ground()
	var body = await spawn_grounded()
	body.jump()
	await wait_ticks(3)
	body.velocity.y = -body.get_launch_speed()
	body.release_jump()
	assert_near(await measure_rise(body), 96, 0.1, "height")


func test_handlers_may_call_back_into_the_node():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"air_jumps": 1})
	var recorder = add_recorder(body)
	body.apex_reached.connect(body.jump, CONNECT_ONE_SHOT)
	body.landed.connect(func(_speed): body.launch(body.jump_height / 2), CONNECT_ONE_SHOT)
	body.left_floor.connect(func(): body.load_state(body.save_state()))
	body.jumped.connect(func(_kind): body.step(0.001))
	await wait_ticks()
	body.jump()
	await wait_ticks(150)
	assert_equal(
		[recorder.count_emissions("jumped"), recorder.count_emissions("landed")],
		[2, 2],
		"jumps and landings"
	)


func test_a_handler_may_free_or_remove_the_node():
	add_ground()
	var freed = await spawn_grounded()
	var removed = await spawn_grounded()
	freed.jumped.connect(func(_kind): freed.queue_free())
	removed.jumped.connect(func(_kind): remove_child(removed))
	freed.jump()
	removed.jump()
	await wait_ticks(3)
	assert_true(not is_instance_valid(freed), "freed")
	add_child(removed)
	assert_near(
		await measure_rise(removed, Vector2(0, -16)), 96, 0.2, "the jump goes on when it is back"
	)


func test_a_handler_that_always_steps_is_stopped():
	expect_error("step() was called from its own signals")
	var body = spawn_character()
	body.stepped.connect(body.step.bind(0.01))
	await wait_ticks(10)


func test_teleport_clears_motion_and_refills():
	var platform = add_platform(Rect2(-100, 0, 200, 16))
	add_block(Rect2(1900, 0, 200, 16))
	var body = await spawn_grounded(Vector2.ZERO, {"air_jumps": 1, "dash_distance": 50.0})
	platform.velocity = Vector2(200, 0)
	await wait_ticks(5)
	var recorder = add_recorder(body)
	body.air_jumps_left = 0
	body.jump()
	body.teleport(Vector2(2000, -16))
	assert_true(not body.is_on_floor(), "the floor contact is cleared")
	await wait_ticks(10)
	assert_near(body.position, Vector2(2000, -16), 0.1, "position is constant")
	assert_equal(body.air_jumps_left, 1, "air jumps")
	assert_equal(recorder.events, [], "signals")


func test_teleport_resets_interpolation_after_the_move():
	get_tree().physics_interpolation = true
	var body = await spawn_grounded()
	var spy = preload("res://tests/support/interpolation_spy.gd").new()
	body.add_child(spy)
	await wait_ticks()
	spy.resets.clear()
	body.teleport(Vector2(2000, 0))
	assert_equal(spy.resets, [Vector2(2000, 0)], "where interpolation was reset")


func test_teleport_works_from_an_area_signal():
	var area = add_block(Rect2(-100, 50, 200, 50), false, Area2D.new())
	area.collision_mask = 2
	var entries = []
	area.body_entered.connect(func(entering_body): entering_body.teleport(Vector2(500, 0)))
	area.body_entered.connect(entries.append)
	var body = spawn_character()
	await wait_ticks(40)
	assert_equal(entries, [body], "entries")
	assert_near(body.position.x, 500, 0, "teleported")


func test_a_gravity_flip_clears_the_floor_contact():
	add_ground()
	add_block(Rect2(-100, -364, 200, 64))
	for rise_ticks in [0, 5]:
		context = "after %d ticks of a jump" % rise_ticks
		var body = await spawn_grounded()
		if rise_ticks:
			body.jump()
		await wait_ticks(rise_ticks)
		var speed = body.velocity.y
		body.up_direction = Vector2.DOWN
		assert_true(not body.can_jump(), "no jump off the old floor")
		await wait_ticks()
		assert_true(not body.is_on_floor(), "not on the floor")
		assert_near(body.velocity.y, speed - 192 / 0.09 / 60, 0.01, "falls the other way")
		await wait_for_landing(body)
		assert_near(get_feet_position(body).y, -300, 0.2, "on the old ceiling")
		body.jump()
		assert_near(await measure_rise(body), 96, 0.1, "the same arc")


func test_it_walks_round_a_planet():
	var planet = add_block(Rect2(-1, 199, 2, 2))
	planet.get_child(0).shape = CircleShape2D.new()
	planet.get_child(0).shape.radius = 200
	var body = await spawn_grounded(Vector2.ZERO, {"shape": "circle", "script": ScriptedCharacter})
	body.tick_callback = func(character):
		character.up_direction = planet.position.direction_to(character.position)
	body.move_input = 1.0
	var recorder = add_recorder(body)
	await wait_ticks(200)
	assert_true(body.position.y > 400, "on the far side: %s" % body.position)
	assert_equal(recorder.get_signal_names(), [], "signals")


func test_a_script_may_read_the_node_while_it_moves():
	var body = spawn_character(Vector2.ZERO, {"script": ScriptedCharacter})
	body.set_notify_local_transform(true)
	await wait_ticks(2)
	assert_equal(body.notified_jump_height, 96.0, "read in the notification")
