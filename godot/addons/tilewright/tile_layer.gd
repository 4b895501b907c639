extends RefCounted
## A TileMapLayer, or one layer of the older TileMap, read the same way.

const FLAGS: Array[String] = ["entering_bridge", "on_bridge"]
## The layouts in which an isometric grid's x and y run along the sides of its cells.
const DIAMOND_LAYOUTS: Array[int] = [TileSet.TILE_LAYOUT_DIAMOND_DOWN, TileSet.TILE_LAYOUT_DIAMOND_RIGHT]

var node: Node2D
var tile_set: TileSet
## -1 for a TileMapLayer.
var _index: int
## The transform from cells to the node.
var _cells: Transform2D


func _init(owner_node: Node2D, index: int) -> void:
	node = owner_node
	tile_set = node.get("tile_set")
	_index = index
	_cells = Transform2D.IDENTITY.scaled(Vector2(tile_set.tile_size))
	if tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC and tile_set.tile_layout in DIAMOND_LAYOUTS:
		var middle: Vector2 = node.map_to_local(Vector2i.ZERO)
		var along_x: Vector2 = node.map_to_local(Vector2i.RIGHT) - middle
		var along_y: Vector2 = node.map_to_local(Vector2i.DOWN) - middle
		_cells = Transform2D(along_x, along_y, middle - (along_x + along_y) / 2.0)


## The numbers of a node's layers that are in use, if it is a tile map.
static func indices_of(candidate: Node) -> Array:
	if candidate is TileMapLayer and candidate.tile_set:
		return [-1] if candidate.enabled else []
	if candidate is TileMap and candidate.tile_set:
		return range(candidate.get_layers_count()).filter(candidate.is_layer_enabled)
	return []


## The transform from cells to the world.
func cell_transform() -> Transform2D:
	return node.global_transform * _cells


## The transform from cells to the layer's own pixels.
func local_cell_transform() -> Transform2D:
	return _cells


func used_cells(source: int = -1) -> Array[Vector2i]:
	return _call_layer("get_used_cells_by_id", [source])


func tile_at(cell: Vector2i) -> TileData:
	return _call_layer("get_cell_tile_data", [cell])


## Only sources that have a deck tile are searched, since most of a map has none.
func deck_cells() -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for index: int in tile_set.get_source_count():
		var id: int = tile_set.get_source_id(index)
		if _has_deck_tile(tile_set.get_source(id) as TileSetAtlasSource):
			cells.append_array(used_cells(id).filter(func(cell: Vector2i) -> bool: return is_deck(tile_at(cell))))
	return cells


func is_deck(tile: TileData) -> bool:
	return FLAGS.any(func(flag: String) -> bool: return has_flag(tile, flag))


func has_flag(tile: TileData, flag: String) -> bool:
	var index: int = tile_set.get_custom_data_layer_by_name(flag)
	return tile != null and index >= 0 and bool(tile.get_custom_data_by_layer_id(index))


## The boxes around a cell's colliders on some collision layers, in cells from its middle, flipped as the cell is.
func colliders_at(cell: Vector2i, bits: int) -> Array[Rect2]:
	var boxes: Array[Rect2] = []
	var tile: TileData = tile_at(cell)
	var to_cells: Transform2D = Transform2D(_cells.x, _cells.y, Vector2.ZERO).affine_inverse() * _flips_of(cell)
	for physics_layer: int in tile_set.get_physics_layers_count() if tile else 0:
		if tile_set.get_physics_layer_collision_layer(physics_layer) & bits == 0:
			continue
		for polygon: int in tile.get_collision_polygons_count(physics_layer):
			var points: PackedVector2Array = to_cells * tile.get_collision_polygon_points(physics_layer, polygon)
			if points.is_empty():
				continue
			var box := Rect2(points[0], Vector2.ZERO)
			for point: Vector2 in points:
				box = box.expand(point)
			boxes.append(box)
	return boxes


## The layer's own z-index, without those of its parents.
func get_z() -> int:
	return node.z_index if _index < 0 else node.get_layer_z_index(_index)


func set_z(z: int) -> void:
	if _index < 0:
		node.z_index = z
	else:
		node.set_layer_z_index(_index, z)


func absolute_z() -> int:
	return absolute_z_of(node) + (0 if _index < 0 else get_z())


static func absolute_z_of(item: CanvasItem) -> int:
	var parent := item.get_parent() as CanvasItem
	return item.z_index + (absolute_z_of(parent) if parent and item.z_as_relative else 0)


func _flips_of(cell: Vector2i) -> Transform2D:
	var bits: int = _call_layer("get_cell_alternative_tile", [cell])
	var swapped: bool = bits & TileSetAtlasSource.TRANSFORM_TRANSPOSE
	var turned := Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) if swapped else Transform2D.IDENTITY
	var across: float = -1.0 if bits & TileSetAtlasSource.TRANSFORM_FLIP_H else 1.0
	var down: float = -1.0 if bits & TileSetAtlasSource.TRANSFORM_FLIP_V else 1.0
	return turned.scaled(Vector2(across, down))


func _has_deck_tile(source: TileSetAtlasSource) -> bool:
	for index: int in source.get_tiles_count() if source else 0:
		var place: Vector2i = source.get_tile_id(index)
		for alternative: int in source.get_alternative_tiles_count(place):
			if is_deck(source.get_tile_data(place, source.get_alternative_tile_id(place, alternative))):
				return true
	return false


## A TileMap's methods take the layer's number first.
func _call_layer(method: StringName, arguments: Array) -> Variant:
	return node.callv(method, arguments if _index < 0 else [_index] + arguments)
