extends "res://tests/support/geometry_test_case.gd"
## Levels of TileMapLayer and TileMap nodes.


func test_tiles_legacy_tile_map():
	var template = add_tile_level()
	var tile_map = TileMap.new()
	tile_map.tile_set = template.tile_set
	tile_map.add_layer(1)
	tile_map.position.x = WALL_X - 160.0
	add_child(tile_map)
	for index in 20:
		tile_map.set_cell(0, Vector2i(index - 8, 0), 0, Vector2i.ZERO)
		tile_map.set_cell(1, Vector2i(10, -index), 0, Vector2i.ZERO)
	var body = spawn_centered()
	await assert_basic_motion("TileMap", body)
	for x in range(-8, 8):
		tile_map.set_cell(1, Vector2i(x, -3), 0, Vector2i(1, 0))
	body.move_input = 0.0
	await assert_one_way_surface("TileMap", body)


func test_tiles_scaled_and_mirrored_layer():
	for layer_scale in [Vector2(3, 3), Vector2(-1, 1), Vector2(0.5, 0.5)]:
		clear_level()
		var layer = add_tile_level()
		layer.scale = layer_scale
		layer.position.x = WALL_X
		layer.fill_cells(Rect2i(-30, 0, 60, 1))
		layer.fill_cells(Rect2i(0 if layer_scale.x > 0.0 else -1, -30, 1, 30))
		await assert_basic_motion("layer scale %s" % layer_scale, spawn_centered())


func test_tiles_one_way_in_a_scaled_layer():
	add_ground()
	var layer = add_tile_level()
	layer.scale = Vector2(3, 3)
	layer.fill_cells(Rect2i(-3, -1, 6, 1), TileLevel.Kind.ONE_WAY)
	await assert_one_way_surface("layer scale 3", spawn_centered())


func test_tiles_flipped_and_transposed():
	var layer = add_tile_level()
	# The tile's lower half is solid.
	var source_id = _add_tile_source(
		layer.tile_set, [Vector2(-8, 0), Vector2(8, 0), Vector2(8, 8), Vector2(-8, 8)]
	)
	layer.position = Vector2(WALL_X - 168.0, 0)
	for index in 20:
		layer.set_cell(
			Vector2i(index - 8, 0), source_id, Vector2i.ZERO, TileSetAtlasSource.TRANSFORM_FLIP_V
		)
		layer.set_cell(
			Vector2i(10, -1 - index),
			source_id,
			Vector2i.ZERO,
			TileSetAtlasSource.TRANSFORM_TRANSPOSE
		)
	await assert_basic_motion("FLIP_V floor, TRANSPOSE wall", spawn_centered())


func test_tiles_flipped_ramp():
	var layer = add_tile_level()
	var source_id = _add_tile_source(
		layer.tile_set, [Vector2(-8, 8), Vector2(8, -8), Vector2(8, 8)]
	)
	layer.fill_cells(Rect2i(-3, 0, 30, 1))
	layer.fill_cells(Rect2i(4, -1, 3, 1))
	layer.set_cell(Vector2i(3, -1), source_id, Vector2i.ZERO)
	layer.set_cell(Vector2i(7, -1), source_id, Vector2i.ZERO, TileSetAtlasSource.TRANSFORM_FLIP_H)
	var body = await spawn_settled()
	var floor_exits = record_signal(body.left_floor)
	body.move_input = 1.0
	await wait_ticks(60)
	assert_true(body.position.x > 180.0, "crosses to the right", body.position)
	body.move_input = -1.0
	await wait_ticks(60)
	assert_true(body.position.x < 10.0, "crosses to the left", body.position)
	assert_true(floor_exits.is_empty(), "left_floor count", floor_exits.size())


func test_tiles_one_way_flipped():
	for flags in [
		TileSetAtlasSource.TRANSFORM_FLIP_H,
		TileSetAtlasSource.TRANSFORM_FLIP_V,
		TileSetAtlasSource.TRANSFORM_TRANSPOSE
	]:
		clear_level()
		add_ground()
		var layer = add_tile_level()
		for x in range(-3, 3):
			layer.set_cell(Vector2i(x, -3), 0, Vector2i(1, 0), flags)
		await assert_one_way_surface("alternative_tile %d" % flags, spawn_centered())


