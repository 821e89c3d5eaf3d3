extends JumpCharacter
## A user's script: it has its own callbacks, and calls `tick_callback` in each tick.

var is_ready = false
var tick_count = 0
## Counted once `set_notify_local_transform` is on.
var move_count = 0
var notified_jump_height = 0.0
var tick_callback = func(_body): pass


func _ready():
	is_ready = true


func _physics_process(_delta):
	tick_count += 1
	tick_callback.call(self)


func _notification(what):
	if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
		move_count += 1
		notified_jump_height = jump_height
