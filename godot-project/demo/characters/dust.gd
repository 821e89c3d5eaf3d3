extends Node2D
## Kicks up dust when the parent character jumps, lands, dashes or slides. It sits at the feet.

const PUFF: PackedScene = preload("res://demo/characters/puff.tscn")
const SOFT_LANDING: float = 250.0

@onready var _character: JumpCharacter = get_parent()
@onready var _trail: CPUParticles2D = $Trail


func _ready() -> void:
	_character.jumped.connect(func(_kind: int) -> void: _emit_puff(6))
	_character.landed.connect(_on_landed)
	_character.motion_state_changed.connect(_on_motion_state_changed)


func _on_landed(impact_speed: float) -> void:
	if impact_speed > SOFT_LANDING:
		_emit_puff(mini(int(impact_speed / 70.0), 24))


func _on_motion_state_changed(_from: int, to: int) -> void:
	_trail.emitting = to in [JumpCharacter.STATE_DASHING, JumpCharacter.STATE_WALL_SLIDING]


func _emit_puff(amount: int) -> void:
	var puff: CPUParticles2D = PUFF.instantiate()
	puff.amount = amount
	puff.transform = global_transform
	puff.finished.connect(puff.queue_free)
	add_child(puff)
	puff.emitting = true
