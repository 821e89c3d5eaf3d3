extends "res://tests/support/test_case.gd"
## The properties as the inspector is given them, and the presets that ship.

const REQUIREMENTS = {"*": ["editor_binary"]}
const PRESETS = "res://addons/jump_character/presets/"
const SETTING_GROUPS = ["Jump", "Fall", "Assists", "Run", "Wall", "Dash"]
const UNITLESS = ["apex_hang", "gravity_scale", "fast_fall_scale", "air_control", "time_scale"]
## A switch, its value when off and when on, and what it hides.
const SWITCHES = [
	["variable_height", false, true, ["min_jump_height"]],
	["air_jumps", 0, 1, ["air_jump_height"]],
	["run_enabled", false, true, ["time_to_full_speed", "time_to_stop", "air_control"]],
	["wall_jump_height", 0.0, 50.0, ["wall_jump_speed", "wall_jump_lock_time"]],
	["dash_distance", 0.0, 50.0, ["dash_duration", "dash_cooldown", "air_dashes"]],
	["jump_enabled", false, true, ["air_jumps", "coyote_time", "wall_jump_speed"]],
]


func test_each_group_appears_once():
	assert_equal(_get_group_names("JumpPreset"), SETTING_GROUPS, "a preset's groups")
	assert_equal(
		_get_group_names("JumpCharacter"),
		SETTING_GROUPS + ["Input", "Simulation"],
		"a character's groups"
	)


func test_every_number_has_a_unit_and_a_range_that_holds_its_default():
	var body = spawn_character(Vector2.ZERO, {"jump_height": 128.0})
	for property in ClassDB.class_get_property_list("JumpCharacter", true):
		if property.type != TYPE_FLOAT or not property.usage & PROPERTY_USAGE_EDITOR:
			continue
		context = property.name
		assert_equal(property.hint, PROPERTY_HINT_RANGE, "hint")
		assert_equal("suffix:" in property.hint_string, property.name not in UNITLESS, "has a unit")
		if not property.usage & PROPERTY_USAGE_READ_ONLY:
			var limits = property.hint_string.split_floats(",")
			var value = body.get(property.name)
			assert_true(limits[0] <= value and value <= limits[1], "the slider reaches %s" % value)


func test_settings_that_are_off_are_hidden_and_still_stored():
	for settings_owner in [spawn_character(), JumpPreset.new()]:
		for switch in SWITCHES:
			for is_on in [false, true]:
				settings_owner.set(switch[0], switch[2 if is_on else 1])
				for setting in switch[3]:
					context = "%s of %s" % [setting, settings_owner.get_class()]
					var usage = _get_usage(settings_owner, setting)
					assert_equal(usage & PROPERTY_USAGE_EDITOR != 0, is_on, "shown")
					assert_true(usage & PROPERTY_USAGE_STORAGE, "stored")


func test_actions_are_hidden_while_a_script_has_control():
	var body = spawn_character()
	assert_true(not _get_usage(body, "action_jump") & PROPERTY_USAGE_EDITOR, "hidden")
	body.player_controlled = true
	assert_true(_get_usage(body, "action_jump") & PROPERTY_USAGE_EDITOR, "shown")
	assert_true(
		not _get_usage(body, "action_dash") & PROPERTY_USAGE_EDITOR, "no dash, so no action for it"
	)


func test_a_hidden_setting_survives_packing():
	var body = spawn_character(Vector2.ZERO, {"dash_cooldown": 1.5, "action_jump": &"hop"})
	var scene = PackedScene.new()
	scene.pack(body)
	var copy = scene.instantiate()
	assert_equal(copy.dash_cooldown, 1.5, "dash_cooldown")
	assert_equal(copy.action_jump, &"hop", "action_jump")
	copy.free()


func test_derived_values_follow_the_settings_and_are_read_only():
	for item in [spawn_character(), JumpPreset.new()]:
		item.jump_height = 100.0
		item.time_to_peak = 0.5
		item.time_to_descent = 0.25
		var derived_values = {
			"jump_launch_speed": 400.0, "jump_rise_gravity": 800.0, "jump_fall_gravity": 3200.0
		}
		for property in derived_values:
			assert_near(item.get(property), derived_values[property], 1e-6, property)
			assert_equal(
				_get_usage(item, property),
				PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_READ_ONLY,
				property
			)
		item.jump_distance = 150.0
		assert_near(item.run_speed, 200.0, 1e-9, "run_speed")
		assert_near(item.property_get_revert("jump_distance"), 150.0, 1e-9, "what it reverts to")
		item.gravity_scale = 0.0
		assert_equal(item.jump_fall_gravity, 0.0, "gravity while it is off")


func test_each_shipped_preset_has_a_distinct_and_exact_jump():
	add_ground()
	var jumps = []
	for file in DirAccess.get_files_at(PRESETS):
		context = file
		var preset = load(PRESETS + file)
		var body = await spawn_grounded()
		body.apply_preset(preset)
		var path = body.predict_jump()
		assert_near(path.duration, preset.jump_duration, 0.005, "air time")
		body.jump()
		assert_near(await measure_rise(body), preset.jump_height, 0.2, "height")
		var jump = Vector2(preset.jump_height, preset.jump_distance)
		for other in jumps:
			assert_true(jump.distance_to(other) > 24.0, "%s is too like %s" % [jump, other])
		jumps.append(jump)
	assert_equal(jumps.size(), 5, "presets")


func _get_group_names(type):
	var properties = ClassDB.class_get_property_list(type, true)
	return (
		properties
		. filter(func(item): return item.usage & PROPERTY_USAGE_GROUP)
		. map(func(item): return item.name)
	)


func _get_usage(object, property):
	return object.get_property_list().filter(func(item): return item.name == property)[0].usage
