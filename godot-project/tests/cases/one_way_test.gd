extends "res://tests/support/test_case.gd"

const WALL_SETTINGS = {
	"wall_slide_speed": 50.0, "wall_jump_height": 70.0, "time_to_full_speed": 0.0
}


func test_a_jump_through_a_row_is_as_if_it_were_not_there():
	for quadrant_size in [1, 16]:
		clear_level()
		add_ground()
		add_tile_level(quadrant_size).fill_cells(Rect2i(2, -4, 30, 1), TileLevel.Kind.ONE_WAY)
		for shape in SHAPES:
			for offset in 32:
				context = "quadrant %d, %s, offset %d" % [quadrant_size, shape, offset]
				var body = await spawn_grounded(
					Vector2(offset - 14, 0), WALL_SETTINGS.merged({"shape": shape})
				)
				var recorder = add_recorder(body)
				var start = body.position
				body.move_input = 1.0
				body.jump()
				assert_near(await measure_rise(body), 96, 0.2, "height")
				assert_near(body.position.x - start.x, 80, 0.5, "displacement")
				await wait_for_landing(body)
				assert_near(get_feet_position(body).y, -64, 0.2, "lands on the row")
				assert_equal(
					recorder.get_signal_names(),
					["jumped", "left_floor", "apex_reached", "landed"],
					"signals"
				)
				body.queue_free()


func test_a_jump_that_peaks_inside_a_row_falls_back_without_a_collision():
	add_ground()
	add_tile_level(1).fill_cells(Rect2i(-10, -6, 40, 1), TileLevel.Kind.ONE_WAY)
	for height in [85.0, 90.0, 93.0]:
		for offset in 16:
			context = "height %s, offset %d" % [height, offset]
			var settings = WALL_SETTINGS.merged({"shape": "capsule", "jump_height": height})
			var body = await spawn_grounded(Vector2(offset, 0), settings)
			var recorder = add_recorder(body)
			body.move_input = 1.0
			body.jump()
			await wait_ticks(20)
			for i in 12:
				body.jump()
				await wait_ticks()
			await wait_for_landing(body)
			assert_near(get_feet_position(body).y, 0, 0.2, "back on the ground")
			assert_near(body.velocity.x, 200, 1e-3, "speed")
			assert_equal(recorder.count_emissions("jumped"), 1, "jump count")
			assert_true(
				body.STATE_WALL_SLIDING not in recorder.get_arguments("motion_state_changed"),
				"no wall slide"
			)
			body.queue_free()


func test_one_drop_passes_one_row():
	for quadrant_size in [1, 16]:
		clear_level()
		var layer = add_tile_level(quadrant_size).fill_cells(
			Rect2i(0, 0, 10, 1), TileLevel.Kind.ONE_WAY
		)
		layer.fill_cells(Rect2i(0, 2, 10, 1), TileLevel.Kind.ONE_WAY)
		for rate in TICK_RATES:
			await set_tick_rate(rate)
			for shape in SHAPES:
				for x in [64, 67, 70, 72]:
					context = "quadrant %d, %d Hz, %s at %d" % [quadrant_size, rate, shape, x]
					var body = await spawn_grounded(
						Vector2(x, 0), {"shape": shape, "jump_buffer_time": 0.0}
					)
					var recorder = add_recorder(body)
					assert_true(body.drop_through(), "drops")
					await wait_ticks()
					body.jump()
					await wait_ticks(rate / 2)
					assert_near(get_feet_position(body), Vector2(x, 32), 0.6, "on the second row")
					assert_equal(recorder.get_signal_names(), ["left_floor", "landed"], "signals")
					body.queue_free()


func test_down_and_jump_drops_from_a_platform_and_jumps_from_the_ground():
	add_ground()
	add_block(Rect2(-50, -40, 100, 8), true)
	var body = await spawn_grounded(Vector2(0, -40), {"down_input": true})
	body.jump()
	await wait_ticks()
	await wait_for_landing(body)
	assert_near(get_feet_position(body).y, 0, 0.2, "dropped")
	assert_true(not body.drop_through(), "not through solid ground")
	body.jump()
	assert_near(await measure_rise(body), 96, 0.2, "jumped")
	assert_true(not body.drop_through(), "not in the air")


func test_half_on_solid_ground_it_does_not_drop():
	add_ground(-100, 0)
	add_block(Rect2(0, 0, 100, 8), true)
	assert_true(
		not (await spawn_grounded(Vector2(6, 0))).drop_through(), "overlapping the solid floor"
	)
	assert_true((await spawn_grounded(Vector2(9, 0))).drop_through(), "clear of it")


