extends "res://tests/support/test_case.gd"
## Stored data must load without loss in every later release. Never regenerate the fixtures:
## add new ones beside them.

const REQUIREMENTS = {
	"test_a_scene_loads_every_value_in_each_text_variant": ["source_checkout"],
	"test_a_preset_loads_every_value_in_each_text_variant": ["source_checkout"],
}
const FIXTURES = "res://tests/fixtures/"
const PRESET_SETTINGS = {
	"jump_height": 150.0,
	"time_to_peak": 0.45,
	"time_to_descent": 0.35,
	"jump_enabled": false,
	"variable_height": false,
	"min_jump_height": 200.0,
	"apex_hang": 0.5,
	"air_jumps": 2,
	"air_jump_height": 70.0,
	"max_fall_speed": 900.0,
	"gravity_scale": 0.75,
	"fast_fall_scale": 1.5,
	"coyote_time": 0.12,
	"jump_buffer_time": 0.14,
	"corner_correction": 6.0,
	"run_enabled": false,
	"run_speed": 250.0,
	"time_to_full_speed": 0.2,
	"time_to_stop": 0.16,
	"air_control": 0.8,
	"wall_slide_speed": 80.0,
	"wall_jump_height": 90.0,
	"wall_jump_speed": 330.0,
	"wall_jump_lock_time": 0.18,
	"dash_distance": 110.0,
	"dash_duration": 0.13,
	"dash_cooldown": 0.3,
	"air_dashes": 3,
}
const NODE_SETTINGS = {
	"player_controlled": false,
	"action_left": &"p2_left",
	"action_right": &"p2_right",
	"action_up": &"p2_up",
	"action_down": &"p2_down",
	"action_jump": &"p2_jump",
	"action_dash": &"p2_dash",
	"auto_step": false,
	"time_scale": 0.5,
	"debug_draw": true,
	"floor_constant_speed": false,
	"platform_on_leave": 0,
	"safe_margin": 0.125,
}
const STATE_FIXTURE_SETTINGS = {
	"dash_distance": 90.0,
	"wall_slide_speed": 50.0,
	"wall_jump_height": 70.0,
	"air_jumps": 1,
	"auto_step": false
}


func test_a_scene_loads_every_value_in_each_text_variant():
	for scene in _load_text_variants("every_setting.tscn"):
		var body = scene.instantiate()
		_assert_properties(body, PRESET_SETTINGS.merged(NODE_SETTINGS))
		body.free()


func test_a_preset_loads_every_value_in_each_text_variant():
	for preset in _load_text_variants("every_setting.tres"):
		_assert_properties(preset, PRESET_SETTINGS)


func test_the_fixtures_leave_no_stored_setting_at_its_default():
	for type in ["JumpCharacter", "JumpPreset"]:
		for property in ClassDB.class_get_property_list(type, true):
			if property.usage & PROPERTY_USAGE_STORAGE:
				var default_value = ClassDB.class_get_property_default_value(type, property.name)
				assert_true(
					(
						PRESET_SETTINGS.merged(NODE_SETTINGS).get(property.name, default_value)
						!= default_value
					),
					property.name
				)


## Another process saved these, and recorded each position 0.5 s later.
func test_states_of_format_version_1_load_and_continue():
	var body = await _spawn_in_fixture_level()
	var states = JSON.parse_string(FileAccess.get_file_as_string(FIXTURES + "states_v1.json"))
	for state_name in states:
		context = state_name
		assert_true(body.load_state(states[state_name].bytes.hex_decode()), "loads")
		assert_near(
			body.position,
			Vector2(states[state_name].at[0], states[state_name].at[1]),
			1e-3,
			"position"
		)
		for i in 30:
			body.step(1.0 / 60)
		assert_near(
			body.position,
			Vector2(states[state_name].later[0], states[state_name].later[1]),
			0.2,
			"later"
		)


func _spawn_in_fixture_level():
	add_ground(-100, 300)
	add_block(Rect2(200, -300, 50, 300))
	return await spawn_grounded(Vector2.ZERO, STATE_FIXTURE_SETTINGS)


func _assert_properties(object, settings):
	for key in settings:
		assert_equal(object.get(key), settings[key], key)


## Loads `file` unchanged, with CRLF line endings, and with its properties in reverse order.
func _load_text_variants(file):
	var text = FileAccess.get_file_as_string(FIXTURES + file)
	var header = text.substr(0, text.rfind("]\n") + 2)
	var properties = text.trim_prefix(header).split("\n", false)
	properties.reverse()
	var loaded = []
	var path = "user://%d_%s" % [OS.get_process_id(), file]
	for variant in [text, text.replace("\n", "\r\n"), header + "\n".join(properties) + "\n"]:
		FileAccess.open(path, FileAccess.WRITE).store_string(variant)
		loaded.append(ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE))
	DirAccess.remove_absolute(path)
	return loaded
