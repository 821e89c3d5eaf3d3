extends StaticBody2D
## A closed static room with its floor at y = 0, and random polygons, circles and capsules.

const WIDTH = 960.0
const HEIGHT = 640.0
## No obstacle reaches this y, so a body can spawn there at any x.
const SPAWN_Y = -420.0


func _init(random, obstacle_count = 24):
	for rect in [
		Rect2(-64, 0, WIDTH + 128, 64),
		Rect2(-64, -HEIGHT - 64, WIDTH + 128, 64),
		Rect2(-64, -HEIGHT, 64, HEIGHT),
		Rect2(WIDTH, -HEIGHT, 64, HEIGHT),
	]:
		var shape = RectangleShape2D.new()
		shape.size = rect.size
		var collider = CollisionShape2D.new()
		collider.shape = shape
		collider.position = rect.get_center()
		add_child(collider)
	for i in obstacle_count:
		var collider = _create_obstacle(random, i % 4)
		collider.position = Vector2(random.randf_range(0, WIDTH), -random.randf_range(0, 300))
		collider.rotation = random.randf() * TAU
		add_child(collider)


func _create_obstacle(random, kind):
	var radius = random.randf_range(10, 60)
	if kind < 2:
		# Vertices at random radii give convex and concave polygons.
		var points = PackedVector2Array()
		var vertex_count = random.randi_range(3, 9)
		for i in vertex_count:
			var direction = Vector2.from_angle(TAU * i / vertex_count)
			points.append(direction * radius * random.randf_range(0.5, 1.0))
		var polygon = CollisionPolygon2D.new()
		polygon.polygon = points
		return polygon
	var collider = CollisionShape2D.new()
	if kind == 2:
		collider.shape = CircleShape2D.new()
		collider.shape.radius = radius
	else:
		collider.shape = CapsuleShape2D.new()
		collider.shape.height = 3 * radius
		collider.shape.radius = radius / 3
	return collider
