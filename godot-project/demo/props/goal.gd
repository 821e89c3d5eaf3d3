extends Area2D
## The flag at the end.

signal reached


func _on_body_entered(_body: Node2D) -> void:
	($Confetti as CPUParticles2D).restart()
	reached.emit()
