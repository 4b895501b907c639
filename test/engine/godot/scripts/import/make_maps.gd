extends SceneTree
## Saves a scene `random-<seed>.tscn` for each of the request's seeds, with TileSets and layers that are set up at random.

var values: Array = [
	true, 7, 2.0, "moss", Vector2(1, -2.5), Vector2i(4, 5), Rect2(1, 2, 3, 4), Vector3i(1, 2, 3), Color(1, 0, 0, 1),
	&"name", ^"Up/Down", [1, "two"], {"key": 3}, PackedInt32Array([1, 2]), PackedVector2Array([Vector2(1, 2)]),
]
var random: RandomNumberGenerator = RandomNumberGenerator.new()


func _initialize() -> void:
	var folder: String = OS.get_cmdline_user_args()[0]
	var request: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("request.json")))
	for number: int in request.seeds:
		random.seed = number
		var level: Node2D = Node2D.new()
		level.name = "Level"
		level.y_sort_enabled = one_in(3)
		var tiles: TileSet = make_tile_set()
		if one_in(2):
			ResourceSaver.save(tiles, "res://random-%d.%s" % [number, "res" if one_in(2) else "tres"], ResourceSaver.FLAG_CHANGE_PATH)
		for index: int in 3:
			var layer: TileMapLayer = make_layer(make_tile_set() if one_in(4) else tiles, level.y_sort_enabled)
			layer.name = "Layer%d" % index
			level.add_child(layer)
			layer.owner = level
		var scene: PackedScene = PackedScene.new()
		scene.pack(level)
		ResourceSaver.save(scene, "res://random-%d.tscn" % number)
		level.free()
	FileAccess.open(folder.path_join("answer.json"), FileAccess.WRITE).store_string("{}")
	quit()


func one_in(count: int) -> bool:
	return random.randi() % count == 0


func pair(least: int, most: int) -> Vector2i:
	return Vector2i(random.randi_range(least, most), random.randi_range(least, most))


func triangle() -> PackedVector2Array:
	return [Vector2(pair(-9, -4)), Vector2(random.randi_range(4, 9), -3), Vector2(random.randi_range(-3, 3), 8)]


func make_tile_set() -> TileSet:
	var tiles: TileSet = TileSet.new()
	tiles.tile_shape = (0 if one_in(4) else random.randi() % 4) as TileSet.TileShape
	tiles.tile_layout = random.randi() % 6 as TileSet.TileLayout
	tiles.tile_offset_axis = random.randi() % 2 as TileSet.TileOffsetAxis
	tiles.tile_size = 4 * pair(3, 7)
	for index: int in 2:
		tiles.add_physics_layer()
		tiles.set_physics_layer_collision_layer(index, 1 << (3 * index))
	tiles.add_navigation_layer()
	tiles.add_occlusion_layer()
	for index: int in values.size():
		tiles.add_custom_data_layer()
		tiles.set_custom_data_layer_name(index, "data%d" % index)
		tiles.set_custom_data_layer_type(index, typeof(values[index]) as Variant.Type)
	for index: int in 2:
		var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
		atlas.texture = load("res://sheet.png")
		atlas.margins = pair(0, 3)
		atlas.separation = pair(0, 2)
		atlas.texture_region_size = 2 * pair(5, 10)
		tiles.add_source(atlas, 3 * index)
		for attempt: int in 5:
			add_tile(atlas, pair(0, 2), pair(1, 2) if one_in(3) else Vector2i.ONE)
	return tiles


func add_tile(atlas: TileSetAtlasSource, at: Vector2i, size: Vector2i) -> void:
	var frames: int = 2 if one_in(4) else 1
	if not atlas.has_room_for_tile(at, size, 0, Vector2i.ZERO, frames):
		return
	atlas.create_tile(at, size)
	atlas.set_tile_animation_frames_count(at, frames)
	# The first frame lasts until the picture is taken.
	for frame: int in frames if frames > 1 else 0:
		atlas.set_tile_animation_frame_duration(at, frame, 900 + frame)
	set_up(atlas.get_tile_data(at, 0))
	for index: int in random.randi() % 3:
		var data: TileData = atlas.get_tile_data(at, atlas.create_alternative_tile(at))
		data.flip_h = one_in(2)
		data.flip_v = one_in(2)
		data.transpose = one_in(2)
		set_up(data)


func set_up(data: TileData) -> void:
	data.texture_origin = pair(-6, 6) if one_in(2) else Vector2i.ZERO
	data.y_sort_origin = random.randi_range(-20, 20) if one_in(3) else 0
	data.z_index = random.randi_range(-1, 1) if one_in(4) else 0
	data.modulate = Color(1, 0.4, 0.8, 0.6) if one_in(4) else Color.WHITE
	if one_in(2):
		var layer: int = random.randi() % 2
		data.add_collision_polygon(layer)
		data.set_collision_polygon_points(layer, 0, triangle())
		data.set_collision_polygon_one_way(layer, 0, one_in(4))
	if one_in(4):
		var walked: NavigationPolygon = NavigationPolygon.new()
		walked.vertices = triangle()
		walked.add_polygon([0, 1, 2])
		data.set_navigation_polygon(0, walked)
	if one_in(4):
		var occluder: OccluderPolygon2D = OccluderPolygon2D.new()
		occluder.polygon = triangle()
		data.add_occluder_polygon(0)
		data.set_occluder_polygon(0, 0, occluder)
	for index: int in values.size():
		if one_in(6):
			data.set_custom_data_by_layer_id(index, values[index])


func make_layer(tiles: TileSet, is_sorted: bool) -> TileMapLayer:
	var layer: TileMapLayer = TileMapLayer.new()
	layer.tile_set = tiles
	layer.position = pair(-30, 30)
	layer.z_index = random.randi_range(-1, 1) if one_in(4) else 0
	layer.y_sort_enabled = is_sorted or one_in(2)
	if not layer.y_sort_enabled and one_in(2):
		layer.rotation_degrees = 90 * (random.randi() % 4)
		layer.scale = Vector2(2, -1) if one_in(2) else Vector2.ONE
	layer.y_sort_origin = random.randi_range(-9, 9)
	layer.x_draw_order_reversed = one_in(4)
	layer.rendering_quadrant_size = 3 if one_in(3) else 16
	for index: int in 40:
		var id: int = tiles.get_source_id(random.randi() % 2)
		var atlas: TileSetAtlasSource = tiles.get_source(id)
		var at: Vector2i = atlas.get_tile_id(random.randi() % atlas.get_tiles_count())
		var alternative: int = random.randi() % atlas.get_alternative_tiles_count(at)
		var flip: int = random.randi() % 8
		# Where a cell mirrors a collider that overlaps another, the original has a hole that a build does not.
		var data: TileData = atlas.get_tile_data(at, alternative)
		if data.get_collision_polygons_count(0) + data.get_collision_polygons_count(1) > 0:
			flip = [0, 3, 5, 6][flip % 4]
		layer.set_cell(pair(-4, 3), id, at, alternative | (flip << 12))
	return layer
