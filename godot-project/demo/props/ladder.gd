extends Area2D
## Up takes hold, up and down climb, and jump leaps off. The node's origin is the ladder's top.

@export_range(1.0, 500.0, 1.0, "suffix:px/s") var climb_speed: float = 160.0

var _climber: JumpCharacter


func _physics_process(_delta: float) -> void:
	if _climber == null:
		for body: JumpCharacter in get_overlapping_bodies():
			# Not while rising fast, or a leap with up still held would be caught at once.
			if body.up_input and body.velocity.y > -climb_speed:
				_climber = body
	elif Input.is_action_just_pressed(_climber.action_jump):
		# Forced, since there is no floor.
		_climber.jump(true)
		_release_climber()
	elif _climber.is_on_floor() and not _climber.up_input:
		_release_climber()
	else:
		var goes_up: bool = _climber.up_input and _climber.global_position.y > global_position.y
		_climber.gravity_scale = 0.0
		_climber.velocity.y = (int(_climber.down_input) - int(goes_up)) * climb_speed


func _on_body_exited(body: JumpCharacter) -> void:
	if body == _climber:
		_release_climber()


func _release_climber() -> void:
	_climber.gravity_scale = 1.0
	_climber = null
