extends Area2D
## A lantern that the player comes back to. The node's origin is on the ground.

const Player := preload("res://demo/characters/player.gd")


func _on_body_entered(player: Player) -> void:
	player.respawn_point = global_position + player.get_feet_offset()
	create_tween().tween_property($Glow, "modulate:a", 1.0, 0.3)
