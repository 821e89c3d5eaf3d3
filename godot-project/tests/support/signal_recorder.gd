extends Node
## Records a character's signals, and its global position after each step.

const ARGUMENT_COUNTS = {
	"jumped": 1,
	"apex_reached": 0,
	"landed": 1,
	"left_floor": 0,
	"bumped_ceiling": 0,
	"dashed": 0,
	"jump_to_finished": 1,
	"motion_state_changed": 2,
}

## Each is `[name, arguments...]`.
var events = []
var points = []


func _init(body):
	for event in ARGUMENT_COUNTS:
		var handlers = [
			func(): events.append([event]),
			func(a): events.append([event, a]),
			func(a, b): events.append([event, a, b]),
		]
		body.connect(event, handlers[ARGUMENT_COUNTS[event]])
	body.stepped.connect(func(): points.append(body.global_position))


func count_emissions(event):
	return get_arguments(event).size()


## The last argument of each emission of `event`.
func get_arguments(event):
	return events.filter(func(item): return item[0] == event).map(func(item): return item[-1])


## The signal names in emission order, excluding `motion_state_changed`.
func get_signal_names():
	var signal_names = events.map(func(item): return item[0])
	return signal_names.filter(func(item): return item != "motion_state_changed")
