extends "res://tests/support/test_case.gd"
## Two instances of examples/multiplayer, each with its own viewport, connected on 127.0.0.1.

const REQUIREMENTS = {"*": ["networking"]}
const TIMEOUT_MSEC = 10_000

var _host
var _client
var _viewport_paths = []


func _exit_tree():
	for path in _viewport_paths:
		get_tree().get_multiplayer(path).multiplayer_peer = null
		get_tree().set_multiplayer(null, path)


func test_each_peer_controls_its_player_and_the_other_follows():
	if not await _connect_peers():
		return
	for peers in [[_host, _client], [_client, _host]]:
		context = peers[0].get_parent().name
		var source = _get_player(peers[0], peers[0])
		var replica = _get_player(peers[1], peers[0])
		var other_source = _get_player(peers[1], peers[1])
		var other_replica = _get_player(peers[0], peers[1])
		# Both instances share one Input singleton, so only the players in `peers[0]` may read it.
		for player in [source, replica, other_source, other_replica]:
			player.player_controlled = peers[0].is_ancestor_of(player)
		await _run_ticks(10)
		var start = source.position
		var other_start = other_replica.position
		var recorder = add_recorder(replica)
		var other_recorder = add_recorder(other_replica)
		Input.action_press("move_left")
		await _run_ticks(8)
		Input.action_release("move_left")
		Input.action_press("jump")
		await _run_ticks(24)
		assert_near(start.y - replica.position.y, source.jump_height, 3, "height of the replica")
		Input.action_release("jump")
		await _run_ticks(40)
		assert_true(source.position.x < start.x - 20, "the source ran", source.position)
		assert_near(replica.position, source.position, 0.01, "position of the replica")
		assert_equal(replica.facing, -1, "facing of the replica")
		var expected_signals = ["jumped", "left_floor", "apex_reached", "landed"]
		assert_equal(recorder.get_signal_names(), expected_signals, "signals of the replica")
		assert_near(other_replica.position, other_start, 0.01, "position of the other player")
		assert_equal(other_recorder.events, [], "signals of the other player")


func test_the_host_removes_the_player_of_a_disconnected_client():
	if await _connect_peers():
		_client.multiplayer.multiplayer_peer.close()
		await _wait_for_player_count(_host, 1)


func test_the_client_returns_to_the_menu_when_the_host_disconnects():
	if await _connect_peers():
		_host.multiplayer.multiplayer_peer.close()
		await _wait_for_player_count(_client, 0)
		await _run_ticks(2)
		assert_true(_client.get_node("Menu").visible, "the menu is visible")


func _connect_peers():
	_host = _add_instance("Host")
	_client = _add_instance("Client")
	_host.port = 0
	_host.get_node("Menu/Host").pressed.emit()
	_client.port = _host.port
	_client.get_node("Menu/Join").pressed.emit()
	if not await _wait_for_player_count(_client, 2):
		return false
	# ENet drops unreliable packets when the round-trip time varies, unless deceleration is 0.
	for instance in [_host, _client]:
		for peer in instance.multiplayer.multiplayer_peer.host.get_peers():
			peer.throttle_configure(5000, 32, 0)
	await _run_ticks(30)
	return true


func _add_instance(viewport_name):
	var viewport = SubViewport.new()
	viewport.name = viewport_name
	add_child(viewport)
	_viewport_paths.append(viewport.get_path())
	get_tree().set_multiplayer(MultiplayerAPI.create_default_interface(), viewport.get_path())
	var instance = load("res://examples/multiplayer/multiplayer.tscn").instantiate()
	viewport.add_child(instance)
	return instance


## Returns the player in `instance` whose authority is the peer of `authority_instance`.
func _get_player(instance, authority_instance):
	return instance.get_node("Players/%d" % authority_instance.multiplayer.get_unique_id())


func _wait_for_player_count(instance, expected_count):
	var players = instance.get_node("Players")
	var deadline = Time.get_ticks_msec() + TIMEOUT_MSEC
	while players.get_child_count() != expected_count and Time.get_ticks_msec() < deadline:
		await _run_ticks(1)
	return assert_equal(players.get_child_count(), expected_count, "player count")


## The delay lets the operating system deliver each frame's packets before the next frame.
func _run_ticks(tick_count):
	for i in tick_count:
		OS.delay_usec(500)
		await wait_ticks()
