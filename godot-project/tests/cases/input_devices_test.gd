extends "res://tests/support/input_test_case.gd"
## Keyboard input in a project that has only the built-in actions.


func test_focused_text_control_consumes_keys():
	for type in ["LineEdit", "TextEdit", "CodeEdit"]:
		context = type
		clear_level()
		add_ground()
		var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS)
		var jumps = record_signal(body.jumped)
		var control = ClassDB.instantiate(type)
		add_child(control)
		control.grab_focus()
		for keycode in [KEY_SPACE, KEY_LEFT]:
			await hold_key(keycode, 10)
		assert_equal(control.text, " ", "text")
		assert_equal(jumps.size(), 0, "jump count")
		assert_near(body.position.x, 0, 0.1, "x while typing")
		control.release_focus()
		await hold_key(KEY_LEFT, 30)
		assert_near(body.position.x, -100, 5, "x after the focus is released")


func test_focused_text_control_consumes_keys_of_project_actions():
	InputMap.load_from_project_settings()
	add_ground()
	var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS.merged({"dash_distance": 90.0}))
	var recorder = add_recorder(body)
	var control = LineEdit.new()
	add_child(control)
	control.grab_focus()
	for keycode in [KEY_D, KEY_Z, KEY_X]:
		await hold_key(keycode, 10)
	assert_equal(control.text, "DZX", "text")
	assert_equal(recorder.events, [], "signals while typing")
	assert_near(body.position.x, 0, 0.1, "x while typing")


func test_a_run_stops_when_a_text_control_takes_the_focus():
	add_ground()
	var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS)
	var control = LineEdit.new()
	add_child(control)
	send_key(KEY_RIGHT, true)
	await wait_ticks(30)
	control.grab_focus()
	await wait_ticks(30)
	send_key(KEY_RIGHT, false)
	assert_near(body.position.x, 100, 5, "x after 0.5 s with the focus and 0.5 s without")


func test_the_key_that_submits_text_does_not_jump():
	add_ground()
	var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS)
	var jumps = record_signal(body.jumped)
	var control = LineEdit.new()
	add_child(control)
	control.text_submitted.connect(control.release_focus.unbind(1))
	control.grab_focus()
	await wait_ticks(2)
	await hold_key(KEY_ENTER, 10)
	assert_true(not control.has_focus(), "the focus is released")
	assert_equal(jumps.size(), 0, "jump count after submitting")
	await hold_key(KEY_ENTER, 10)
	assert_equal(jumps.size(), 1, "jump count after the next press")


func test_text_control_in_a_window_consumes_keys():
	add_ground()
	var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS)
	var window = Window.new()
	var control = LineEdit.new()
	window.add_child(control)
	add_child(window)
	window.grab_focus()
	control.grab_focus()
	await hold_key(KEY_RIGHT, 10)
	assert_near(body.position.x, 0, 0.1, "x while typing")
	window.hide()
	await hold_key(KEY_RIGHT, 30)
	assert_near(body.position.x, 100, 5, "x after the window is hidden")


func test_text_control_consumes_keys_of_a_character_in_a_subviewport():
	var viewport = SubViewport.new()
	add_child(viewport)
	var body = spawn_centered(Vector2.ZERO, PLAYER_SETTINGS)
	body.reparent(viewport)
	var control = LineEdit.new()
	add_child(control)
	control.grab_focus()
	Input.action_press("ui_right")
	await wait_ticks(2)
	assert_equal(body.move_input, 0.0, "move_input while typing")
	control.editable = false
	await wait_ticks(2)
	assert_equal(body.move_input, 1.0, "move_input with a read-only control")


func test_a_focused_button_does_not_consume_keys():
	add_ground()
	var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS)
	var control = Button.new()
	add_child(control)
	control.grab_focus()
	await hold_key(KEY_RIGHT, 30)
	assert_near(body.position.x, 100, 5, "x after 0.5 s")


