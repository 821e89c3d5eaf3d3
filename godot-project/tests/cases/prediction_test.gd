extends "res://tests/support/test_case.gd"

const RandomInput = preload("res://tests/support/random_input.gd")
const ShapeLevel = preload("res://tests/support/shape_level.gd")

const JUMPS_PER_LEVEL = 40


func test_a_thousand_random_jumps_match_the_prediction():
	var max_error = 0.0
	# In the last two, a round body slides down a wall into a gap of its own size.
	var levels = range(250) if runner.is_long else range(25) + [74, 188]
	for level in levels:
		clear_level()
		await set_tick_rate(TICK_RATES[level % 3])
		var generator = RandomInput.new(level)
		var points = (
			add_tile_level(generator.pick_random([1, 16]))
			. generate_room(generator.random)
			. get_standing_points(3)
		)
		var bodies = []
		for i in JUMPS_PER_LEVEL:
			var feet = (
				generator.pick_random(points) + Vector2(generator.random.randf_range(-4, 4), 0)
			)
			bodies.append(spawn_character(feet, generator.generate_settings()))
		await wait_ticks(2)
		max_error = maxf(max_error, await _assert_jumps_match(bodies, generator, level))
	report_note("%d jumps, maximum error %.4f px" % [levels.size() * JUMPS_PER_LEVEL, max_error])


func test_jumps_among_polygons_and_round_shapes_match_the_prediction():
	var max_error = 0.0
	var level_count = 120 if runner.is_long else 12
	for level in level_count:
		clear_level()
		await set_tick_rate(TICK_RATES[level % 3])
		var generator = RandomInput.new(level)
		add_child(ShapeLevel.new(generator.random))
		var bodies = []
		for i in JUMPS_PER_LEVEL:
			var x = generator.random.randf_range(10, ShapeLevel.WIDTH - 10)
			var settings = generator.generate_settings()
			bodies.append(spawn_character(Vector2(x, ShapeLevel.SPAWN_Y), settings))
		await wait_ticks(seconds_to_ticks(2))
		max_error = maxf(max_error, await _assert_jumps_match(bodies, generator, level))
	report_note("%d jumps, maximum error %.4f px" % [level_count * JUMPS_PER_LEVEL, max_error])


func test_it_changes_nothing():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"air_jumps": 1})
	var recorder = add_recorder(body)
	var before = [body.save_state(), body.transform, body.velocity, body.is_on_floor()]
	body.predict_jump(1.0)
	body.predict_jump(-1.0, 0.1, Vector2(300, -400))
	body.solve_jump(body.position + Vector2(100, 0))
	assert_equal(
		[body.save_state(), body.transform, body.velocity, body.is_on_floor()], before, "state"
	)
	await wait_ticks(3)
	assert_equal(recorder.events, [], "signals")


func test_it_returns_the_landing_time_position_and_collider():
	add_ground()
	var ledge = add_block(Rect2(580, -72, 100, 8), true)
	var body = await spawn_grounded(Vector2.ZERO, {"time_to_full_speed": 0.0})
	var path = body.predict_jump(1.0, INF, Vector2(500, -16))
	assert_true(path.landed and path.collider == ledge, "lands on the ledge")
	assert_near(path.duration, 0.55, 0.002, "duration")
	assert_near(path.landing_position, Vector2(610, -88), 0.3, "landing")
	assert_near(path.points[0], Vector2(500, -16), 0.1, "start")
	ledge.free()
	assert_equal(path.collider, null, "a freed collider")


func test_over_a_pit_it_ends():
	add_ground(-20, 20)
	var body = await spawn_grounded()
	for max_fall_speed in [0.0, 0.001]:
		body.max_fall_speed = max_fall_speed
		var path = body.predict_jump(1.0)
		assert_true(not path.landed and path.collider == null, "does not land")
		assert_true(path.points.size() <= 7201, "%d points" % path.points.size())


func test_at_an_extreme_speed_and_tick_length_it_ends_after_a_few_ticks():
	add_block(Rect2(10, -500, 50, 5000))
	var body = spawn_character(
		Vector2.ZERO, {"run_speed": 1e6, "max_fall_speed": 0.001, "time_scale": 1000.0}
	)
	assert_true(body.predict_jump(1.0).points.size() <= 18, "ends")


func test_buried_in_the_level_it_ends_early():
	add_block(Rect2(-500, -500, 495, 1000))
	add_block(Rect2(5, -500, 495, 1000))
	var body = spawn_character(Vector2.ZERO, {"time_to_peak": 3000.0})
	var point_count = body.predict_jump(1.0, INF, body.position).points.size()
	assert_true(point_count < 2000, "%d points" % point_count)


## Predicts and runs one random jump for each of `bodies`. Returns the maximum error.
func _assert_jumps_match(bodies, generator, level):
	# After this run, some bodies are on the floor, some in coyote time and some in mid-air.
	for body in bodies:
		body.move_input = generator.pick_random([0.0, 0.0, -1.0, 1.0])
	await wait_ticks(seconds_to_ticks(0.15))
	var jumps = bodies.map(_start_predicted_jump.bind(generator))
	await wait_ticks(jumps.map(func(jump): return jump.path.points.size()).max())
	var max_error = 0.0
	for i in jumps.size():
		context = "level %d, jump %d" % [level, i]
		max_error = maxf(max_error, _assert_matches_prediction(jumps[i]))
	return max_error


func _start_predicted_jump(body, generator):
	var hold_ticks = generator.pick_random([0, 3, 10, 100000, 100000])
	var move_input = generator.pick_random([-1.0, 1.0, 0.0, generator.random.randf_range(-1, 1)])
	var hold_time = float(hold_ticks) / Engine.physics_ticks_per_second
	var from = Vector2.INF
	var standing_state = body.save_state()
	if body.velocity == Vector2.ZERO and body.is_on_floor() and generator.random.randf() < 0.5:
		from = body.position
		body.teleport(Vector2(-500, -500))
	var path = body.predict_jump(move_input, hold_time, from)
	if from != Vector2.INF:
		body.load_state(standing_state)
	var recorder = add_recorder(body)
	body.move_input = move_input
	body.jump()
	var release = func():
		if recorder.points.size() >= hold_ticks:
			body.release_jump()
	release.call()
	body.stepped.connect(release)
	return {"path": path, "recorder": recorder}


func _assert_matches_prediction(jump):
	var error = 0.0
	for i in range(1, jump.path.points.size()):
		error = maxf(error, jump.path.points[i].distance_to(jump.recorder.points[i - 1]))
	assert_near(error, 0, 0.01, "error")
	return error
