extends "res://tests/support/test_case.gd"
## The same input gives byte-identical saved states on every platform.
##
## After an intended change to motion or to the saved format, record the fixture again:
##     RECORD_DETERMINISM_TRACE=1 cargo xtask test --engine determinism

const DeterminismLevel = preload("res://tests/support/determinism_level.gd")

## One line per block of steps: the SHA-256 of every character's saved state after each step.
const FIXTURE_PATH = "res://tests/fixtures/determinism_trace.txt"
const RECORD_VARIABLE = "RECORD_DETERMINISM_TRACE"
const STEP_COUNT = 10_000
const STEPS_PER_BLOCK = 100
## A browser limits the tick rate, so one step per tick would approach the runner's timeout.
const STEPS_PER_TICK = 2
const STEPS_PER_TELEPORT = 200
const DELTA = 1.0 / (60 * STEPS_PER_TICK)
## The minimum number of steps that each character stands on each surface.
const MIN_CONTACT_COUNT = 50
const SETTINGS = {
	"auto_step": false,
	"apex_hang": 0.25,
	"air_jumps": 1,
	"max_fall_speed": 500.0,
	"fast_fall_scale": 1.5,
	"wall_slide_speed": 60.0,
	"wall_jump_height": 60.0,
	"dash_distance": 70.0,
}
## For each input, the probability per step that it toggles, in 1/1000: [released, pressed].
const TOGGLE_RATES = {
	"jump_input": [8, 50], "dash_input": [3, 200], "up_input": [5, 50], "down_input": [5, 50]
}
const MOVE_CHANGE_RATE = 40

var _random_state = 12345


func test_saved_states_match_the_recorded_trace():
	await wait_for_tick_start()
	var level = DeterminismLevel.new()
	add_child(level)
	var bodies = SHAPES.map(_spawn_with_shape)
	var recorders = bodies.map(add_recorder)
	var contact_counts = bodies.map(func(_body): return {})
	var spawn_points = DeterminismLevel.SPAWN_POINTS.values()
	var digests = PackedStringArray()
	var block = PackedByteArray()
	await wait_ticks(2)
	for step_index in STEP_COUNT:
		if step_index % STEPS_PER_TICK == 0:
			await wait_for_tick_start()
			level.move_platforms(step_index / STEPS_PER_TICK)
		for index in bodies.size():
			var body = bodies[index]
			if step_index % STEPS_PER_TELEPORT == 0:
				var spawn_index = step_index / STEPS_PER_TELEPORT + index
				body.teleport(spawn_points[spawn_index % spawn_points.size()])
			_apply_random_input(body)
			body.step(DELTA)
			block.append_array(body.save_state())
			var floor_name = _get_floor_name(body)
			contact_counts[index][floor_name] = contact_counts[index].get(floor_name, 0) + 1
		if (step_index + 1) % STEPS_PER_BLOCK == 0:
			digests.append(_compute_sha256(block))
			block.clear()
	for index in bodies.size():
		context = SHAPES[index]
		_assert_coverage(contact_counts[index], recorders[index])
	context = ""
	if OS.get_environment(RECORD_VARIABLE) == "1":
		_write_fixture(digests)
	_assert_matches_fixture(digests)


func _spawn_with_shape(shape):
	return spawn_character(Vector2(40, 0), SETTINGS.merged({"shape": shape}))


## Returns an integer from 0 to `count` - 1. The Park-Miller generator does not depend on the
## engine's version, as RandomNumberGenerator may.
func _generate_integer(count):
	_random_state = _random_state * 48271 % 2147483647
	return _random_state % count


func _apply_random_input(body):
	if _generate_integer(1000) < MOVE_CHANGE_RATE:
		body.move_input = (_generate_integer(9) - 4) / 4.0
	for property in TOGGLE_RATES:
		var is_pressed = body.get(property)
		if _generate_integer(1000) < TOGGLE_RATES[property][int(is_pressed)]:
			body.set(property, not is_pressed)


## Returns the name of the body that `body` stands on, or an empty string.
func _get_floor_name(body):
	var collision = KinematicCollision2D.new()
	if body.is_on_floor() and body.test_move(body.transform, Vector2(0, 2), collision, 0.08, true):
		return String(collision.get_collider().name)
	return ""


func _compute_sha256(bytes):
	var hasher = HashingContext.new()
	hasher.start(HashingContext.HASH_SHA256)
	hasher.update(bytes)
	return hasher.finish().hex_encode()


func _assert_coverage(contact_counts, recorder):
	for surface in DeterminismLevel.SPAWN_POINTS:
		var contact_count = contact_counts.get(surface, 0)
		assert_true(contact_count >= MIN_CONTACT_COUNT, "steps on " + surface, contact_count)
	for signal_name in ["jumped", "landed", "dashed"]:
		var emission_count = recorder.count_emissions(signal_name)
		assert_true(emission_count >= 10, "emissions of " + signal_name, emission_count)


func _write_fixture(digests):
	var file = FileAccess.open(FIXTURE_PATH, FileAccess.WRITE)
	file.store_string("\n".join(digests) + "\n")
	file.close()
	report_note("recorded " + FIXTURE_PATH)


## Reports only the first block that differs, because later blocks depend on it.
func _assert_matches_fixture(digests):
	var expected = FileAccess.get_file_as_string(FIXTURE_PATH).split("\n", false)
	if not assert_equal(expected.size(), digests.size(), "line count of " + FIXTURE_PATH):
		return
	for index in digests.size():
		var step_range = [index * STEPS_PER_BLOCK, (index + 1) * STEPS_PER_BLOCK - 1]
		if not assert_equal(digests[index], expected[index], "SHA-256 of steps %d-%d" % step_range):
			return
