extends Node
## The input that plays the demo from start to finish, as a list of segments. Add it to the demo.
##
## A segment holds actions until a condition (in tile coordinates) is true, or for a tick count.
## Conditions on position keep the playthrough valid after small changes to the motion.

const TILE_SIZE = 32.0
const ACTIONS = {
	"left": "move_left",
	"right": "move_right",
	"up": "move_up",
	"down": "move_down",
	"jump": "jump",
	"dash": "dash",
}
const MAX_SEGMENT_TICKS = 600

var segments = [
	# The steps, the slope and the first pit, jumped late.
	["right", _make_x_condition(8.7)],
	["right jump", 6],
	["right", _is_blocked],
	["right jump", _is_grounded],
	["right", _make_x_condition(21.5)],
	["right", _is_airborne],
	["right jump", _is_grounded],
	# The cliff takes an air jump.
	["right", _make_x_condition(32)],
	["jump", _is_falling],
	["", 1],
	["jump", 8],
	["right jump", _is_grounded],
	# The wide gap takes a dash too.
	["right", _make_x_condition(39.8)],
	["right jump", _make_x_condition(44.5)],
	["right", 1],
	["right jump", _is_falling],
	["right up dash", 3],
	["right", _is_grounded],
	# Down through two platforms, along the belt and onto the raft.
	["right", _make_x_condition(58)],
	["down jump", 3],
	["", _is_grounded],
	["down jump", 3],
	["", _is_grounded],
	["right", _make_x_condition(69.8)],
	["", _make_raft_condition(72.6)],
	["right", _make_x_condition(72.2)],
	["", _make_raft_condition(80.4)],
	["right jump", _is_grounded],
	# Under the rock, and out with two strokes.
	["right", _make_x_condition(97.5)],
	["right jump", _is_falling],
	["right", 1],
	["right jump", _is_falling],
	["right", 1],
	["right jump", _make_x_condition(98.5)],
	# Up the shaft.
	["right", _make_x_condition(105.5)],
	["right jump", _is_wall_sliding],
	["right", 4],
	["left jump", _is_wall_sliding],
	["left", 1],
	["right jump", _is_wall_sliding],
	["right", 1],
	["left jump", _is_wall_sliding],
	["left", 1],
	["right jump", _is_grounded],
	# Down to the enemy, which knocks the player on towards the spring.
	["right", _make_x_condition(111.8)],
	["down", _is_grounded],
	["right", _make_x_condition(115)],
	["", _is_rising],
	["", _is_grounded],
	["hop", _make_x_condition(130)],
	["right", _make_y_condition(9.5)],
	["right", _make_x_condition(136.1)],
	# Off the top of the ladder, and along the ceiling.
	["up", _make_y_condition(1.2)],
	["right jump", _is_grounded],
	["right", _make_x_condition(149.5)],
	["right", _is_blocked],
	["right jump", _make_x_condition(152.5)],
	["right", _make_x_condition(162)],
]

@onready var _player = $"../Player"
@onready var _raft = $"../Props/Raft"


## `ticked` is a signal of each physics tick. Returns an error message, or "" on success.
func play(ticked):
	for index in segments.size():
		var actions = segments[index][0]
		var end_condition = segments[index][1]
		var tick_count = 0
		while (
			tick_count == 0
			or not (tick_count >= end_condition if end_condition is int else end_condition.call())
		):
			_hold_actions(_get_hop_actions(tick_count) if actions == "hop" else actions)
			await ticked
			tick_count += 1
			if tick_count > MAX_SEGMENT_TICKS:
				return (
					"segment %d (%s) timed out at %s"
					% [index, actions, _player.position / TILE_SIZE]
				)
	_hold_actions("")
	return ""


## Runs and jumps repeatedly, which passes the enemy at any of its positions.
func _get_hop_actions(tick_count):
	return "right jump" if tick_count % 45 < 14 else "right"


func _hold_actions(actions):
	for alias in ACTIONS:
		if alias not in actions.split(" "):
			Input.action_release(ACTIONS[alias])
		elif not Input.is_action_pressed(ACTIONS[alias]):
			Input.action_press(ACTIONS[alias])


func _make_x_condition(x):
	return func(): return _player.position.x > x * TILE_SIZE


func _make_y_condition(y):
	return func(): return _player.position.y < y * TILE_SIZE


func _make_raft_condition(x):
	return func(): return absf(_raft.position.x - x * TILE_SIZE) < 4


func _is_grounded():
	return _player.is_on_floor()


func _is_airborne():
	return not _player.is_on_floor()


func _is_blocked():
	return _player.is_on_floor() and _player.is_on_wall()


func _is_falling():
	return _player.velocity.y >= 0


func _is_rising():
	return _player.velocity.y < 0


func _is_wall_sliding():
	return _player.get_motion_state() == JumpCharacter.STATE_WALL_SLIDING and _is_falling()
