extends "list_tile_maps.gd"
## Shows each scene of a group in turn, within the group's `size` or else the box around the first scene's cells. It saves
## each one's picture, and reports what its tiles hold and where they collide.

const PROBES: int = 48
const LARGEST: Vector2i = Vector2i(3072, 1536)


func respond(request: Dictionary, folder: String) -> Dictionary:
	var groups: Array = []
	for group: Dictionary in request.groups:
		groups.append(await compare(group, folder.path_join(str(groups.size()))))
	return {"groups": groups}


func compare(group: Dictionary, stem: String) -> Array:
	var answers: Array = []
	var box: Rect2 = Rect2()
	for path: String in group.scenes:
		# Other people's scenes name files that are not there.
		Engine.print_error_messages = not answers.is_empty()
		var scene: Node = (load(path) as PackedScene).instantiate()
		if group.get("tilesOnly", false) and (not answers.is_empty() or not group.has("size")):
			keep_tile_maps(scene)
		Engine.print_error_messages = true
		var view: SubViewport = SubViewport.new()
		view.add_child(scene)
		root.add_child(view)
		await physics_frame
		if answers.is_empty():
			box = Rect2(0, 0, group.size[0], group.size[1]) if group.has("size") else box_around(layers_under(scene))
		view.size = Vector2i(box.size).min(LARGEST)
		view.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
		var camera: Camera2D = Camera2D.new()
		camera.anchor_mode = Camera2D.ANCHOR_MODE_FIXED_TOP_LEFT
		# A picture of an odd size starts on half a pixel, where rounding would decide which of two texels is shown.
		camera.position = box.position + Vector2(0.25, 0.25)
		view.add_child(camera)
		for frame: int in 2:
			await process_frame
		view.render_target_update_mode = SubViewport.UPDATE_ONCE
		await RenderingServer.frame_post_draw
		var image: Image = view.get_texture().get_image()
		# An original may have cells whose tiles are gone.
		Engine.print_error_messages = not answers.is_empty()
		var answer: Dictionary = {"colliders": colliders(view, box), "tiles": tiles_under(scene)}
		Engine.print_error_messages = true
		answer.colours = colours_in(image)
		answer.picture = "%s-%d.png" % [stem, answers.size()]
		image.save_png(answer.picture)
		answers.append(answer)
		view.free()
	return answers


## Returns whether there is a tile map or the background of an LDtk level at the node or below it.
func keep_tile_maps(node: Node) -> bool:
	var is_kept: bool = node is TileMapLayer or node is TileMap or node.name == "Background image"
	node.set_script(null)
	for child: Node in node.get_children():
		if keep_tile_maps(child):
			is_kept = true
		else:
			child.free()
	return is_kept


func layers_under(node: Node) -> Array[TileMapLayer]:
	var layers: Array[TileMapLayer] = []
	if node is TileMapLayer:
		layers.append(node)
	for child: Node in node.get_children(true):
		layers.append_array(layers_under(child))
	return layers


func box_around(layers: Array[TileMapLayer]) -> Rect2:
	var box: Rect2 = Rect2()
	for layer: TileMapLayer in layers:
		for cell: Vector2i in layer.get_used_cells():
			var around: Rect2 = Rect2(middle_of(layer, cell).round(), Vector2.ZERO).grow(layer.tile_set.tile_size.x)
			box = box.merge(around) if box.has_area() else around
	return box


func middle_of(layer: TileMapLayer, cell: Vector2i) -> Vector2:
	return layer.to_global(layer.map_to_local(cell))


func colours_in(image: Image) -> int:
	var colours: Dictionary = {}
	for index: int in PROBES * PROBES:
		var share: Vector2 = Vector2(index % PROBES, floorf(index / float(PROBES))) / PROBES
		colours[image.get_pixelv(Vector2i(share * Vector2(image.get_size())))] = true
	return colours.size()


