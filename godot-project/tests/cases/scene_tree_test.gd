extends "res://tests/support/geometry_test_case.gd"
## Viewports, reparenting, pooling, pausing and other operations on the scene tree.


func test_sub_viewport_has_its_own_world():
	add_block(Rect2(40, -200, 10, 200))
	var viewport = SubViewport.new()
	add_child(viewport)
	var body = spawn_centered()
	for node in [add_ground(), add_block(Rect2(WALL_X, -500, 50, 500)), body]:
		node.reparent(viewport)
	await assert_basic_motion("SubViewport", body)


func test_reparented_into_an_empty_world():
	add_ground()
	var viewport = SubViewport.new()
	add_child(viewport)
	var body = await spawn_settled()
	await wait_ticks(30)
	body.reparent(viewport)
	await wait_ticks(10)
	assert_true(body.position.y > 0.0, "falls in the empty World2D", body.position)


func test_canvas_layer_with_a_transform():
	var canvas_layer = CanvasLayer.new()
	canvas_layer.transform = Transform2D(0.3, Vector2(2, 2), 0.0, Vector2(100, 50))
	add_child(canvas_layer)
	var body = spawn_centered()
	for node in [add_ground(), add_block(Rect2(WALL_X, -500, 50, 500)), body]:
		node.reparent(canvas_layer)
	await assert_basic_motion("CanvasLayer", body)


func test_reparented_in_flight():
	add_ground()
	var parent = Node2D.new()
	parent.position = Vector2(333, -77)
	add_child(parent)
	var body = await spawn_settled()
	body.jump()
	await wait_ticks(5)
	body.reparent(parent)
	var height = -16.0 - body.global_position.y
	assert_near(height + await measure_max_height(body), 96.0, 0.3, "jump height")


func test_duplicate_is_independent():
	add_floor_and_wall()
	var original = await spawn_settled(ON_GROUND, {"debug_draw": true})
	var copy = original.duplicate()
	add_child(copy)
	original.jump_height = 10.0
	await assert_basic_motion("duplicate()", copy)
	assert_true(
		copy.get_child_count(true) == original.get_child_count(true),
		"child count",
		copy.get_child_count(true)
	)


func test_pooled_and_reused():
	for is_removed in [true, false]:
		clear_level()
		add_floor_and_wall()
		var old_floor = add_block(Rect2(-900, -300, 100, 10))
		var body = await spawn_settled(Vector2(-850, -316.5))
		await wait_ticks(30)
		if is_removed:
			remove_child(body)
		else:
			body.process_mode = Node.PROCESS_MODE_DISABLED
		old_floor.free()
		await wait_ticks(5)
		body.position = Vector2(0, -40)
		if is_removed:
			add_child(body)
		else:
			body.process_mode = Node.PROCESS_MODE_INHERIT
		await assert_basic_motion("removed from the tree %s" % is_removed, body)


func test_origin_shift_in_flight():
	add_ground()
	var body = await spawn_settled(ON_GROUND, {"move_input": 1.0})
	var start_x = body.position.x
	body.jump()
	await wait_ticks(5)
	var height = -16.0 - body.position.y
	position = Vector2(-2048, 512)
	assert_near(height + await measure_max_height(body), 96.0, 0.3, "jump height")
	assert_near(body.position.x - start_x, 200.0 * 65 / 60, 0.5, "run distance")


func test_physics_interpolation_enabled():
	get_tree().physics_interpolation = true
	add_floor_and_wall()
	await assert_basic_motion("physics_interpolation", spawn_centered())
	get_tree().physics_interpolation = false


func test_paused_in_flight():
	add_ground()
	var body = await spawn_settled()
	body.jump()
	await wait_ticks(5)
	var height = -16.0 - body.position.y
	get_tree().paused = true
	await wait_ticks(30)
	get_tree().paused = false
	assert_near(height + await measure_max_height(body), 96.0, 0.3, "jump height")


func test_manual_steps_enter_an_area_once():
	add_ground()
	var area = add_block(Rect2(-500, -100, 1000, 200), false, Area2D.new())
	area.collision_mask = 2
	var entries = record_signal(area.body_entered)
	var body = spawn_centered(ON_GROUND, {"auto_step": false, "move_input": 1.0})
	for tick in 60:
		body.step(1.0 / 60.0)
		await wait_ticks()
	assert_true(entries.size() == 1, "body_entered count", entries.size())
