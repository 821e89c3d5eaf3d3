extends "res://tests/support/test_case.gd"
## Every sampled position lies on the designed arc.

const ScriptedCharacter = preload("res://tests/support/scripted_character.gd")
const UP_DIRECTIONS = [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT, Vector2(0.6, -0.8)]
const TOLERANCE = 0.001

var max_error = 0.0


func test_at_any_rate_height_and_times():
	add_ground()
	for rate in [20, 30, 60, 144, 240]:
		await set_tick_rate(rate)
		for height in [8.0, 100.0, 1000.0]:
			for times in [[0.4, 0.3], [0.3731, 0.2177], [0.113, 0.719]]:
				context = "%d Hz, %s px, %s s" % [rate, height, times]
				var settings = {
					"jump_height": height, "time_to_peak": times[0], "time_to_descent": times[1]
				}
				await _assert_arc(await spawn_grounded(Vector2.ZERO, settings))
	report_note("maximum error %.4f px" % max_error)


func test_at_any_engine_time_scale():
	add_ground()
	for time_scale in [0.1, 1.0, 4.0]:
		context = "time scale %s" % time_scale
		await set_time_scale(time_scale)
		await _assert_arc(await spawn_grounded())


func test_when_the_engine_time_scale_changes_mid_rise():
	add_ground()
	var body = await spawn_grounded()
	var start = body.position
	body.jump()
	await wait_ticks(5)
	await set_time_scale(4.0)
	await set_time_scale(0.1)
	assert_near(await measure_rise(body, start), 96, 0.1, "height")


func test_with_any_up_direction():
	for up in UP_DIRECTIONS:
		context = "up %s" % up
		clear_level()
		var floor_body = add_block(Rect2(-500, -32, 1000, 64))
		floor_body.rotation = Vector2.UP.angle_to(up)
		floor_body.position = -up * 32
		var body = await spawn_grounded(Vector2.ZERO, {"up_direction": up})
		body.move_input = 1.0
		await wait_ticks(20)
		assert_near(body.velocity, up.rotated(PI / 2) * 200, 0.01, "running right")
		await _assert_arc(body)


func test_with_a_script_that_has_its_own_callbacks():
	add_ground()
	var body = await spawn_grounded(Vector2.ZERO, {"script": ScriptedCharacter})
	assert_true(body.is_ready and body.tick_count == 3, "the script's callbacks ran")
	await _assert_arc(body)


func test_under_a_rotated_and_scaled_parent():
	add_ground()
	var parent = Node2D.new()
	parent.transform = Transform2D(0.7, Vector2(2, 2), 0, Vector2(30, -40))
	add_child(parent)
	await _assert_arc(await spawn_grounded(Vector2.ZERO, {"parent": parent, "shape": "circle"}))


func test_far_from_the_origin():
	add_block(Rect2(49000, 50000, 2000, 64))
	await _assert_arc(await spawn_grounded(Vector2(50000, 50000)))


func test_from_the_very_first_tick():
	add_ground()
	var body = spawn_character()
	body.position.y = -16
	await _assert_arc(body)


func test_from_a_written_launch_speed():
	add_ground()
	var body = await spawn_grounded()
	await _assert_arc(body, func(): body.velocity.y = -body.get_launch_speed())


func test_with_equal_times_gravity_and_speed_match_the_closed_form():
	var body = spawn_character(Vector2.ZERO, {"time_to_peak": 0.35, "time_to_descent": 0.35})
	assert_near(body.get_custom_gravity(), 8 * 96 / 0.49, 1e-6, "gravity")
	assert_near(body.get_launch_speed(), 4 * 96 / 0.7, 1e-6, "launch speed")


func test_gravity_and_velocity_are_instantaneous():
	add_ground()
	var body = await spawn_grounded()
	body.jump()
	await wait_ticks(6)
	assert_near(body.get_custom_gravity(), 1200, 1e-6, "rising gravity")
	assert_near(body.velocity.y, -360, 1e-3, "velocity")
	assert_near(body.get_real_velocity().y, -370, 0.01, "real velocity, the mean over the tick")
	await wait_ticks(24)
	assert_near(body.get_custom_gravity(), 192 / 0.09, 1e-6, "falling gravity")


func test_reaches_a_ledge_just_under_an_apex_that_falls_between_ticks():
	await set_tick_rate(20)
	add_ground()
	add_block(Rect2(8.1, -95.5, 500, 95.5))
	for i in 20:
		context = "variation %d" % i
		var body = await spawn_grounded(
			Vector2.ZERO, {"time_to_peak": 0.4 + i * 0.0025, "air_control": 1.0}
		)
		body.move_input = 1.0
		body.jump()
		await wait_ticks(25)
		assert_near(get_feet_position(body).y, -95.5, 0.2, "on the ledge")
		body.queue_free()


func test_an_apex_between_ticks_bumps_another_character_overhead():
	await set_tick_rate(20)
	add_ground()
	spawn_character(Vector2(0, -32 - 95.9), {"collision_layer": 1, "auto_step": false})
	var body = await spawn_grounded(Vector2.ZERO, {"time_to_peak": 0.425, "corner_correction": 0.0})
	var recorder = add_recorder(body)
	body.move_input = 0.01
	body.jump()
	await wait_ticks(25)
	assert_equal(recorder.count_emissions("bumped_ceiling"), 1, "bumped_ceiling count")


func test_an_extreme_jump_stops_at_a_thin_ceiling():
	add_ground()
	add_block(Rect2(-100, -201, 200, 1))
	var body = await spawn_grounded(Vector2.ZERO, {"jump_height": 100000.0, "time_to_peak": 0.05})
	var recorder = add_recorder(body)
	body.jump()
	await wait_ticks(30)
	assert_true(
		recorder.points.all(func(point): return point.y >= -184.01), "stays under the ceiling"
	)
	assert_equal(recorder.count_emissions("bumped_ceiling"), 1, "bumped_ceiling count")
	assert_near(get_feet_position(body).y, 0, 0.2, "back on the ground")


## The distance between adjacent 32-bit floats at the larger coordinate of `point`.
func _get_float32_spacing(point):
	var magnitude = maxf(1.0, maxf(absf(point.x), absf(point.y)))
	return 2.0 ** (floorf(log(magnitude) / log(2.0)) - 23)


## Compares with the closed form, which is computed independently of the node.
func _assert_arc(body, start_jump = body.jump):
	var start = body.global_position
	var time = 0.0
	var error = 0.0
	start_jump.call()
	while true:
		await wait_ticks()
		time += get_physics_process_delta_time()
		if time >= body.jump_duration:
			break
		var phase_duration = body.time_to_peak if time < body.time_to_peak else body.time_to_descent
		var expected_height = (
			body.jump_height * (1 - ((time - body.time_to_peak) / phase_duration) ** 2)
		)
		error = maxf(
			error, absf((body.global_position - start).dot(body.up_direction) - expected_height)
		)
		error = maxf(error, absf(body.get_height_at(time) - expected_height))
	assert_near(error, 0, maxf(TOLERANCE, _get_float32_spacing(start)), "maximum error")
	max_error = maxf(max_error, error)
	await wait_ticks()
	assert_true(body.is_on_floor(), "lands on time")
	body.queue_free()
