extends SceneTree
## Lists the cells of each layer of each tile map of some scenes, as Godot reads them.


## Spares the project an import of its images, and gives an empty scene for one that is not there.
class StandInLoader:
	extends ResourceFormatLoader

	func _recognize_path(path: String, _type: StringName) -> bool:
		if path.get_extension() == "tscn":
			return not FileAccess.file_exists(path)
		return path.get_extension() in ["png", "webp", "svg"] and not FileAccess.file_exists(path + ".import")

	func _load(path: String, _original: String, _threads: bool, _cache: int) -> Variant:
		if path.get_extension() != "tscn":
			var image: Image = Image.load_from_file(ProjectSettings.globalize_path(path))
			return ImageTexture.create_from_image(image) if image else null
		var scene: PackedScene = PackedScene.new()
		var node: Node2D = Node2D.new()
		scene.pack(node)
		node.free()
		return scene


func _initialize() -> void:
	var folder: String = OS.get_cmdline_user_args()[0]
	var request: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("request.json")))
	var loader: StandInLoader = StandInLoader.new()
	ResourceLoader.add_resource_format_loader(loader, true)
	ResourceLoader.set_abort_on_missing_resources(false)
	var result: Dictionary = await respond(request, folder)
	ResourceLoader.remove_resource_format_loader(loader)
	FileAccess.open(folder.path_join("answer.json"), FileAccess.WRITE).store_string(JSON.stringify(result))
	quit()


func respond(request: Dictionary, _folder: String) -> Dictionary:
	# Other people's scenes name files that are not there.
	Engine.print_error_messages = false
	var found: Array = []
	for path: String in request.paths:
		var scene: Node = (load(path) as PackedScene).instantiate()
		found.append(maps(scene))
		scene.free()
	Engine.print_error_messages = true
	return {"found": found}


func maps(node: Node) -> Array:
	var found: Array = []
	if node is TileMapLayer or node is TileMap:
		var tile_set: TileSet = node.get("tile_set")
		var place: Vector2 = (node as Node2D).get_global_transform().origin
		var layers: Array = [node] if node is TileMapLayer else node.get_children(true).slice(0, node.call("get_layers_count"))
		found.append({
			"name": node.name,
			"offset": [place.x, place.y],
			"tileSize": [tile_set.tile_size.x, tile_set.tile_size.y],
			"isSquare": tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE,
			"layers": layers.map(cells),
		})
	for child: Node in node.get_children():
		found.append_array(maps(child))
	return found


func cells(layer: TileMapLayer) -> Array:
	var found: Array = []
	for cell: Vector2i in layer.get_used_cells():
		var source: int = layer.get_cell_source_id(cell)
		var at: Vector2i = layer.get_cell_atlas_coords(cell)
		var alternative: int = layer.get_cell_alternative_tile(cell)
		var flip: int = alternative >> 12
		var region: Variant = null
		var data: TileData = layer.get_cell_tile_data(cell)
		if data:
			flip ^= int(data.flip_h) + 2 * int(data.flip_v) + 4 * int(data.transpose)
			var box: Rect2i = (layer.tile_set.get_source(source) as TileSetAtlasSource).get_tile_texture_region(at)
			region = [box.position.x, box.position.y, box.size.x, box.size.y]
		found.append([cell.x, cell.y, source, at.x, at.y, alternative & 4095, flip, region])
	return found
