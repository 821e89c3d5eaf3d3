extends JumpCharacter
## A character whose script steers it every tick.

var direction: float = 0.0
var is_jumping: bool = false


func _physics_process(_delta: float) -> void:
	move_input = direction
	if is_jumping and is_on_floor():
		jump()
