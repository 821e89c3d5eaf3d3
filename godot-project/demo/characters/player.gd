extends JumpCharacter
## The node does all the moving, as set in the inspector. This adds only the respawn.

@onready var respawn_point: Vector2 = global_position


func _on_hurtbox_body_entered(_spikes: Node2D) -> void:
	teleport(respawn_point)
