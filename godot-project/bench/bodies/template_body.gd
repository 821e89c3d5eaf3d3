extends CharacterBody2D
## The plainest body: gravity only in the air, as in Godot's own script template.

var direction: float = 0.0
var is_jumping: bool = false


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity.y += 2090.0 * delta
	elif is_jumping:
		velocity.y = -731.0
	velocity.x = direction * 300.0
	move_and_slide()
