extends "../probe.gd"
## Reads the settings of some cells of the layer "Tiles", counts the tiles of each image, and finds a path.


func answer(request: Dictionary) -> Dictionary:
	var layer: TileMapLayer = scene.get_node("Tiles")
	var counts: Dictionary = {}
	for index: int in layer.tile_set.get_source_count():
		var source := layer.tile_set.get_source(layer.tile_set.get_source_id(index)) as TileSetAtlasSource
		if source:
			var image: String = source.texture.resource_path.get_file()
			counts[image] = counts.get(image, 0) + source.get_tiles_count()
	var ends: Array = request.path.map(func(point: Array) -> Vector2: return Vector2(point[0], point[1]))
	var path := PackedVector2Array()
	# The navigation map is built on another thread.
	for _attempt: int in 500:
		await physics_frame
		OS.delay_msec(5)
		if NavigationServer2D.map_get_iteration_id(root.world_2d.navigation_map) > 0:
			path = NavigationServer2D.map_get_path(root.world_2d.navigation_map, ends[0], ends[1], true)
		if not path.is_empty() and path[-1].is_equal_approx(ends[1]):
			break
	return {"cells": request.cells.map(_settings_of.bind(layer)), "tileCounts": counts, "pathEnd": [path[-1].x, path[-1].y]}


func _settings_of(at: Array, layer: TileMapLayer) -> Dictionary:
	var cell := Vector2i(at[0], at[1])
	var tile: TileData = layer.get_cell_tile_data(cell)
	return {
		"alternative": layer.get_cell_alternative_tile(cell),
		"z": tile.z_index,
		"probability": tile.probability,
		"occluders": tile.get_occluder_polygons_count(0),
		"tint": tile.modulate.to_html(),
		"material": tile.material.resource_path.get_file() if tile.material else "",
		"exit": var_to_str(tile.get_custom_data("exit")),
	}
