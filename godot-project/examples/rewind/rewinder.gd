extends Node
## Records a character after each step, and plays the record backwards while `rewinding` is on.

@export var character: JumpCharacter
## How far back it can go.
@export_range(0.1, 60.0, 0.1, "suffix:s") var memory: float = 10.0
## Rewinds while this input action is held.
@export var action: StringName = &"rewind"

var rewinding: bool = false:
	set(value):
		rewinding = value
		character.auto_step = not value

var _states: Array[PackedByteArray] = []


func _ready() -> void:
	character.stepped.connect(_record_state)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action(action):
		rewinding = Input.is_action_pressed(action)


func _physics_process(_delta: float) -> void:
	# The last state is the present one.
	if rewinding and _states.size() > 1:
		_states.pop_back()
		character.load_state(_states.back())


func _record_state() -> void:
	_states.append(character.save_state())
	if _states.size() > memory * Engine.physics_ticks_per_second:
		_states.pop_front()
