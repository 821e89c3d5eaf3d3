extends "res://tests/support/test_case.gd"

const CUSTOM_DRAW_SOURCE = """
extends JumpCharacter
var draws = 0
func _draw():
	draws += 1
"""


func test_the_arc_matches_the_next_jump_and_the_trail_matches_the_trace():
	add_ground()
	add_block(Rect2(80, -40, 200, 40))
	var body = await spawn_grounded(Vector2.ZERO, {"debug_draw": true})
	body.velocity.x = 200.0
	body.move_input = 1.0
	await _wait_for_draw()
	var predicted_points = _get_line(body, "DebugArc").points
	assert_near(predicted_points[0], get_feet_position(body), 0.01, "the arc starts at the feet")
	assert_near(predicted_points[-1].y, -40.0, 0.2, "the arc ends on the ledge")
	body.jump()
	for i in range(1, predicted_points.size()):
		await _wait_for_draw()
		assert_near(get_feet_position(body), predicted_points[i], 0.05, "tick %d" % i)
		assert_near(
			_get_line(body, "DebugTrail").points[-1],
			get_feet_position(body),
			0.01,
			"the trail's end"
		)
		if not body.is_on_floor():
			assert_near(
				_get_line(body, "DebugArc").points[-1],
				predicted_points[-1],
				0.05,
				"the rest of the arc"
			)


func test_the_trail_is_bounded_and_stays_while_at_rest():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"debug_draw": true, "move_input": 1.0})
	await wait_ticks(400)
	body.move_input = 0.0
	await wait_ticks(30)
	var trail = _get_line(body, "DebugTrail").points
	assert_equal(trail.size(), 180, "points")
	await wait_ticks(30)
	assert_equal(_get_line(body, "DebugTrail").points, trail, "the trail")


func test_off_leaves_no_nodes_and_no_processing():
	add_ground()
	var body = await spawn_grounded()
	for is_on in [false, true, false]:
		body.debug_draw = is_on
		await _wait_for_draw()
		assert_equal(body.get_child_count(true), 3 if is_on else 1, "all children")
		assert_equal(body.get_child_count(), 1, "the children that a script sees")
		assert_equal(body.is_physics_processing_internal(), is_on, "processing")


func test_it_does_not_redraw_the_script():
	var script = GDScript.new()
	script.source_code = CUSTOM_DRAW_SOURCE
	script.reload()
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"script": script, "move_input": 1.0})
	var draws = body.draws
	body.debug_draw = true
	await wait_ticks(10)
	assert_equal(body.draws, draws, "calls of _draw")
	assert_true(_get_line(body, "DebugTrail").points.size() > 5, "the trail is drawn")


func test_it_may_be_switched_from_a_handler_and_freed_at_once():
	add_ground()
	var body = await spawn_grounded()
	body.stepped.connect(func(): body.debug_draw = not body.debug_draw)
	await wait_ticks(5)
	var freed_body = await spawn_grounded(Vector2(100, 0), {"debug_draw": true})
	freed_body.free()
	await _wait_for_draw()
	assert_equal(body.get_child_count(true), 3 if body.debug_draw else 1, "children")


func _wait_for_draw():
	await wait_ticks()
	await get_tree().process_frame


func _get_line(body, line_name):
	return body.get_node(line_name)
