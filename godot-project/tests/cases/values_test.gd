extends "res://tests/support/test_case.gd"
## Defaults, derived properties, presets, and the rejection of invalid values.

# Scenes do not store a default, so a change here would change users' games.
const DEFAULTS = {
	"jump_height": 128.0,
	"time_to_peak": 0.4,
	"time_to_descent": 0.3,
	"jump_enabled": true,
	"variable_height": true,
	"min_jump_height": 0.0,
	"apex_hang": 0.0,
	"air_jumps": 0,
	"air_jump_height": 0.0,
	"max_fall_speed": 0.0,
	"gravity_scale": 1.0,
	"fast_fall_scale": 1.0,
	"coyote_time": 0.1,
	"jump_buffer_time": 0.1,
	"corner_correction": 4.0,
	"run_enabled": true,
	"run_speed": 300.0,
	"time_to_full_speed": 0.1,
	"time_to_stop": 0.08,
	"air_control": 0.65,
	"wall_slide_speed": 0.0,
	"wall_jump_height": 0.0,
	"wall_jump_speed": 300.0,
	"wall_jump_lock_time": 0.15,
	"dash_distance": 0.0,
	"dash_duration": 0.15,
	"dash_cooldown": 0.2,
	"air_dashes": 1,
}
const NODE_DEFAULTS = {
	"player_controlled": true,
	"action_left": &"move_left",
	"action_right": &"move_right",
	"action_up": &"move_up",
	"action_down": &"move_down",
	"action_jump": &"jump",
	"action_dash": &"dash",
	"auto_step": true,
	"time_scale": 1.0,
	"floor_constant_speed": true,
	"safe_margin": 0.078125,
	"platform_on_leave": CharacterBody2D.PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY,
}


func test_defaults_never_change():
	var body = JumpCharacter.new()
	add_child(body)
	for key in DEFAULTS:
		assert_equal(
			[body.get(key), JumpPreset.new().get(key)], [DEFAULTS[key], DEFAULTS[key]], key
		)
	for key in NODE_DEFAULTS:
		assert_equal(body.get(key), NODE_DEFAULTS[key], key)


func test_a_scene_stores_settings_and_nothing_derived():
	var body = JumpCharacter.new()
	add_child(body)
	body.jump_duration = 1.4
	body.jump_distance = 700
	body.move_input = 1.0
	body.floor_constant_speed = false
	var scene = PackedScene.new()
	scene.pack(body)
	var stored = {}
	for i in scene.get_state().get_node_property_count(0):
		var key = scene.get_state().get_node_property_name(0, i)
		stored[String(key)] = scene.get_state().get_node_property_value(0, i)
	var keys = ["time_to_peak", "time_to_descent", "run_speed", "floor_constant_speed"]
	assert_equal(stored.keys(), keys, "stored")
	assert_near(stored.time_to_peak, 0.8, 1e-9, "time_to_peak")
	assert_near(stored.run_speed, 500, 1e-9, "run_speed")


func test_every_number_rejects_invalid_values_with_one_error_each():
	var body = spawn_character()
	body.name = "Hero"
	var numbers = DEFAULTS.keys().filter(func(key): return DEFAULTS[key] is float)
	for key in numbers + ["jump_duration", "jump_distance", "time_scale"]:
		var previous_value = body.get(key)
		for invalid_value in [NAN, INF, -1.0, 1e12]:
			expect_error('Hero": %s must be ' % key)
			body.set(key, invalid_value)
			assert_equal(body.get(key), previous_value, key)
	for key in ["air_jumps", "air_dashes", "air_jumps_left", "air_dashes_left", "facing"]:
		expect_error('Hero": %s must be ' % key)
		body.set(key, -5)
	expect_error("jump_height must be from 0.001 to 1000000, not 0.0")
	body.jump_height = 0


func test_methods_reject_invalid_arguments_and_change_nothing():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"dash_distance": 50.0})
	var before = body.save_state()
	var nan_vector = Vector2(NAN, 0)
	var calls = {
		"launch() height": body.launch.bind(-1),
		"knockback() velocity": body.knockback.bind(nan_vector, 0),
		"knockback() lock_time": body.knockback.bind(Vector2.ONE, INF),
		"dash() direction": body.dash.bind(nan_vector),
		"teleport() target": body.teleport.bind(Vector2.INF),
		"step() delta": body.step.bind(1e9),
		"get_height_at() time": body.get_height_at.bind(NAN),
		"predict_jump() hold_time": body.predict_jump.bind(0, -1),
		"predict_jump() move_input": body.predict_jump.bind(NAN),
		"from": body.predict_jump.bind(0, INF, nan_vector),
		"target": body.jump_to.bind(nan_vector),
		"move_input": body.set.bind("move_input", NAN),
	}
	for cause in calls:
		expect_error('": %s must ' % cause)
		calls[cause].call()
	expect_error("apply_preset() needs a JumpPreset")
	body.apply_preset(null)
	assert_equal(body.save_state(), before, "state")


func test_an_error_repeated_every_tick_is_reported_once():
	expect_error("run_speed must be")
	expect_error("velocity must be finite")
	add_ground()
	var body = await spawn_grounded()
	var start = body.position
	for i in 200:
		body.run_speed = NAN
		body.velocity = Vector2(NAN, INF)
		await wait_ticks()
	assert_equal(body.position, start, "position")
	assert_equal(body.velocity, Vector2.ZERO, "velocity")


func test_an_invalid_up_direction_is_restored_before_the_body_moves():
	add_ground()
	var body = await spawn_grounded()
	expect_error("up_direction must be a finite direction")
	body.up_direction = Vector2(INF, 0)
	body.position.x += 2
	await wait_ticks(2)
	assert_equal(body.up_direction, Vector2.UP, "up")
	assert_true(body.is_on_floor(), "on the floor")


func test_outside_the_tree_it_rejects_calls_that_need_a_level():
	var body = JumpCharacter.new()
	expect_error("step() needs the node to be in the scene tree")
	expect_error("predict_jump() needs the node to be in the scene tree")
	body.step(0.1)
	assert_equal(body.predict_jump(), null, "prediction")
	body.teleport(Vector2(5, 6))
	body.launch(50)
	add_child(body)
	assert_near(
		await measure_rise(body, Vector2(5, 6)), 50, 0.1, "height of a launch() before add_child()"
	)


func test_conflicting_values_are_kept_in_any_order():
	var settings = {"min_jump_height": 300.0, "jump_height": 400.0}
	for order in [settings.keys(), ["jump_height", "min_jump_height"]]:
		var body = spawn_character()
		for key in order:
			body.set(key, settings[key])
		assert_equal([body.min_jump_height, body.jump_height], [300.0, 400.0], "values")


func test_a_preset_copies_every_motion_setting():
	var source = spawn_character()
	for key in DEFAULTS:
		var default_value = DEFAULTS[key]
		source.set(
			key,
			(
				not default_value
				if default_value is bool
				else default_value + (2 if default_value is int else 0.25)
			)
		)
	var target = spawn_character()
	target.apply_preset(source.capture_preset().duplicate())
	for key in DEFAULTS:
		assert_true(target.get(key) == source.get(key) and target.get(key) != DEFAULTS[key], key)
	expect_error("apex_hang must be from 0 to 1")
	source.capture_preset().apex_hang = 2
