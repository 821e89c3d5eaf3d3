extends "res://tests/support/geometry_test_case.gd"
## At a shape limit the character moves as usual. Above it, the character logs exactly one error.

const MAX_BODY_SHAPES = 64
const MAX_OVERLAPPING_SHAPES = 2000
const BODY_SHAPES_ERROR = "shapes"
const OVERLAPPING_SHAPES_ERROR = "shapes"


func test_a_body_with_the_maximum_shape_count_lands_and_jumps():
	add_ground()
	await _assert_lands_and_jumps(_spawn_with_shapes(MAX_BODY_SHAPES))


func test_a_body_above_the_maximum_shape_count_logs_one_error():
	expect_error(BODY_SHAPES_ERROR)
	add_ground()
	await _assert_stays_finite(_spawn_with_shapes(MAX_BODY_SHAPES + 1))


func test_the_maximum_count_of_overlapping_shapes_is_a_floor():
	_add_overlapping_shapes(MAX_OVERLAPPING_SHAPES)
	await _assert_lands_and_jumps(spawn_character(Vector2(8, -2)))


func test_more_overlapping_shapes_than_the_maximum_log_one_error():
	expect_error(OVERLAPPING_SHAPES_ERROR)
	_add_overlapping_shapes(MAX_OVERLAPPING_SHAPES + 1)
	await _assert_stays_finite(spawn_character(Vector2(8, -2)))


## The added shapes are inside the 16 x 32 px box, so the outline does not change.
func _spawn_with_shapes(shape_count):
	var body = spawn_character(Vector2(8, -2))
	for index in shape_count - 1:
		attach_shape(body, create_rectangle(Vector2(4, 4)), Vector2(0, index / 4.0 - 8))
	return body


## Adds `shape_count` boxes inside the square from (0, 0) to (16, 16), with the top edge at y = 0.
func _add_overlapping_shapes(shape_count):
	var level = StaticBody2D.new()
	var shape = create_rectangle(Vector2(8, 8))
	for index in shape_count:
		attach_shape(level, shape, Vector2(8, 4 + 6.0 * index / shape_count))
	add_child(level)


func _assert_lands_and_jumps(body):
	await wait_ticks(6)
	assert_true(body.is_on_floor(), "is_on_floor()")
	assert_near(body.position, Vector2(8, -16), 0.2, "resting position")
	body.jump()
	assert_near(await measure_rise(body), 96, 0.2, "jump height")


func _assert_stays_finite(body):
	await wait_ticks(6)
	body.jump()
	await wait_ticks(6)
	assert_true(body.position.is_finite(), "position is finite", body.position)
	assert_true(body.velocity.is_finite(), "velocity is finite", body.velocity)
