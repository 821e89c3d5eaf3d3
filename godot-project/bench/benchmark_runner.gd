extends Node
## Times whole frames of one scene, for each variant in turn, several times over.

const BodyVariant := preload("res://bench/body_variant.gd")
const BenchmarkLevel := preload("res://bench/benchmark_level.gd")

## Two whole jumps, so that each activity is timed over the same share of its phases.
const MEASURED_TICKS: int = 86
const WARMUP_TICKS: int = 20

var round_count: int = 5
var shape: Shape2D
## On the level's own layer, 1, where new nodes are, characters collide with each other.
var layer: int = 2
var level: BenchmarkLevel


## Microseconds per character per tick for each activity, by variant: the minimum of the rounds,
## since noise only ever adds.
func measure_variants(variants: Array[BodyVariant]) -> Array[PackedFloat64Array]:
	add_child(level)
	var best: Array[PackedFloat64Array] = []
	for variant: BodyVariant in variants:
		best.append(PackedFloat64Array([INF, INF, INF]))
	for round_index: int in round_count:
		for index: int in variants.size():
			var costs: PackedFloat64Array = await _measure_variant(variants[index])
			for activity: int in costs.size():
				best[index][activity] = minf(best[index][activity], costs[activity])
	return best


func _measure_variant(variant: BodyVariant) -> PackedFloat64Array:
	var crowd: Node2D = Node2D.new()
	add_child(crowd)
	var bodies: Array[CharacterBody2D] = []
	for index: int in level.count:
		bodies.append(_configure_body(variant.create_body(), index))
		crowd.add_child(bodies[index])
	var costs: PackedFloat64Array = []
	costs.append(await _measure_ticks())
	for body: CharacterBody2D in bodies:
		variant.set_direction(body, 1.0)
	costs.append(await _measure_ticks())
	var min_distance: int = level.get_min_run_distance()
	_verify_bodies(
		bodies,
		func(body: Node2D, start: Vector2) -> bool: return body.position.x > start.x + min_distance
	)
	for body: CharacterBody2D in bodies:
		variant.set_direction(body, -1.0)
		variant.start_jumping(body)
	costs.append(await _measure_ticks())
	_verify_bodies(
		bodies,
		func(body: Node2D, start: Vector2) -> bool: return absf(body.position.y - start.y) < 260
	)
	crowd.free()
	return costs


func _configure_body(body: CharacterBody2D, index: int) -> CharacterBody2D:
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = shape
	body.add_child(collider)
	body.collision_layer = layer
	body.position = level.get_start_position(index)
	return body


func _measure_ticks() -> float:
	await _wait_ticks(WARMUP_TICKS)
	var start: int = Time.get_ticks_usec()
	await _wait_ticks(MEASURED_TICKS)
	return float(Time.get_ticks_usec() - start) / (MEASURED_TICKS * level.count)


func _wait_ticks(ticks: int) -> void:
	for tick: int in ticks:
		await get_tree().physics_frame


## A body that is stuck, or has fallen out of the level, would make its variant appear faster.
func _verify_bodies(bodies: Array[CharacterBody2D], predicate: Callable) -> void:
	for index: int in bodies.size():
		if not predicate.call(bodies[index], level.get_start_position(index)):
			push_error(
				(
					"body %d did not perform the measured motion: position is %s"
					% [index, bodies[index].position]
				)
			)
			return
