extends "res://tests/support/test_case.gd"
## Characters whose multiplayer authority is another peer.

const LoopbackSession = preload("res://tests/support/loopback_session.gd")

const REQUIREMENTS = {"*": ["networking"]}
## Each is [ticks per second, ticks between two synchronizations].
const RATES = [[60, 1], [60, 2], [60, 3], [60, 6], [30, 1], [30, 3], [144, 1], [144, 7]]
const RUN_SPEED = 200.0
const IMPACT_SPEED = 2 * 96 / 0.3
const FALL_GRAVITY = IMPACT_SPEED / 0.3

var _session
var _source
var _replica
var _sync_interval = 1
var _tick_index = 0
var _max_error = 0.0
var _max_depth = 0.0


func test_remote_player_ignores_local_input():
	add_ground()
	var local = await spawn_settled(ON_GROUND, {"player_controlled": true})
	var remote = await spawn_settled(ON_GROUND, {"player_controlled": true})
	remote.set_multiplayer_authority(2)
	Input.action_press("move_right")
	await wait_ticks(30)
	assert_near(local.position.x, 100.0, 5.0, "x of the local player")
	assert_near(remote.position.x, 0.0, 0.1, "x of the remote player")


func test_remote_player_follows_synchronized_position():
	add_ground()
	var source = await spawn_settled(ON_GROUND, {"jump_height": 128.0})
	var replica = await spawn_settled(ON_GROUND, {"jump_height": 128.0})
	replica.set_multiplayer_authority(2)
	var max_error = 0.0
	source.jump()
	for i in 60:
		var received_position = source.position
		replica.position = received_position
		await wait_ticks()
		max_error = maxf(max_error, replica.position.distance_to(received_position))
	assert_true(max_error < 1.0, "the maximum error is under 1 px", max_error)


## Rollback netcode calls step() on every peer.
func test_step_simulates_a_character_of_another_peer():
	add_ground()
	var body = spawn_character(Vector2.ZERO, INSTANT_RUN.merged({"auto_step": false}))
	body.set_multiplayer_authority(2)
	body.step(0.1)
	body.move_input = 1.0
	body.step(0.1)
	body.jump_input = true
	for i in 24:
		body.step(1.0 / 60)
	assert_near(get_feet_position(body), Vector2(100, -96), 0.2, "position at the apex")


func test_only_the_authority_reads_input_over_a_connection():
	for is_client_authority in [false, true]:
		context = "client authority %s" % is_client_authority
		await _start_session(is_client_authority)
		_source.player_controlled = true
		_replica.player_controlled = true
		await wait_ticks(2)
		var recorder = add_recorder(_replica)
		Input.action_press("move_right")
		Input.action_press("jump")
		# No packet is sent during these ticks.
		await wait_ticks(24)
		assert_near(get_feet_position(_source), Vector2(80, -96), 0.2, "position of the source")
		assert_near(get_feet_position(_replica), Vector2.ZERO, 0.2, "position of the replica")
		assert_equal(recorder.events, [], "signals of the replica")
		Input.action_release("move_right")
		Input.action_release("jump")


func test_replica_follows_a_run_and_a_jump_at_any_synchronization_rate():
	for rates in RATES:
		await set_tick_rate(rates[0])
		# The server runs to the right, and the client to the left.
		for side in [1, -1]:
			context = "%d Hz, every %d ticks, side %d" % [rates[0], rates[1], side]
			await _start_session(side < 0, rates[1])
			await _assert_run_and_jump(side)


func test_replica_stays_in_mid_air_with_its_source():
	for sync_interval in [1, 6]:
		context = "every %d ticks" % sync_interval
		await _start_session(false, sync_interval)
		_source.jump()
		await _run_synchronized(0.2)
		_source.time_scale = 0.0
		await _run_synchronized(0.5)
		_max_error = 0.0
		await _run_synchronized(0.5)
		assert_near(get_feet_position(_source).y, -72, 0.2, "height of the source")
		assert_near(_max_error, 0, 0.1, "maximum distance to the source")
		assert_true(not _replica.is_on_floor(), "the replica is airborne")


func test_replica_follows_a_teleport():
	for sync_interval in [1, 6]:
		context = "every %d ticks" % sync_interval
		await _start_session(false, sync_interval)
		add_block(Rect2(500, -500, 50, 500))
		_source.teleport(Vector2(1000, -16))
		await _run_synchronized(0.5)
		assert_near(_replica.position, Vector2(1000, -16), 0.2, "position behind the wall")
		assert_equal(_replica.get_motion_state(), _replica.STATE_IDLE, "state")


