extends "res://tests/support/test_case.gd"
## Base class of tests that send keyboard and gamepad events, with only the built-in actions.

const ScriptedCharacter = preload("res://tests/support/scripted_character.gd")

const PLAYER_SETTINGS = {"player_controlled": true}


func _ready():
	for action in InputMap.get_actions():
		if not action.begins_with("ui_"):
			InputMap.erase_action(action)


func get_input(body):
	return [body.move_input, body.up_input, body.down_input, body.jump_input]


func hold_key(keycode, tick_count):
	send_key(keycode, true)
	await wait_ticks(tick_count)
	send_key(keycode, false)
	await wait_ticks(2)


func send_key(keycode, is_pressed):
	var unicode = keycode if keycode < KEY_SPECIAL else 0
	send_event(
		InputEventKey.new(),
		{"keycode": keycode, "physical_keycode": keycode, "unicode": unicode, "pressed": is_pressed}
	)


func send_button(button, is_pressed):
	send_event(InputEventJoypadButton.new(), {"button_index": button, "pressed": is_pressed})


func set_stick(stick):
	for axis in [JOY_AXIS_LEFT_X, JOY_AXIS_LEFT_Y]:
		send_event(InputEventJoypadMotion.new(), {"axis": axis, "axis_value": stick[axis]})
