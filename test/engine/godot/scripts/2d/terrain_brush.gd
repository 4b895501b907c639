extends "../probe.gd"
## Paints a box with Godot's own terrain brush, if one is asked for, and describes the tiles of the layer "Ground".


func answer(request: Dictionary) -> Dictionary:
	var layer: TileMapLayer = scene.get_node("Ground")
	if request.has("box"):
		_paint(layer, request.terrain, request.box)
	var tiles: Dictionary = {}
	for cell: Vector2i in layer.get_used_cells():
		var source: TileSetAtlasSource = layer.tile_set.get_source(layer.get_cell_source_id(cell))
		var place: Vector2i = layer.get_cell_atlas_coords(cell)
		var seconds: float = source.get_tile_animation_total_duration(place) / source.get_tile_animation_speed(place)
		var frames: int = source.get_tile_animation_frames_count(place)
		tiles["%d,%d" % [cell.x, cell.y]] = {"column": place.x, "frames": frames, "seconds": seconds}
	return {"tiles": tiles}


func _paint(layer: TileMapLayer, terrain: String, box: Array) -> void:
	var cells: Array[Vector2i] = []
	for y: int in range(box[1], box[1] + box[3]):
		for x: int in range(box[0], box[0] + box[2]):
			cells.append(Vector2i(x, y))
	for index: int in layer.tile_set.get_terrains_count(0):
		if layer.tile_set.get_terrain_name(0, index) == terrain:
			layer.set_cells_terrain_connect(cells, 0, index)