func test_tiles_one_way_on_a_second_physics_layer():
	var layer = add_tile_level()
	layer.tile_set.add_physics_layer()
	layer.tile_set.set_physics_layer_collision_layer(1, 4)
	var source = layer.tile_set.get_source(0)
	var alternative = source.create_alternative_tile(Vector2i.ZERO)
	var data = source.get_tile_data(Vector2i.ZERO, alternative)
	data.add_collision_polygon(1)
	data.set_collision_polygon_points(
		1, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, -4), Vector2(-8, -4)]
	)
	data.set_collision_polygon_one_way(1, 0, true)
	layer.fill_cells(Rect2i(-3, 0, 6, 1))
	for x in range(-3, 3):
		layer.set_cell(Vector2i(x, -3), 0, Vector2i.ZERO, alternative)
	await assert_one_way_surface(
		"alternative tile on physics layer 1", spawn_centered(ON_GROUND, {"collision_mask": 5})
	)


func test_tiles_scene_collection():
	var tile = StaticBody2D.new()
	attach_shape(tile, create_rectangle(Vector2(16, 16))).owner = tile
	var scene = PackedScene.new()
	scene.pack(tile)
	tile.free()
	var source = TileSetScenesCollectionSource.new()
	var scene_id = source.create_scene_tile(scene)
	var layer = add_tile_level()
	layer.position.x = WALL_X - 160.0
	var source_id = layer.tile_set.add_source(source)
	for index in 20:
		layer.set_cell(Vector2i(index - 8, 0), source_id, Vector2i.ZERO, scene_id)
		layer.set_cell(Vector2i(10, -1 - index), source_id, Vector2i.ZERO, scene_id)
	await assert_basic_motion("scene tiles", spawn_centered())


func test_tiles_conveyor():
	var layer = add_tile_level()
	layer.tile_set.get_source(0).get_tile_data(Vector2i.ZERO, 0).set_constant_linear_velocity(
		0, Vector2(60, 0)
	)
	layer.fill_cells(Rect2i(-10, 0, 30, 1))
	var body = await spawn_settled(Vector2(-40, -16.5))
	var start_x = body.position.x
	await wait_ticks(60)
	assert_near(body.position.x - start_x, 60.0, 0.5, "distance carried in 1 s")


func test_tiles_kinematic_layer_carries():
	for displacement in [Vector2(1.5, 0), Vector2(0, -1.5), Vector2(1, 1.5)]:
		clear_level()
		var layer = add_tile_level()
		layer.use_kinematic_bodies = true
		layer.fill_cells(Rect2i(-3, 0, 6, 1))
		var body = await spawn_settled()
		await wait_ticks(20)
		var floor_exits = record_signal(body.left_floor)
		for tick in 60:
			layer.position += displacement
			await wait_ticks()
		await wait_ticks(10)
		assert_near(
			(body.position - layer.position).distance_to(Vector2(0, -16)),
			0.0,
			2.0,
			"offset on a layer that moves %s per tick" % displacement
		)
		assert_true(floor_exits.is_empty(), "left_floor count", floor_exits.size())


func test_tiles_edited_every_tick():
	var layer = add_tile_level()
	layer.fill_cells(Rect2i(0, 0, 16, 1))
	var body = await spawn_settled(Vector2(20, -16.5))
	var floor_exits = record_signal(body.left_floor)
	for tick in 90:
		body.move_input = float(tick >= 30)
		layer.set_cell(Vector2i(5, 5), 0 if tick % 2 == 0 else -1, Vector2i.ZERO)
		await wait_ticks()
	assert_near(body.position.x, 220.0, 0.5, "x while the floor's quadrant is rebuilt")
	assert_true(floor_exits.is_empty(), "left_floor count", floor_exits.size())


func test_tiles_collision_disabled():
	for property in ["collision_enabled", "enabled"]:
		clear_level()
		var layer = add_tile_level()
		layer.fill_cells(Rect2i(-3, 0, 6, 1))
		var body = await spawn_settled()
		await wait_ticks(30)
		layer.set(property, false)
		await wait_ticks(4)
		assert_true(not body.is_on_floor(), "falls after %s = false" % property, body.position)


func test_tiles_unmerged():
	var layer = add_tile_level()
	layer.physics_quadrant_size = 1
	layer.position.x = WALL_X - 160.0
	layer.fill_cells(Rect2i(-8, 0, 20, 2))
	layer.fill_cells(Rect2i(10, -20, 2, 20))
	await assert_basic_motion("physics_quadrant_size 1", spawn_centered())


## Adds solid tile polygon `points` as atlas tile (0, 0) of a new source, and returns the source
## id.
func _add_tile_source(tile_set, points):
	var source = TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_RGB8))
	var source_id = tile_set.add_source(source)
	source.create_tile(Vector2i.ZERO)
	var data = source.get_tile_data(Vector2i.ZERO, 0)
	data.add_collision_polygon(0)
	data.set_collision_polygon_points(0, 0, points)
	return source_id
