extends "res://tests/support/geometry_test_case.gd"
## The level's shapes and transforms.


func test_level_world_boundaries():
	var level = add_static_body()
	attach_shape(level, create_boundary(Vector2.UP))
	attach_shape(level, create_boundary(Vector2.LEFT, -WALL_X))
	await assert_basic_motion("WorldBoundaryShape2D", spawn_centered())


func test_level_world_boundaries_transformed():
	var level = add_static_body()
	level.position = Vector2(-40000, 30)
	attach_shape(level, create_boundary(Vector2.UP, 30.0))
	attach_shape(level, create_boundary(Vector2.UP), Vector2(40000 + WALL_X, 0), -PI / 2)
	await assert_basic_motion("WorldBoundaryShape2D 40,000 px from its origin", spawn_centered())


func test_level_world_boundary_slope():
	attach_shape(add_static_body(), create_boundary(Vector2.UP), Vector2.ZERO, deg_to_rad(-20.0))
	var body = await spawn_settled(Vector2(0, -22))
	var start = body.position
	await wait_ticks(60)
	assert_near(body.position.distance_to(start), 0.0, 0.05, "drift at rest")
	body.move_input = 1.0
	await wait_ticks(60)
	assert_near(body.position.distance_to(start), 200.0, 2.0, "distance along the slope in 1 s")


func test_level_segments_in_either_direction():
	for direction in [1.0, -1.0]:
		clear_level()
		var level = add_static_body()
		attach_shape(
			level, create_segment(Vector2(-500, 0) * direction, Vector2(500, 0) * direction)
		)
		attach_shape(
			level,
			create_segment(Vector2(0, -300) * direction, Vector2(0, 300) * direction),
			Vector2(WALL_X, 0)
		)
		await assert_basic_motion("SegmentShape2D, direction %d" % direction, spawn_centered())


func test_level_inside_a_segment_polygon():
	for is_reversed in [false, true]:
		clear_level()
		var points = PackedVector2Array(
			[
				Vector2(-200, 0),
				Vector2(70, 0),
				Vector2(WALL_X, 0),
				Vector2(WALL_X, -300),
				Vector2(-200, -300)
			]
		)
		if is_reversed:
			points.reverse()
		attach_polygon(add_static_body(), points, CollisionPolygon2D.BUILD_SEGMENTS)
		await assert_basic_motion("BUILD_SEGMENTS, reversed %s" % is_reversed, spawn_centered())


func test_level_concave_polygon_mirrored():
	var level = add_static_body()
	level.scale = Vector2(-2, 2)
	attach_polygon(
		level,
		[
			Vector2(100, 0),
			Vector2(30, 0),
			Vector2(-20, 0),
			Vector2(-75, 0),
			Vector2(-75, -200),
			Vector2(-100, -200),
			Vector2(-100, 30),
			Vector2(100, 30)
		]
	)
	await assert_basic_motion("BUILD_SOLIDS at scale (-2, 2)", spawn_centered())


func test_level_rectangles_stretched_and_skewed():
	var ground = add_static_body()
	ground.transform = Transform2D(Vector2(50, 0), Vector2(1, 2), Vector2(0, 20))
	attach_shape(ground, create_rectangle(Vector2(20, 20)))
	var square = create_rectangle(Vector2(20, 20))
	attach_shape(add_static_body(), square, Vector2(WALL_X + 5, 0)).scale = Vector2(0.5, 40)
	await assert_basic_motion("stretched 20 px squares", spawn_centered())


func test_level_capsules():
	var level = add_static_body()
	attach_shape(level, create_capsule(20.0, 1000.0), Vector2(0, 20), PI / 2)
	attach_shape(level, create_capsule(10.0, 800.0), Vector2(WALL_X + 10, 0))
	await assert_basic_motion("CapsuleShape2D", spawn_centered())


func test_level_ellipse():
	attach_shape(add_static_body(), create_circle(10.0), Vector2(0, 20)).scale = Vector2(30, 2)
	var body = await spawn_settled()
	assert_near(body.position.y, -16.0, 0.2, "y on a circle at scale (30, 2)")


func test_level_made_with_physics_server():
	var shape = PhysicsServer2D.rectangle_shape_create()
	PhysicsServer2D.shape_set_data(shape, Vector2(300, 300))
	var level = PhysicsServer2D.body_create()
	PhysicsServer2D.body_set_mode(level, PhysicsServer2D.BODY_MODE_STATIC)
	PhysicsServer2D.body_add_shape(level, shape, Transform2D(0.0, Vector2(0, 300)))
	PhysicsServer2D.body_add_shape(level, shape, Transform2D(0.0, Vector2(WALL_X + 300, 0)))
	PhysicsServer2D.body_add_shape(level, shape, Transform2D.IDENTITY, true)
	PhysicsServer2D.body_set_space(level, get_world_2d().space)
	var body = spawn_centered()
	await assert_basic_motion("body_create() without a node", body)
	body.move_input = 0.0
	await wait_ticks(30)
	PhysicsServer2D.free_rid(level)
	PhysicsServer2D.free_rid(shape)
	await wait_ticks(3)
	assert_true(not body.is_on_floor(), "falls after free_rid()", body.position)


