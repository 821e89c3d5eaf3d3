extends "res://tests/support/geometry_test_case.gd"
## Floors and ceilings that a script, a parent node, a tween or the physics server moves.


func test_platform_moved_by_its_parent():
	var parent = Node2D.new()
	add_child(parent)
	var platform = add_block(Rect2(-50, 0, 100, 10), false, AnimatableBody2D.new())
	platform.sync_to_physics = false
	platform.reparent(parent)
	var body = await spawn_settled()
	for tick in 60:
		parent.position += Vector2(2, -1)
		await wait_ticks()
	await wait_ticks(5)
	assert_near(
		(body.position - parent.position).distance_to(Vector2(0, -16)),
		0.0,
		2.5,
		"offset from the platform"
	)


func test_platform_made_with_physics_server():
	var shape = create_rectangle(Vector2(100, 10))
	var platform = PhysicsServer2D.body_create()
	PhysicsServer2D.body_set_mode(platform, PhysicsServer2D.BODY_MODE_KINEMATIC)
	PhysicsServer2D.body_add_shape(platform, shape.get_rid(), Transform2D(0.0, Vector2(0, 5)))
	PhysicsServer2D.body_set_space(platform, get_world_2d().space)
	PhysicsServer2D.body_set_state(
		platform, PhysicsServer2D.BODY_STATE_TRANSFORM, Transform2D.IDENTITY
	)
	var body = await spawn_settled()
	for tick in 60:
		PhysicsServer2D.body_set_state(
			platform,
			PhysicsServer2D.BODY_STATE_TRANSFORM,
			Transform2D(0.0, Vector2(2 * (tick + 1), 0))
		)
		await wait_ticks()
	await wait_ticks(5)
	assert_near(body.position.x, 120.0, 2.5, "distance carried")
	PhysicsServer2D.free_rid(platform)


func test_platform_constant_angular_velocity():
	var wheel = add_static_body()
	wheel.position.y = 1000.0
	wheel.constant_angular_velocity = 0.05
	attach_shape(wheel, create_circle(1000.0))
	var body = await spawn_settled()
	var start_x = body.position.x
	await wait_ticks(60)
	assert_near(body.position.x - start_x, 50.0, 2.0, "distance carried in 1 s")


func test_stacked_characters_on_rising_platform():
	var platform = add_block(Rect2(-200, 0, 400, 16), false, AnimatableBody2D.new())
	var stack = [
		spawn_centered(ON_GROUND, {"collision_mask": 3}),
		spawn_centered(Vector2(0, -49.5), {"collision_mask": 3})
	]
	await wait_ticks(30)
	await wait_for_tick_start()
	for i in 120:
		platform.position.y -= 1.0
		await wait_for_tick_start()
	await wait_ticks(10)
	assert_near(stack[0].position.y, -136.0, 0.5, "y of the lower character")
	assert_near(stack[1].position.y, -168.0, 0.5, "y of the upper character")


func test_descending_ceiling_transfers_velocity():
	add_block(Rect2(-3000, 400, 6000, 100))
	await wait_for_tick_start()
	var ceiling = add_block(Rect2(-60, -140, 120, 16), false, AnimatableBody2D.new())
	var body = spawn_centered(Vector2(0, -16))
	body.launch(96.0)
	var contact_tick_count = 0
	for i in 40:
		ceiling.position.y += 4.0
		await wait_for_tick_start()
		contact_tick_count += int(body.position.y - ceiling.position.y < 25.0)
	assert_true(contact_tick_count <= 4, "ticks in contact with the ceiling", contact_tick_count)


## A default Tween moves the platform once a frame, and each frame has two ticks.
func test_tweened_platform_at_low_frame_rate():
	for direction in [Vector2.RIGHT, Vector2.UP]:
		clear_level()
		await set_tick_rate(120)
		var platform = add_block(Rect2(-200, 0, 400, 16), false, AnimatableBody2D.new())
		var settings = DEFAULT_RUN
		var riders = [spawn_centered(ON_GROUND, settings), spawn_centered(ON_GROUND, settings)]
		await wait_ticks(30)
		await wait_for_tick_start()
		(
			platform
			. create_tween()
			. tween_property(platform, "position", direction * 600.0, 5.0)
			. as_relative()
		)
		await wait_ticks(120)
		await wait_for_tick_start()
		var slip = riders[0].position.x - platform.position.x
		var takeoffs = []
		for rider in riders:
			takeoffs.append(rider.position)
			rider.jump()
			await wait_for_tick_start()
		var distances = [0.0, 0.0]
		for i in 80:
			await wait_for_tick_start()
			for k in 2:
				distances[k] = maxf(
					distances[k], snappedf(direction.dot(riders[k].position - takeoffs[k]), 0.1)
				)
		assert_true(
			absf(slip) < 2.5 and absf(distances[0] - distances[1]) < 4.0,
			"tween %s: no slip, and equal jump distances" % direction,
			"slip %.1f px, distances %s" % [slip, distances]
		)


func test_motion_state_is_stable_while_pushing():
	add_ground()
	var crate = add_block(Rect2(30, -32, 32, 32), false, RigidBody2D.new())
	crate.lock_rotation = true
	var body = await spawn_settled(
		ON_GROUND, {"time_to_full_speed": 0.1, "time_to_stop": 0.08, "move_input": 1.0}
	)
	var changes = record_signal(body.motion_state_changed)
	for i in 180:
		await wait_for_tick_start()
		for index in body.get_slide_collision_count():
			var collision = body.get_slide_collision(index)
			if collision.get_collider() == crate:
				crate.apply_central_impulse(-collision.get_normal() * 60.0)
	assert_true(crate.position.x > 140.0, "the crate moves", crate.position.x)
	assert_true(changes.size() <= 4, "changes of motion state in 3 s", changes.size())
