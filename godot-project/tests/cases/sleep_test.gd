extends "res://tests/support/test_case.gd"
## A sleeping character moves as a reference character does that `step()` drives, and never sleeps.

const RandomInput = preload("res://tests/support/random_input.gd")
const ScriptedCharacter = preload("res://tests/support/scripted_character.gd")

const REQUIREMENTS = {"test_freed_collision_exception_logs_no_error": ["logger"]}
## Ticks without motion after which a character sleeps.
const SLEEP_TICKS = 20


func test_a_sleeping_character_makes_no_move():
	for shape in SHAPES:
		for on_slope in [false, true]:
			context = "%s, on a slope %s" % [shape, on_slope]
			clear_level()
			add_polygon([Vector2(-100, 50 * int(on_slope)), Vector2(100, 0), Vector2(100, 90)])
			var body = spawn_character(
				Vector2(0, -5), {"shape": shape, "script": ScriptedCharacter}
			)
			await wait_ticks(2 * SLEEP_TICKS)
			var recorder = add_recorder(body)
			body.set_notify_local_transform(true)
			await wait_ticks(SLEEP_TICKS)
			assert_true(
				body.move_count <= 1,
				"%d moves, and the sleep timeout expires at most once" % body.move_count
			)
			body.move_count = 0
			assert_equal(recorder.points.size(), SLEEP_TICKS, "steps")
			assert_true(
				body.is_on_floor() and body.get_slide_collision_count() == 1, "still in contact"
			)
			assert_equal(body.get_real_velocity(), Vector2.ZERO, "real velocity")
			body.move_input = 1.0
			await wait_ticks()
			assert_true(body.move_count > 0, "a run counts as a move")


func test_it_reacts_to_its_floor():
	var changes = {
		"freed": func(floor_body): floor_body.free(),
		"lowered": func(floor_body): floor_body.position.y += 0.5,
		"raised": func(floor_body): floor_body.position.y -= 3,
		"moved sideways": func(floor_body): floor_body.position.x += 300,
		"tilted": func(floor_body): floor_body.rotation = 0.1,
		"disabled": func(floor_body): floor_body.get_child(0).disabled = true,
		"stopped": func(floor_body): floor_body.process_mode = Node.PROCESS_MODE_DISABLED,
		"on another layer": func(floor_body): floor_body.collision_layer = 8,
		"thinner": func(floor_body): floor_body.get_child(0).shape.size.y = 10,
		"narrower": func(floor_body): floor_body.get_child(0).shape.size.x = 10,
		"a conveyor": func(floor_body): floor_body.constant_linear_velocity = Vector2(50, 0),
		"angular velocity": func(floor_body): floor_body.constant_angular_velocity = 1.0,
	}
	for change in changes:
		context = change
		clear_level()
		var floor_body = add_ground(-100, 100)
		await _assert_matches_reference(func(_body): pass, changes[change].bind(floor_body))


func test_beside_a_wall_it_still_reacts_to_its_floor():
	var floor_body = add_ground()
	add_block(Rect2(48, -100, 20, 100))
	await _assert_matches_reference(
		func(_body): pass, func(): floor_body.constant_linear_velocity.x = -50
	)


func test_pushing_at_a_wall_it_makes_no_move():
	add_ground()
	add_block(Rect2(48, -100, 20, 100))
	for shape in SHAPES:
		context = shape
		var body = spawn_character(
			Vector2(38, 0), {"shape": shape, "script": ScriptedCharacter, "move_input": 1.0}
		)
		await wait_ticks(2 * SLEEP_TICKS)
		body.set_notify_local_transform(true)
		await wait_ticks(SLEEP_TICKS)
		assert_true(
			body.move_count <= 6,
			"%d moves, and the sleep timeout expires at most once" % body.move_count
		)
		assert_true(body.is_on_wall() and body.is_on_floor(), "still in contact")


