extends "res://tests/support/test_case.gd"

const RandomInput = preload("res://tests/support/random_input.gd")


func test_a_ledge_in_reach_is_solved_and_one_too_high_is_rejected():
	add_ground()
	add_block(Rect2(100, -48, 40, 8))
	add_block(Rect2(-140, -100, 40, 8))
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for shape in SHAPES:
			context = "%d Hz, %s" % [rate, shape]
			var body = await spawn_grounded(Vector2.ZERO, {"shape": shape, "move_input": 0.0})
			var too_high = Vector2(-120, -100) + body.get_feet_offset()
			assert_true(
				body.solve_jump(too_high) == null and not body.jump_to(too_high), "rejected"
			)
			var target = Vector2(120, -48) + body.get_feet_offset()
			var plan = body.solve_jump(target)
			assert_true(plan.height <= 96 and plan.horizontal_speed <= 200, "within its limits")
			assert_near(plan.horizontal_speed * plan.duration, 120, 0.1, "speed times duration")
			assert_near(plan.path.landing_position, target, 1, "the path's end")
			var recorder = add_recorder(body)
			assert_true(body.jump_to(target), "takes off")
			await wait_ticks(rate * 2)
			assert_near(body.position, target, 1, "final position")
			assert_equal(recorder.get_arguments("jump_to_finished"), [true], "finished")


func test_it_goes_low_under_a_ceiling_and_high_over_a_wall():
	add_ground()
	add_block(Rect2(-300, -60, 280, 10))
	add_block(Rect2(45, -70, 10, 70))
	var body = await spawn_grounded()
	assert_true(body.solve_jump(Vector2(-160, -16), Vector2(-100, -16)).height < 18, "under")
	assert_true(body.solve_jump(Vector2(100, -16)).height > 70, "over")
	assert_equal(body.solve_jump(Vector2(-60, -200)), null, "target in mid-air")
	assert_equal(body.solve_jump(Vector2(50, -16)), null, "into the wall")


func test_it_ignores_steering_and_any_other_move_cancels_it():
	add_ground()
	var moves = {
		"steering": func(body): body.move_input = -1.0,
		"knockback": func(body): body.knockback(Vector2(-50, 0), 0.1),
		"dash": func(body): body.dash(),
		"air jump": func(body): body.jump(),
		"launch": func(body): body.launch(10),
		"teleport": func(body): body.teleport(Vector2(0, -50)),
		"velocity": func(body): body.velocity.y = -10,
		"a new wall": func(_body): add_block(Rect2(70, -200, 10, 200)),
	}
	for move in moves:
		context = move
		var body = await spawn_grounded(Vector2.ZERO, {"dash_distance": 40.0, "air_jumps": 1})
		var recorder = add_recorder(body)
		body.jump_to(Vector2(120, -16))
		await wait_ticks(5)
		moves[move].call(body)
		await wait_ticks(90)
		assert_equal(recorder.get_arguments("jump_to_finished"), [move == "steering"], "finished")


func test_in_random_levels_every_plan_arrives():
	var max_error = 0.0
	var jump_count = 0
	for level in 120 if runner.is_long else 18:
		await set_tick_rate(TICK_RATES[level % 3])
		var jumps = []
		for task in _create_tasks(level, 60):
			var recorder = add_recorder(task.body)
			if task.body.jump_to(task.target):
				jumps.append([task, recorder])
		await wait_ticks(seconds_to_ticks(3))
		for jump in jumps:
			context = "level %d, to %s" % [level, jump[0].target]
			assert_equal(jump[1].get_arguments("jump_to_finished"), [true], "finished")
			assert_near(jump[0].body.position, jump[0].target, 1, "position")
			max_error = maxf(max_error, jump[0].body.position.distance_to(jump[0].target))
		jump_count += jumps.size()
	assert_true(jump_count > 200, "only %d jumps" % jump_count)
	report_note("%d jumps, maximum error %.3f px" % [jump_count, max_error])


func test_a_brute_force_search_finds_few_false_rejections():
	var rejection_count = 0
	var false_rejection_count = 0
	for level in 60 if runner.is_long else 3:
		for task in _create_tasks(level, 40):
			await wait_ticks()
			if task.body.solve_jump(task.target) == null:
				rejection_count += 1
				false_rejection_count += int(_is_reachable_by_search(task.body, task.target))
	assert_true(
		rejection_count > 40 and false_rejection_count <= rejection_count / 50,
		"%d of %d rejections are false" % [false_rejection_count, rejection_count]
	)
	report_note("%d of %d rejections are false" % [false_rejection_count, rejection_count])


