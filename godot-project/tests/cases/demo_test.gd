extends "res://tests/support/test_case.gd"
## The demo level and its panel.

const Playthrough = preload("res://tests/support/demo_playthrough.gd")

var demo
var player
var panel


func _ready():
	demo = load("res://demo/demo.tscn").instantiate()
	add_child(demo)
	player = demo.get_node("Player")
	panel = demo.get_node("Overlay/TuningPanel")


func test_it_is_played_from_start_to_finish():
	var recorder = add_recorder(player)
	var enemy = add_recorder(demo.get_node("Enemy"))
	var deaths = []
	player.get_node("Hurtbox").body_entered.connect(func(_spikes): deaths.append(player.position))
	var playthrough = Playthrough.new()
	demo.add_child(playthrough)
	assert_equal(await playthrough.play(runner.ticked), "", "playthrough error")
	assert_true(demo.get_node("Overlay/Banner").visible, "the goal is reached")
	assert_equal(deaths, [], "deaths")
	for kind in ["JUMP_GROUND", "JUMP_COYOTE", "JUMP_AIR", "JUMP_WALL"]:
		assert_true(
			(
				ClassDB.class_get_integer_constant("JumpCharacter", kind)
				in recorder.get_arguments("jumped")
			),
			kind
		)
	assert_equal(recorder.count_emissions("dashed"), 1, "dashes")
	assert_true(true in enemy.get_arguments("jump_to_finished"), "the enemy jumps")
	assert_equal(
		[player.gravity_scale, player.time_scale], [1.0, 1.0], "scales after water and ladder"
	)
	assert_equal(
		[player.up_direction, player.action_left], [Vector2.UP, &"move_left"], "after the flip"
	)
	report_note("played in %.1f s of game time" % (recorder.points.size() / 60.0))


func test_spikes_respawn_the_player_at_the_last_checkpoint():
	Input.action_press("move_right")
	player.teleport(Vector2(19, 19) * 32)
	await wait_until(func(): return player.position.x > 22 * 32, "the pit")
	await wait_until(func(): return player.position.x < 22 * 32, "the respawn")
	assert_near(
		get_feet_position(player), demo.get_node("Props/Checkpoint1").position, 5, "position"
	)


func test_the_conveyor_carries_and_the_spring_launches():
	var conveyor = demo.get_node("Props/Conveyor")
	player.teleport(conveyor.position + Vector2(200, 0) + player.get_feet_offset())
	await wait_ticks(10)
	var from = player.position
	await wait_ticks(60)
	assert_near(player.position - from, conveyor.constant_linear_velocity, 1, "carry in a second")
	var spring = demo.get_node("Props/Spring")
	var on_spring = spring.position + player.get_feet_offset()
	player.teleport(on_spring)
	await wait_ticks(3)
	assert_near(await measure_rise(player, on_spring), spring.height, 1, "height")


func test_coming_down_on_the_enemy_is_a_bounce():
	var enemy = demo.get_node("Enemy")
	enemy.time_scale = 0
	player.teleport(enemy.position + Vector2(0, -60))
	await wait_until(func(): return player.velocity.y < 0, "the bounce", 60)
	await measure_rise(player)
	assert_near(player.position.x, enemy.position.x, 0.1, "no horizontal knockback")
	assert_true(enemy.position.y - player.position.y > 100, "bounce height exceeds 100 px")


func test_a_jump_off_the_ladder_is_a_full_jump_and_keeps_the_air_jump():
	player.teleport(demo.get_node("Props/Ladder").position + Vector2(0, 200))
	Input.action_press("move_up")
	await wait_ticks(20)
	Input.action_release("move_up")
	await wait_ticks(2)
	var hold_position = player.position
	await wait_ticks(20)
	assert_equal(player.position, hold_position, "position is constant on the ladder")
	_send_key(KEY_SPACE, true)
	assert_near(await measure_rise(player), player.jump_height, 1, "height")
	assert_equal(player.air_jumps_left, 1, "air jumps")
	_send_key(KEY_SPACE, false)


func test_the_panel_measures_the_jump_that_its_sliders_set():
	var design = {"jump_height": 150.0, "time_to_peak": 0.51, "time_to_descent": 0.27}
	for setting in design:
		panel.find_child(setting).value = design[setting]
	await wait_ticks(3)
	player.jump()
	await wait_for_landing(player)
	for row in [["Height", 150, 0.2], ["Peak", 0.51, 0.002], ["Descent", 0.27, 0.002]]:
		for column in ["%Designed", "%Measured"]:
			assert_near(
				panel.get_node(column + row[0]).text.to_float(), row[1], row[2], column + row[0]
			)
	player.release_jump()
	await wait_ticks()
	player.jump()
	player.release_jump()
	await wait_for_landing(player)
	assert_near(panel.get_node("%MeasuredHeight").text.to_float(), 150 / 4.0, 0.5, "a tap")


func test_the_presets_cycle_and_the_sliders_follow():
	var initial_height = player.jump_height
	assert_true(panel.presets.size() >= 5, "the presets are there")
	for height in panel.presets.map(func(preset): return preset.jump_height) + [initial_height]:
		_send_key(KEY_P, true)
		_send_key(KEY_P, false)
		await wait_ticks(2)
		assert_equal(
			[player.jump_height, panel.find_child("jump_height").value], [height, height], "height"
		)


func test_no_control_takes_keyboard_focus():
	for control in panel.find_children("*", "Control", true, false):
		assert_equal(control.focus_mode, Control.FOCUS_NONE, "focus of " + control.name)


func _send_key(key, is_pressed):
	send_event(InputEventKey.new(), {"physical_keycode": key, "pressed": is_pressed})
