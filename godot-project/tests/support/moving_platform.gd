extends AnimatableBody2D
## A moving platform.

var velocity = Vector2.ZERO
var angular_velocity = 0.0
## Added to `position` once, in the next tick.
var pending_offset = Vector2.ZERO


func _physics_process(delta):
	# With sync_to_physics, each write reverts the node to the server's transform, so write once.
	var origin = position + velocity * delta + pending_offset
	transform = Transform2D(rotation + angular_velocity * delta, origin)
	pending_offset = Vector2.ZERO
