extends "res://tests/support/test_case.gd"
## Overlaps, thin geometry, and other bodies that push the character.


func test_not_pushed_through_segment_wall():
	for is_baseline_pusher in [false, true]:
		clear_level()
		await wait_for_tick_start()
		var room = CollisionPolygon2D.new()
		room.build_mode = CollisionPolygon2D.BUILD_SEGMENTS
		room.polygon = [Vector2(-80, 0), Vector2(80, 0), Vector2(80, -200), Vector2(-80, -200)]
		var level = StaticBody2D.new()
		level.add_child(room)
		add_child(level)
		var character = spawn_centered(Vector2(60, -16.5), {"move_input": 1.0})
		var pusher = _spawn_runner(Vector2(20, -16.5), is_baseline_pusher)
		character.collision_layer = 1  # Godot's default
		pusher.collision_layer = 1
		for i in 60:
			if is_baseline_pusher:
				pusher.velocity = Vector2(200, 20)
				pusher.move_and_slide()
			await wait_for_tick_start()
		assert_true(
			character.position.x < 80,
			"stays in the room (CharacterBody2D pusher %s)" % is_baseline_pusher,
			character.position
		)


func test_stacked_character_is_not_ejected():
	add_ground()
	var stack = range(3).map(func(i): return spawn_centered(Vector2(0, -16.5 - 33 * i)))
	for body in stack:
		body.collision_layer = 1
	await wait_ticks(30)
	stack[0].jump()
	await wait_ticks(3)
	assert_near(stack[1].position.x, 0, 1, "x of the middle body, which has no input")


func test_jump_between_character_and_wall():
	for is_baseline in [true, false]:
		clear_level()
		await wait_for_tick_start()
		add_ground()
		add_block(Rect2(0, -500, 100, 500))
		var player = _spawn_runner(Vector2(-8.1, -16.5), is_baseline)
		var enemy = spawn_centered(Vector2(-40, -16.5), {"move_input": 1.0})
		player.collision_layer = 1
		enemy.collision_layer = 1
		var max_height = 0.0
		var ceiling_collisions = [] if is_baseline else record_signal(player.bumped_ceiling)
		for i in 80:
			if is_baseline:
				player.velocity = Vector2(200, -480 if i == 40 else player.velocity.y + 20)
				player.move_and_slide()
			elif i == 40:
				player.jump()
			await wait_for_tick_start()
			max_height = maxf(max_height, -16 - player.position.y)
		assert_true(
			max_height > 90,
			"jump height (CharacterBody2D %s)" % is_baseline,
			"%.1f px, bumped_ceiling %d" % [max_height, ceiling_collisions.size()]
		)


## The tiles have no collision until the end of the frame, so each body first falls for one tick.
func test_spawn_inside_floor():
	await wait_for_tick_start()
	var layer = add_tile_level()
	for x in range(-10, 30):
		for y in 4:
			layer.set_cell(Vector2i(x, y), 0, Vector2i(TileLevel.Kind.SOLID, 0))
	var depths = [1.0, 4.0, 8.0, 16.0]
	var bodies = depths.map(func(depth): return spawn_centered(Vector2(5, depth - 16.0)))
	await wait_ticks(30)
	for body in bodies:
		body.move_input = 1.0
	await wait_ticks(30)
	var end_positions = bodies.map(func(body): return body.position.snappedf(0.1))
	assert_true(
		end_positions.all(func(point): return point.x > 95.0 and absf(point.y + 16.0) < 0.5),
		"buried 1, 4, 8 and 16 px: comes out on top and runs",
		"%s, the deepest moves at %s" % [end_positions, bodies[-1].velocity]
	)


func test_small_body_does_not_tunnel():
	for is_baseline in [true, false]:
		var tunneled = []
		for degrees in [55, 70, 85]:
			for speed in [60.0, 120.0, 200.0]:
				clear_level()
				await wait_for_tick_start()
				add_ground()
				var tangent = Vector2.from_angle(-deg_to_rad(degrees))
				var slope = add_block(Rect2(0, 0, 200, 1))
				slope.transform = Transform2D(tangent.angle(), Vector2(40, 0) + tangent * 90)
				var body = _spawn_runner(
					Vector2(0, -2.1), is_baseline, {"move_input": 1.0, "run_speed": speed}
				)
				body.get_child(0).shape = CircleShape2D.new()
				body.get_child(0).shape.radius = 2
				for i in 90:
					if is_baseline:
						body.velocity = Vector2(speed, 20)
						body.move_and_slide()
					await wait_for_tick_start()
				if body.position.x > 55:
					tunneled.append([degrees, speed])
		assert_true(
			tunneled.is_empty(),
			"stopped by a 1 px slope (CharacterBody2D %s)" % is_baseline,
			tunneled
		)


func test_solve_jump_with_large_safe_margin():
	add_ground()
	var body = await spawn_settled(Vector2(0, -30), {"safe_margin": 1.0})
	assert_true(
		body.solve_jump(Vector2(60, 0) + body.get_feet_offset()) != null,
		"a jump of 60 px on level ground"
	)


func test_downhill_run_at_large_coordinates():
	var offset = Vector2(3e5, 3e5)
	var hill = CollisionPolygon2D.new()
	hill.polygon = [Vector2(-100, -50), Vector2(900, 450), Vector2(900, 900), Vector2(-100, 900)]
	var level = StaticBody2D.new()
	level.position = offset
	level.add_child(hill)
	add_child(level)
	var body = await spawn_settled(offset + Vector2(0, -24), {"air_control": 1.0})
	var start = body.position
	body.move_input = 1.0
	await wait_ticks(180)
	assert_near(body.position.distance_to(start), 600, 60, "distance in 3 s")


## Adds a 16 x 32 box at `center`: a plain CharacterBody2D if `is_baseline`, else a character with
## `settings`.
func _spawn_runner(center, is_baseline, settings = {"move_input": 1.0}):
	if not is_baseline:
		return spawn_centered(center, settings)
	var rect = Rect2(center - Vector2(8, 16), Vector2(16, 32))
	var body = add_block(rect, false, CharacterBody2D.new())
	body.collision_layer = 2
	return body
