extends JumpCharacter
## Plays one jump where there is no display, and prints designed against measured.

var _clock: float = 0.0


func _ready() -> void:
	await stepped
	var start: Vector2 = position
	_clock = 0.0
	jump()
	await apex_reached
	var height: float = start.y - position.y
	var peak_time: float = _clock
	await landed
	print("                 designed  measured")
	print("jump_height      %8.3f  %8.3f px" % [jump_height, height])
	print("time_to_peak     %8.3f  %8.3f s" % [time_to_peak, peak_time])
	print("time_to_descent  %8.3f  %8.3f s" % [time_to_descent, _clock - peak_time])
	print("Times are measured in whole ticks of 1/%d s." % Engine.physics_ticks_per_second)
	get_tree().quit()


func _physics_process(delta: float) -> void:
	_clock += delta
