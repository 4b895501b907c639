extends "../probe.gd"
## Describes a 2D scene's nodes and tiles, says what rays meet, and takes a picture, as far as each is asked for.


func answer(request: Dictionary) -> Dictionary:
	var result: Dictionary = {"nodes": {}, "tiles": {}}
	for node: Node in scene.find_children("*", "Node2D", true, false):
		var path := str(scene.get_path_to(node))
		result.nodes[path] = {"type": node.get_class(), "at": [node.global_position.x, node.global_position.y]}
		for property: String in request.get("properties", []):
			result.nodes[path][property] = var_to_str(node.get(property)).replace("\n", "")
		if node is TileMapLayer:
			result.tiles[path] = _tiles_of(node)
	result.hits = request.get("points", []).map(_layers_at)
	if request.has("repaint"):
		result.repainted = _repaint(scene.get_node(request.repaint))
	if request.has("picture"):
		root.size = Vector2i(request.picture[0], request.picture[1])
		root.transparent_bg = true
		await process_frame
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(folder.path_join("picture.png"))
	return result


func _tiles_of(layer: TileMapLayer) -> Dictionary:
	var tiles: Dictionary = {}
	for cell: Vector2i in layer.get_used_cells():
		var tile: TileData = layer.get_cell_tile_data(cell)
		if tile == null:
			continue
		var place: Vector2i = layer.get_cell_atlas_coords(cell)
		var seen: Dictionary = {"tile": [place.x, place.y]}
		seen.oneWay = tile.get_collision_polygons_count(0) > 0 and tile.is_collision_polygon_one_way(0, 0)
		for index: int in layer.tile_set.get_custom_data_layers_count():
			seen[layer.tile_set.get_custom_data_layer_name(index)] = tile.get_custom_data_by_layer_id(index)
		tiles["%d,%d" % [cell.x, cell.y]] = seen
	return tiles


## The collision layers of all that is at a point.
func _layers_at(point: Array) -> int:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = Vector2(point[0], point[1])
	var layers: int = 0
	for hit: Dictionary in root.world_2d.direct_space_state.intersect_point(query):
		layers |= PhysicsServer2D.body_get_collision_layer(hit.rid)
	return layers


## Erases a layer, and paints the same cells with Godot's own terrain brush.
func _repaint(layer: TileMapLayer) -> Dictionary:
	var cells: Array[Vector2i] = layer.get_used_cells()
	var tile: TileData = layer.get_cell_tile_data(cells[0])
	layer.clear()
	layer.set_cells_terrain_connect(cells, tile.terrain_set, tile.terrain)
	return _tiles_of(layer)
