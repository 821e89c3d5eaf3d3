extends Node
## Prints the benchmark's tables in Markdown. Arguments after `--` choose rows by their titles.

const CallBenchmark := preload("res://bench/call_benchmark.gd")
const BodyVariant := preload("res://bench/body_variant.gd")
const BenchmarkLevel := preload("res://bench/benchmark_level.gd")
const CrowdBenchmark := preload("res://bench/crowd_benchmark.gd")
const Memory := preload("res://bench/memory.gd")
const BenchmarkRunner := preload("res://bench/benchmark_runner.gd")

const SPACING: int = 32
## So far apart that no two share a floor shape.
const WIDE_SPACING: int = 272
## The first scene, and how each differs from it.
const BASE_SCENE: Dictionary = {
	"count": 500,
	"terrain": BenchmarkLevel.Terrain.TILES,
	"spacing": SPACING,
	"round": false,
	"layer": 2,
	"level_size": 0,
}
const SCENES: Dictionary = {
	"500 boxes on tiles": {},
	"1 box on tiles": {"count": 1},
	"5000 boxes on tiles": {"count": 5000},
	"500 capsules on tiles": {"round": true},
	"500 boxes on static bodies": {"terrain": BenchmarkLevel.Terrain.STATIC_BODIES},
	"500 capsules on static bodies":
	{"terrain": BenchmarkLevel.Terrain.STATIC_BODIES, "round": true},
	"500 boxes on slopes": {"terrain": BenchmarkLevel.Terrain.SLOPES},
	"500 capsules on slopes": {"terrain": BenchmarkLevel.Terrain.SLOPES, "round": true},
	"500 boxes between walls":
	{"terrain": BenchmarkLevel.Terrain.WALLS, "spacing": BenchmarkLevel.WALL_SPACING},
	"500 boxes far apart": {"spacing": WIDE_SPACING},
	"500 boxes on one layer": {"layer": 1},
	"100 boxes in a level of 100 x 100 tiles": {"count": 100, "spacing": 16, "level_size": 100},
	"100 boxes in a level of 1000 x 1000 tiles": {"count": 100, "spacing": 16, "level_size": 1000},
}

var _variants: Array[BodyVariant] = [
	BodyVariant.new("template script", preload("res://bench/bodies/template_body.gd")),
	BodyVariant.new("tutorial script", preload("res://bench/bodies/tutorial_body.gd")),
	BodyVariant.new("JumpCharacter"),
	BodyVariant.new("JumpCharacter + script", preload("res://bench/bodies/scripted_character.gd")),
]


func _ready() -> void:
	if _is_selected("memory"):
		print(Memory.create_report(), "\n")
	print("µs per character per tick, and (how many times as fast as the faster script)\n")
	print("| scene | body | at rest | running | hopping | sum |\n|" + " --- |".repeat(6))
	for title: String in SCENES:
		if _is_selected(title):
			await _run_scene(title, BASE_SCENE.merged(SCENES[title], true))
	var crowd_titles: Array = CrowdBenchmark.TARGETS.keys().filter(_is_selected)
	if not crowd_titles.is_empty():
		print("\n| scene | body | colliding |\n| --- | --- | --- |")
	for title: String in crowd_titles:
		await _run_crowd_scene(title)
	if _is_selected("calls"):
		var calls: CallBenchmark = CallBenchmark.new()
		add_child(calls)
		await calls.print_report()
	get_tree().quit()


func _is_selected(title: String) -> bool:
	var filters: Array = Array(OS.get_cmdline_user_args())
	return filters.is_empty() or filters.any(func(filter: String) -> bool: return filter in title)


func _run_scene(title: String, scene: Dictionary) -> void:
	var runner: BenchmarkRunner = BenchmarkRunner.new()
	runner.level = BenchmarkLevel.new(scene.terrain, scene.count, scene.spacing, scene.level_size)
	runner.shape = BodyVariant.create_capsule() if scene.round else BodyVariant.create_box()
	runner.layer = scene.layer
	runner.round_count = maxi(7, roundi(100.0 / scene.count))
	add_child(runner)
	var costs: Array[PackedFloat64Array] = await runner.measure_variants(_variants)
	runner.free()
	for row: PackedFloat64Array in costs:
		row.append(row[0] + row[1] + row[2])
	_print_rows(title, costs)


func _run_crowd_scene(title: String) -> void:
	var benchmark: CrowdBenchmark = CrowdBenchmark.new()
	add_child(benchmark)
	var costs: Array[PackedFloat64Array] = []
	for cost: float in await benchmark.measure_variants(title, _variants):
		costs.append(PackedFloat64Array([cost]))
	benchmark.free()
	_print_rows(title, costs)


## `costs` has one row for each variant. The first two variants are the baselines.
func _print_rows(title: String, costs: Array[PackedFloat64Array]) -> void:
	for index: int in costs.size():
		var cells: PackedStringArray = [title if index == 0 else "", _variants[index].title]
		for column: int in costs[index].size():
			var cost: float = costs[index][column]
			var baseline_cost: float = minf(costs[0][column], costs[1][column])
			cells.append(
				"%.2f" % cost if index < 2 else "%.2f (%.2fx)" % [cost, baseline_cost / cost]
			)
		print("| ", " | ".join(cells), " |")
