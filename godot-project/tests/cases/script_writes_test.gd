extends "res://tests/support/test_case.gd"
## Property writes and calls from a script. A small change has a small effect.

const REQUIREMENTS = {
	"test_invalid_stored_value_names_its_source": ["editor_binary"],
	"test_invalid_value_in_a_preset_names_its_file": ["editor_binary"],
}


func test_velocity_write_keeps_variable_height():
	add_ground()
	var heights = []
	for velocity_change in [0.0, 0.5]:
		var body = await spawn_settled()
		var start = body.position.y
		body.jump()
		await wait_ticks(2)
		body.velocity.y += velocity_change
		await wait_ticks(2)
		body.release_jump()
		heights.append(start - body.position.y + await measure_max_height(body))
	assert_near(heights[1], heights[0], 1.0, "apex with 0.5 px/s added")


func test_velocity_write_keeps_dash():
	var body = spawn_centered(Vector2.ZERO, {"dash_distance": 120.0})
	body.dash(Vector2.RIGHT)
	await wait_ticks(2)
	body.velocity.y += 1.0
	await wait_ticks(9)
	assert_near(body.position.x, 120.0, 4.0, "distance")


func test_up_direction_write_keeps_variable_height():
	add_ground()
	var body = await spawn_settled()
	body.jump()
	await wait_ticks()
	body.up_direction = Vector2.UP.rotated(1e-5)
	body.release_jump()
	assert_near(await measure_max_height(body) + 7.8, 32, 2, "apex of a tap")


func test_run_speed_reduced_at_full_speed():
	add_ground()
	var body = await spawn_settled(
		ON_GROUND, {"run_speed": 300.0, "time_to_stop": 0.08, "move_input": 1.0}
	)
	var start = body.position.x
	body.run_speed = 10.0
	body.move_input = 0.0
	await wait_ticks(180)
	assert_true(
		body.position.x - start < 13.0, "stopping distance is 12 px", body.position.x - start
	)


func test_knockback_distance_is_independent_of_run_speed():
	add_ground()
	var bodies = [300.0, 22.0].map(
		func(speed): return spawn_centered(ON_GROUND, {"run_speed": speed, "time_to_stop": 0.08})
	)
	await wait_ticks(10)
	for body in bodies:
		body.knockback(Vector2(350, -300), 0.3)
	await wait_ticks(240)
	assert_near(bodies[1].position.x, bodies[0].position.x, 20.0, "x at run_speed 22")


func test_jump_press_is_buffered_through_dash():
	add_ground()
	var body = await spawn_settled(ON_GROUND, {"dash_distance": 120.0})
	var jumps = record_signal(body.jumped)
	body.dash()
	await wait_ticks(2)
	body.jump()
	await wait_ticks(20)
	assert_true(jumps.size() == 1, "one jump", jumps.size())


func test_velocity_written_every_tick():
	for tick_rate in [30, 60, 120]:
		clear_level()
		await set_tick_rate(tick_rate)
		add_ground()
		var body = await spawn_settled(ON_GROUND, DEFAULT_RUN.merged({"run_speed": 300.0}))
		for tick in tick_rate:
			body.velocity.x = 50.0
			await wait_ticks()
		assert_near(body.position.x, 50.0, 2.0, "distance in 1 s at %d Hz" % tick_rate)


func test_jump_press_near_launch():
	for air_jump_count in [0, 1]:
		for press_tick in [-4, -1, 0, 1, 4]:
			clear_level()
			var body = spawn_centered(ON_GROUND, {"air_jumps": air_jump_count})
			await wait_ticks(2)
			body.air_jumps_left = 0
			var start_y = 0.0
			var minimum_y = INF
			for tick in range(-10, 70):
				if tick == press_tick:
					body.jump()
				if tick == 0:
					start_y = body.position.y
					body.launch(250.0)
				await wait_ticks()
				if tick >= 0:
					minimum_y = minf(minimum_y, body.position.y)
			assert_true(
				start_y - minimum_y > 249.5,
				(
					"air_jumps %d, press at tick %d: launch(250) rises at least 250"
					% [air_jump_count, press_tick]
				),
				"%.1f" % (start_y - minimum_y)
			)