func test_pushing_at_a_wall_it_reacts_to_the_wall_and_to_its_input():
	var changes = {
		"on no layer": func(_body, wall): wall.collision_layer = 0,
		"moved": func(_body, wall): wall.position.x = 60,
		"thinner": func(_body, wall): wall.get_child(0).shape.size.x = 10,
		"the wall's exception": func(body, wall): wall.add_collision_exception_with(body),
		"turning back": func(body, _wall): body.move_input = -1.0,
	}
	for change in changes:
		context = change
		clear_level()
		add_ground()
		var wall = add_block(Rect2(48.1, -100, 20, 100))
		await _assert_matches_reference(
			changes[change].bind(wall), func(): pass, {"move_input": 1.0}
		)


func test_it_reacts_to_tiles():
	for quadrant_size in [1, 16]:
		for erases in [true, false]:
			context = "quadrant %d, erasing %s" % [quadrant_size, erases]
			clear_level()
			var layer = add_tile_level(quadrant_size).fill_cells(Rect2i(-8, 0, 16, 2))
			var erase = func():
				for x in 3:
					layer.erase_cell(Vector2i(x + 1, 0))
			await _assert_matches_reference(
				func(_body): pass, erase if erases else layer.fill_cells.bind(Rect2i(2, -1, 1, 1))
			)


func test_it_reacts_to_a_platform_that_starts_moving_or_pushes_it():
	var platform = add_platform(Rect2(-100, 0, 200, 16))
	await _assert_matches_reference(func(_body): pass, func(): platform.velocity = Vector2(30, 40))
	clear_level()
	add_ground()
	var pusher = add_platform(Rect2(0, -20, 20, 10))
	await _assert_matches_reference(func(_body): pass, func(): pusher.velocity.x = 100)
	clear_level()
	add_ground()
	await _assert_matches_reference(func(_body): pass, add_block.bind(Rect2(44, -30, 20, 20)))


func test_it_reacts_to_a_script():
	var shorter = RectangleShape2D.new()
	var changes = {
		"position": func(body): body.position.y -= 20,
		"velocity": func(body): body.velocity.x = 100,
		"rotation": func(body): body.rotation = 0.5,
		"scale": func(body): body.scale *= 0.5,
		"up": func(body): body.up_direction = Vector2.DOWN,
		"mask": func(body): body.collision_mask = 4,
		"exception": func(body): body.add_collision_exception_with(get_child(0)),
		"the floor's exception": func(body): get_child(0).add_collision_exception_with(body),
		"shape disabled": func(body): body.get_child(0).disabled = true,
		"shape moved": func(body): body.get_child(0).position.y = -10,
		"shape resized": func(body): body.get_child(0).shape.size.y = 10,
		"shape replaced": func(body): body.get_child(0).shape = shorter,
		"shape freed": func(body): body.get_child(0).free(),
		"jump": func(body): body.jump(),
		"launch": func(body): body.launch(20),
		"knockback": func(body): body.knockback(Vector2(50, 0), 1),
	}
	for change in changes:
		context = change
		clear_level()
		add_ground()
		await _assert_matches_reference(changes[change], func(): pass)


func test_it_slides_once_its_slope_counts_as_a_wall():
	add_polygon([Vector2(-200, 124), Vector2(200, -36), Vector2(200, 124)])
	await _assert_matches_reference(func(body): body.floor_max_angle = 0.1, func(): pass)


func test_adjacent_sleeping_characters_wake_independently():
	var layer = add_tile_level(1).fill_cells(Rect2i(0, 0, 16, 1))
	add_ground(0, 96)
	for layer_bits in [1, 2]:
		context = "layer %d" % layer_bits
		var crowd = range(8).map(
			func(i):
				return spawn_character(Vector2(16 + 32 * i, 0), {"collision_layer": layer_bits})
		)
		await wait_ticks(SLEEP_TICKS)
		var pusher = add_block(Rect2(52, -20, 10, 10))
		layer.erase_cell(Vector2i(10, 0))
		layer.erase_cell(Vector2i(11, 0))
		await wait_ticks(3)
		var moved = range(8).filter(
			func(i): return get_feet_position(crowd[i]).distance_to(Vector2(16 + 32 * i, 0)) > 0.5
		)
		assert_equal(moved, [1, 5], "indices of the bodies that moved")
		for node in crowd + [pusher]:
			node.free()
		layer.fill_cells(Rect2i(0, 0, 16, 1))


