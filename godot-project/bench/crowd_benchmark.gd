extends Node
## Times bodies on the default layer and mask, which collide with each other.

const BodyVariant := preload("res://bench/body_variant.gd")

const BODY_COUNT: int = 20
const SPACING: float = 20.0
const ROUND_COUNT: int = 7
const WARMUP_TICKS: int = 200
const MEASURED_TICKS: int = 300
## The x that the bodies of each scene steer towards. The wall begins at x = 0.
const TARGETS: Dictionary = {
	"a queue of 20 at a wall": 100.0,
	"a row of 20 that chases one point": -500.0,
}


func _ready() -> void:
	_add_block(Rect2(-3000, 0, 6000, 100))
	_add_block(Rect2(0, -500, 100, 500))


## Microseconds per body per tick in the scene `title`, by variant: the minimum of the rounds.
func measure_variants(title: String, variants: Array[BodyVariant]) -> PackedFloat64Array:
	var costs: PackedFloat64Array = []
	costs.resize(variants.size())
	costs.fill(INF)
	for round_index: int in ROUND_COUNT:
		for index: int in variants.size():
			var cost: float = await _measure_variant(variants[index], TARGETS[title])
			costs[index] = minf(costs[index], cost)
	return costs


func _measure_variant(variant: BodyVariant, target_x: float) -> float:
	var bodies: Array[CharacterBody2D] = []
	var front_x: float = minf(-SPACING, target_x + SPACING * (BODY_COUNT - 1) / 2)
	for index: int in BODY_COUNT:
		var body: CharacterBody2D = variant.create_body()
		_add_body(body, BodyVariant.create_box(), Vector2(front_x - SPACING * index, -16.5))
		bodies.append(body)
	var start_usec: int = 0
	for tick: int in WARMUP_TICKS + MEASURED_TICKS:
		if tick == WARMUP_TICKS:
			start_usec = Time.get_ticks_usec()
		for body: CharacterBody2D in bodies:
			variant.set_direction(body, clampf((target_x - body.position.x) / SPACING, -1, 1))
		await get_tree().physics_frame
	var elapsed_usec: int = Time.get_ticks_usec() - start_usec
	for body: CharacterBody2D in bodies:
		# A body that has left the level would make its variant appear faster.
		if body.position.x > 0 or body.position.y > 0:
			push_error("%s left the level: position is %s" % [variant.title, body.position])
		body.free()
	return float(elapsed_usec) / (MEASURED_TICKS * BODY_COUNT)


func _add_block(rect: Rect2) -> void:
	var shape: RectangleShape2D = RectangleShape2D.new()
	shape.size = rect.size
	_add_body(StaticBody2D.new(), shape, rect.get_center())


func _add_body(body: PhysicsBody2D, shape: Shape2D, center: Vector2) -> void:
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = shape
	body.add_child(collider)
	body.position = center
	add_child(body)
