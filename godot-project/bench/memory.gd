extends RefCounted
## Measures a character's memory. Godot's counter excludes Rust's allocations; Linux counts both.

const INSTANCE_COUNT: int = 20000


## Valid only before large deallocations, since new nodes would reuse that memory.
static func create_report() -> String:
	if OS.get_name() != "Linux":
		return "Memory is measured on Linux only."
	var nodes: Array[Node] = []
	var sizes: Array[float] = []
	for type: StringName in [&"CharacterBody2D", &"JumpCharacter"]:
		var before: int = get_resident_bytes()
		for index: int in INSTANCE_COUNT:
			nodes.append(ClassDB.instantiate(type))
		sizes.append(float(get_resident_bytes() - before) / INSTANCE_COUNT)
	for node: Node in nodes:
		node.free()
	var byte_counts: Array[float] = [sizes[0], sizes[1] - sizes[0]]
	return "A CharacterBody2D takes %d bytes, and a JumpCharacter %d more." % byte_counts


## The resident set size of this process, or 0 on a platform without /proc.
static func get_resident_bytes() -> int:
	var statm: FileAccess = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return statm.get_line().split(" ")[1].to_int() * 4096 if statm else 0
