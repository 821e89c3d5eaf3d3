extends "res://tests/support/test_case.gd"
## Characters on the default layer and mask, which collide with each other.

const BODY_COUNT = 20
const BODY_WIDTH = 16.0
const MAX_OVERLAP = 0.1
const CROWD_SETTINGS = {"collision_layer": 1, "air_control": 1.0}


func test_a_queue_at_a_wall_settles_without_overlap_or_jitter():
	for shape in ["box", "capsule"]:
		for is_front_first in [true, false]:
			context = "%s, the front body steps first %s" % [shape, is_front_first]
			clear_level()
			add_ground()
			add_block(Rect2(0, -500, 100, 500))
			var settings = CROWD_SETTINGS.merged({"shape": shape, "move_input": 1.0})
			var bodies = []
			for i in BODY_COUNT:
				var index = i if is_front_first else BODY_COUNT - 1 - i
				bodies.append(spawn_centered(Vector2(-20 - 20 * index, -16.5), settings))
			await wait_ticks(200)
			await _assert_queue_is_settled(bodies)


func test_a_row_that_converges_on_a_point_does_not_overlap():
	add_ground()
	var bodies = range(BODY_COUNT).map(
		func(i): return spawn_centered(Vector2(-310 - 20 * i, -16.5), CROWD_SETTINGS)
	)
	var max_overlap = 0.0
	for i in 300:
		for body in bodies:
			body.move_input = clampf((-500 - body.position.x) / 20, -1, 1)
		await wait_ticks()
		if i >= 200:
			max_overlap = maxf(max_overlap, _get_max_overlap(bodies))
	assert_near(max_overlap, 0, MAX_OVERLAP, "maximum overlap")
	var length = bodies[0].position.x - bodies[-1].position.x
	assert_near(length, (BODY_COUNT - 1) * BODY_WIDTH, 3, "length of the row")


func _assert_queue_is_settled(bodies):
	var starts = bodies.map(func(body): return body.position)
	var recorders = bodies.map(add_recorder)
	var max_overlap = 0.0
	var max_drift = 0.0
	for i in 100:
		await wait_ticks()
		max_overlap = maxf(max_overlap, _get_max_overlap(bodies))
		for index in bodies.size():
			max_drift = maxf(max_drift, bodies[index].position.distance_to(starts[index]))
	assert_near(max_overlap, 0, MAX_OVERLAP, "maximum overlap")
	assert_near(max_drift, 0, 0.01, "maximum drift")
	var x_positions = bodies.map(func(body): return body.position.x)
	assert_near(x_positions.max(), -BODY_WIDTH / 2, 0.1, "x of the front body")
	assert_near(x_positions.min(), -BODY_WIDTH * (BODY_COUNT - 0.5), 3, "x of the last body")
	assert_true(bodies.all(func(body): return body.is_on_floor()), "all are on the floor")
	assert_true(recorders.all(func(recorder): return recorder.events.is_empty()), "no signals")


func _get_max_overlap(bodies):
	var x_positions = bodies.map(func(body): return body.position.x)
	x_positions.sort()
	var overlap = 0.0
	for i in range(1, x_positions.size()):
		overlap = maxf(overlap, BODY_WIDTH - (x_positions[i] - x_positions[i - 1]))
	return overlap
