extends Area2D
## Throws back a character that touches it, and bounces one that comes down on it.

@export var throw := Vector2(320, -380)
@export_range(0.0, 1.0, 0.01, "suffix:s") var lock_time: float = 0.25
@export_range(1.0, 512.0, 1.0, "suffix:px") var bounce_height: float = 120.0


func _on_body_entered(body: JumpCharacter) -> void:
	var offset: Vector2 = body.global_position - global_position
	if body.velocity.y > 0.0 and offset.y < -8.0:
		body.launch(bounce_height)
	else:
		body.knockback(throw * Vector2(-1.0 if offset.x < 0.0 else 1.0, 1.0), lock_time)
