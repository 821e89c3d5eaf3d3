extends "res://tests/support/test_case.gd"
## Platforms, conveyors, stacks and rigid bodies under auto_step and under step() at other rates.
## The engine runs at 60 Hz.

const AUTO_STEP = 0
const STEP_RATES = [AUTO_STEP, 30, 120]

var _step_rate = AUTO_STEP
var _bodies = []
var _airborne_step_count = 0


func test_a_moving_platform_carries_its_rider():
	for step_rate in STEP_RATES:
		for velocity in [Vector2(150, 0), Vector2(0, -150), Vector2(-90, 200)]:
			for one_way in [false, true]:
				_start_variation(step_rate, "%s, one-way %s" % [velocity, one_way])
				var platform = add_platform(Rect2(-100, 0, 200, 16), one_way)
				var body = _spawn_stepped(Vector2.ZERO)
				await _settle()
				for direction in [1, -1, 0]:
					platform.velocity = velocity * direction
					await _run_ticks(30)
					assert_near(body.position - platform.position, Vector2(0, -24), 0.2, "offset")
				assert_equal(_airborne_step_count, 0, "steps off the floor")


func test_a_rotating_platform_carries_its_rider():
	for step_rate in STEP_RATES:
		for angle in [0.3, -0.3]:
			_start_variation(step_rate, "angle %s" % angle)
			var platform = add_platform(Rect2(-200, 0, 400, 16))
			var body = _spawn_stepped(Vector2(150, 0), {"shape": "circle"})
			await _settle()
			platform.angular_velocity = angle
			await _run_ticks(60)
			platform.angular_velocity = 0.0
			await _run_ticks(4)
			var offset = platform.to_local(body.position)
			assert_near(platform.rotation, angle, 1e-3, "rotation of the platform")
			assert_near(offset.y, -16, 0.2, "distance from the platform's axis")
			# The body stays upright, so its contact point moves by radius * angle = 2.4 px.
			assert_near(offset.x, 150, 3, "offset along the platform")
			assert_equal(_airborne_step_count, 0, "steps off the floor")


func test_a_conveyor_carries_at_its_velocity():
	for step_rate in STEP_RATES:
		for move_input in [0.0, -1.0]:
			_start_variation(step_rate, "move_input %s" % move_input)
			add_ground().constant_linear_velocity = Vector2(120, 0)
			var body = _spawn_stepped(Vector2.ZERO, {"move_input": move_input})
			await _settle()
			var start = body.position
			await _run_ticks(60)
			var expected = Vector2(120 + 200 * move_input, 0)
			assert_near(body.position - start, expected, 0.1, "displacement in 1 s")
			assert_equal(_airborne_step_count, 0, "steps off the floor")


func test_a_running_character_carries_a_stack():
	for step_rate in STEP_RATES:
		_start_variation(step_rate, "stack")
		add_ground()
		var stack = range(3).map(_spawn_in_stack)
		await _settle()
		stack[0].move_input = 0.3
		await _run_ticks(60)
		stack[0].move_input = 0.0
		await _run_ticks(10)
		for i in stack.size():
			assert_near(stack[i].position.x, 60, 3, "x of body %d" % i)
			assert_near(stack[i].position.y, -16 - 32 * i, 0.5, "y of body %d" % i)
		assert_equal(_airborne_step_count, 0, "steps off the floor")


func test_a_rising_platform_carries_a_stack():
	for step_rate in STEP_RATES:
		_start_variation(step_rate, "stack")
		var platform = add_platform(Rect2(-100, 0, 200, 16))
		var stack = range(2).map(_spawn_in_stack)
		await _settle()
		platform.velocity = Vector2(0, -60)
		await _run_ticks(60)
		platform.velocity = Vector2.ZERO
		await _run_ticks(10)
		for i in stack.size():
			assert_near(stack[i].position, Vector2(0, -76 - 32 * i), 0.5, "body %d" % i)


func test_it_pushes_a_rigid_body_that_it_does_not_collide_with():
	for step_rate in STEP_RATES:
		_start_variation(step_rate, "crate")
		add_ground()
		var crate = _add_crate(Rect2(30, -32, 32, 32), 3)
		var body = _spawn_stepped(Vector2.ZERO)
		await _settle()
		body.move_input = 1.0
		await _run_ticks(90)
		assert_near(body.position.x, 300, 0.1, "x of the character")
		assert_true(crate.position.x > body.position.x, "the crate is ahead", crate.position)


func test_it_stands_on_a_rigid_body_and_is_blocked_by_one():
	for step_rate in STEP_RATES:
		_start_variation(step_rate, "crates")
		add_ground()
		var floor_crate = _add_crate(Rect2(-50, -32, 100, 32), 1)
		var wall_crate = _add_crate(Rect2(52, -96, 64, 96), 1)
		await wait_ticks(30)
		var body = _spawn_stepped(Vector2(0, -33), {"collision_mask": 5})
		await _settle()
		body.move_input = 1.0
		await _run_ticks(60)
		var expected = Vector2(wall_crate.position.x - 40, floor_crate.position.y - 32)
		assert_near(body.position, expected, 0.3, "position")
		assert_true(body.is_on_wall(), "is_on_wall()")
		assert_equal(_airborne_step_count, 0, "steps off the floor")


func _start_variation(step_rate, label):
	context = "%s, %s" % ["%d steps/s" % step_rate if step_rate else "auto_step", label]
	clear_level()
	_step_rate = step_rate
	_bodies = []


func _spawn_stepped(feet, settings = {}):
	var stepping = {"auto_step": _step_rate == AUTO_STEP}
	var body = spawn_character(feet, INSTANT_RUN.merged(stepping).merged(settings))
	body.stepped.connect(func(): _airborne_step_count += int(not body.is_on_floor()))
	_bodies.append(body)
	return body


## Sets `position` before add_child(), because the server treats a later write as a velocity.
func _spawn_in_stack(index):
	var feet = Vector2(0, -32.1 * index)
	return _spawn_stepped(feet, {"collision_mask": 3, "position": feet + Vector2(0, -16.05)})


func _add_crate(rect, collision_mask):
	var crate = add_block(rect, false, RigidBody2D.new())
	crate.lock_rotation = true
	crate.collision_layer = 4
	crate.collision_mask = collision_mask
	return crate


func _settle():
	await _run_ticks(20)
	_airborne_step_count = 0


## Waits for an even `tick_count`, and steps every body at `_step_rate`.
func _run_ticks(tick_count):
	for tick in tick_count:
		await wait_ticks()
		var step_count = (tick + 1) * _step_rate / 60 - tick * _step_rate / 60
		for i in step_count:
			for body in _bodies:
				body.step(1.0 / _step_rate)
