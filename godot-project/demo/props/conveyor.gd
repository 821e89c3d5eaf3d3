extends StaticBody2D
## `constant_linear_velocity` does the carrying. This only scrolls the picture to match.

@onready var _belt: Sprite2D = $Belt


func _process(delta: float) -> void:
	var scrolled: float = _belt.region_rect.position.x - constant_linear_velocity.x * delta
	_belt.region_rect.position.x = fposmod(scrolled, _belt.texture.get_width())