func test_a_change_that_alters_no_contact_wakes_it():
	var ledge = add_block(Rect2(-100, 0, 200, 16), true)
	var body = await spawn_grounded()
	await wait_ticks(SLEEP_TICKS)
	ledge.get_child(0).scale.y = -1
	await wait_ticks(256)
	assert_true(not body.is_on_floor(), "falls")


func test_freed_collision_exception_logs_no_error():
	for on_floor in [false, true]:
		context = "exception on the floor %s" % on_floor
		clear_level()
		var ground = add_ground()
		var body = await spawn_settled()
		var bullet = add_block(Rect2(500, -50, 4, 4))
		(ground if on_floor else body).add_collision_exception_with(bullet)
		bullet.queue_free()
		var error_log = start_error_log()
		await wait_ticks(60)
		assert_equal(error_log.stop(), [], "errors in 1 s")


func test_wall_becomes_one_way():
	add_ground()
	var gate = add_block(Rect2(8.1, -100, 20, 100))
	var body = await spawn_settled(ON_GROUND, {"move_input": 1.0})
	await wait_ticks(20)
	gate.get_child(0).one_way_collision = true
	await _assert_wakes(body)


func test_collision_exception_replaced():
	var ground = add_ground()
	var other = add_block(Rect2(500, -50, 4, 4))
	var body = spawn_centered()
	body.add_collision_exception_with(other)
	await wait_ticks(40)
	body.remove_collision_exception_with(other)
	body.add_collision_exception_with(ground)
	await _assert_wakes(body)


## Asserts that `body` starts to move within 3 ticks.
func _assert_wakes(body):
	var start = body.position
	var has_moved = func(): return body.position.distance_to(start) >= 0.2
	var tick_count = await wait_until(has_moved, "motion", 300)
	assert_true(tick_count <= 3, "ticks until the body wakes", tick_count)


func test_random_play_with_pauses_has_the_same_trace_as_manual_steps():
	for level in 60 if runner.is_long else 6:
		context = "level %d" % level
		clear_level()
		var generator = RandomInput.new(level)
		var layer = add_tile_level(generator.pick_random([1, 16]))
		layer.generate_room(generator.random, Vector2i(40, 16), 45)
		var feet = generator.pick_random(layer.get_standing_points(3))
		var settings = generator.generate_settings()
		var sleeping_body = spawn_character(feet, settings)
		var reference = spawn_character(feet, settings.merged({"auto_step": false}))
		var idle_tick_count = 0
		var input = {}
		for tick in 1200:
			# The input is constant in the last 140 of every 200 ticks.
			if tick % 200 < 60:
				input = generator.generate_input()
			generator.apply_input(sleeping_body, input)
			generator.apply_input(reference, input)
			var previous_position = sleeping_body.position
			await wait_ticks()
			reference.step(1.0 / 60)
			idle_tick_count += int(sleeping_body.position == previous_position)
			if not _assert_identical(sleeping_body, reference, tick):
				return
		assert_true(idle_tick_count > 5 * SLEEP_TICKS, "ticks without motion", idle_tick_count)


func _assert_identical(sleeping_body, reference, tick):
	var samples = [sleeping_body, reference].map(
		func(body): return [body.position, body.velocity, body.is_on_floor(), body.save_state()]
	)
	return assert_equal(samples[0], samples[1], "state in tick %d" % tick)


func _assert_matches_reference(change_body, change_world, settings = {}):
	var sleeping_body = spawn_character(Vector2(40, 0), settings)
	var reference = spawn_character(Vector2(40, 0), settings.merged({"auto_step": false}))
	sleeping_body.stepped.connect(reference.step.bind(1.0 / 60))
	await wait_ticks(2 * SLEEP_TICKS)
	var start = sleeping_body.position
	change_body.call(sleeping_body)
	change_body.call(reference)
	change_world.call()
	var max_distance = 0.0
	for i in 20:
		await wait_ticks()
		max_distance = maxf(max_distance, sleeping_body.position.distance_to(start))
		if not _assert_identical(sleeping_body, reference, i):
			return
	assert_true(max_distance > 0.2, "the change moves the body")
