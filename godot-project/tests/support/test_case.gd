extends "res://tests/support/assertions.gd"
## Base class of tests: creates levels and characters. The ground's top edge is at y = 0.

const MovingPlatform = preload("res://tests/support/moving_platform.gd")
const SignalRecorder = preload("res://tests/support/signal_recorder.gd")
const TileLevel = preload("res://tests/support/tile_level.gd")

const TICK_RATES = [30, 60, 144]
const SHAPES = ["box", "capsule", "circle"]
const BASE_SETTINGS = {
	"jump_height": 96.0, "min_jump_height": 32.0, "run_speed": 200.0, "player_controlled": false
}
## The origin of a box whose feet are 0.5 px above the ground at x = 0.
const ON_GROUND = Vector2(0, -16.5)
const INSTANT_RUN = {"time_to_full_speed": 0.0, "time_to_stop": 0.0}
## The node's defaults, for overriding INSTANT_RUN.
const DEFAULT_RUN = {"time_to_full_speed": 0.1, "time_to_stop": 0.08}


## Adds a character 16 px wide with its feet 0.05 px above `feet`. `settings` holds property values,
## and optionally `shape` (one of SHAPES), `parent` and `script`.
func spawn_character(feet = Vector2.ZERO, settings = {}):
	var body = JumpCharacter.new()
	var merged_settings = BASE_SETTINGS.merged(settings, true)
	var collider = CollisionShape2D.new()
	collider.shape = create_shape(merged_settings.get("shape", "box"))
	body.add_child(collider)
	body.collision_layer = 2
	if "script" in merged_settings:
		body.set_script(merged_settings.script)
	for key in merged_settings:
		if key not in ["shape", "parent", "script"]:
			assert(key in body, "no property " + key)
			body.set(key, merged_settings[key])
	body.rotation = Vector2.UP.angle_to(body.up_direction)
	merged_settings.get("parent", self).add_child(body)
	body.global_position = feet + body.get_feet_offset() + body.up_direction * 0.05
	return body


## Calls `spawn_character()`, then waits 3 ticks for the floor contact.
func spawn_grounded(feet = Vector2.ZERO, settings = {}):
	var body = spawn_character(feet, settings)
	await wait_ticks(3)
	return body


## Adds a character with INSTANT_RUN and its origin at `center`.
func spawn_centered(center = ON_GROUND, settings = {}):
	var body = spawn_character(center, INSTANT_RUN.merged(settings, true))
	body.global_position = center
	return body


## Calls `spawn_centered()`, then waits 0.25 s and 3 ticks for the body to land.
func spawn_settled(center = ON_GROUND, settings = {}):
	var body = spawn_centered(center, settings)
	await wait_ticks(seconds_to_ticks(0.25) + 3)
	return body


## Returns an array that receives the first argument of each emission of `source`.
func record_signal(source):
	var arguments = []
	source.connect(func(first = null, _second = null): arguments.append(first))
	return arguments


func add_recorder(body):
	var recorder = SignalRecorder.new(body)
	add_child(recorder)
	return recorder


func add_ground(from = -20000.0, to = 20000.0):
	return add_block(Rect2(from, 0, to - from, 64))


func add_block(rect, one_way = false, body = StaticBody2D.new()):
	var collider = CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.size = rect.size
	collider.one_way_collision = one_way
	body.position = rect.get_center()
	body.add_child(collider)
	add_child(body)
	return body


func add_polygon(points, one_way = false):
	var body = StaticBody2D.new()
	var collider = CollisionPolygon2D.new()
	collider.polygon = PackedVector2Array(points)
	collider.one_way_collision = one_way
	body.add_child(collider)
	add_child(body)
	return body


## Adds a platform that moves at its `velocity`, initially zero.
func add_platform(rect, one_way = false):
	return add_block(rect, one_way, MovingPlatform.new())


func add_tile_level(quadrant_size = 16):
	var layer = TileLevel.new(quadrant_size)
	add_child(layer)
	return layer


## Frees the level and its characters, for the next variation.
func clear_level():
	for child in get_children():
		remove_child(child)
		child.queue_free()


## Waits for the next apex of `body`. Returns its height above `from` (default: current position).
func measure_rise(body, from = Vector2.INF):
	var start = body.global_position if from == Vector2.INF else from
	var up = body.up_direction
	var before = [body.global_position, body.velocity.dot(up)]
	for i in 20000:
		await wait_ticks()
		if body.velocity.dot(up) <= 0:
			var fall = body.velocity.dot(up) ** 2 / (2 * body.get_custom_gravity())
			# The apex lies between two ticks; extrapolate to it from the current speed.
			return maxf((body.global_position - start).dot(up) + fall, (before[0] - start).dot(up))
		before = [body.global_position, body.velocity.dot(up)]
	return INF


## Returns the greatest sampled height above the current position within `tick_count` ticks.
func measure_max_height(body, tick_count = 60):
	var start_y = body.position.y
	var apex_y = start_y
	for i in tick_count:
		await wait_ticks()
		apex_y = minf(apex_y, body.position.y)
	return start_y - apex_y


func wait_for_landing(body):
	return await wait_until(body.is_on_floor, "landing")


func get_feet_position(body):
	return body.global_position - body.get_feet_offset()


func create_shape(kind):
	var shape
	match kind:
		"box":
			shape = RectangleShape2D.new()
			shape.size = Vector2(16, 32)
		"capsule":
			shape = CapsuleShape2D.new()
			shape.radius = 8
			shape.height = 32
		"circle":
			shape = CircleShape2D.new()
			shape.radius = 8
	return shape
