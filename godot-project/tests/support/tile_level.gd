extends TileMapLayer
## 16 px tiles. Cell (0, 0) has its top left corner at the origin.

enum Kind { SOLID, ONE_WAY, RAMP_UP, RAMP_DOWN }

const SQUARE = [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
const POLYGONS = [
	SQUARE,
	SQUARE,
	[Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)],
	[Vector2(-8, -8), Vector2(8, 8), Vector2(-8, 8)],
]


func _init(quadrant_size):
	tile_set = TileSet.new()
	tile_set.add_physics_layer()
	var atlas = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(64, 16, false, Image.FORMAT_L8))
	tile_set.add_source(atlas, 0)
	for kind in Kind.values():
		atlas.create_tile(Vector2i(kind, 0))
		var data = atlas.get_tile_data(Vector2i(kind, 0), 0)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, PackedVector2Array(POLYGONS[kind]))
		data.set_collision_polygon_one_way(0, 0, kind == Kind.ONE_WAY)
	# Before Godot 4.5 every tile is a body of its own.
	set("physics_quadrant_size", quadrant_size)


func fill_cells(cells, kind = Kind.SOLID):
	for x in range(cells.position.x, cells.end.x):
		for y in range(cells.position.y, cells.end.y):
			set_cell(Vector2i(x, y), 0, Vector2i(kind, 0))
	update_internals()
	return self


## A closed room of `size` tiles with its floor at y = 0, and random blocks, ledges and ramps.
func generate_room(random, size = Vector2i(60, 24), obstacle_count = 40):
	fill_cells(Rect2i(-2, 0, size.x + 4, 2)).fill_cells(Rect2i(-2, -size.y - 2, size.x + 4, 2))
	fill_cells(Rect2i(-2, -size.y, 2, size.y)).fill_cells(Rect2i(size.x, -size.y, 2, size.y))
	for i in obstacle_count:
		var cell = Vector2i(random.randi_range(1, size.x - 7), -random.randi_range(1, size.y - 1))
		var length = random.randi_range(1, 5)
		match random.randi_range(0, 5):
			0, 1:
				fill_cells(Rect2i(cell, Vector2i(length, 1)))
			2, 3:
				fill_cells(Rect2i(cell, Vector2i(length, 1)), Kind.ONE_WAY)
			4:
				fill_cells(Rect2i(cell, Vector2i(1, mini(length, -cell.y))))
			5:
				fill_cells(Rect2i(cell.x - 1, cell.y, 1, 1), Kind.RAMP_UP).fill_cells(
					Rect2i(cell.x, cell.y, length, 1)
				)
				fill_cells(Rect2i(cell.x + length, cell.y, 1, 1), Kind.RAMP_DOWN)
	return self


## The top center of each flat tile that has `headroom` empty rows above it.
func get_standing_points(headroom = 2):
	var points = []
	for cell in get_used_cells():
		var is_flat = get_cell_atlas_coords(cell).x in [Kind.SOLID, Kind.ONE_WAY]
		var is_inside = cell.y > get_used_rect().position.y
		var is_open = range(1, headroom + 1).all(
			func(rows): return _is_open(cell + Vector2i.UP * rows)
		)
		if is_flat and is_inside and is_open:
			points.append(map_to_local(cell) + Vector2(0, -8))
	points.sort()
	return points


## Whether the point is inside a whole solid tile.
func is_solid_at(point):
	return get_cell_atlas_coords(local_to_map(point)).x == Kind.SOLID


func _is_open(cell):
	return [-1, 0, 1].all(func(side): return get_cell_source_id(cell + Vector2i(side, 0)) < 0)
