# meta-name: Signals and Moves
# meta-description: Reacts to a character that runs and jumps by itself

extends _BASE_
# The node runs, jumps and falls by itself: do not call move_and_slide().
# Adjust its settings in the inspector.


func _ready() -> void:
	jumped.connect(_on_jumped)
	landed.connect(_on_landed)
	motion_state_changed.connect(_on_motion_state_changed)


func _physics_process(_delta: float) -> void:
	# The node steps right after this. Call launch(), knockback() or dash() here, or turn off
	# player_controlled and set move_input and jump_input.
	pass


func _on_jumped(_kind: int) -> void:
	# Play a sound, or stretch the sprite.
	pass


func _on_landed(_impact_speed: float) -> void:
	# Emit dust particles, or squash the sprite.
	pass


func _on_motion_state_changed(_from: int, _to: int) -> void:
	# Switch animations: STATE_IDLE, STATE_RUNNING, STATE_RISING, STATE_FALLING and so on.
	pass
