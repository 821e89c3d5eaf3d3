extends "res://tests/support/geometry_test_case.gd"
## The character's own shapes and transform.


func test_body_mirrored_with_an_offset_shape():
	add_floor_and_wall()
	var body = spawn_centered(Vector2(0, -40))
	body.get_child(0).position = Vector2(5, -16)
	body.scale.x = -1.0
	await assert_basic_motion("scale.x = -1", body, Vector2(3, 0))
	assert_true(
		(
			body.transform.x.is_equal_approx(Vector2.LEFT)
			and body.transform.y.is_equal_approx(Vector2.DOWN)
		),
		"the basis is still mirrored",
		body.transform
	)


func test_body_mirrored_with_an_asymmetric_polygon():
	add_floor_and_wall()
	var body = spawn_without_shape()
	attach_polygon(body, [Vector2(-12, 16), Vector2(-12, -10), Vector2(4, -16), Vector2(4, 16)])
	body.scale.x = -1.0
	await assert_basic_motion("mirrored polygon", body, Vector2(12, 16))


func test_body_mirrored_on_each_turn():
	add_ground()
	var body = await spawn_settled()
	var floor_exits = record_signal(body.left_floor)
	for turn in 10:
		body.move_input = 1.0 if turn % 2 == 0 else -1.0
		body.transform.x.x = body.move_input
		await wait_ticks(9)
	assert_near(body.position.x, 0.0, 0.1, "x after 10 turns")
	assert_true(floor_exits.is_empty(), "left_floor count", floor_exits.size())


func test_body_scaled():
	for body_scale in [Vector2(0.25, 0.25), Vector2(2, 2)]:
		for shape in [create_rectangle(Vector2(16, 32)), create_capsule()]:
			clear_level()
			add_floor_and_wall()
			var body = spawn_without_shape()
			attach_shape(body, shape)
			body.scale = body_scale
			await assert_basic_motion(
				"%s at scale %s" % [shape.get_class(), body_scale],
				body,
				Vector2(8, 16) * body_scale
			)


func test_shape_node_scaled():
	add_floor_and_wall()
	var body = spawn_without_shape()
	attach_shape(body, create_circle(10.0)).scale = Vector2(0.8, 1.6)
	await assert_basic_motion("ellipse", body)


func test_body_under_a_transformed_parent():
	for parent_transform in [
		Transform2D(0.0, Vector2(-1, 1), 0.0, Vector2(300, 20)),
		Transform2D(PI / 2, Vector2(3, 3), 0.0, Vector2(-70, 9))
	]:
		clear_level()
		add_floor_and_wall()
		var parent = Node2D.new()
		parent.transform = parent_transform
		add_child(parent)
		var body = spawn_centered()
		body.reparent(parent)
		await assert_basic_motion("parent %s" % parent_transform, body)


func test_body_top_level():
	add_floor_and_wall()
	var parent = Node2D.new()
	parent.position = Vector2(500, 500)
	add_child(parent)
	var body = spawn_centered()
	body.top_level = true
	body.reparent(parent)
	await assert_basic_motion("top_level", body)


func test_body_horizontal_capsule():
	add_floor_and_wall()
	var body = spawn_without_shape()
	attach_shape(body, create_capsule(), Vector2.ZERO, PI / 2)
	await assert_basic_motion("horizontal capsule", body, Vector2(16, 8))


func test_body_rotated_45_degrees():
	add_floor_and_wall()
	var body = spawn_without_shape()
	attach_shape(body, create_rectangle(Vector2(16, 16)))
	body.rotation = PI / 4
	await assert_basic_motion("rotated square", body, Vector2.ONE * 8.0 * sqrt(2.0))


func test_body_with_several_shapes():
	add_floor_and_wall()
	var body = spawn_without_shape()
	attach_shape(body, create_circle(6.0), Vector2(0, 10))
	attach_shape(body, create_rectangle(Vector2(16, 16)), Vector2(0, -2))
	attach_shape(body, create_circle(5.0), Vector2(0, -12))
	attach_shape(body, create_rectangle(Vector2(100, 100))).disabled = true
	body.add_child(CollisionShape2D.new())
	await assert_basic_motion("three shapes, one disabled and one empty", body)


