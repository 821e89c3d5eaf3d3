extends CharacterBody2D
## The usual tutorial's body: gravity every tick.

var direction: float = 0.0
var is_jumping: bool = false


func _physics_process(delta: float) -> void:
	velocity.y += 2090.0 * delta
	if is_jumping and is_on_floor():
		velocity.y = -731.0
	velocity.x = direction * 300.0
	move_and_slide()