func test_it_drops_through_a_thick_margin_and_a_moving_platform():
	for speed in [0, 200, -200]:
		context = "speed %d" % speed
		clear_level()
		var platform = add_platform(Rect2(-50, 0, 100, 8), true)
		platform.get_child(0).one_way_collision_margin = 4
		var body = await spawn_grounded()
		platform.velocity.y = speed
		await wait_ticks(10)
		assert_true(body.drop_through(), "drops")
		await wait_ticks(30)
		assert_true(get_feet_position(body).y > platform.position.y + 50, "well below")


func test_a_dash_past_the_end_of_a_platform_is_still_stopped_by_a_thin_wall():
	add_block(Rect2(12, 0, 4, 4), true)
	add_block(Rect2(20, -200, 1, 400))
	for depth in range(1, 24):
		context = "feet %d px below its top" % depth
		var body = spawn_character(Vector2(0, depth), {"dash_distance": 600.0, "auto_step": false})
		body.dash(Vector2(1, -0.4))
		body.step(1.0 / 90)
		assert_near(body.position.x, 12, 0.5, "at the wall")


func test_a_wall_past_the_end_of_a_platform_stops_a_flight_among_other_characters():
	add_block(Rect2(112, 0, 4, 4), true)
	add_block(Rect2(120, -400, 1, 800))
	spawn_character(Vector2(60, -60), {"collision_layer": 1, "auto_step": false})
	var settings = {"dash_distance": 600.0, "auto_step": false}
	for start in range(0, 26, 2):
		for depth in range(1, 24, 2):
			context = "from %d, feet %d px below its top" % [start, depth]
			var body = spawn_character(Vector2(start, depth + 0.4 * (100 - start)), settings)
			body.dash(Vector2(1, -0.4))
			for i in 4:
				body.step(1.0 / 90)
			assert_near(body.position.x, 112, 0.5, "at the wall")
			body.free()


func test_it_drops_while_touching_a_wall():
	add_block(Rect2(-100, 0, 200, 10), true)
	add_block(Rect2(50, -100, 50, 200))
	for shape in SHAPES:
		var body = await spawn_grounded(Vector2.ZERO, {"shape": shape, "move_input": 1.0})
		await wait_ticks(40)
		assert_true(body.drop_through(), shape + " drops")


func test_a_fast_fall_lands_on_a_thin_platform():
	add_block(Rect2(-50, 0, 100, 2), true)
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for height in range(3000, 30000, 3371):
			context = "%d Hz from %d" % [rate, height]
			var body = spawn_character(Vector2(0, -height))
			await wait_until(func(): return body.is_on_floor() or body.position.y > 0, "arriving")
			assert_near(get_feet_position(body).y, 0, 0.7, "on the platform")
			body.queue_free()


func test_jump_on_one_way_edge():
	add_block(Rect2(0, 0, 100, 8), true)
	var body = await spawn_settled(Vector2(-7, -16.1))
	body.jump()
	await wait_ticks(60)
	assert_near(body.position.y, -16.0, 0.2, "it lands where it took off")


## One call passes the whole ramp, including the tiles adjacent to the one under the body.
func test_drop_through_one_way_ramp():
	for use_tiles in [false, true]:
		clear_level()
		add_ground()
		if use_tiles:
			var layer = add_tile_level()
			var atlas_coords = Vector2i(TileLevel.Kind.RAMP_UP, 0)
			var tile_data = layer.tile_set.get_source(0).get_tile_data(atlas_coords, 0)
			tile_data.set_collision_polygon_one_way(0, 0, true)
			for index in 30:
				layer.set_cell(Vector2i(index, -1 - index), 0, atlas_coords)
		else:
			add_polygon(
				[Vector2(0, 0), Vector2(480, -480), Vector2(480, -472), Vector2(8, 0)], true
			)
		var bodies = range(16).map(func(index): return spawn_centered(Vector2(200 + index, -260)))
		await wait_ticks(40)
		var results = bodies.map(func(body): return body.drop_through())
		await wait_ticks(70)
		var remaining = bodies.filter(func(body): return body.position.y < -17.0)
		var remaining_y = remaining.map(func(body): return roundi(body.position.y))
		for body in remaining:
			body.drop_through()
		await wait_ticks(70)
		var second_remaining = remaining.filter(func(body): return body.position.y < -17.0)
		assert_true(
			remaining.is_empty(),
			"tiles %s: 0 of 16 remain on the ramp" % use_tiles,
			(
				"%d remain at y %s, %d calls returned true, %d remain after a second call"
				% [remaining.size(), remaining_y, results.count(true), second_remaining.size()]
			)
		)
