extends Node2D
## Rows of ground, with room on them for `count` characters to run and hop.

enum Terrain { TILES, WALLS, STATIC_BODIES, SLOPES }

const BODIES_PER_ROW: int = 50
const ROW_HEIGHT: int = 320
const RUN_LENGTH: int = 768
const TILE_SIZE: int = 16
const SEGMENT_WIDTH: int = 512
## Walls this far apart stop each run, and each hop slides along one.
const WALL_SPACING: int = 208
const HILL_HEIGHT: float = 96.0

var count: int
var _terrain: Terrain
var _spacing: int


## A `level_size` above 0 extends the rows to fill a square of that many tiles on each side.
func _init(terrain: Terrain, body_count: int, spacing: int, level_size: int = 0) -> void:
	count = body_count
	_terrain = terrain
	_spacing = spacing
	var width: int = mini(count, BODIES_PER_ROW) * spacing + RUN_LENGTH
	var row_count: int = ceili(float(count) / BODIES_PER_ROW)
	if level_size > 0:
		width = level_size * TILE_SIZE
		row_count = ceili(float(width) / ROW_HEIGHT)
	var tiles: TileMapLayer = _create_tile_layer()
	add_child(tiles)
	for row: int in row_count:
		var y: int = row * ROW_HEIGHT
		if terrain in [Terrain.TILES, Terrain.WALLS]:
			for x: int in range(0, width, TILE_SIZE):
				var is_wall: bool = terrain == Terrain.WALLS and x % WALL_SPACING == 0
				for depth: int in range(-12 if is_wall else 0, 2):
					tiles.set_cell(
						tiles.local_to_map(Vector2(x, y + depth * TILE_SIZE)), 0, Vector2i.ZERO
					)
		else:
			for x: int in range(0, width, SEGMENT_WIDTH):
				_add_segment(Vector2(x, y))


## Where the character `index` starts, a little above the ground.
func get_start_position(index: int) -> Vector2:
	var x: float = 104.0 + (index % BODIES_PER_ROW) * _spacing
	var hill: float = HILL_HEIGHT * pingpong(2.0 * x / SEGMENT_WIDTH, 1.0)
	var elevation: float = hill if _terrain == Terrain.SLOPES else 0.0
	return Vector2(
		x, floori(float(index) / BODIES_PER_ROW) * ROW_HEIGHT - elevation - 22.0 - index % 7
	)


## The minimum displacement of a body that runs to the right.
func get_min_run_distance() -> int:
	return 90 if _terrain == Terrain.WALLS else 400


func _add_segment(origin: Vector2) -> void:
	var segment: StaticBody2D = StaticBody2D.new()
	var collider: CollisionShape2D = CollisionShape2D.new()
	if _terrain == Terrain.SLOPES:
		var hill: ConvexPolygonShape2D = ConvexPolygonShape2D.new()
		hill.points = [
			Vector2.ZERO, Vector2(SEGMENT_WIDTH / 2.0, -HILL_HEIGHT), Vector2(SEGMENT_WIDTH, 0)
		]
		collider.shape = hill
	else:
		var box: RectangleShape2D = RectangleShape2D.new()
		box.size = Vector2(SEGMENT_WIDTH, 32)
		collider.shape = box
		collider.position = box.size / 2
	segment.position = origin
	segment.add_child(collider)
	add_child(segment)


func _create_tile_layer() -> TileMapLayer:
	var layer: TileMapLayer = TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_physics_layer()
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(
		Image.create(TILE_SIZE, TILE_SIZE, false, Image.FORMAT_L8)
	)
	layer.tile_set.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	var tile: TileData = atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(
		0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	)
	return layer
