extends "res://tests/support/test_case.gd"
## The aiming line of the examples.

const SCENE = preload("res://examples/aim_line/aim_line.tscn")


func test_each_jump_follows_the_displayed_path():
	var scene = SCENE.instantiate()
	add_child(scene)
	var player = scene.get_node("Player")
	var line = scene.get_node("AimLine")
	await wait_ticks(3)
	Input.action_press("move_right")
	var landing_heights = {}
	for jump in 4:
		context = "jump %d" % jump
		await wait_ticks(4)
		await wait_for_landing(player)
		var displayed_path = line.path
		assert_true(
			displayed_path.landed and displayed_path.points.size() > 10, "a whole jump is shown"
		)
		Input.action_press("jump")
		for point in displayed_path.points.slice(1):
			await wait_ticks()
			assert_near(player.global_position, point, 0.5, "position")
		Input.action_release("jump")
		landing_heights[roundi(displayed_path.landing_position.y)] = true
	assert_true(landing_heights.size() > 1, "the jumps ended on more than one level")


func test_the_path_is_cleared_when_the_body_leaves_it():
	var scene = SCENE.instantiate()
	add_child(scene)
	await wait_ticks(3)
	Input.action_press("jump")
	await wait_ticks(10)
	assert_true(
		scene.get_node("AimLine").path != null, "the path is kept during the predicted jump"
	)
	Input.action_press("move_right")
	await wait_ticks(10)
	assert_true(scene.get_node("AimLine").path == null, "the path is cleared after steering away")
