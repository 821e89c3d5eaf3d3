extends JumpCharacter
## Chases `target` across `level`: it walks, jumps, steps off ledges and drops through platforms.
##
## Turn `player_controlled` off, and leave the target's layer out of the collision mask. It stops
## on its take-off points, so it is quickest with `time_to_stop` at 0 and `air_control` at 1.

const JumpGraph := preload("res://examples/enemy/jump_graph.gd")

@export var level: TileMapLayer
@export var target: Node2D
## The cells that it keeps to. An empty rectangle means the whole level.
@export var territory: Rect2i

var graph: JumpGraph

var _heading_x: float


func _ready() -> void:
	graph = JumpGraph.new(self, level, territory)
	_heading_x = global_position.x


func _physics_process(delta: float) -> void:
	if is_on_floor() and graph.get_point_count() > 0:
		_take_next_link()
	# Full input, until the heading is within braking distance.
	move_input = (_heading_x - global_position.x) / (run_speed * (delta + time_to_stop))


## Plans again in each tick, so a moving target or a knockback needs no handling of its own.
func _take_next_link() -> void:
	var here: int = graph.get_closest_point(global_position)
	var goal: int = graph.get_closest_point(target.global_position)
	# A partial route leads as near to the target as the level allows.
	var route: PackedInt64Array = graph.get_id_path(here, goal, true)
	_heading_x = graph.get_point_position(here).x
	if route.size() < 2:
		return
	var link: JumpGraph.Link = graph.get_link(here, route[1])
	var next: Vector2 = graph.get_point_position(route[1])
	if link == JumpGraph.Link.WALK:
		_heading_x = next.x
	elif absf(_heading_x - global_position.x) < 0.5:
		if link == JumpGraph.Link.DROP:
			drop_through()
		elif jump_to(next):
			_heading_x = next.x
