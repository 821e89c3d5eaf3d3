extends "res://tests/support/test_case.gd"
## No sequence of script calls causes a panic, crash, hang or non-finite position.

const RandomInput = preload("res://tests/support/random_input.gd")
const Memory = preload("res://bench/memory.gd")

const REQUIREMENTS = {"test_spawning_and_freeing_leaks_nothing": ["threaded_engine"]}
const EXTREME_NUMBERS = [
	NAN, INF, -INF, 0.0, -0.0, -1.0, 1e-300, 1e-9, 0.001, 1e6, 1e9, 1e30, 1e300
]
const TYPICAL_NUMBERS = [0.016, 0.1, 0.5, 1.0, 3.0, 50.0, 300.0]
const INTEGERS = [0, 1, -1, 2, 1000000, 1 << 40, -(1 << 62)]
const INHERITED = ["velocity", "up_direction", "position"]
const CALLS_PER_TICK = 50

var _generator = RandomInput.new(1)
var _properties = []
var _methods = []
var _states = []
var _call_count = 0
var _max_call_msec = 0
var _call_depth = 0


func test_random_calls_and_writes():
	allow_errors('JumpCharacter "')
	allow_errors("up_direction can't be equal to Vector2.ZERO")
	_collect_members()
	var parents = [Node2D.new(), Node2D.new()]
	for parent in parents:
		add_child(parent)
	parents[1].transform = Transform2D(1.0, Vector2(2, 2), 0, Vector2(50, -50))
	var layer = null
	while _call_count < (1000000 if runner.is_long else 20000):
		# A change of scene.
		if layer:
			layer.free()
		layer = add_tile_level().generate_room(_generator.random, Vector2i(30, 14), 20)
		var body = _spawn_fuzz_target(layer)
		for i in 10:
			for call in CALLS_PER_TICK:
				_call_random_member(body)
			_randomize_tree_state(body, parents)
			await wait_ticks()
		context = "after %d calls" % _call_count
		assert_true(
			body.global_position.is_finite() or not body.is_inside_tree(), "the position is finite"
		)
		body.free()
	report_note("%d calls, the slowest %d ms" % [_call_count, _max_call_msec])


func test_spawning_and_freeing_leaks_nothing():
	var points = add_tile_level().generate_room(RandomInput.new(1).random).get_standing_points(3)
	var minutes = 60 if runner.is_long else 1
	var bodies = []
	var samples = []
	for second in minutes * 60:
		bodies.append(
			spawn_character(_generator.pick_random(points), _generator.generate_settings())
		)
		if bodies.size() > 6:
			bodies.pop_front().queue_free()
		bodies[0].predict_jump(1.0)
		bodies[0].jump_to(_generator.pick_random(points) + bodies[0].get_feet_offset())
		bodies[0].load_state(bodies[-1].save_state())
		bodies[0].apply_preset(bodies[-1].capture_preset())
		for i in 60:
			# The other bodies are idle, so that sleep state is also allocated and freed.
			_generator.apply_input(bodies[0])
			await wait_ticks()
		if second + 1 in [minutes * 15, minutes * 60]:
			bodies.clear()
			samples.append(await _sample_memory())
			add_tile_level().generate_room(RandomInput.new(1).random)
	assert_equal(samples[1].objects, samples[0].objects, "objects")
	assert_near(samples[1].bytes, samples[0].bytes, 20000, "the engine's memory")
	assert_near(samples[1].resident, samples[0].resident, 2000000, "the process's memory")
	report_note("after a quarter of %d min: %s; at the end: %s" % [minutes, samples[0], samples[1]])


func test_thousands_move_identically_while_some_are_freed():
	add_ground(-100, 40000)
	var crowd = range(2000).map(
		func(i): return spawn_character(Vector2(18 * i, 0), {"move_input": 1.0})
	)
	await wait_ticks(3)
	for body in crowd:
		body.jump()
	for i in 10:
		for freed_index in 100:
			crowd.pop_back().free()
		await wait_ticks()
	var first = crowd[0].position
	assert_true(first.x > 20 and first.y < -60, "the first has run and jumped: %s" % first)
	for i in crowd.size():
		if not assert_near(crowd[i].position, first + Vector2(18 * i, 0), 0.05, "character %d" % i):
			return


func _sample_memory():
	clear_level()
	await wait_ticks(2)
	return {
		"objects": Performance.get_monitor(Performance.OBJECT_COUNT),
		"bytes": OS.get_static_memory_usage(),
		"resident": Memory.get_resident_bytes(),
	}


func _collect_members():
	var declared = ClassDB.class_get_property_list("JumpCharacter", true)
	var inherited = ClassDB.class_get_property_list("CharacterBody2D")
	_properties = declared + inherited.filter(func(property): return property.name in INHERITED)
	_properties = _properties.filter(func(property): return property.type != TYPE_NIL)
	var is_accessor = func(method):
		return declared.any(func(property): return method.name.substr(4) == property.name)
	_methods = ClassDB.class_get_method_list("JumpCharacter", true).filter(
		func(method): return not is_accessor.call(method)
	)


func _spawn_fuzz_target(layer):
	var body = spawn_character(
		_generator.pick_random(layer.get_standing_points()), _generator.generate_settings()
	)
	if _generator.random.randf() < 0.15:
		body.get_child(0).free()
	for item in ClassDB.class_get_signal_list("JumpCharacter", true):
		var handler = _call_random_member.bind(body)
		body.connect(item.name, handler.unbind(item.args.size()) if item.args else handler)
	_states = [body.save_state(), PackedByteArray([1, 2, 3])]
	return body


func _call_random_member(body):
	if _call_depth > 2:
		return
	_call_depth += 1
	_call_count += 1
	if _generator.random.randf() < 0.5:
		var property = _generator.pick_random(_properties)
		body.set(property.name, _generate_value(property, body))
	else:
		var method = _generator.pick_random(_methods)
		var start_time = Time.get_ticks_msec()
		var result = body.callv(method.name, method.args.map(_generate_value.bind(body)))
		_max_call_msec = maxi(_max_call_msec, Time.get_ticks_msec() - start_time)
		if result is PackedByteArray:
			_states.append(result)
	_call_depth -= 1


func _randomize_tree_state(body, parents):
	get_tree().paused = _generator.random.randf() < 0.1
	if _generator.random.randf() < 0.2:
		if body.is_inside_tree():
			body.get_parent().remove_child(body)
		if _generator.random.randf() < 0.7:
			_generator.pick_random(parents).add_child(body)


func _generate_value(parameter, body):
	if parameter.name == "position":
		# The engine does not validate position, and logs errors for non-finite values.
		return Vector2(
			_generator.pick_random(TYPICAL_NUMBERS), -_generator.pick_random(TYPICAL_NUMBERS)
		)
	var generators = {
		TYPE_BOOL: func(): return _generator.random.randf() < 0.6,
		TYPE_INT: _generator.pick_random.bind(INTEGERS),
		TYPE_FLOAT: _generate_number,
		TYPE_VECTOR2: func(): return Vector2(_generate_number(), -_generate_number()),
		TYPE_STRING_NAME: _generator.pick_random.bind([&"", &"ui_accept", &"nothing"]),
		TYPE_PACKED_BYTE_ARRAY: _generator.pick_random.bind(_states),
		TYPE_OBJECT:
		func(): return _generator.pick_random([null, JumpPreset.new(), body.capture_preset()]),
	}
	return generators[parameter.type].call()


func _generate_number():
	return _generator.pick_random(
		EXTREME_NUMBERS if _generator.random.randf() < 0.4 else TYPICAL_NUMBERS
	)
