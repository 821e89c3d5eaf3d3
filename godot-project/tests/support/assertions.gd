extends Node2D
## Assertions, waits and the engine's tick rate.

var runner
var assertion_count = 0
## Prefix of failure messages that identifies the test's current variation.
var context = ""


## `actual`, if given, is appended to the failure message.
func assert_true(condition, label, actual = null):
	assertion_count += 1
	if not condition:
		var suffix = "" if actual == null else ": %s" % [actual]
		printerr("FAIL ", context, ": " if context else "", label, suffix)
	return condition


func assert_equal(actual, expected, label):
	var is_equal = typeof(actual) == typeof(expected) and actual == expected
	return assert_true(is_equal, "%s: %s, expected %s" % [label, actual, expected])


## Accepts numbers and Vector2. NaN always fails.
func assert_near(actual, expected, tolerance, label):
	var difference = actual.distance_to(expected) if actual is Vector2 else absf(actual - expected)
	return assert_true(
		difference <= tolerance, "%s: %s, expected %s ± %s" % [label, actual, expected, tolerance]
	)


## Exactly one error or warning that contains `text` must follow in this test.
func expect_error(text):
	assertion_count += 1
	printerr("EXPECT ", text)


func allow_errors(text):
	printerr("ALLOW ", text)


## Starts to collect logged errors and warnings. The test must declare the requirement "logger".
func start_error_log():
	var error_log = load("res://tests/support/error_log.gd").new()
	OS.call("add_logger", error_log)
	return error_log


func report_note(text):
	printerr("NOTE ", text)


## Resumes once every node has had its next `tick_count` physics ticks.
func wait_ticks(tick_count = 1):
	for i in tick_count:
		await runner.ticked


## Resumes at the start of the next physics tick, before any node's physics process.
func wait_for_tick_start():
	await get_tree().physics_frame


## Waits until `condition` is true and returns the tick count. Fails after `max_ticks` ticks.
func wait_until(condition, label, max_ticks = 2000):
	for i in max_ticks:
		await runner.ticked
		if condition.call():
			return i + 1
	assert_true(false, "timeout after %d ticks waiting for %s" % [max_ticks, label])
	return max_ticks


## Delivers an input event at once, with `properties` set on it.
func send_event(event, properties):
	for property in properties:
		event.set(property, properties[property])
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func set_tick_rate(ticks_per_second):
	Engine.physics_ticks_per_second = ticks_per_second
	await set_time_scale(Engine.time_scale)


## The engine reads its rate and time scale once a frame.
func set_time_scale(time_scale):
	Engine.time_scale = time_scale
	await get_tree().process_frame
	await wait_ticks()


func seconds_to_ticks(seconds):
	return roundi(seconds * Engine.physics_ticks_per_second)