## The collision layers at each point of a grid. The points lie off the edges of pixels and of polygons.
func colliders(view: SubViewport, box: Rect2) -> Array:
	var space: PhysicsDirectSpaceState2D = view.find_world_2d().direct_space_state
	var query: PhysicsPointQueryParameters2D = PhysicsPointQueryParameters2D.new()
	var found: Array = []
	for index: int in 4 * PROBES * PROBES:
		var share: Vector2 = Vector2(index % (2 * PROBES), floorf(index / (2.0 * PROBES))) / (2 * PROBES)
		query.position = (box.position + share * box.size).floor() + Vector2(0.3137, 0.4271)
		var bits: int = 0
		for hit: Dictionary in space.intersect_point(query):
			bits |= PhysicsServer2D.body_get_collision_layer(hit.rid)
		found.append(bits)
	return found


## A line for each cell that has more than a picture and plain colliders.
func tiles_under(scene: Node) -> Array:
	var lines: Array = []
	for layer: TileMapLayer in layers_under(scene):
		for cell: Vector2i in layer.get_used_cells():
			var traits: Array = traits_of(layer, cell) if layer.get_cell_tile_data(cell) else []
			if not traits.is_empty():
				lines.append("%s %s" % [middle_of(layer, cell).round(), ", ".join(traits)])
	lines.sort()
	return lines


func traits_of(layer: TileMapLayer, cell: Vector2i) -> Array:
	var tiles: TileSet = layer.tile_set
	var data: TileData = layer.get_cell_tile_data(cell)
	var flips: Array = [layer.is_cell_flipped_h(cell), layer.is_cell_flipped_v(cell), layer.is_cell_transposed(cell)]
	var traits: Array = []
	for index: int in tiles.get_physics_layers_count():
		var material: PhysicsMaterial = tiles.get_physics_layer_physics_material(index)
		for polygon: int in data.get_collision_polygons_count(index):
			if data.is_collision_polygon_one_way(index, polygon):
				traits.append("one-way")
			if material and (material.friction != 1 or material.bounce != 0):
				traits.append("friction %.2f, bounce %.2f" % [material.friction, material.bounce])
			if data.get_constant_linear_velocity(index):
				traits.append("velocity %s" % data.get_constant_linear_velocity(index))
	for index: int in tiles.get_navigation_layers_count() if layer.navigation_enabled else 0:
		var walked: NavigationPolygon = data.get_navigation_polygon(index, flips[0], flips[1], flips[2])
		if walked:
			traits.append("navigation %d %s" % [tiles.get_navigation_layer_layers(index), in_order(walked.vertices)])
	for index: int in tiles.get_occlusion_layers_count():
		for polygon: int in data.get_occluder_polygons_count(index):
			var occluder: OccluderPolygon2D = data.get_occluder_polygon(index, polygon, flips[0], flips[1], flips[2])
			traits.append("occluder %d %s" % [tiles.get_occlusion_layer_light_mask(index), in_order(occluder.polygon)])
	for index: int in tiles.get_custom_data_layers_count():
		var value: Variant = data.get_custom_data_by_layer_id(index)
		if value:
			traits.append("%s = %s" % [tiles.get_custom_data_layer_name(index), var_to_str(value)])
	var source: TileSetAtlasSource = tiles.get_source(layer.get_cell_source_id(cell))
	var at: Vector2i = layer.get_cell_atlas_coords(cell)
	for frame: int in range(1, source.get_tile_animation_frames_count(at)):
		var seconds: float = source.get_tile_animation_frame_duration(at, frame) / source.get_tile_animation_speed(at)
		traits.append("frame %d at %s for %.0f" % [frame, source.get_tile_texture_region(at, frame), seconds])
	traits.sort()
	return traits


func in_order(points: PackedVector2Array) -> PackedVector2Array:
	var copy: PackedVector2Array = points.duplicate()
	copy.sort()
	return copy
