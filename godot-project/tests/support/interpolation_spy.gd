extends Node2D
## Records its global position at each reset of physics interpolation.

var resets = []


func _notification(what):
	if what == NOTIFICATION_RESET_PHYSICS_INTERPOLATION:
		resets.append(global_position)
