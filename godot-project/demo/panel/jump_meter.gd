extends Node
## Measures each ground jump of a character from its positions and velocities alone.
##
## The apex and the landing fall between ticks, so both are worked out from the tick beside them.

## NAN stands for a part that was not flown, such as the descent of a jump onto a ledge.
signal measured(height: float, time_to_peak: float, time_to_descent: float)

@export var character: JumpCharacter

var _is_measuring: bool = false
var _take_off: Vector2
var _clock: float
var _height: float
var _peak_time: float
## Where the last step left the body, and how fast it was then falling.
var _last_position: Vector2
var _last_fall_speed: float


func _ready() -> void:
	character.jumped.connect(_on_jumped)
	character.dashed.connect(func() -> void: _is_measuring = false)
	character.bumped_ceiling.connect(func() -> void: _is_measuring = false)
	character.apex_reached.connect(_on_apex_reached)
	character.landed.connect(_on_landed)
	character.stepped.connect(_on_stepped)


func _on_jumped(kind: int) -> void:
	_is_measuring = kind == JumpCharacter.JUMP_GROUND
	_take_off = _last_position
	_clock = 0.0
	_peak_time = NAN


func _on_apex_reached() -> void:
	if not _is_measuring:
		return
	var since_apex: float = _get_fall_speed() / character.get_custom_gravity()
	_height = _get_height_at(character.global_position) + _get_fall_speed() * since_apex / 2.0
	_peak_time = _clock + _get_step_duration() - since_apex
	measured.emit(_height, _peak_time, NAN)


func _on_landed(impact_speed: float) -> void:
	if _get_height_at(character.global_position) < 0.5:
		_finish_measurement(impact_speed)
	_is_measuring = false


func _on_stepped() -> void:
	if _get_height_at(character.global_position) < 0.0:
		_finish_measurement(_get_fall_speed())
	_clock += _get_step_duration()
	_last_position = character.global_position
	_last_fall_speed = _get_fall_speed()


## This step has brought the body back to its take-off height.
func _finish_measurement(fall_speed: float) -> void:
	if _is_measuring and not is_nan(_peak_time):
		var mean_speed: float = (_last_fall_speed + fall_speed) / 2.0
		var remainder: float = _get_height_at(_last_position) / mean_speed
		measured.emit(_height, _peak_time, _clock + remainder - _peak_time)
	_is_measuring = false


func _get_height_at(point: Vector2) -> float:
	return (point - _take_off).dot(character.up_direction)


func _get_fall_speed() -> float:
	return -character.velocity.dot(character.up_direction)


func _get_step_duration() -> float:
	return get_physics_process_delta_time() * character.time_scale