func test_it_accepts_every_predicted_landing_on_hills():
	for level in 40 if runner.is_long else 6:
		clear_level()
		var random = RandomInput.new(level).random
		var outline = [Vector2(1280, 100), Vector2(0, 100)]
		for i in 17:
			outline.append(Vector2(80 * i, -random.randf_range(0, 70)))
		add_polygon(outline)
		var points = range(12).map(func(_i): return Vector2(random.randf_range(200, 1080), -80))
		await _assert_landings_are_solved(level, points)


func test_it_accepts_every_predicted_landing_on_tiles():
	for level in 40 if runner.is_long else 6:
		clear_level()
		var generator = RandomInput.new(level)
		var layer = add_tile_level(generator.pick_random([1, 16])).generate_room(generator.random)
		var standing_points = layer.get_standing_points(3)
		var points = range(12).map(func(_i): return generator.pick_random(standing_points))
		await _assert_landings_are_solved(level, points)


## Spawns each shape at each of `points`, and solves the landing of each unobstructed prediction.
func _assert_landings_are_solved(level, points):
	var bodies = []
	for shape in SHAPES:
		var settings = INSTANT_RUN.merged({"shape": shape, "air_control": 1.0})
		bodies += points.map(func(feet): return spawn_character(feet, settings))
	await wait_ticks(40)
	var landing_count = 0
	for body in bodies:
		for move_input in [-1.0, -0.7, -0.3, 0.0, 0.45, 0.8, 1.0]:
			var path = body.predict_jump(move_input)
			if _is_plain_jump(body, path, move_input):
				var shape = body.get_child(0).shape.get_class()
				context = "level %d, %s at %s, input %s" % [level, shape, body.position, move_input]
				var target = path.landing_position
				assert_true(body.solve_jump(target) != null, "solve_jump() accepts", target)
				landing_count += 1
	context = "level %d" % level
	assert_true(landing_count > 50, "number of plain jumps", landing_count)


## Whether `path` follows the free arc up to its landing, with no wall or ceiling contact.
func _is_plain_jump(body, path, move_input):
	var speed = move_input * body.run_speed
	var get_free_position = func(time):
		return body.position + Vector2(speed * time, -body.get_height_at(time))
	for i in path.points.size():
		var time = i / 60.0
		if time < path.duration and path.points[i].distance_to(get_free_position.call(time)) > 0.01:
			return false
	var landing_error = path.landing_position.distance_to(get_free_position.call(path.duration))
	return path.landed and path.duration > body.time_to_peak and landing_error < 0.2


## Creates a level and `count` characters, each with a standing target within about one jump.
func _create_tasks(level, count):
	clear_level()
	var generator = RandomInput.new(level)
	var points = (
		add_tile_level(generator.pick_random([1, 16]))
		. generate_room(generator.random)
		. get_standing_points(3)
	)
	var tasks = []
	for i in count:
		var feet = generator.pick_random(points)
		var body = spawn_character(feet, generator.generate_settings())
		var is_near = func(to):
			return absf(to.x - feet.x) < body.jump_distance and feet.y - to.y < body.jump_height
		var target = generator.pick_random(points.filter(is_near)) + body.get_feet_offset()
		tasks.append({"body": body, "target": target})
	return tasks


## Simulates `body` on arcs of every height in increments of 0.5 px, without the solver.
func _is_reachable_by_search(body, target):
	var top_speed = body.run_speed
	var offset = target - body.position
	var settings = {"auto_step": false, "run_enabled": false, "corner_correction": 0.0}
	for key in settings:
		body.set(key, settings[key])
	var start = body.save_state()
	for half_pixels in range(maxi(0, ceili(-2 * offset.y)) + 1, int(2 * body.jump_height) + 1):
		var speed = offset.x / _get_flight_time(body, half_pixels / 2.0, offset.y)
		if absf(speed) <= top_speed:
			body.load_state(start)
			body.launch(half_pixels / 2.0)
			body.velocity.x = speed
			if _lands_unobstructed(body, target, speed):
				return true
	return false


func _lands_unobstructed(body, target, speed):
	while true:
		var before = body.position
		body.step(1.0 / 60)
		if body.is_on_floor():
			var collision = (
				body.get_slide_collision(0) if body.get_slide_collision_count() else null
			)
			return collision != null and (before + collision.get_travel()).distance_to(target) < 0.5
		if body.is_on_wall() or body.is_on_ceiling() or absf(body.velocity.x - speed) > 0.01:
			return false


## Every jump of one character follows the top of its full arc.
func _get_flight_time(body, height, drop):
	var peak = body.time_to_peak / sqrt(body.gravity_scale)
	var times = []
	for side in [[0.0, height], [100.0, height + drop]]:
		var near_peak = peak
		var far = side[0]
		for i in 30:
			var middle = (near_peak + far) / 2
			if body.jump_height - body.get_height_at(middle) < side[1]:
				near_peak = middle
			else:
				far = middle
		times.append(far)
	return times[1] - times[0]
