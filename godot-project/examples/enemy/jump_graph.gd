extends AStar2D
## The points where a character can stand in a TileMapLayer, and the moves that connect them.
##
## Points are global positions of the body. Up is up the screen. Build a new graph when the tiles
## or the character's jump change.

enum Link { WALK, JUMP, DROP }

const INVALID_ID: int = -1
const MAX_FALL_DISTANCE: float = 2048.0
const ONE_WAY_PROBE_OFFSET := Vector2(0, 4)
## A jump is solved only if the existing route is this many times as long.
const MIN_DETOUR_RATIO: float = 3.0

var _body: JumpCharacter
var _tile_size: Vector2
var _links: Dictionary = {}
var _collision := KinematicCollision2D.new()


## `region` is in cells. An empty one means the whole level.
func _init(body: JumpCharacter, level: TileMapLayer, region := Rect2i()) -> void:
	_body = body
	_tile_size = Vector2(level.tile_set.tile_size) * level.global_scale
	# New tiles have no collision until this has run.
	level.update_internals()
	for cell: Vector2i in level.get_used_cells():
		if not region.has_area() or region.has_point(cell):
			_add_point_on_tile(level.to_global(level.map_to_local(cell)))
	for id: int in get_point_ids():
		var at: Vector2 = get_point_position(id)
		_add_link(id, _find_walk_end(at, at.x - _tile_size.x), Link.WALK)
		_add_link(id, _find_walk_end(at, at.x + _tile_size.x), Link.WALK)
		if _is_one_way(at):
			_add_link(id, _find_fall_end(at + ONE_WAY_PROBE_OFFSET), Link.DROP)
	_add_jumps()


func get_link(from: int, to: int) -> Link:
	return _links[Vector2i(from, to)]


func _add_point_on_tile(tile_centre: Vector2) -> void:
	var above: Vector2 = tile_centre + _body.get_feet_offset() - Vector2(0, _tile_size.y / 2 + 0.5)
	if _is_unobstructed(above) and _test_motion(above, Vector2(0, _tile_size.y / 2)):
		add_point(get_point_count(), above + _collision.get_travel())


## Short jumps are added first, and make most of the long ones redundant.
func _add_jumps() -> void:
	var pairs: Array[Vector3] = []
	for high: int in get_point_ids():
		for low: int in _find_points_below(high):
			var length: float = get_point_position(high).distance_to(get_point_position(low))
			pairs.append_array([Vector3(length, high, low), Vector3(length, low, high)])
	pairs.sort()
	for pair: Vector3 in pairs:
		var from := int(pair.y)
		var to := int(pair.z)
		if _get_route_length(from, to) > pair.x * MIN_DETOUR_RATIO:
			if _body.solve_jump(get_point_position(to), get_point_position(from)):
				_add_link(from, to, Link.JUMP)


## Returns the candidates for a jump to or from `high`: past its edge, or under it if it is one-way.
## Solving every pair instead would spend most of its time on jumps through solid floors.
func _find_points_below(high: int) -> Array[int]:
	var at: Vector2 = get_point_position(high)
	var reach: float = _tile_size.x * 1.5 if _is_one_way(at) else 0.0
	var left: float = _body.jump_distance if _is_edge(high, -1) else reach
	var right: float = _body.jump_distance if _is_edge(high, 1) else reach
	var view := Rect2(at - Vector2(left, 1), Vector2(left + right, _body.jump_height + 2))
	var ids: Array[int] = []
	for id: int in get_point_ids():
		if view.has_point(get_point_position(id)):
			ids.append(id)
	return ids


func _is_edge(id: int, side: int) -> bool:
	var at: Vector2 = get_point_position(id)
	var step := Vector2(side * _tile_size.x, 0)
	if _test_motion(at, step):
		return false
	return not _links.has(Vector2i(_find_walk_end(at, at.x + step.x), id))


## Just under its surface, a one-way platform does not collide, but a solid floor does.
func _is_one_way(at: Vector2) -> bool:
	return _is_unobstructed(at + ONE_WAY_PROBE_OFFSET)


func _add_link(from: int, to: int, link: Link) -> void:
	if to != INVALID_ID and to != from:
		connect_points(from, to, false)
		_links[Vector2i(from, to)] = link


func _get_route_length(from: int, to: int) -> float:
	var route: PackedVector2Array = get_point_path(from, to)
	var length: float = INF if route.is_empty() else 0.0
	for i: int in range(1, route.size()):
		length += route[i - 1].distance_to(route[i])
	return length


## Returns the id of the point where a walk to `x` ends, up a slope or down from a ledge.
func _find_walk_end(at: Vector2, x: float) -> int:
	var slope: float = 0.0
	for attempt: int in 4:
		var motion: Vector2 = Vector2(1, slope) * (x - at.x)
		if not _test_motion(at, motion):
			return _find_fall_end(at + motion)
		if _collision.get_angle() > _body.floor_max_angle + 0.01:
			break
		at += _collision.get_travel()
		slope = -_collision.get_normal().x / _collision.get_normal().y
	return INVALID_ID


## Returns the id of the point where a fall from `at` ends.
func _find_fall_end(at: Vector2) -> int:
	# A tile at a time, because one long sweep is coarse.
	for i: int in int(MAX_FALL_DISTANCE / _tile_size.y):
		if _test_motion(at, Vector2(0, _tile_size.y)):
			at += _collision.get_travel()
			var id: int = get_closest_point(at)
			return id if get_point_position(id).distance_to(at) < 2.0 else INVALID_ID
		at.y += _tile_size.y
	return INVALID_ID


## One-way platforms do not count, since they never stop a rise.
func _is_unobstructed(at: Vector2) -> bool:
	return not _test_motion(at, Vector2(0, -0.1)) and _collision.get_travel().length() < 0.5


func _test_motion(at: Vector2, motion: Vector2) -> bool:
	var from := Transform2D(_body.global_transform.x, _body.global_transform.y, at)
	return _body.test_move(from, motion, _collision, _body.safe_margin)
