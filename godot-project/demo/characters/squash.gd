extends Node2D
## Squashes, stretches and turns its children to suit the parent character. It sits at the feet.

## How fast the shape springs back, per second.
const RECOVERY: float = 12.0
const HARD_LANDING: float = 1000.0

## Above 0 is tall and thin; below 0 is low and wide.
var _stretch: float = 0.0
var _stride: float = 0.0

@onready var _character: JumpCharacter = get_parent()


func _ready() -> void:
	_character.jumped.connect(func(_kind: int) -> void: _stretch = 0.4)
	_character.dashed.connect(func() -> void: _stretch = -0.35)
	_character.bumped_ceiling.connect(func() -> void: _stretch = -0.2)
	_character.landed.connect(_on_landed)


func _physics_process(delta: float) -> void:
	_stretch *= exp(-RECOVERY * delta)
	var is_running: bool = _character.get_motion_state() == JumpCharacter.STATE_RUNNING
	_stride = _stride + delta * 24.0 if is_running else 0.0
	var height: float = 1.0 + _stretch + 0.05 * sin(_stride)
	scale = Vector2(_character.facing / height, height)
	rotation = lerpf(rotation, 0.1 * _character.facing if is_running else 0.0, RECOVERY * delta)


func _on_landed(impact_speed: float) -> void:
	_stretch = -0.45 * minf(impact_speed / HARD_LANDING, 1.0)
