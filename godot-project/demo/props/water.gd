extends Area2D
## Slows a character and lets it swim: each press of jump is a stroke.

@export_range(0.01, 1.0) var gravity_scale: float = 0.4
@export_range(0.01, 1.0) var time_scale: float = 0.7
@export_range(0.0, 500.0, 1.0, "suffix:px/s") var sink_speed: float = 200.0


func _physics_process(_delta: float) -> void:
	for body: JumpCharacter in get_overlapping_bodies():
		# Set each tick, since a preset chosen under water would undo it.
		body.gravity_scale = gravity_scale
		body.time_scale = time_scale
		body.velocity.y = minf(body.velocity.y, sink_speed)
		body.air_jumps_left = 1


func _on_body_exited(body: JumpCharacter) -> void:
	body.gravity_scale = 1.0
	body.time_scale = 1.0
