extends RefCounted
## Seeded generator of character settings and input.

const SHAPES = ["box", "capsule", "circle"]
const INPUTS = ["jump_input", "dash_input", "up_input", "down_input"]
## Probability per tick that each of INPUTS toggles: [while released, while pressed].
const TOGGLE_PROBABILITIES = [[0.1, 0.12], [0.02, 0.5], [0.02, 0.1], [0.02, 0.15]]

var random = RandomNumberGenerator.new()

var _held = [false, false, false, false]
var _move_input = 0.0


func _init(random_seed):
	random.seed = random_seed


func pick_random(choices):
	return choices[random.randi_range(0, choices.size() - 1)]


## Settings for `spawn_character()`. Each move is enabled with a probability of about 0.5.
func generate_settings():
	return {
		"shape": pick_random(SHAPES),
		"jump_height": random.randf_range(40, 140),
		"time_to_peak": random.randf_range(0.2, 0.5),
		"time_to_descent": random.randf_range(0.2, 0.5),
		"run_speed": random.randf_range(100, 400),
		"apex_hang": pick_random([0.0, random.randf()]),
		"air_control": pick_random([0.65, 1.0, random.randf()]),
		"air_jumps": pick_random([0, 1, 2]),
		"max_fall_speed": pick_random([0.0, 300.0]),
		"gravity_scale": pick_random([1.0, 1.0, 0.5]),
		"fast_fall_scale": pick_random([1.0, 2.0]),
		"corner_correction": pick_random([4.0, 4.0, 0.0]),
		"wall_slide_speed": pick_random([0.0, 60.0]),
		"wall_jump_height": pick_random([0.0, 60.0]),
		"dash_distance": pick_random([0.0, 90.0]),
	}


## The next tick's input, as properties.
func generate_input():
	if random.randf() < 0.06:
		_move_input = pick_random([-1.0, -1.0, 0.0, 1.0, 1.0, random.randf_range(-1, 1)])
	var input = {"move_input": _move_input}
	for i in INPUTS.size():
		if random.randf() < TOGGLE_PROBABILITIES[i][int(_held[i])]:
			_held[i] = not _held[i]
		input[INPUTS[i]] = _held[i]
	return input


func apply_input(body, input = generate_input()):
	for property in input:
		body.set(property, input[property])
