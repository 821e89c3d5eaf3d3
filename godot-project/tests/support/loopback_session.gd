extends Node
## An ENet server and one client on 127.0.0.1, as two branches of this node.
## Packets are exchanged only in `send_from()`, so a test controls the synchronization rate.

const ADDRESS = "127.0.0.1"
const TIMEOUT_MSEC = 10_000

var server = Node2D.new()
var client = Node2D.new()

var _branch_paths = []


func _ready():
	get_tree().multiplayer_poll = false
	var server_peer = ClassDB.instantiate("ENetMultiplayerPeer")
	server_peer.set_bind_ip(ADDRESS)
	# With port 0, the operating system selects a free port.
	server_peer.create_server(0, 1)
	var client_peer = ClassDB.instantiate("ENetMultiplayerPeer")
	client_peer.create_client(ADDRESS, server_peer.host.get_local_port())
	_add_branch(server, "Server", server_peer)
	_add_branch(client, "Client", client_peer)


func _exit_tree():
	get_tree().multiplayer_poll = true
	for path in _branch_paths:
		get_tree().get_multiplayer(path).multiplayer_peer.close()
		get_tree().set_multiplayer(null, path)


## Blocks until the peers are connected. Returns false after TIMEOUT_MSEC.
func wait_for_connection():
	var deadline = Time.get_ticks_msec() + TIMEOUT_MSEC
	while server.multiplayer.get_peers().is_empty() or client.multiplayer.get_peers().is_empty():
		if Time.get_ticks_msec() > deadline:
			return false
		exchange_packets()
	# ENet drops unreliable packets when the round-trip time varies, unless deceleration is 0.
	for branch in [server, client]:
		for peer in branch.multiplayer.multiplayer_peer.host.get_peers():
			peer.throttle_configure(5000, 32, 0)
	return true


## Sends the synchronized properties of `sender`, and delivers them to the other branch.
func send_from(sender):
	sender.multiplayer.poll()
	OS.delay_usec(200)
	(client if sender == server else server).multiplayer.poll()


func exchange_packets():
	send_from(server)
	send_from(client)


func _add_branch(branch, branch_name, peer):
	branch.name = branch_name
	add_child(branch)
	var api = MultiplayerAPI.create_default_interface()
	get_tree().set_multiplayer(api, branch.get_path())
	_branch_paths.append(branch.get_path())
	api.multiplayer_peer = peer
