extends "res://tests/support/test_case.gd"

const RandomInput = preload("res://tests/support/random_input.gd")

const TICK_DELTA = 1.0 / 60


func test_from_the_ground_and_from_the_air_a_replay_is_the_same_trace():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"auto_step": false})
	var jump = range(10).map(func(_i): return {"jump_input": true, "move_input": 1.0})
	var fall = range(50).map(func(_i): return {"jump_input": false})
	for inputs in [jump, fall]:
		body.step(TICK_DELTA)
		var start = body.save_state()
		var flags = [body.is_on_floor(), body.position, body.velocity]
		var first = _run_inputs(body, inputs)
		assert_true(body.is_on_floor() != flags[0], "is_on_floor() has changed")
		assert_true(body.load_state(start), "loads")
		assert_equal([body.is_on_floor(), body.position, body.velocity], flags, "as saved")
		assert_true(_run_inputs(body, inputs) == first, "the same trace")


func test_random_replays_are_identical_within_a_frame_and_across_frames():
	var replay_count = 0
	var max_state_size = 0
	for level in 200 if runner.is_long else 20:
		clear_level()
		var generator = RandomInput.new(level)
		var layer = add_tile_level(generator.pick_random([1, 16])).generate_room(
			generator.random, Vector2i(40, 16), 45
		)
		var feet = generator.pick_random(layer.get_standing_points(3))
		var settings = generator.generate_settings().merged({"auto_step": false})
		var body = await spawn_grounded(feet, settings)
		var other = await spawn_grounded(Vector2(-500, 0), settings)
		for segment in 20:
			context = "level %d, segment %d" % [level, segment]
			var start = body.save_state()
			var inputs = range(30).map(func(_i): return generator.generate_input())
			var first = _run_inputs(body, inputs)
			body.rollback_state = start
			assert_true(_run_inputs(body, inputs) == first, "identical within a frame")
			other.load_state(start)
			assert_true(_run_inputs(other, inputs) == first, "identical in another character")
			# Netcode steps in frames of any length.
			await set_time_scale(generator.random.randf_range(0.5, 2))
			other.load_state(start)
			var later = []
			for input in inputs:
				await wait_ticks()
				later.append_array(_run_inputs(other, [input]))
			assert_true(later == first, "identical across frames")
			for sample in first:
				max_state_size = maxi(max_state_size, sample[1].size())
			replay_count += 1
	context = ""
	assert_true(max_state_size <= 160, "a state of %d bytes" % max_state_size)
	report_note("%d replays; longest state %d bytes" % [replay_count, max_state_size])


func test_replayed_steps_emit_again_and_a_load_emits_nothing():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"auto_step": false})
	var recorder = add_recorder(body)
	var start = body.save_state()
	for replay in 2:
		_run_inputs(body, [{"jump_input": true}])
		body.load_state(start)
	assert_equal(
		recorder.get_signal_names(), ["jumped", "left_floor", "jumped", "left_floor"], "signals"
	)


func test_saving_and_loading_every_tick_changes_nothing():
	add_tile_level().generate_room(RandomInput.new(3).random, Vector2i(40, 16), 45)
	var settings = {"air_jumps": 1, "dash_distance": 60.0, "wall_jump_height": 50.0}
	var bodies = [
		spawn_character(Vector2(8.1, 0), settings), spawn_character(Vector2(8.1, 0), settings)
	]
	var generator = RandomInput.new(4)
	var initial_state = bodies[1].save_state()
	for i in 600:
		var input = generator.generate_input()
		var current_state = bodies[1].save_state()
		bodies[1].load_state(initial_state)
		bodies[1].load_state(current_state)
		for body in bodies:
			generator.apply_input(body, input)
		await wait_ticks()
	assert_equal(bodies[1].position, bodies[0].position, "position")
	assert_equal(bodies[1].save_state(), bodies[0].save_state(), "state")


func test_a_truncated_corrupt_or_newer_state_is_rejected_and_changes_nothing():
	add_ground()
	var valid_state = (await spawn_grounded()).save_state()
	var flipped = valid_state.duplicate()
	flipped[20] ^= 4
	var huge = PackedByteArray()
	huge.resize(1000000)
	var invalid_states = [
		[PackedByteArray(), "is cut short or damaged"],
		[valid_state.slice(0, -1), "is cut short or damaged"],
		[flipped, "is cut short or damaged"],
		[huge, "has 1000000 bytes"],
		["0337be0b4b".hex_decode(), "has format version 3"],
	]
	for i in invalid_states.size():
		var body = await spawn_grounded(Vector2(50, 0))
		body.name = "Loader%d" % i
		var before = body.save_state()
		expect_error(
			'Loader%d": load_state() was refused: the state %s' % [i, invalid_states[i][1]]
		)
		assert_true(not body.load_state(invalid_states[i][0]), "rejected")
		assert_equal(body.save_state(), before, "state")


## After each step: the position, and the whole state.
func _run_inputs(body, inputs):
	var trace = []
	for input in inputs:
		for property in input:
			body.set(property, input[property])
		body.step(TICK_DELTA)
		trace.append([body.position, body.save_state()])
	return trace
