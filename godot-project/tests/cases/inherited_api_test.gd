extends "res://tests/support/geometry_test_case.gd"
## Members of CharacterBody2D keep their meaning.


## is_on_wall() is false from the first tick in which the body accelerates away from the wall.
func test_patrol_turns_once_at_a_wall():
	for settings in [
		{"run_speed": 20.0}, {"run_speed": 50.0}, {"run_speed": 20.0, "preset": "classic"}
	]:
		clear_level()
		add_ground()
		add_block(Rect2(20, -100, 20, 100))
		var body = spawn_centered(ON_GROUND, DEFAULT_RUN.merged({"move_input": 1.0}))
		if settings.has("preset"):
			body.apply_preset(load("res://addons/jump_character/presets/%s.tres" % settings.preset))
		body.run_speed = settings.run_speed
		var turn_count = 0
		for tick in 300:
			if body.is_on_wall():
				body.move_input *= -1.0
				turn_count += 1
			await wait_ticks()
		assert_true(
			turn_count == 1,
			"one turn with %s" % settings,
			"%d turns, x = %.1f" % [turn_count, body.position.x]
		)


func test_floor_stop_on_slope_disabled():
	add_block(Rect2(-3000, 0, 6000, 100)).rotation = 0.5
	var body = spawn_centered(Vector2(0, -40), {"floor_stop_on_slope": false})
	await wait_ticks(30)
	var start = body.position
	await wait_ticks(90)
	assert_true(
		body.position.distance_to(start) > 5.0, "slides down the slope", body.position - start
	)


func test_floor_snap_length_zero():
	var hill = CollisionPolygon2D.new()
	hill.polygon = [
		Vector2(-100, 0), Vector2(50, 0), Vector2(450, 200), Vector2(450, 300), Vector2(-100, 300)
	]
	var level = StaticBody2D.new()
	level.add_child(hill)
	add_child(level)
	var body = await spawn_settled(ON_GROUND, {"floor_snap_length": 0.0, "move_input": 1.0})
	var floor_exits = record_signal(body.left_floor)
	await wait_ticks(60)
	assert_true(not floor_exits.is_empty(), "leaves the floor at the crest", floor_exits.size())
