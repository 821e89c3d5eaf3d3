extends "res://tests/support/test_case.gd"
## Seeded random input in tile levels with moving platforms, conveyors and colliding characters.
## The dev library logs an error, which fails the test, if an engine flag differs from the resolver.

const RandomInput = preload("res://tests/support/random_input.gd")

const ROOM_SIZE = Vector2i(40, 16)
const BODY_COUNT = 6
const SHARED_LAYER = {"collision_layer": 1, "collision_mask": 1}
## A layer that holds only solid static geometry, for overlap queries.
const SOLID_LAYER = 8
const MAX_PENETRATION = 0.1


func test_it_stays_outside_static_geometry_and_reports_its_real_velocity():
	var sample_count = 0
	var velocity_error_count = 0
	var contact_counts = {"platform": 0, "conveyor": 0, "character": 0}
	for level in 150 if runner.is_long else 12:
		clear_level()
		var rate = TICK_RATES[level % 3]
		await set_tick_rate(rate)
		var generator = RandomInput.new(level)
		var bodies = _spawn_bodies(generator, _add_static_level(generator))
		var platforms = range(4).map(func(i): return _add_random_platform(generator, i % 2 == 0))
		var queries = bodies.map(_create_overlap_query)
		var input_generators = range(BODY_COUNT).map(
			func(i): return RandomInput.new(1000 * level + i)
		)
		await wait_ticks(2)
		for tick in 10 * rate:
			if tick % rate == rate - 1:
				for platform in platforms:
					platform.velocity *= -1
			var previous_positions = bodies.map(func(body): return body.position)
			for index in BODY_COUNT:
				input_generators[index].apply_input(bodies[index])
			await wait_ticks()
			for index in BODY_COUNT:
				context = "level %d, body %d, tick %d" % [level, index, tick]
				var body = bodies[index]
				_assert_outside_static_geometry(body, queries[index])
				_assert_floor_flag(body)
				var velocity = (body.position - previous_positions[index]) * rate
				var is_accurate = body.get_real_velocity().distance_to(velocity) <= 1.0
				velocity_error_count += int(not is_accurate)
				sample_count += 1
				_count_contacts(body, contact_counts)
	context = ""
	var summary = "%d of %d ticks" % [velocity_error_count, sample_count]
	assert_true(
		velocity_error_count <= sample_count / 1000, "real velocity is off by over 1 px/s", summary
	)
	assert_true(contact_counts.values().min() > 100, "each kind of contact occurs", contact_counts)
	report_note("real velocity off by over 1 px/s in %s; contacts: %s" % [summary, contact_counts])


## Adds the room with two conveyors in its floor, and a copy without one-way tiles on SOLID_LAYER.
## Returns the standing points.
func _add_static_level(generator):
	var layer = add_tile_level(generator.pick_random([1, 16]))
	var points = layer.generate_room(generator.random, ROOM_SIZE, 25).get_standing_points(3)
	var solids = add_tile_level(1)
	solids.tile_set.set_physics_layer_collision_layer(0, SOLID_LAYER)
	for cell in layer.get_used_cells():
		if layer.get_cell_atlas_coords(cell).x != TileLevel.Kind.ONE_WAY:
			solids.set_cell(cell, 0, layer.get_cell_atlas_coords(cell))
	for first_column in [4, 24]:
		for column in 10:
			layer.erase_cell(Vector2i(first_column + column, 0))
		var conveyor = add_block(Rect2(16 * first_column, 0, 160, 16))
		conveyor.constant_linear_velocity.x = generator.pick_random([-150, -60, 60, 150])
	layer.update_internals()
	solids.update_internals()
	return points


func _spawn_bodies(generator, points):
	var bodies = []
	for i in BODY_COUNT:
		var feet = generator.pick_random(points)
		points = points.filter(func(point): return point.distance_to(feet) > 40)
		bodies.append(spawn_character(feet, generator.generate_settings().merged(SHARED_LAYER)))
	return bodies


## The platform's path may cross tiles, so it can press a body against static geometry.
func _add_random_platform(generator, one_way):
	var random = generator.random
	var corner = Vector2(random.randf_range(40, 540), -random.randf_range(20, 160))
	var platform = add_platform(Rect2(corner, Vector2(64, 12)), one_way)
	platform.velocity = Vector2.from_angle(random.randf() * TAU) * random.randf_range(30, 120)
	platform.angular_velocity = 0.0 if one_way else generator.pick_random([0.0, 0.5])
	return platform


## A query with the shape of `body`, inset by MAX_PENETRATION.
func _create_overlap_query(body):
	var shape = body.get_child(0).shape.duplicate()
	if shape is RectangleShape2D:
		shape.size -= Vector2.ONE * 2 * MAX_PENETRATION
	else:
		shape.radius -= MAX_PENETRATION
	if shape is CapsuleShape2D:
		shape.height -= 2 * MAX_PENETRATION
	var query = PhysicsShapeQueryParameters2D.new()
	query.shape = shape
	query.collision_mask = SOLID_LAYER
	return query


func _assert_outside_static_geometry(body, query):
	query.transform = body.global_transform
	var overlaps = get_world_2d().direct_space_state.intersect_shape(query, 1)
	var room = Rect2(Vector2(0, -ROOM_SIZE.y) * 16, ROOM_SIZE * 16)
	assert_true(overlaps.is_empty(), "outside static geometry", body.position)
	assert_true(room.has_point(body.position), "inside the room", body.position)


## Skips STATE_IDLE: a body between two steep slopes is idle with no floor contact.
func _assert_floor_flag(body):
	var state = body.get_motion_state()
	if state not in [body.STATE_IDLE, body.STATE_DASHING]:
		var expected = state == body.STATE_RUNNING
		assert_equal(body.is_on_floor(), expected, "is_on_floor() in state %d" % state)


func _count_contacts(body, contact_counts):
	for index in body.get_slide_collision_count():
		var collider = body.get_slide_collision(index).get_collider()
		if collider is MovingPlatform:
			contact_counts.platform += 1
		elif collider is StaticBody2D:
			contact_counts.conveyor += 1
		elif collider is JumpCharacter:
			contact_counts.character += 1
