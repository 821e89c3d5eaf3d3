extends Area2D
## Launches a character by exactly `height`, however fast it came.

@export_range(1.0, 1024.0, 1.0, "suffix:px") var height: float = 352.0


func _on_body_entered(body: JumpCharacter) -> void:
	body.launch(height)
	var wobble: Tween = create_tween().set_trans(Tween.TRANS_ELASTIC).set_ease(Tween.EASE_OUT)
	wobble.tween_property($Coil, "scale:y", 1.0, 0.6).from(1.9)
