extends Node2D
## A closed room with one static or moving surface of each kind. Its floor is at y = 0.
##
## Every coordinate is a literal or a quotient of integers, which IEEE 754 rounds identically on all
## platforms. Do not write `rotation` here: the engine would call the platform's sine and cosine.

## For each surface, by the name of its body, a point above it.
const SPAWN_POINTS = {
	"floor": Vector2(40, -40),
	"slope": Vector2(160, -120),
	"segments": Vector2(420, -110),
	"circle": Vector2(640, -130),
	"capsule": Vector2(860, -110),
	"conveyor": Vector2(1100, -60),
	"one_way": Vector2(1100, -200),
	"translating_platform": Vector2(1420, -220),
	"rotating_platform": Vector2(1800, -220),
	"moved_static_body": Vector2(2160, -200),
}

var _bodies = {}


func _init():
	_add_body("floor", Vector2(1200, 32), _create_rectangle(2528, 64))
	_add_body("ceiling", Vector2(1200, -352), _create_rectangle(2528, 64))
	_add_body("left_wall", Vector2(-32, -160), _create_rectangle(64, 320))
	_add_body("right_wall", Vector2(2432, -160), _create_rectangle(64, 320))
	var slope = ConvexPolygonShape2D.new()
	slope.points = [Vector2(-120, 0), Vector2(10, -70), Vector2(130, 0)]
	_add_body("slope", Vector2(190, 0), slope)
	var segments = ConcavePolygonShape2D.new()
	segments.segments = [Vector2(-90, 0), Vector2(-7, -41), Vector2(-7, -41), Vector2(100, 0)]
	_add_body("segments", Vector2(430, 0), segments)
	var circle = CircleShape2D.new()
	circle.radius = 110
	_add_body("circle", Vector2(650, 50), circle)
	var capsule = CapsuleShape2D.new()
	capsule.height = 200
	capsule.radius = 30
	_add_body("capsule", Vector2.ZERO, capsule)
	_bodies.capsule.transform = _create_transform(7, 8, Vector2(880, -10))
	_add_body("conveyor", Vector2(1120, -6), _create_rectangle(200, 12))
	_bodies.conveyor.constant_linear_velocity = Vector2(-70, 0)
	_add_body("one_way", Vector2(1120, -110), _create_rectangle(200, 8))
	_bodies.one_way.get_child(0).one_way_collision = true
	for body_name in ["translating_platform", "rotating_platform"]:
		_add_body(body_name, Vector2.ZERO, _create_rectangle(240, 16), AnimatableBody2D.new())
	_add_body("moved_static_body", Vector2.ZERO, _create_rectangle(200, 16))
	move_platforms(0)


func move_platforms(tick):
	var offset = Vector2(_get_triangle_wave(tick, 60) * 5 / 4.0, _get_triangle_wave(tick, 45) / 1.5)
	_bodies.translating_platform.transform = _create_transform(0, 1, Vector2(1420, -110) + offset)
	var tilt = _get_triangle_wave(tick, 70)
	_bodies.rotating_platform.transform = _create_transform(tilt, 280, Vector2(1800, -110))
	var origin = Vector2(2160 + _get_triangle_wave(tick, 50) * 3 / 4.0, -90)
	_bodies.moved_static_body.transform = _create_transform(-tilt, 700, origin)
	if is_inside_tree():
		_bodies.moved_static_body.force_update_transform()


## Returns an integer from -`amplitude` to `amplitude` that changes by 1 per tick.
func _get_triangle_wave(tick, amplitude):
	return absi((tick + amplitude) % (4 * amplitude) - 2 * amplitude) - amplitude


## Returns a rotation by the angle whose half has the tangent `numerator / denominator`.
func _create_transform(numerator, denominator, origin):
	var squared_length = float(denominator * denominator + numerator * numerator)
	var cosine = (denominator * denominator - numerator * numerator) / squared_length
	var sine = 2 * numerator * denominator / squared_length
	return Transform2D(Vector2(cosine, sine), Vector2(-sine, cosine), origin)


func _create_rectangle(width, height):
	var shape = RectangleShape2D.new()
	shape.size = Vector2(width, height)
	return shape


func _add_body(body_name, origin, shape, body = StaticBody2D.new()):
	var collider = CollisionShape2D.new()
	collider.shape = shape
	body.name = body_name
	body.transform = _create_transform(0, 1, origin)
	body.add_child(collider)
	add_child(body)
	_bodies[body_name] = body