func test_replica_simulates_after_it_becomes_the_authority():
	await _start_session(false)
	_source.move_input = 1.0
	await _run_synchronized(0.5)
	_source.move_input = 0.0
	await _run_synchronized(0.5)
	var client_id = _session.client.multiplayer.get_unique_id()
	for body in [_source, _replica]:
		body.set_multiplayer_authority(client_id)
	_replica.player_controlled = true
	await wait_ticks(2)
	Input.action_press("jump")
	assert_near(await measure_rise(_replica), 96, 0.2, "jump height")
	assert_near(_replica.position.x, 100, 0.2, "x")


func _assert_run_and_jump(side):
	var recorders = [_source, _replica].map(add_recorder)
	var interval = float(_sync_interval) / Engine.physics_ticks_per_second
	_source.move_input = side
	await _run_synchronized(0.4)
	for tick in 2 * _sync_interval:
		await _run_tick()
		assert_near(_replica.velocity, Vector2(RUN_SPEED * side, 0), 20, "velocity in the run")
		assert_true(_replica.is_on_floor(), "is_on_floor() in the run")
	assert_equal(_replica.facing, side, "facing")
	_source.jump()
	await _run_synchronized(0.25)
	# The source is 0.15 s before its apex, and the replica lags by at most two intervals.
	var rise_speed = -_replica.velocity.y
	assert_true(rise_speed > 100 and rise_speed < 480, "speed in the rise", rise_speed)
	assert_true(not _replica.is_on_floor(), "airborne in the rise")
	await _run_synchronized(0.9)
	_source.move_input = 0.0
	await _run_synchronized(0.5)
	assert_near(_replica.position, _source.position, 0.1, "final position")
	assert_near(_replica.velocity, Vector2.ZERO, 0.01, "final velocity")
	var max_lag = interval + 1.0 / Engine.physics_ticks_per_second
	var max_speed = Vector2(RUN_SPEED, IMPACT_SPEED).length()
	assert_near(_max_error, 0, max_speed * max_lag, "maximum distance to the source")
	assert_near(_max_depth, 0, 0.2, "maximum depth in the floor")
	assert_equal(recorders[1].get_signal_names(), recorders[0].get_signal_names(), "signals")
	var states = recorders.map(func(item): return item.get_arguments("motion_state_changed"))
	assert_equal(states[1], states[0], "states")
	for speed in recorders[1].get_arguments("landed"):
		# The midpoint of the last whole interval is up to 1.5 intervals before the impact.
		assert_near(speed, IMPACT_SPEED, 1.5 * interval * FALL_GRAVITY + 1, "impact speed")


## Connects two peers, and spawns `_source` on the authority and `_replica` on the other peer.
func _start_session(is_client_authority, sync_interval = 1):
	clear_level()
	add_ground()
	_session = LoopbackSession.new()
	add_child(_session)
	assert_true(_session.wait_for_connection(), "the client connects")
	var branches = [_session.server, _session.client]
	if is_client_authority:
		branches.reverse()
	var authority = branches[0].multiplayer.get_unique_id()
	_source = _spawn_synchronized(branches[0], authority)
	_replica = _spawn_synchronized(branches[1], authority)
	_sync_interval = sync_interval
	_tick_index = 0
	# The peers agree on the synchronizer's path before the first position is sent.
	for i in 3:
		_session.exchange_packets()
	await _run_synchronized(0.5)
	_max_error = 0.0
	_max_depth = 0.0


func _spawn_synchronized(branch, authority):
	var settings = INSTANT_RUN.merged({"parent": branch, "name": "Player", "air_control": 1.0})
	var body = spawn_character(Vector2.ZERO, settings)
	var synchronizer = ClassDB.instantiate("MultiplayerSynchronizer")
	synchronizer.name = "Synchronizer"
	synchronizer.replication_config = ClassDB.instantiate("SceneReplicationConfig")
	synchronizer.replication_config.add_property(^".:position")
	synchronizer.set_multiplayer_authority(authority)
	body.set_multiplayer_authority(authority)
	body.add_child(synchronizer)
	return body


func _run_synchronized(seconds):
	for tick in seconds_to_ticks(seconds):
		await _run_tick()


func _run_tick():
	_tick_index += 1
	if _tick_index % _sync_interval == 0:
		_session.send_from(_source.get_parent())
	await wait_ticks()
	_max_error = maxf(_max_error, _replica.position.distance_to(_source.position))
	_max_depth = maxf(_max_depth, get_feet_position(_replica).y)
