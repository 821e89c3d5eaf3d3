extends "res://tests/support/manual_test_case.gd"
## The snippets and rules of docs/porting.md.

const JUMP_SPEED = 400.0
const GRAVITY = 980.0
## Each order of operations in a hand-written tick, and its value of `gravity_preceded_move`.
const OPERATION_ORDERS = {
	"jump gravity move": true, "jump move gravity": false, "gravity jump move": false
}
## A state machine that starts its own jumps, and tests the floor after each step.
const SCRIPTED_JUMP_SOURCE = """extends JumpCharacter
var state = "idle"
var states = []
func _physics_process(delta):
	if state == "idle" and Input.is_action_just_pressed("jump"):
		state = "jump"
		jump()
	if state == "jump" and not Input.is_action_pressed("jump"):
		release_jump()
	step(delta)
	if is_on_floor():
		state = "idle"
	states.append(state)
"""


func test_ported_template_has_the_positions_of_each_hand_written_jump():
	var script = load_snippet("ported_template")
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		for order in OPERATION_ORDERS:
			context = "%d Hz, %s" % [rate, order]
			clear_level()
			add_ground()
			var settings = {"script": script, "gravity_preceded_move": OPERATION_ORDERS[order]}
			var body = await spawn_player(settings)
			var original = add_block(Rect2(100, -500, 16, 32), false, CharacterBody2D.new())
			var offset = original.position - body.position
			Input.action_press("jump")
			var max_error = 0.0
			for tick in seconds_to_ticks(0.75):
				await wait_ticks()
				Input.action_release("jump")
				_run_hand_written_tick(original, order, tick == 0)
				max_error = maxf(max_error, original.position.distance_to(body.position + offset))
			assert_near(max_error, 0, 0.01, "maximum distance to the hand-written jump")


func test_ported_template_keeps_its_run():
	add_ground()
	var body = await spawn_player({"script": load_snippet("ported_template")})
	Input.action_press("ui_right")
	await wait_ticks(30)
	assert_near(body.position.x, 150, 0.01, "x after 0.5 s")


func test_ported_states_jump_without_passing_through_idle():
	for rate in TICK_RATES:
		await set_tick_rate(rate)
		context = "%d Hz" % rate
		var body = await _spawn_ported_states()
		Input.action_press("move_right")
		var states = await _record_states(body, 0.5)
		Input.action_press("jump")
		await wait_ticks()
		assert_equal(body.state, body.State.JUMP, "state in the tick of the press")
		states += await _record_states(body, 1.0)
		assert_equal(states, ["RUN", "JUMP", "FALL", "RUN"], "states")
		Input.action_release("move_right")
		Input.action_release("jump")
		assert_equal(await _record_states(body, 0.1), ["IDLE"], "states after the release")


func test_ported_states_do_not_jump_during_or_after_an_attack():
	# The last press is within jump_buffer_time of the attack's end.
	for press_tick in [1, 8, 16]:
		context = "press %d ticks into the attack" % press_tick
		var body = await _spawn_ported_states()
		var jumps = record_signal(body.jumped)
		Input.action_press("attack")
		await wait_until(func(): return body.state == body.State.ATTACK, "the attack", 5)
		Input.action_release("attack")
		await wait_ticks(press_tick - 1)
		Input.action_press("jump")
		assert_equal(await _record_states(body, 0.6), ["ATTACK", "IDLE"], "states")
		assert_equal(jumps, [], "jumps")
		Input.action_release("jump")
		await wait_ticks(2)
		Input.action_press("jump")
		assert_near(await measure_rise(body), body.jump_height, 0.01, "height of the next jump")
		Input.action_release("jump")


func test_a_state_that_calls_jump_is_airborne_after_its_step():
	add_ground()
	var settings = {"script": compile_script(SCRIPTED_JUMP_SOURCE), "auto_step": false}
	var body = await spawn_grounded(Vector2.ZERO, settings)
	var start = body.position
	Input.action_press("jump")
	await body.jumped
	body.states.clear()
	Input.action_release("jump")
	assert_near(await measure_rise(body, start), body.min_jump_height, 0.01, "height of a tap")
	assert_true("idle" not in body.states, "no idle state in the rise", body.states)


func test_a_frozen_state_rides_its_platform():
	var platform = add_platform(Rect2(-100, 0, 200, 16))
	var body = await spawn_player({"script": load_snippet("ported_template")})
	body.time_scale = 0.0
	platform.velocity = Vector2(60, 0)
	await wait_ticks(5)
	var start = body.position
	await wait_ticks(30)
	assert_near(body.position - start, Vector2(30, 0), 0.01, "displacement in 0.5 s")


func test_each_name_clash_is_a_parse_error():
	allow_errors("Parse Error")
	var declarations = {
		"facing": "var %s = Vector2.RIGHT",
		"jump": "func %s():\n\tpass",
		"dash": "func %s():\n\tpass",
		"landed": "signal %s",
		"jumped": "signal %s",
		"jump_height": "var %s = 1.0",
		"coyote_time": "var %s = 1.0",
		"run_speed": "var %s = 1.0",
	}
	for member in declarations:
		var source = "extends JumpCharacter\n" + declarations[member] + "\n"
		var script = GDScript.new()
		script.source_code = source % member
		assert_equal(script.reload(), ERR_PARSE_ERROR, "result of redeclaring " + member)
		compile_script(source % ("renamed_" + member))


func _run_hand_written_tick(body, order, is_jump_tick):
	for operation in order.split(" "):
		match operation:
			"jump":
				if is_jump_tick:
					body.velocity.y = -JUMP_SPEED
			"gravity":
				body.velocity.y += GRAVITY * get_physics_process_delta_time()
			"move":
				body.move_and_slide()


func _spawn_ported_states():
	if not InputMap.has_action("attack"):
		InputMap.add_action("attack")
	clear_level()
	add_ground()
	return await spawn_player({"script": load_snippet("ported_states")})


## Returns the names of the states after each tick of `seconds`, without consecutive duplicates.
func _record_states(body, seconds):
	var state_names = []
	for tick in seconds_to_ticks(seconds):
		await wait_ticks()
		var state_name = body.State.find_key(body.state)
		if state_names.is_empty() or state_names[-1] != state_name:
			state_names.append(state_name)
	return state_names
