extends AnimatableBody2D
## A platform that goes to and fro. A character needs no code to ride it.

@export var travel := Vector2(256, 0)
@export_range(0.1, 10.0, 0.1, "suffix:s") var time_each_way: float = 2.0


func _ready() -> void:
	var trip: Tween = create_tween().set_loops().set_trans(Tween.TRANS_SINE)
	trip.set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	trip.tween_property(self, "position", position + travel, time_each_way)
	trip.tween_property(self, "position", position, time_each_way)
