extends PanelContainer
## Live sliders and presets, and the last jump beside its design.
##
## No control here takes focus, or the arrow keys and Space would work it as well as the player.

const SettingSlider := preload("res://demo/panel/setting_slider.gd")

@export var character: JumpCharacter
@export var aim_line: Node2D
@export var presets: Array[JumpPreset] = []

var _preset_buttons := ButtonGroup.new()


func _ready() -> void:
	for slider: SettingSlider in find_children("*", "HSlider"):
		slider.character = character
	# The level is built for the feel that the player starts with.
	var own: JumpPreset = character.capture_preset()
	own.resource_name = "Demo"
	_add_preset_button(own).button_pressed = true
	for preset: JumpPreset in presets:
		_add_preset_button(preset)


func _process(_delta: float) -> void:
	%DesignedHeight.text = "%.1f px" % character.jump_height
	%DesignedPeak.text = "%.3f s" % character.time_to_peak
	%DesignedDescent.text = "%.3f s" % character.time_to_descent


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"toggle_panel"):
		visible = not visible
	elif event.is_action_pressed(&"next_preset"):
		var next: int = _preset_buttons.get_pressed_button().get_index() + 1
		var button: Button = %Presets.get_child(next % %Presets.get_child_count())
		button.button_pressed = true
		button.pressed.emit()


func _add_preset_button(preset: JumpPreset) -> Button:
	var button := Button.new()
	button.text = preset.resource_name
	button.focus_mode = Control.FOCUS_NONE
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	button.toggle_mode = true
	button.button_group = _preset_buttons
	button.pressed.connect(character.apply_preset.bind(preset))
	%Presets.add_child(button)
	return button


func _on_jump_measured(height: float, time_to_peak: float, time_to_descent: float) -> void:
	%MeasuredHeight.text = "%.1f px" % height
	%MeasuredPeak.text = "%.3f s" % time_to_peak
	%MeasuredDescent.text = "-" if is_nan(time_to_descent) else "%.3f s" % time_to_descent


func _on_aim_toggled(is_on: bool) -> void:
	aim_line.visible = is_on
