extends "res://tests/support/test_case.gd"
## The chasing enemy of the examples.

const Chaser = preload("res://examples/enemy/chaser.gd")

const ENEMY_SETTINGS = {
	"script": Chaser, "time_to_full_speed": 0.0, "time_to_stop": 0.0, "air_control": 1.0
}
## Lower than the enemy's: the probe may jump from any point, the enemy only from a tile's center.
const PROBE_SETTINGS = {"jump_height": 72.0, "run_speed": 150.0, "time_to_full_speed": 0.0}
const BODY_SIZE = Vector2(12, 28)
const ROOM_SIZE = Vector2i(40, 20)
const TICK_DELTA = 1.0 / 60


## The first target is the highest point that unobstructed jumps reach, found without
## the solver or the graph. The second target is the enemy's start position.
func test_it_climbs_to_the_player_and_back_down_in_generated_levels():
	var expected_count = 100 if runner.is_long else 10
	var success_count = 0
	var build_times = []
	var random = RandomNumberGenerator.new()
	for level_seed in expected_count * 20:
		clear_level()
		random.seed = level_seed
		var level = add_tile_level().generate_room(random, ROOM_SIZE, 26)
		await wait_ticks()
		var floor_points = level.get_standing_points().filter(func(point): return point.y == 0)
		var start = floor_points[random.randi() % floor_points.size()]
		var highest_point = _find_highest_reachable_point(start)
		# A level that one jump climbs would prove little.
		if start.y - highest_point.y < 2 * BASE_SETTINGS.jump_height:
			continue
		var start_time = Time.get_ticks_usec()
		var enemy = _spawn_enemy(level, start)
		build_times.append((Time.get_ticks_usec() - start_time) / 1000.0)
		if _chase_target(enemy, highest_point) and _chase_target(enemy, start):
			success_count += 1
		else:
			report_note("seed %d: stuck at %s" % [level_seed, get_feet_position(enemy)])
		if build_times.size() == expected_count:
			break
	assert_equal(build_times.size(), expected_count, "levels that need a climb")
	assert_true(
		success_count >= expected_count * 0.9,
		"both targets reached in only %d levels" % success_count
	)
	build_times.sort()
	var statistics = [
		success_count, build_times.size(), build_times[expected_count / 2], build_times[-1]
	]
	report_note(
		(
			"targets reached in %d of %d levels; graph built in %.0f ms (median), %.0f ms at most"
			% statistics
		)
	)


func test_the_example_scene_catches_the_player():
	var scene = load("res://examples/enemy/enemy.tscn").instantiate()
	add_child(scene)
	var chaser = scene.get_node("Chaser")
	var recorder = add_recorder(chaser)
	await wait_until(
		func(): return chaser.position.distance_to(chaser.target.position) < 8,
		"contact with the target"
	)
	assert_true(recorder.count_emissions("jumped") >= 3, "it had to climb")
	assert_true(false not in recorder.get_arguments("jump_to_finished"), "every jump arrived")


func test_it_walks_over_a_hill_without_jumping():
	var level = (
		add_tile_level()
		. fill_cells(Rect2i(0, 0, 20, 1))
		. fill_cells(Rect2i(6, -1, 5, 1))
		. fill_cells(Rect2i(7, -2, 3, 1))
	)
	for height in [1, 2]:
		level.fill_cells(Rect2i(4 + height, -height, 1, 1), TileLevel.Kind.RAMP_UP)
		level.fill_cells(Rect2i(12 - height, -height, 1, 1), TileLevel.Kind.RAMP_DOWN)
	var enemy = _spawn_enemy(level, Vector2(8, 0))
	var recorder = add_recorder(enemy)
	assert_true(_chase_target(enemy, Vector2(296, 0)), "target reached")
	assert_equal(recorder.count_emissions("jumped"), 0, "jump count")


func test_it_drops_through_a_platform_and_falls_down_a_narrow_shaft():
	var level = add_tile_level().fill_cells(Rect2i(0, 0, 12, 1)).fill_cells(
		Rect2i(0, -20, 12, 1), TileLevel.Kind.ONE_WAY
	)
	level.fill_cells(Rect2i(0, -15, 5, 12)).fill_cells(Rect2i(6, -15, 6, 12))
	assert_true(
		_chase_target(_spawn_enemy(level, Vector2(8, -320)), Vector2(184, 0)), "target reached"
	)


func test_it_waits_below_a_player_that_is_out_of_reach():
	var level = add_tile_level().fill_cells(Rect2i(0, 0, 20, 1)).fill_cells(Rect2i(15, -12, 1, 1))
	var enemy = _spawn_enemy(level, Vector2(8, 0))
	enemy.target.position = Vector2(248, -192) + enemy.get_feet_offset()
	await wait_ticks(120)
	assert_near(get_feet_position(enemy), Vector2(248, 0), 1, "position")


func _spawn_enemy(level, feet):
	var target = Node2D.new()
	add_child(target)
	return _spawn_narrow_character(feet, ENEMY_SETTINGS.merged({"level": level, "target": target}))


## Unlike `spawn_character()`, positions the body before `_ready()`. It is narrower than a tile.
func _spawn_narrow_character(feet, settings):
	var body = JumpCharacter.new()
	var merged_settings = BASE_SETTINGS.merged(settings, true)
	for key in merged_settings:
		body.set(key, merged_settings[key])
	var collider = CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.size = BODY_SIZE
	body.add_child(collider)
	body.collision_layer = 2
	body.position = feet + Vector2(0, -BODY_SIZE.y / 2 - 0.05)
	add_child(body)
	return body


## Returns whether `enemy` reaches `feet`. Calls `step()`, which is faster than waiting for ticks.
func _chase_target(enemy, feet):
	enemy.target.position = feet + enemy.get_feet_offset()
	for i in 1800:
		enemy._physics_process(TICK_DELTA)
		enemy.step(TICK_DELTA)
		var gap = (enemy.position - enemy.target.position).abs()
		if enemy.is_on_floor() and gap.x < 16 and gap.y < 16:
			return true
	return false


func _find_highest_reachable_point(start):
	var probe = _spawn_narrow_character(start, PROBE_SETTINGS)
	var queue = [probe.position]
	var visited = {}
	var highest_point = probe.position
	while queue:
		var from = queue.pop_back()
		for move_input in [-1.0, -0.7, -0.4, 0.0, 0.4, 0.7, 1.0]:
			var path = probe.predict_jump(move_input, INF, from)
			var cell = Vector2i((path.landing_position / 16).floor())
			if cell not in visited and _is_unobstructed(path, move_input):
				visited[cell] = true
				queue.append(path.landing_position)
				if path.landing_position.y < highest_point.y:
					highest_point = path.landing_position
	highest_point -= probe.get_feet_offset()
	probe.free()
	return highest_point


## A key press can slide along a wall or a ceiling, and a planned jump cannot.
func _is_unobstructed(path, move_input):
	var from = path.points[0]
	var top = Array(path.points).map(func(point): return point.y).min()
	var drift = (
		path.landing_position.x - from.x - move_input * PROBE_SETTINGS.run_speed * path.duration
	)
	return path.landed and absf(drift) < 0.5 and from.y - top > PROBE_SETTINGS.jump_height - 0.5