## The test protocol also fails this test if either call logs an error.
func test_positioned_before_add_child():
	var source = spawn_centered(Vector2(100, -16), {"auto_step": false})
	var parent = Node2D.new()
	add_child(parent)
	var arguments = {"teleport": source.global_position, "load_state": source.save_state()}
	for angle in [0.0, 0.7, PI]:
		parent.transform = Transform2D(angle, Vector2(2, 2), 0.0, Vector2(500, -300))
		for method in arguments:
			context = "%s, parent rotation %s" % [method, angle]
			var body = JumpCharacter.new()
			body.call(method, arguments[method])
			parent.add_child(body)
			assert_near(body.global_position, Vector2(100, -16), 1e-3, "position after add_child()")
			await wait_ticks()
			assert_near(body.global_position.x, 100, 1e-3, "x after one tick")
			body.free()


## The node and the file have the same name, so the error may name either.
func test_invalid_stored_value_names_its_source():
	var source_name = "goblin_%d" % OS.get_process_id()
	var path = "user://%s.tscn" % source_name
	var text = '[gd_scene format=3]\n[node name="%s" type="JumpCharacter"]\njump_height = -200.0\n'
	FileAccess.open(path, FileAccess.WRITE).store_string(text % source_name)
	expect_error(source_name)
	var body = load(path).instantiate()
	DirAccess.remove_absolute(path)
	add_child(body)
	await wait_ticks(2)
	assert_equal(body.jump_height, 128.0, "jump_height keeps its default")


func test_invalid_value_in_a_preset_names_its_file():
	var file_name = "goblin_%d.tres" % OS.get_process_id()
	var path = "user://" + file_name
	var text = '[gd_resource type="JumpPreset" format=3]\n[resource]\nrun_speed = -5.0\n'
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	expect_error(file_name)
	var preset = load(path)
	DirAccess.remove_absolute(path)
	var body = spawn_character()
	body.apply_preset(preset)
	await wait_ticks(2)
	assert_equal(body.run_speed, 300.0, "run_speed keeps its default")


func test_zero_velocity_cancels_the_velocity_inherited_from_a_platform():
	for air_control in [0.0, 0.65]:
		context = "air_control %s" % air_control
		clear_level()
		var platform = add_platform(Rect2(-100, 0, 200, 16))
		var body = await spawn_grounded(Vector2.ZERO, {"air_control": air_control})
		platform.velocity = Vector2(150, 0)
		await wait_ticks(10)
		body.jump()
		await wait_ticks(15)
		assert_near(body.velocity.x, 150, 0.1, "inherited velocity")
		var start_x = body.position.x
		body.velocity = Vector2.ZERO
		await wait_ticks(10)
		assert_near(body.position.x, start_x, 0.01, "x after the write")
		assert_near(body.velocity.x, 0, 0.01, "velocity.x after the write")


func test_dash_without_a_direction_leaves_a_wall_slide():
	for side in [1, -1]:
		for uses_input in [false, true]:
			context = "wall on side %d, dash_input %s" % [side, uses_input]
			clear_level()
			add_block(Rect2(side * 35 - 25, -500, 50, 5000))
			var settings = {"wall_slide_speed": 50.0, "dash_distance": 90.0, "move_input": side}
			var body = await spawn_settled(Vector2.ZERO, settings)
			assert_equal(body.get_motion_state(), body.STATE_WALL_SLIDING, "state")
			var start = body.position
			body.move_input = 0.0
			if uses_input:
				body.dash_input = true
			else:
				assert_true(body.dash(), "dash() starts")
			await wait_ticks(9)
			assert_near(body.position - start, Vector2(-side * 90, 0), 0.2, "displacement")


func test_air_jump_does_not_lower_the_apex_of_a_higher_rise():
	add_ground()
	for delay_ticks in [2, 5, 10]:
		for is_tap in [false, true]:
			context = "air jump after %d ticks, tap %s" % [delay_ticks, is_tap]
			var body = await spawn_grounded(Vector2.ZERO, {"air_jumps": 1, "air_jump_height": 20.0})
			var start = body.position
			if is_tap:
				body.launch(96.0)
			else:
				body.jump()
			await wait_ticks(delay_ticks)
			body.jump()
			if is_tap:
				body.release_jump()
			var height = await measure_rise(body, start)
			assert_true(height > 95.8, "the apex is at least 96 px", height)