func test_level_one_way_made_with_physics_server():
	add_ground()
	var shape = create_rectangle(Vector2(100, 8))
	var platform = PhysicsServer2D.body_create()
	PhysicsServer2D.body_set_mode(platform, PhysicsServer2D.BODY_MODE_STATIC)
	PhysicsServer2D.body_add_shape(platform, shape.get_rid(), Transform2D(0.0, Vector2(0, -44)))
	PhysicsServer2D.body_set_shape_as_one_way_collision(platform, 0, true, 1.0)
	PhysicsServer2D.body_set_space(platform, get_world_2d().space)
	await assert_one_way_surface("body_set_shape_as_one_way_collision()", spawn_centered())
	PhysicsServer2D.free_rid(platform)


func test_level_one_way_and_solid_shapes_in_one_body():
	for kind in ["rectangle", "segment", "polygon", "segment polygon"]:
		clear_level()
		var level = add_static_body()
		attach_shape(level, create_rectangle(Vector2(600, 20)), Vector2(0, 10))
		var points = PackedVector2Array(
			[Vector2(-50, -48), Vector2(50, -48), Vector2(50, -40), Vector2(-50, -40)]
		)
		match kind:
			"rectangle":
				attach_shape(level, create_rectangle(Vector2(100, 8)), Vector2(0, -44))
			"segment":
				attach_shape(level, create_segment(points[0], points[1]))
			"polygon":
				attach_polygon(level, points)
			"segment polygon":
				attach_polygon(level, points, CollisionPolygon2D.BUILD_SEGMENTS)
		level.get_child(1).one_way_collision = true
		await assert_one_way_surface(kind, spawn_centered())


func test_level_one_way_mirrored_and_scaled():
	for platform_scale in [Vector2(-1, 1), Vector2(4, 4), Vector2(10, 0.25)]:
		clear_level()
		add_ground()
		var platform = add_static_body()
		platform.position.y = -48.0
		platform.scale = platform_scale
		attach_shape(platform, create_rectangle(Vector2(40, 2)), Vector2(0, 1)).one_way_collision = true
		await assert_one_way_surface("scale %s" % platform_scale, spawn_centered())


func test_level_one_way_rotated_into_a_gate():
	add_ground()
	var gate = create_rectangle(Vector2(200, 4))
	attach_shape(add_static_body(), gate, Vector2(50, -100), PI / 2).one_way_collision = true
	var body = await spawn_settled(ON_GROUND, {"move_input": 1.0})
	await wait_ticks(30)
	assert_true(body.position.x > 90.0, "passes to the right", body.position)
	body.move_input = -1.0
	await wait_ticks(40)
	assert_near(body.position.x, 60.0, 0.3, "x when blocked from the right")


func test_level_one_way_inverted_with_inverted_up():
	add_block(Rect2(-300, -100, 600, 100))
	var platform = create_rectangle(Vector2(100, 8))
	attach_shape(add_static_body(), platform, Vector2(0, 44), PI).one_way_collision = true
	var body = await spawn_settled(Vector2(0, 16.5), {"up_direction": Vector2.DOWN})
	body.jump()
	await wait_ticks(50)
	assert_near(body.position.y, 64.0, 0.2, "y on the platform")
	assert_true(body.drop_through(), "drop_through()")
	await wait_ticks(30)
	assert_near(body.position.y, 16.0, 0.2, "y after the drop")


func test_level_ignores_areas_masked_layers_and_exceptions():
	add_floor_and_wall()
	var body = spawn_centered()
	add_block(Rect2(15, -200, 10, 400), false, Area2D.new())
	add_block(Rect2(40, -200, 10, 200)).collision_layer = 4
	add_block(Rect2(60, -200, 10, 200)).get_child(0).disabled = true
	add_block(Rect2(80, -200, 10, 200)).process_mode = Node.PROCESS_MODE_DISABLED
	body.add_collision_exception_with(add_block(Rect2(100, -200, 10, 200)))
	add_block(Rect2(120, -200, 10, 200)).add_collision_exception_with(body)
	await assert_basic_motion("six non-colliding obstacles", body)


func test_level_hidden_and_with_an_empty_mask():
	add_ground().visible = false
	add_block(Rect2(WALL_X, -500, 50, 500)).collision_mask = 0
	await assert_basic_motion("hidden floor, wall with collision_mask 0", spawn_centered())


func test_level_frozen_rigid_bodies():
	add_block(Rect2(-300, 0, 600, 50), false, RigidBody2D.new()).freeze = true
	var wall = add_block(Rect2(WALL_X, -500, 50, 500), false, RigidBody2D.new())
	wall.freeze_mode = RigidBody2D.FREEZE_MODE_KINEMATIC
	wall.freeze = true
	await assert_basic_motion("frozen RigidBody2D", spawn_centered())


func test_level_shape_resource_edited():
	var ground = add_block(Rect2(-3000, 0, 6000, 100))
	var body = await spawn_settled()
	await wait_ticks(30)
	ground.get_child(0).shape.size.y = 60.0
	await wait_ticks(20)
	assert_near(body.position.y, 4.0, 0.2, "y after RectangleShape2D.size changed")


func test_level_polygon_edited():
	var polygon = attach_polygon(
		add_static_body(), [Vector2(-99, 0), Vector2(99, 0), Vector2(99, 99), Vector2(-99, 99)]
	)
	var body = await spawn_settled()
	await wait_ticks(30)
	polygon.polygon = [
		Vector2(-99, 0),
		Vector2(-20, 0),
		Vector2(-20, 30),
		Vector2(20, 30),
		Vector2(20, 0),
		Vector2(99, 0),
		Vector2(99, 99),
		Vector2(-99, 99)
	]
	await wait_ticks(20)
	assert_near(body.position.y, 14.0, 0.2, "y in the new crater")
