extends Node2D
## Run two instances: one hosts and the other joins. Each peer simulates its own player, and a
## MultiplayerSynchronizer sends that player's position to the others.

const ADDRESS: String = "127.0.0.1"
const PLAYER_SCENE: PackedScene = preload("res://examples/multiplayer/player.tscn")
const CLIENT_COLOR := Color(1.0, 0.7, 0.5)

## With 0, the operating system selects a free port for the host.
@export_range(0, 65535) var port: int = 7654

@onready var _spawner: MultiplayerSpawner = $Spawner
@onready var _players: Node2D = $Players
@onready var _menu: Control = $Menu
@onready var _status: Label = $Status


func _ready() -> void:
	_spawner.spawn_function = _create_player
	multiplayer.peer_connected.connect(_on_peer_connected)
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)
	multiplayer.connection_failed.connect(_show_menu.bind("No host answered."))
	multiplayer.server_disconnected.connect(_show_menu.bind("The host has disconnected."))


func host_game() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(ADDRESS)
	if _start_session(peer, peer.create_server(port)):
		port = peer.host.get_local_port()
		_spawner.spawn(multiplayer.get_unique_id())


func join_game() -> void:
	var peer := ENetMultiplayerPeer.new()
	_start_session(peer, peer.create_client(ADDRESS, port))


## Returns false, and shows `error`, if the creation of `peer` failed.
func _start_session(peer: MultiplayerPeer, error: Error) -> bool:
	if error != OK:
		_show_menu("Cannot use %s:%d: %s." % [ADDRESS, port, error_string(error)])
		return false
	multiplayer.multiplayer_peer = peer
	_menu.hide()
	_status.text = "Arrows to run, Space to jump."
	return true


func _show_menu(message: String) -> void:
	_status.text = message
	_menu.show()


## Runs on every peer, before the player enters the tree.
func _create_player(peer_id: int) -> Node:
	var player: JumpCharacter = PLAYER_SCENE.instantiate()
	player.name = str(peer_id)
	player.set_multiplayer_authority(peer_id)
	if peer_id != MultiplayerPeer.TARGET_PEER_SERVER:
		player.position.x = 64.0
		player.modulate = CLIENT_COLOR
	return player


func _on_peer_connected(peer_id: int) -> void:
	if multiplayer.is_server():
		_spawner.spawn(peer_id)


func _on_peer_disconnected(peer_id: int) -> void:
	if multiplayer.is_server():
		_players.get_node(str(peer_id)).queue_free()
