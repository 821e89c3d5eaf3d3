extends "res://tests/support/test_case.gd"
## Shape factories, and assertions that must hold for every kind of body and level geometry.

const WALL_X = 150.0


func create_rectangle(size):
	var shape = RectangleShape2D.new()
	shape.size = size
	return shape


func create_capsule(radius = 8.0, height = 32.0):
	var shape = CapsuleShape2D.new()
	shape.radius = radius
	shape.height = height
	return shape


func create_circle(radius):
	var shape = CircleShape2D.new()
	shape.radius = radius
	return shape


func create_segment(start, end):
	var shape = SegmentShape2D.new()
	shape.a = start
	shape.b = end
	return shape


func create_boundary(normal, distance = 0.0):
	var shape = WorldBoundaryShape2D.new()
	shape.normal = normal
	shape.distance = distance
	return shape


func attach_shape(body, shape, offset = Vector2.ZERO, angle = 0.0):
	var node = CollisionShape2D.new()
	node.shape = shape
	node.position = offset
	node.rotation = angle
	body.add_child(node)
	return node


func attach_polygon(body, points, build_mode = CollisionPolygon2D.BUILD_SOLIDS):
	var node = CollisionPolygon2D.new()
	node.build_mode = build_mode
	node.polygon = points
	body.add_child(node)
	return node


func add_static_body(parent = self):
	var body = StaticBody2D.new()
	parent.add_child(body)
	return body


func add_floor_and_wall():
	add_ground()
	add_block(Rect2(WALL_X, -500, 50, 500))


func spawn_without_shape():
	var body = spawn_centered(Vector2(0, -40))
	body.get_child(0).free()
	return body


func spawn_with_separation_ray():
	var body = spawn_without_shape()
	attach_shape(body, create_rectangle(Vector2(16, 24)), Vector2(0, -4))
	var ray = SeparationRayShape2D.new()
	ray.length = 16.0
	attach_shape(body, ray)
	return body


## Asserts rest, jump height, prediction, the solver, run distance and the stop at a wall, for a
## floor at y = 0 and a wall at x = WALL_X. `extent` is the distance from the origin to the right
## and bottom edges.
func assert_basic_motion(label, body, extent = Vector2(8, 16)):
	await wait_ticks(40)
	var start = body.global_position
	assert_true(body.is_on_floor(), label + ": is_on_floor()")
	assert_near(start.y, -extent.y, 0.2, label + ": resting y")
	assert_near(body.get_feet_offset().y, -extent.y, 0.2, label + ": get_feet_offset().y")
	assert_true(
		body.solve_jump(start + Vector2(60, 0)) != null, label + ": solve_jump() over 60 px"
	)
	var path = body.predict_jump(1.0)
	var landing_positions = []
	body.landed.connect(func(_speed): landing_positions.append(body.global_position))
	body.move_input = 1.0
	body.jump()
	var apex_y = start.y
	for tick in 70:
		await wait_ticks()
		apex_y = minf(apex_y, body.global_position.y)
	assert_near(start.y - apex_y, 96.0, 0.3, label + ": jump height")
	assert_true(
		(
			path.landed
			and landing_positions.size() == 1
			and landing_positions[0].distance_to(path.landing_position) < 3.5
		),
		label + ": one landing, within one tick of the prediction",
		"%s, predicted %s" % [landing_positions, path.landing_position]
	)
	assert_near(body.global_position.x, WALL_X - extent.x, 0.3, label + ": x at the wall")
	assert_true(body.is_on_wall(), label + ": is_on_wall()")
	var wall_position = body.global_position
	body.move_input = -1.0
	await wait_ticks(30)
	assert_near(
		wall_position.x - body.global_position.x, 100.0, 0.5, label + ": run distance in 0.5 s"
	)
	assert_near(body.global_position.y, -extent.y, 0.2, label + ": y after the run")


## Asserts a jump up through a one-way surface at y = -48, the landing on it, and drop_through().
func assert_one_way_surface(label, body):
	await wait_ticks(30)
	body.jump()
	await wait_ticks(50)
	assert_near(body.global_position.y, -64.0, 0.2, label + ": y on the platform")
	assert_true(body.drop_through(), label + ": drop_through()")
	await wait_ticks(30)
	assert_near(body.global_position.y, -16.0, 0.2, label + ": y after the drop")
