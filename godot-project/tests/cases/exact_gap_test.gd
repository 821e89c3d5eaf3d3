extends "res://tests/support/test_case.gd"
## A gap of exactly the body's size fits, and a gap 1 px smaller blocks without trapping the body.


func test_it_stands_on_a_one_way_row_with_exactly_its_height_above():
	await _assert_jump_under_ceiling(0, -48)


func test_with_less_room_above_a_one_way_row_it_falls_back():
	await _assert_jump_under_ceiling(1, 0)


func test_a_corridor_of_its_own_height_is_run_through():
	for shape in SHAPES:
		clear_level()
		add_ground()
		add_block(Rect2(50, -116 if shape == "circle" else -132, 200, 100))
		for speed in [50.0, 200.0, 900.0]:
			context = "%s at %s" % [shape, speed]
			var settings = {"shape": shape, "run_speed": speed}
			var body = await spawn_grounded(Vector2.ZERO, INSTANT_RUN.merged(settings))
			var recorder = add_recorder(body)
			body.move_input = 1.0
			await wait_ticks(seconds_to_ticks(300 / speed))
			assert_near(get_feet_position(body), Vector2(300, 0), 0.2, "position")
			assert_equal(recorder.get_signal_names(), [], "signals")
			body.queue_free()


func test_it_falls_down_a_shaft_of_its_own_width_and_jumps_out():
	add_ground(-100, -8)
	add_ground(8, 100)
	add_block(Rect2(-100, 60, 200, 10))
	for shape in SHAPES:
		# A round body also slides in from a small offset.
		for x in [0.0] if shape == "box" else [0.0, 0.3]:
			for height in [0, 40, 500]:
				context = "%s at %s from %d" % [shape, x, height]
				var body = spawn_character(Vector2(x, -height - 1), {"shape": shape})
				await wait_ticks(90)
				assert_near(get_feet_position(body), Vector2(0, 60), 0.2, "position")
				assert_true(body.is_on_floor(), "on the floor")
				body.jump()
				assert_near(await measure_rise(body), 96, 0.2, "height")
				body.queue_free()


func test_a_lower_corridor_blocks_it_and_it_can_run_back():
	for shape in SHAPES:
		clear_level()
		add_ground()
		add_block(Rect2(50, -115 if shape == "circle" else -131, 200, 100))
		for speed in [50.0, 200.0, 900.0]:
			context = "%s at %s" % [shape, speed]
			var body = await spawn_grounded(Vector2.ZERO, {"shape": shape, "run_speed": speed})
			var recorder = add_recorder(body)
			body.move_input = 1.0
			await wait_ticks(90)
			assert_near(body.position.x, 46, 4.5, "x at the entrance")
			assert_true(body.is_on_floor(), "on the floor")
			body.move_input = -1.0
			await wait_ticks(30)
			assert_true(body.position.x < 35, "walks away: %s" % body.position)
			assert_equal(recorder.get_signal_names(), [], "signals")


func test_a_narrower_shaft_blocks_it_and_it_can_jump_out():
	add_ground(-100, -7.5)
	add_ground(7.5, 100)
	add_block(Rect2(-100, 60, 200, 10))
	for shape in SHAPES:
		for x in [0.0, 0.3, -3.0]:
			for height in [0, 40, 500]:
				context = "%s at %s from %d" % [shape, x, height]
				var body = spawn_character(Vector2(x, -height - 1), {"shape": shape})
				await wait_ticks(60)
				var recorder = add_recorder(body)
				await wait_ticks(20)
				assert_equal(recorder.events, [], "signals at rest")
				assert_true(body.position.y < 0, "above the shaft", body.position)
				body.jump()
				assert_near(await measure_rise(body), 96, 0.5, "height")
				body.queue_free()


func test_a_slightly_taller_corridor_is_run_through():
	add_ground()
	add_block(Rect2(50, -132.2, 200, 100))
	for shape in ["box", "capsule"]:
		context = shape
		var body = await spawn_grounded(Vector2.ZERO, {"shape": shape, "move_input": 1.0})
		await wait_ticks(100)
		assert_true(body.position.x > 300, "through: %s" % body.position)


func test_corridor_of_exact_body_height():
	var layer = add_tile_level()
	layer.fill_cells(Rect2i(-5, 0, 40, 1))
	layer.fill_cells(Rect2i(3, -3, 6, 1))
	var body = await spawn_settled(ON_GROUND, {"move_input": 1.0})
	await wait_ticks(60)
	assert_true(body.position.x > 200.0, "two tiles tall, it runs through two tiles", body.position)


## Jumps through a one-way row at y = -48. The gap above it is `gap_reduction` px less than the
## body's height. The feet must end at `expected_y`.
func _assert_jump_under_ceiling(gap_reduction, expected_y):
	for shape in SHAPES:
		clear_level()
		add_ground()
		var rows_above = 2 if shape == "circle" else 3
		var layer = add_tile_level().fill_cells(Rect2i(-20, -3, 40, 1), TileLevel.Kind.ONE_WAY)
		if gap_reduction > 0:
			layer = add_tile_level()
			layer.position.y = gap_reduction
		layer.fill_cells(Rect2i(-20, -3 - rows_above, 40, 1))
		for rate in TICK_RATES:
			await set_tick_rate(rate)
			for side in [0.0, 1.0]:
				context = "%s, %d Hz, side %s" % [shape, rate, side]
				var body = await spawn_grounded(Vector2.ZERO, {"shape": shape, "move_input": side})
				var recorder = add_recorder(body)
				body.jump()
				await wait_ticks(rate)
				assert_equal(
					recorder.get_signal_names(),
					["jumped", "left_floor", "bumped_ceiling", "landed"],
					"signals"
				)
				assert_near(get_feet_position(body).y, expected_y, 0.2, "y of the feet")
				assert_true(body.is_on_floor(), "on the floor")
				body.queue_free()
