extends Node2D
## The sample level. Each prop and character is a small scene or script of its own.

@onready var _overlay: CanvasLayer = $Overlay
@onready var _banner: Control = $Overlay/Banner
@onready var _tuning_panel: Control = $Overlay/TuningPanel
@onready var _touch_controls: Node2D = $Overlay/TouchControls


func _ready() -> void:
	# Hidden in the editor, where it would cover the player and its arc.
	_overlay.show()
	# Smooth on a screen that is faster than the physics tick.
	get_tree().physics_interpolation = true
	if DisplayServer.is_touchscreen_available():
		_show_touch_controls()


## The controls occupy the bottom corners, so the panel moves to the top and starts hidden.
func _show_touch_controls() -> void:
	_touch_controls.show()
	_tuning_panel.hide()
	_tuning_panel.grow_vertical = Control.GROW_DIRECTION_END
	_tuning_panel.set_anchors_and_offsets_preset(
		Control.PRESET_CENTER_TOP, Control.PRESET_MODE_KEEP_SIZE, 8
	)


func _on_goal_reached() -> void:
	_banner.show()
	create_tween().tween_property(_banner, "modulate:a", 1.0, 0.4).from(0.0)
