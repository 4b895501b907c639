extends RefCounted
## The land that can be walked on. It is read from the table in a built level, or from a hand-painted map's colliders.

const TileLayer := preload("tile_layer.gd")

## The flags of a floor.
const RAMP: int = 1
const BLOCKED: int = 2

## A built level's `Land` node, or the first layer of a hand-painted map.
var node: Node2D
## Gates close the decks' entrances to bodies at other heights. Each is listed by the height of land that may pass it.
var gates: Dictionary[int, PhysicsBody2D] = {}

## For each cell, its height and its flags.
var _floors: Dictionary[Vector2i, Vector2i] = {}
## The transform from cells to the node.
var _cells: Transform2D


## The table has five numbers for each run of cells: x, y, length, height and flags.
func read_table(land: Node2D) -> void:
	node = land
	_cells = land.get_meta("cell_transform", Transform2D.IDENTITY.scaled(land.get_meta("cell_size")))
	var runs: PackedInt32Array = land.get_meta("floors")
	for at: int in range(0, runs.size(), 5):
		for along: int in runs[at + 2]:
			_floors[Vector2i(runs[at] + along, runs[at + 1])] = Vector2i(runs[at + 3], runs[at + 4])
	for child: Node in land.get_children():
		if child is PhysicsBody2D and child.has_meta("height"):
			gates[child.get_meta("height")] = child


## Any cell with a tile is floor, and one with a collider on the `ground_bits` is blocked.
func read_tiles(layers: Array[TileLayer], ground_bits: int) -> void:
	node = layers[0].node
	_cells = layers[0].local_cell_transform()
	for layer: TileLayer in layers:
		var to_cells: Transform2D = cell_transform().affine_inverse() * layer.cell_transform()
		for own: Vector2i in layer.used_cells():
			var tile: TileData = layer.tile_at(own)
			var blocks: bool = not layer.colliders_at(own, ground_bits).is_empty()
			if blocks or not layer.is_deck(tile) or layer.has_flag(tile, "entering_bridge"):
				var cell := Vector2i((to_cells * (Vector2(own) + Vector2(0.5, 0.5))).floor())
				_floors[cell] = Vector2i(0, _floors.get(cell, Vector2i.ZERO).y | (BLOCKED if blocks else 0))


func cell_transform() -> Transform2D:
	return node.global_transform * _cells


func cell_at(point: Vector2) -> Vector2i:
	return Vector2i((_cells.affine_inverse() * node.to_local(point)).floor())


func free_cells() -> Array[Vector2i]:
	return _floors.keys().filter(is_free)


func is_free(cell: Vector2i) -> bool:
	return _floors.has(cell) and _floors[cell].y & BLOCKED == 0


## Whether two floors are of one height, or joined by a ramp.
func are_joined(one: Vector2i, other: Vector2i) -> bool:
	if not (_floors.has(one) and _floors.has(other)):
		return false
	return _floors[one].x == _floors[other].x or (_floors[one].y | _floors[other].y) & RAMP != 0


## The gate that a body at this point may pass, if any.
func gate_at(point: Vector2) -> PhysicsBody2D:
	var cell: Vector2i = cell_at(point)
	return gates.get(_floors[cell].x) if _floors.has(cell) else null
