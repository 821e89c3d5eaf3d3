extends Node2D
## Dots the path that a held jump would take if it were pressed now, and rings the landing.

@export var character: JumpCharacter
@export var color := Color(1.0, 0.95, 0.75)

var path: JumpPath


func _ready() -> void:
	# The path is in global coordinates.
	top_level = true
	global_transform = Transform2D.IDENTITY
	character.stepped.connect(_update_path)


func _draw() -> void:
	if path == null:
		return
	var feet: Vector2 = -character.get_feet_offset()
	for i: int in range(2, path.points.size() - 1, 2):
		draw_circle(path.points[i] + feet, 2.0, color, true, -1.0, true)
	if path.landed:
		draw_circle(path.landing_position + feet, 6.0, color, false, 2.0, true)


func _update_path() -> void:
	if not is_visible_in_tree():
		path = null
	elif character.is_on_floor():
		path = character.predict_jump(character.move_input)
	elif path != null and not _is_on_path():
		# In the air, the line stays only for as long as the flight keeps to it.
		path = null
	queue_redraw()


func _is_on_path() -> bool:
	for point: Vector2 in path.points:
		if point.distance_to(character.global_position) < 8.0:
			return true
	return false