func test_two_players_read_only_their_own_keys():
	add_ground()
	var actions = {"action_left": "left_p2", "action_right": "right_p2", "action_jump": "jump_p2"}
	for action in actions.values():
		InputMap.add_action(action)
	var first = await spawn_settled(ON_GROUND, PLAYER_SETTINGS)
	var second = await spawn_settled(ON_GROUND, PLAYER_SETTINGS.merged(actions))
	var recorder = add_recorder(second)
	for action in ["ui_right", "ui_up", "ui_down", "ui_accept"]:
		Input.action_press(action)
	send_button(JOY_BUTTON_A, true)
	await wait_ticks(10)
	send_button(JOY_BUTTON_A, false)
	assert_equal(get_input(first), [1.0, true, true, true], "input of the first player")
	assert_equal(get_input(second), [0.0, false, false, false], "input of the second player")
	assert_equal(recorder.events, [], "signals of the second player")
	Input.action_press("left_p2")
	await wait_ticks()
	assert_equal([first.move_input, second.move_input], [1.0, -1.0], "move_input of both")


func test_fallback_action_of_other_player_is_ignored():
	add_tile_level().fill_cells(Rect2i(-5, 0, 10, 1), TileLevel.Kind.ONE_WAY)
	var actions = {"action_left": "left_p1", "action_right": "right_p1", "action_jump": "jump_p1"}
	for action in actions.values():
		InputMap.add_action(action)
	var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS.merged(actions))
	send_key(KEY_DOWN, true)
	await wait_ticks(3)
	Input.action_press("jump_p1")
	assert_near(await measure_max_height(body), 96.0, 1.0, "jumps, and does not drop")
	send_key(KEY_DOWN, false)


func test_own_run_actions_with_a_missing_default_jump_warn_once():
	add_ground()
	var actions = {"action_left": "left_p2", "action_right": "right_p2"}
	for action in actions.values():
		InputMap.add_action(action)
	expect_error('action_jump is "jump", which is not in the Input Map')
	var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS.merged(actions))
	var jumps = record_signal(body.jumped)
	await hold_key(KEY_SPACE, 10)
	assert_equal(jumps.size(), 0, "jump count")


func test_a_custom_jump_action_keeps_the_run_fallbacks():
	InputMap.add_action("hop")
	var body = spawn_centered(Vector2.ZERO, PLAYER_SETTINGS.merged({"action_jump": &"hop"}))
	Input.action_press("ui_left")
	await wait_ticks(2)
	assert_equal(body.move_input, -1.0, "move_input")


func test_default_action_keeps_its_fallback_in_another_property():
	var actions = {"action_up": &"move_down", "action_down": &"jump", "action_jump": &"move_up"}
	var body = spawn_centered(Vector2.ZERO, PLAYER_SETTINGS.merged(actions))
	var expected_inputs = {
		"ui_down": [0.0, true, false, false],
		"ui_accept": [0.0, false, true, false],
		"ui_up": [0.0, false, false, true],
	}
	await wait_ticks(2)
	for action in expected_inputs:
		Input.action_press(action)
		await wait_ticks(2)
		assert_equal(get_input(body), expected_inputs[action], "input with " + action)
		Input.action_release(action)


func test_swapped_actions_keep_their_fallbacks():
	add_ground()
	var actions = {"action_left": &"move_right", "action_right": &"move_left"}
	var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS.merged(actions))
	Input.action_press("ui_right")
	await wait_ticks(30)
	assert_near(body.position.x, -100.0, 5.0, "x after 0.5 s of ui_right")


func test_move_input_written_while_player_controlled_warns_once():
	add_ground()
	var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS)
	expect_error("move_input")
	for i in 30:
		body.move_input = 1.0
		await wait_ticks()
	assert_near(body.position.x, 0, 0.1, "the keys overwrite move_input")


func test_move_input_written_in_physics_process_warns_once():
	add_ground()
	var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS.merged({"script": ScriptedCharacter}))
	expect_error("move_input")
	body.tick_callback = func(character): character.move_input = -1.0
	Input.action_press("ui_right")
	await wait_ticks(30)
	assert_near(body.position.x, 100, 0.1, "the keys overwrite move_input")


## The test protocol fails this test if the write logs a warning.
func test_move_input_written_after_disabling_player_controlled_does_not_warn():
	add_ground()
	var body = await spawn_settled(ON_GROUND, PLAYER_SETTINGS)
	body.player_controlled = false
	body.move_input = 1.0
	await wait_ticks(30)
	body.player_controlled = true
	await wait_ticks(10)
	assert_near(body.position.x, 100, 0.1, "x after 0.5 s of move_input")
