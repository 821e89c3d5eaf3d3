extends Area2D
## Turns a character upside down while it is inside.
## Connect both `body_entered` and `body_exited` to `_flip_body`.


func _flip_body(body: JumpCharacter) -> void:
	body.up_direction = -body.up_direction
	body.rotation = Vector2.UP.angle_to(body.up_direction)
	# The left and right keys follow the screen. Up and down are relative to the body, so swap them.
	var action_up: StringName = body.action_up
	body.action_up = body.action_down
	body.action_down = action_up
