extends "res://tests/support/test_case.gd"


func test_a_jump_while_running_up_a_ramp_is_no_higher():
	_add_hill(30, 1000)
	for shape in SHAPES:
		context = shape
		var body = await spawn_grounded(Vector2(-50, 0), {"shape": shape, "move_input": 1.0})
		await wait_ticks(60)
		body.jump()
		assert_near(await measure_rise(body), 96, 0.2, "height")


func test_a_running_jump_onto_a_slope_never_goes_back():
	_add_hill(30, 1000)
	for shape in SHAPES:
		for start in range(-150, -60, 9):
			context = "%s from %d" % [shape, start]
			var body = await spawn_grounded(Vector2(start, 0), {"shape": shape, "move_input": 1.0})
			await wait_ticks(10)
			var recorder = add_recorder(body)
			body.jump()
			await wait_ticks(60)
			var max_reversal = 0.0
			for i in range(1, recorder.points.size()):
				max_reversal = maxf(max_reversal, recorder.points[i - 1].x - recorder.points[i].x)
			assert_near(max_reversal, 0, 0, "backward displacement")
			assert_equal(recorder.count_emissions("landed"), 1, "landings")
			body.queue_free()


func test_over_a_steep_hill_it_stays_on_the_ground():
	_add_hill(45, 160)
	await _assert_crosses_hill(-100, 620)


func test_over_a_hill_of_tiles_it_stays_on_the_ground():
	var layer = add_tile_level().fill_cells(Rect2i(-20, 0, 80, 1))
	for step in 5:
		layer.fill_cells(Rect2i(step, -step - 1, 1, 1), TileLevel.Kind.RAMP_UP)
		layer.fill_cells(Rect2i(step + 1, -step - 1, 18 - 2 * step, 1))
		layer.fill_cells(Rect2i(19 - step, -step - 1, 1, 1), TileLevel.Kind.RAMP_DOWN)
	await _assert_crosses_hill(-100, 420)


func test_speed_along_a_slope_is_the_run_speed():
	_add_hill(40, 2000)
	for side in [1, -1]:
		context = "side %d" % side
		var body = spawn_character(Vector2(1000, -900))
		await wait_for_landing(body)
		body.move_input = side
		await wait_ticks(20)
		var start = body.position
		await wait_ticks(60)
		assert_near(body.position.distance_to(start), 200, 2, "in a second")


func test_a_run_along_a_slope_is_steady_and_meets_it_once_a_tick():
	for offset_x in [0, 6000]:
		for degrees in [10, 30, 45]:
			clear_level()
			var top = -1000 * tan(deg_to_rad(degrees))
			add_polygon(
				[Vector2(offset_x, 0), Vector2(offset_x + 1000, top), Vector2(offset_x + 1000, 0)]
			)
			for shape in SHAPES:
				for side in [1, -1]:
					context = "%d° at %d, %s, side %d" % [degrees, offset_x, shape, side]
					var body = spawn_character(
						Vector2(offset_x + 500, top / 2 - 20), {"shape": shape}
					)
					await wait_for_landing(body)
					body.move_input = side
					await wait_ticks(20)
					await _assert_constant_velocity(
						body, Vector2(1000, top).normalized() * 200 * side
					)
					body.queue_free()


func test_with_zero_velocity_on_a_slope_it_does_not_drift():
	_add_hill(44, 3000)
	for shape in SHAPES:
		context = shape
		var body = spawn_character(Vector2(2000, -1950), {"shape": shape, "move_input": 1.0})
		await wait_ticks(40)
		var recorder = add_recorder(body)
		var start = body.position
		body.move_input = 0.0
		body.velocity.x = 0.0
		await wait_ticks(300)
		assert_near(body.position, start, 0.05, "later")
		assert_equal(recorder.get_signal_names(), [], "signals")


func test_a_wall_at_the_top_of_a_slope_stops_it_on_the_ground():
	_add_hill(35, 1000)
	add_block(Rect2(200, -400, 50, 400))
	for shape in SHAPES:
		for run_speed in [200.0, 900.0]:
			context = "%s at %d" % [shape, run_speed]
			var body = await spawn_grounded(
				Vector2(-50, 0), {"shape": shape, "run_speed": run_speed}
			)
			var recorder = add_recorder(body)
			body.move_input = 1.0
			await wait_ticks(120)
			assert_near(body.position.x, 192, 0.2, "at the wall")
			var highest = recorder.points.reduce(func(a, b): return a if a.y < b.y else b)
			assert_near(highest, body.position, 0.2, "the highest point")
			assert_equal(recorder.get_signal_names(), [], "signals")
			body.queue_free()


func test_it_stands_still_on_a_slope():
	_add_hill(44, 1000)
	for shape in SHAPES:
		context = shape
		var body = spawn_character(Vector2(200, -300), {"shape": shape})
		await wait_for_landing(body)
		await wait_ticks(5)
		var start = body.position
		assert_near(start.x, 200, 0.2, "where it came down")
		await wait_ticks(120)
		assert_near(body.position, start, 0.01, "later")


func test_a_fast_runner_falls_down_a_step_and_is_not_snapped_down():
	await set_tick_rate(30)
	add_ground()
	add_block(Rect2(-500, -16, 500, 16))
	var body = await spawn_grounded(Vector2(-200, -16), {"run_speed": 600.0, "move_input": 1.0})
	var recorder = add_recorder(body)
	await wait_ticks(30)
	assert_equal(recorder.get_signal_names(), ["left_floor", "landed"], "signals")


func test_a_slope_too_steep_is_not_climbed_and_keeps_the_floor_contact():
	_add_hill(65, 200)
	for shape in SHAPES:
		context = shape
		var body = await spawn_grounded(Vector2(-50, 0), {"shape": shape, "move_input": 1.0})
		var recorder = add_recorder(body)
		await wait_ticks(90)
		assert_near(get_feet_position(body).y, 0, 0.5, "at the foot")
		assert_equal(recorder.get_signal_names(), [], "signals")
		assert_true(body.can_jump(), "can jump")


func _assert_constant_velocity(body, velocity):
	var max_error = 0.0
	var collision_count = 0
	for i in 50:
		var before = body.position
		await wait_ticks()
		max_error = maxf(max_error, velocity.distance_to((body.position - before) * 60))
		max_error = maxf(max_error, velocity.distance_to(body.get_real_velocity()))
		collision_count += body.get_slide_collision_count()
	assert_near(max_error, 0, 3, "the error in velocity")
	assert_equal(collision_count, 50, "collisions")


func _assert_crosses_hill(left, right):
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for shape in SHAPES:
			for side in [1, -1]:
				context = "%d Hz, %s, side %d" % [rate, shape, side]
				var feet = Vector2(left if side > 0 else right, 0)
				var body = await spawn_grounded(feet, {"shape": shape, "run_speed": 400.0})
				var recorder = add_recorder(body)
				body.move_input = side
				var failure_count = 0
				for i in rate * 3:
					await wait_ticks()
					failure_count += int(not (body.is_on_floor() and body.can_jump()))
					if body.position.x < left or body.position.x > right:
						break
				assert_true(body.position.x < left or body.position.x > right, "crossed")
				assert_equal(failure_count, 0, "ticks off the ground")
				assert_equal(recorder.get_signal_names(), [], "signals")
				body.queue_free()


## Up from x = 0 for `width`, level for 200, then down again.
func _add_hill(degrees, width):
	add_ground()
	var top = -width * tan(deg_to_rad(degrees))
	add_polygon(
		[Vector2.ZERO, Vector2(width, top), Vector2(width + 200, top), Vector2(2 * width + 200, 0)]
	)
