extends "res://tests/support/test_case.gd"
## The rewinding of the examples.

var player
var rewinder


func _ready():
	var scene = load("res://examples/rewind/rewind.tscn").instantiate()
	add_child(scene)
	player = scene.get_node("Player")
	rewinder = scene.get_node("Rewinder")


func test_it_retraces_a_jump_and_resumes_in_mid_air():
	await wait_ticks(3)
	var recorder = add_recorder(player)
	Input.action_press("move_right")
	Input.action_press("jump")
	await wait_ticks(50)
	var trace = recorder.points.duplicate()
	_send_key(true)
	for index in range(48, 9, -1):
		await wait_ticks()
		assert_equal(player.global_position, trace[index], "going back to tick %d" % index)
	assert_true(player.velocity.y < 0, "it is rising again")
	_send_key(false)
	for index in range(11, 50):
		await wait_ticks()
		assert_near(player.global_position, trace[index], 0.5, "going on to tick %d" % index)


func test_it_stops_at_the_end_of_its_history():
	rewinder.memory = 0.5
	var recorder = add_recorder(player)
	Input.action_press("move_right")
	await wait_ticks(35)
	rewinder.rewinding = true
	await wait_ticks(60)
	assert_equal(player.global_position, recorder.points[-30], "position")


func _send_key(is_pressed):
	send_event(InputEventKey.new(), {"physical_keycode": KEY_R, "pressed": is_pressed})