func test_body_concave_polygon():
	add_floor_and_wall()
	var body = spawn_without_shape()
	attach_polygon(
		body,
		[
			Vector2(-8, -16),
			Vector2(0, -10),
			Vector2(8, -16),
			Vector2(8, -6),
			Vector2(4, 0),
			Vector2(8, 6),
			Vector2(8, 16),
			Vector2(3, 16),
			Vector2(0, 8),
			Vector2(-3, 16),
			Vector2(-8, 16),
			Vector2(-8, 6),
			Vector2(-4, 0),
			Vector2(-8, -6)
		]
	)
	await assert_basic_motion("concave polygon", body)


func test_body_convex_polygon_in_either_winding():
	for is_reversed in [false, true]:
		clear_level()
		add_floor_and_wall()
		var points = PackedVector2Array(
			[
				Vector2(-8, -16),
				Vector2(8, -16),
				Vector2(8, 12),
				Vector2(4, 16),
				Vector2(-4, 16),
				Vector2(-8, 12)
			]
		)
		if is_reversed:
			points.reverse()
		var shape = ConvexPolygonShape2D.new()
		shape.points = points
		var body = spawn_without_shape()
		attach_shape(body, shape)
		await assert_basic_motion("reversed %s" % is_reversed, body)


func test_body_separation_ray():
	add_floor_and_wall()
	await assert_basic_motion("separation ray", spawn_with_separation_ray())


func test_separation_ray_climbs_stairs():
	add_ground()
	for index in 5:
		add_block(Rect2(40 + 24 * index, -6 * (index + 1), 400, 6))
	var body = spawn_with_separation_ray()
	await wait_ticks(30)
	body.move_input = 1.0
	await wait_ticks(60)
	assert_true(
		body.position.x > 190.0 and absf(body.position.y + 46.0) < 0.3,
		"position after five 6 px steps",
		body.position
	)


func test_body_shape_owner_without_a_node():
	add_floor_and_wall()
	var body = spawn_without_shape()
	body.shape_owner_add_shape(body.create_shape_owner(body), create_rectangle(Vector2(16, 32)))
	await assert_basic_motion("create_shape_owner()", body)


func test_body_shape_resized_at_rest():
	add_ground()
	var body = await spawn_settled()
	await wait_ticks(30)
	body.get_child(0).shape.size.y = 16.0
	await wait_ticks(20)
	assert_near(body.position.y, -8.0, 0.2, "y after shrinking")
	body.get_child(0).shape.size.y = 32.0
	await wait_ticks(20)
	assert_near(body.position.y, -16.0, 0.2, "y after growing")


func test_body_rotates_in_flight():
	add_ground()
	var body = spawn_without_shape()
	attach_shape(body, create_circle(16.0))
	await wait_ticks(30)
	body.stepped.connect(func(): body.rotation += 0.3)
	body.jump()
	assert_near(await measure_max_height(body), 96.0, 0.3, "jump height")


func test_feet_offset_with_non_uniform_scale():
	add_ground()
	var body = spawn_centered(ON_GROUND, {"scale": Vector2(2, 0.5)})
	body.get_child(0).shape = CapsuleShape2D.new()
	body.get_child(0).shape.radius = 8.0
	body.get_child(0).shape.height = 32.0
	await wait_ticks(30)
	assert_near(body.get_feet_offset().y, body.position.y, 0.2, "get_feet_offset().y")


func test_drop_through_with_a_separation_ray():
	add_block(Rect2(-50, 0, 100, 8), true)
	var body = spawn_centered()
	body.get_child(0).shape.size.y = 24.0
	body.get_child(0).position.y = -4.0
	var ray = CollisionShape2D.new()
	ray.shape = SeparationRayShape2D.new()
	ray.shape.length = 16.0
	body.add_child(ray)
	await wait_ticks(20)
	assert_true(body.drop_through(), "drop_through()", "is_on_floor() = %s" % body.is_on_floor())


func test_a_shape_that_is_resized_in_open_air_lands_on_its_new_surface():
	for height in [8.0, 32.0, 200.0]:
		context = "height %s" % height
		clear_level()
		add_ground()
		var body = spawn_centered(Vector2(0, -400))
		await wait_ticks(5)
		body.get_child(0).shape.size.y = height
		var max_y = -INF
		for i in 60:
			await wait_ticks()
			max_y = maxf(max_y, body.position.y)
		assert_near(max_y, -height / 2, 0.01, "lowest position")
		assert_true(body.is_on_floor(), "is_on_floor()")
