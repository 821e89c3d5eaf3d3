extends "res://tests/support/test_case.gd"
## Replays with platforms, conveyors, stacks and rigid bodies are bit-identical.

const TICK_DELTA = 1.0 / 60
const TICK_COUNT = 90
const REPLAY_START_TICKS = [10, 35, 60]
const SETTINGS = {"auto_step": false, "collision_mask": 7}


func test_on_a_platform_that_is_rolled_back_too():
	# Each motion is [linear velocity, angular velocity].
	for motion in [[Vector2(100, 0), 0.0], [Vector2(-40, 80), 0.0], [Vector2(30, -60), 0.2]]:
		for shape in SHAPES:
			context = "%s, %s" % [motion, shape]
			clear_level()
			var platform = add_block(Rect2(-300, 0, 600, 16))
			var move_platform = func(tick):
				var time = tick * TICK_DELTA
				platform.transform = Transform2D(motion[1] * time, Vector2(0, 8) + motion[0] * time)
				platform.force_update_transform()
			var body = spawn_character(Vector2(40, 0), SETTINGS.merged({"shape": shape}))
			await _assert_replays_are_identical([body], move_platform)


func test_on_a_conveyor():
	add_ground().constant_linear_velocity = Vector2(120, 0)
	await _assert_replays_are_identical([spawn_character(Vector2.ZERO, SETTINGS)])


func test_in_a_stack():
	add_ground()
	var stack = range(3).map(func(i): return spawn_character(Vector2(0, -32.1 * i), SETTINGS))
	await _assert_replays_are_identical(stack)


## A contact wakes a rigid body, and a replay does not restore it. So the crates have no gravity.
func test_on_and_against_rigid_bodies_at_rest():
	var crates = [Rect2(-50, -32, 100, 32), Rect2(52, -200, 200, 200)].map(
		func(rect): return add_block(rect, false, RigidBody2D.new())
	)
	for crate in crates:
		crate.gravity_scale = 0.0
	var body = spawn_character(Vector2(10, -33), SETTINGS)
	await _assert_replays_are_identical([body])
	assert_true(body.is_on_wall(), "the body reached the second crate", body.position)
	var positions = crates.map(func(crate): return crate.position)
	assert_equal(positions, [Vector2(0, -16), Vector2(152, -100)], "positions of the crates")


## Runs one step a tick, then replays from saved states within one frame and across frames.
## `move_level` sets the level to its state in the given tick.
func _assert_replays_are_identical(bodies, move_level = func(_tick): pass):
	var trace = []
	for tick in TICK_COUNT:
		await wait_ticks()
		trace.append(_run_tick(bodies, move_level, tick))
	var distance = trace[0].positions[0].distance_to(trace[-1].positions[0])
	assert_true(distance > 20, "the first body moves", distance)
	for start_tick in REPLAY_START_TICKS:
		for is_across_frames in [false, true]:
			move_level.call(start_tick)
			for index in bodies.size():
				bodies[index].load_state(trace[start_tick].states[index])
			for tick in range(start_tick + 1, TICK_COUNT):
				if is_across_frames:
					await wait_ticks()
				var label = (
					"tick %d from %d, across frames %s" % [tick, start_tick, is_across_frames]
				)
				if not assert_equal(_run_tick(bodies, move_level, tick), trace[tick], label):
					break


## The first body runs, and the last body jumps in tick 30.
func _run_tick(bodies, move_level, tick):
	move_level.call(tick)
	bodies[0].move_input = 0.3 if tick >= 15 else 0.0
	bodies[-1].jump_input = tick >= 30 and tick < 40
	for body in bodies:
		body.step(TICK_DELTA)
	return {
		"positions": bodies.map(func(body): return body.position),
		"floor_flags": bodies.map(func(body): return body.is_on_floor()),
		"states": bodies.map(func(body): return body.save_state()),
	}


func test_a_landing_on_a_moved_static_body_is_identical_at_any_frame_spacing():
	for speed in [2.0, -3.0]:
		var traces = []
		for frames_per_step in [0, 1, 2, 4]:
			context = "speed %s, %d frames per step" % [speed, frames_per_step]
			clear_level()
			var platform = add_block(Rect2(-600, 0, 1200, 16))
			var body = spawn_character(Vector2.ZERO, {"auto_step": false})
			await wait_ticks(2)
			var trace = []
			for step_index in 45:
				platform.position.x = speed * step_index
				platform.force_update_transform()
				body.jump_input = step_index >= 5
				body.step(1.0 / 30)
				trace.append(body.save_state())
				await wait_ticks(frames_per_step)
			traces.append(trace)
			assert_true(trace == traces[0], "identical states")
			assert_true(body.is_on_floor(), "is_on_floor()")
			assert_near(body.position.x, platform.position.x, 0.01, "x on the platform")
