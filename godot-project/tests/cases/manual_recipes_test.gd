extends "res://tests/support/manual_test_case.gd"
## The snippets of docs/recipes.md do what it says.


func test_animation_follows_the_state_and_squashes():
	add_ground()
	var body = await spawn_player()
	var sprite = load_snippet("animation").new()
	sprite.sprite_frames = SpriteFrames.new()
	for animation in sprite.ANIMATIONS.values():
		sprite.sprite_frames.add_animation(animation)
		sprite.sprite_frames.add_frame(animation, PlaceholderTexture2D.new())
	var animation_names = []
	sprite.animation_changed.connect(func(): animation_names.append(String(sprite.animation)))
	body.add_child(sprite)
	Input.action_press("move_left")
	await wait_ticks(5)
	assert_true(sprite.flip_h, "faces left")
	body.jump()
	await body.landed
	assert_true(sprite.scale.x > 1.1 and sprite.scale.y < 0.9, "squashed")
	Input.action_release("move_left")
	await wait_ticks(30)
	assert_equal(sprite.scale, Vector2.ONE, "scale afterwards")
	assert_equal(animation_names, ["idle", "run", "jump", "fall", "run", "idle"], "animations")


func test_stomp_bounces_only_from_above():
	add_ground()
	var enemy = add_area(load_snippet("stomp").new(), Rect2(40, -48, 32, 48))
	var body = await spawn_grounded()
	body.move_input = 1.0
	await wait_ticks(45)
	assert_true(body.position.x > 100 and is_instance_valid(enemy), "walking through is no stomp")
	body.move_input = 0.0
	body.teleport(Vector2(56, -150))
	var bounce_positions = []
	enemy.body_entered.connect(func(_body): bounce_positions.append(body.position))
	await wait_until(func(): return body.velocity.y < 0, "the bounce")
	assert_near(await measure_rise(body, bounce_positions[0]), 80.0, 0.1, "bounce height")
	assert_true(not is_instance_valid(enemy), "the enemy is gone")


func test_knockback_throws_away_and_stuns():
	for side in [-1, 1]:
		add_ground()
		add_area(load_snippet("knockback").new(), Rect2(side * 60 - 8, -16, 16, 16))
		var body = await spawn_grounded()
		body.move_input = side
		await wait_until(func(): return body.velocity.y < 0, "the knockback")
		await wait_ticks(seconds_to_ticks(0.25))
		assert_near(body.velocity.x, -side * 350.0, 0.01, "speed while stunned")
		await wait_ticks(seconds_to_ticks(0.35))
		assert_true(body.velocity.x * side > 0, "steers again")
		clear_level()


func test_ladder_climbs_holds_and_jumps_off():
	add_ground()
	add_area(Area2D.new(), Rect2(-8, -400, 16, 400)).collision_layer = 4
	var sensor = add_area(Area2D.new(), Rect2(-4, -16, 8, 32))
	remove_child(sensor)
	sensor.name = "LadderSensor"
	sensor.collision_mask = 4
	var body = await spawn_player_with_child(load_snippet("ladder"), sensor)
	Input.action_press("move_up")
	await wait_ticks(60)
	Input.action_release("move_up")
	await wait_ticks(30)
	assert_near(get_feet_position(body).y, -120.0, 0.2, "climbed for a second, then held on")
	Input.action_press("jump")
	var start = body.position
	await wait_ticks(2)
	assert_near(await measure_rise(body, start), body.jump_height, 0.1, "jump off the ladder")
	Input.action_release("jump")
	Input.action_press("move_up")
	await wait_ticks(2)
	Input.action_release("move_up")
	assert_true(body.is_climbing, "grabbed it again")
	Input.action_press("move_right")
	await wait_for_landing(body)
	Input.action_release("move_right")
	assert_true(not body.is_climbing, "fell off its side")


func test_water_sinks_swims_and_restores():
	add_area(load_snippet("water").new(), Rect2(-100, 0, 200, 1000))
	var body = spawn_character(Vector2(0, -100))
	await wait_ticks(90)
	assert_near(body.velocity.y, 80.0, 0.01, "sinking speed")
	body.position.y = 500
	for stroke in 3:
		body.jump()
		assert_near(await measure_rise(body), 48.0, 0.1, "stroke %d" % stroke)
	body.move_input = 1.0
	await wait_until(func(): return body.position.x > 130, "leaving the water")
	var restored_settings = [
		body.gravity_scale, body.max_fall_speed, body.run_speed, body.air_jump_height
	]
	assert_equal(restored_settings, [1.0, 0.0, 200.0, 0.0], "settings out of the water")
	assert_true(not body.can_jump(), "no stroke in the air")


func test_cutscene_plays_whatever_the_keys():
	add_ground(-100, 110)
	add_block(Rect2(170, -40, 80, 16))
	var body = await spawn_player()
	var cutscene = load_snippet("cutscene").new()
	add_child(cutscene)
	Input.action_press("move_left")
	await cutscene.play(body, Vector2(100, 0), Vector2(200, -40))
	assert_near(get_feet_position(body), Vector2(200, -40), 1.0, "where it ends")
	await wait_ticks(5)
	assert_true(body.velocity.x < 0, "the keys work again")


func test_state_machine_pounds_and_recovers():
	add_ground()
	var body = await spawn_player({"script": load_snippet("state_machine")})
	Input.action_press("move_right")
	Input.action_press("jump")
	await body.apex_reached
	Input.action_press("move_down")
	await wait_ticks(2)
	var x = body.position.x
	assert_true(x > 30, "ran while free")
	assert_true(await body.landed >= 900.0, "came down at pounding speed")
	await wait_ticks(seconds_to_ticks(0.2))
	assert_near(body.position.x, x, 0.01, "no steering in the pound or the stun")
	await wait_ticks(seconds_to_ticks(0.2))
	assert_true(body.position.x > x + 5, "runs again")


func test_flip_keeps_the_keys_in_screen_directions():
	add_ground()
	add_block(Rect2(-2000, -264, 4000, 64))
	var body = await spawn_player({"script": load_snippet("flip")})
	Input.action_press("move_right")
	for resting_y in [-184.0, -16.0]:
		body.flip()
		await body.landed
		assert_near(body.position.y, resting_y, 0.2, "where it stands")
		assert_near(body.velocity.x, 200.0, 0.01, "speed to the screen's right")
