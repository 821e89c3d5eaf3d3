extends HSlider
## Edits the character's setting of the same name as this node, and shows its value.

@export var readout: Label
@export var format: String = "%.2f"

var character: JumpCharacter


## Follows the character, since a preset or a script may change the setting too.
func _process(_delta: float) -> void:
	var setting: float = character.get(name)
	set_value_no_signal(setting)
	readout.text = format % setting


func _value_changed(new_value: float) -> void:
	if character != null:
		character.set(name, new_value)
