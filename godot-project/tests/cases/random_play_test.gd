extends "res://tests/support/test_case.gd"
## Random input through random tile levels.

const RandomInput = preload("res://tests/support/random_input.gd")


func test_it_stays_out_of_solids_and_within_its_move_limits():
	var jump_count = 0
	for level in 300 if runner.is_long else 24:
		clear_level()
		await set_tick_rate(TICK_RATES[level % 3])
		var level_generator = RandomInput.new(level)
		var layer = add_tile_level(level_generator.pick_random([1, 16])).generate_room(
			level_generator.random, Vector2i(40, 16), 45
		)
		var points = layer.get_standing_points(3)
		var bodies = range(6).map(
			func(_i):
				return spawn_character(
					level_generator.pick_random(points), level_generator.generate_settings()
				)
		)
		var generators = range(6).map(func(i): return RandomInput.new(1000 * level + i))
		var recorders = bodies.map(add_recorder)
		for i in seconds_to_ticks(8):
			for index in bodies.size():
				generators[index].apply_input(bodies[index])
			await wait_ticks()
			for index in bodies.size():
				context = "level %d, body %d, tick %d" % [level, index, i]
				_assert_outside_solids(bodies[index], layer)
				_assert_floor_flag(bodies[index])
		for index in bodies.size():
			context = "level %d, body %d" % [level, index]
			_assert_signal_order(bodies[index], recorders[index].events)
			jump_count += recorders[index].count_emissions("jumped")
		await _assert_all_can_move(bodies, level)
	assert_true(jump_count > 1000, "only %d jumps" % jump_count)
	report_note("%d jumps" % jump_count)


## Tests the end points of the body's two axes, inset by 0.5 px.
func _assert_outside_solids(body, layer):
	var half_extents = body.get_child(0).shape.get_rect().size / 2 - Vector2(0.5, 0.5)
	for direction in [Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT]:
		if layer.is_solid_at(body.position + half_extents * direction):
			assert_true(false, "inside a solid at %s" % body.position)


func _assert_all_can_move(bodies, level):
	var recorders = bodies.map(add_recorder)
	for side in [1.0, -1.0]:
		for body in bodies:
			body.move_input = side
			body.jump()
		await wait_ticks(seconds_to_ticks(0.5))
	for index in bodies.size():
		context = "level %d, body %d" % [level, index]
		var points = recorders[index].points
		assert_true(
			points.any(func(point): return point.distance_to(points[0]) > 2),
			"stuck at %s" % points[0]
		)


## Skips STATE_IDLE: a body between two steep slopes is idle with no floor contact.
func _assert_floor_flag(body):
	var state = body.get_motion_state()
	if state not in [body.STATE_IDLE, body.STATE_DASHING]:
		assert_equal(
			body.is_on_floor(), state == body.STATE_RUNNING, "on the floor in state %d" % state
		)


func _assert_signal_order(body, events):
	var is_grounded = true
	var is_coyote_allowed = false
	var used_counts = {"jumps": 0, "dashes": 0}
	var state = body.STATE_IDLE
	for index in events.size():
		var event = events[index]
		var label = "%s after %s" % [event, events.slice(maxi(0, index - 4), index)]
		match event:
			["jumped", JumpCharacter.JUMP_GROUND]:
				assert_true(is_grounded and events[index + 1] == ["left_floor"], label)
			["jumped", JumpCharacter.JUMP_COYOTE]:
				assert_true(is_coyote_allowed and not is_grounded, label)
			["jumped", JumpCharacter.JUMP_AIR]:
				used_counts.jumps += 1
				assert_true(not is_grounded and used_counts.jumps <= body.air_jumps, label)
			["jumped", JumpCharacter.JUMP_WALL]:
				assert_true(not is_grounded and body.wall_jump_height > 0, label)
			["dashed"]:
				used_counts.dashes += int(not is_grounded)
				assert_true(body.dash_distance > 0 and used_counts.dashes <= body.air_dashes, label)
			["left_floor"]:
				assert_true(is_grounded, label)
				is_grounded = false
				is_coyote_allowed = index == 0 or events[index - 1][0] != "jumped"
			["landed", var speed]:
				assert_true(not is_grounded and speed >= 0, label)
				is_grounded = true
				used_counts = {"jumps": 0, "dashes": 0}
			["apex_reached"], ["bumped_ceiling"]:
				assert_true(not is_grounded, label)
			["motion_state_changed", var from, var to]:
				assert_true(from == state and to != from, label)
				state = to
		is_coyote_allowed = is_coyote_allowed and event[0] != "jumped"
