extends Node2D
## Times each query and accessor as GDScript calls it.

const BodyVariant := preload("res://bench/body_variant.gd")
const BenchmarkLevel := preload("res://bench/benchmark_level.gd")

const ROUND_COUNT: int = 7
const ROUND_MICROSECONDS: float = 20000.0

var _body: JumpCharacter = JumpCharacter.new()


func print_report() -> void:
	add_child(BenchmarkLevel.new(BenchmarkLevel.Terrain.TILES, 1, 0))
	var collider: CollisionShape2D = CollisionShape2D.new()
	collider.shape = BodyVariant.create_box()
	_body.add_child(collider)
	_body.player_controlled = false
	_body.position = Vector2(100, -17)
	add_child(_body)
	for tick: int in 10:
		await get_tree().physics_frame
	print("\n| call | µs |\n| --- | --- |")
	var overhead: float = _measure_call(func() -> void: pass)
	var standing: PackedByteArray = _body.save_state()
	var calls: Dictionary = _create_calls(standing)
	for title: String in calls:
		print("| %s | %.2f |" % [title, _measure_call(calls[title]) - overhead])
	_body.load_state(standing)
	_body.player_controlled = true
	var with_input: float = _measure_call(func() -> void: _body.step(1.0 / 60))
	print("| `step`, standing, reading the input actions | %.2f |" % (with_input - overhead))


func _create_calls(standing: PackedByteArray) -> Dictionary:
	var origin: Vector2 = _body.position
	var preset: JumpPreset = _body.capture_preset()
	_body.jump()
	_body.step(0.1)
	var flying: PackedByteArray = _body.save_state()
	_body.load_state(standing)
	var states: Array[PackedByteArray] = [standing, flying]
	var load_other: Callable = func() -> void:
		states.reverse()
		_body.load_state(states[0])
	return {
		"get `floor_snap_length` (the engine's own)":
		func() -> float: return _body.floor_snap_length,
		"get `jump_height`": func() -> float: return _body.jump_height,
		"set `jump_height`": func() -> void: _body.jump_height = 128.0,
		"set `move_input`": func() -> void: _body.move_input = 0.0,
		"`get_launch_speed`": func() -> void: _body.get_launch_speed(),
		"`get_height_at`": func() -> void: _body.get_height_at(0.3),
		"`get_motion_state`": func() -> void: _body.get_motion_state(),
		"`get_custom_gravity`": func() -> void: _body.get_custom_gravity(),
		"`can_jump`": func() -> void: _body.can_jump(),
		"`get_feet_offset`": func() -> void: _body.get_feet_offset(),
		"`predict_jump`": func() -> void: _body.predict_jump(1.0),
		"`solve_jump`, found": func() -> void: _body.solve_jump(origin + Vector2(150, 0)),
		"`solve_jump`, out of reach": func() -> void: _body.solve_jump(origin + Vector2(600, 0)),
		"`capture_preset`": func() -> void: _body.capture_preset(),
		"`apply_preset`": func() -> void: _body.apply_preset(preset),
		"`save_state` (%d bytes)" % standing.size(): func() -> void: _body.save_state(),
		"`step`, standing": func() -> void: _body.step(1.0 / 60),
		"`load_state`, ground and air in turn": load_other,
	}


func _measure_call(callable: Callable) -> float:
	var best: float = INF
	var repeat_count: int = 10
	for round_index: int in ROUND_COUNT:
		var start: int = Time.get_ticks_usec()
		for repeat: int in repeat_count:
			callable.call()
		var call_usec: float = maxf(Time.get_ticks_usec() - start, 1.0) / repeat_count
		best = call_usec if round_index == 1 else minf(best, call_usec)
		repeat_count = ceili(ROUND_MICROSECONDS / call_usec)
	return best
