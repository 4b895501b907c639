extends RefCounted
## The decks that lie on one grid, and how a body's level changes as it moves among them.
##
## A body's level is 0 on any land, 1 on the lowest decks, 2 on the next, and so on. A place is a Vector3i that holds a
## cell and a level.

const TileLayer := preload("tile_layer.gd")

const SIDES: Array[Vector2i] = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]

## A collider counts as a rail if it comes this near to the middle of a cell's side, measured in cells.
const RAIL_REACH: float = 0.3

## Its decks' layers, each with its `level`, its `rail_bit`, and the `lowest` and `highest` z-index of its deck tiles.
var layers: Dictionary[TileLayer, Dictionary] = {}
## The highest level that has a deck.
var top: int = 0

## For each place on a deck, a bit for each side by which the deck can be entered, in the order of SIDES.
var _entrances: Dictionary[Vector3i, int] = {}
## The entrances of hand-painted maps. They lie on land, so they are also entered from any other side.
var _painted_entrances: Dictionary[Vector2i, int] = {}
var _grid: TileLayer


func _init(grid: TileLayer) -> void:
	_grid = grid


func cell_transform() -> Transform2D:
	return _grid.cell_transform()


## Converts a point in the world to cells.
func locate(point: Vector2) -> Vector2:
	return _grid.local_cell_transform().affine_inverse() * _grid.node.to_local(point)


func add_layer(layer: TileLayer, cells: Array[Vector2i], first_rail_layer: int) -> void:
	var level: int = layer.node.get_meta("bridge_level", 1)
	var rail_bit: int = 1 << (layer.node.get_meta("rail_layer", first_rail_layer + level - 1) - 1)
	var heights: Array = cells.map(func(cell: Vector2i) -> int: return layer.tile_at(cell).z_index)
	layers[layer] = {"level": level, "rail_bit": rail_bit, "lowest": heights.min(), "highest": heights.max()}
	top = maxi(top, level)
	for cell: Vector2i in cells:
		var place := Vector3i(cell.x, cell.y, level)
		_entrances[place] = _entrances.get(place, 0)
		if layer.has_flag(layer.tile_at(cell), "entering_bridge"):
			_entrances[place] |= _sides_without(layer.colliders_at(cell, rail_bit))
			if not layer.node.has_meta("rail_layer"):
				_painted_entrances[cell] = level


func has_deck(cell: Vector2i, level: int) -> bool:
	return _entrances.has(Vector3i(cell.x, cell.y, level))


func decks() -> Array[Vector3i]:
	return _entrances.keys()


## The level that a hand-painted entrance in this cell leads to, or 0.
func painted_entrance_at(cell: Vector2i) -> int:
	return _painted_entrances.get(cell, 0)


func is_entrance(cell: Vector2i, level: int, side: Vector2i) -> bool:
	var sides: int = _entrances.get(Vector3i(cell.x, cell.y, level), 0)
	return sides & (1 << SIDES.find(side)) != 0 and not has_deck(cell + side, level)


## The level of a body whose centre has crossed a side of a cell, whether or not anything was in the way.
func level_across(cell: Vector2i, level: int, side: Vector2i) -> int:
	if level > 0:
		return level if has_deck(cell + side, level) else 0
	for each: int in range(1, top + 1):
		if is_entrance(cell + side, each, -side):
			return each
	return 0


## The level of the deck whose entrance is next to a cell, or 0. It looks two cells to the north, since the head of a
## body that comes from the south overlaps the deck sooner.
func entrance_ahead(cell: Vector2i) -> int:
	var level: int = level_across(cell + Vector2i.UP, 0, Vector2i.UP)
	for side: Vector2i in SIDES:
		level = maxi(level, level_across(cell, 0, side))
	for each: int in range(1, level + 1):
		if has_deck(cell, each):
			return 0
	return level


## The level of a body that is placed in a cell. It is `wanted` if that is the ground or a deck there, and otherwise
## that of the highest deck.
func level_at(cell: Vector2i, wanted: int) -> int:
	if wanted == 0 or has_deck(cell, wanted):
		return wanted
	for level: int in range(top, 0, -1):
		if has_deck(cell, level):
			return level
	return 0


## Each level that a body comes to as its centre moves in a straight line, in order. Points are in cells.
func levels_along(level: int, from: Vector2, to: Vector2) -> Array[int]:
	var levels: Array[int] = []
	var cell := Vector2i(from.floor())
	var end := Vector2i(to.floor())
	while cell != end:
		var axis: int = 0 if _until_edge(cell, end, from, to, 0) <= _until_edge(cell, end, from, to, 1) else 1
		var side := Vector2i.ZERO
		side[axis] = signi(end[axis] - cell[axis])
		var next: int = level_across(cell, level, side)
		if next != level:
			levels.append(next)
		level = next
		cell += side
	# A hand-painted entrance lifts a body only once it is clear of the rails, which would push it out again.
	var from_middle: Vector2 = (to - Vector2(end) - Vector2(0.5, 0.5)).abs()
	if level == 0 and _painted_entrances.has(end) and maxf(from_middle.x, from_middle.y) < 0.25:
		levels.append(_painted_entrances[end])
	return levels


## How far along the line it next crosses an edge on one axis.
func _until_edge(cell: Vector2i, end: Vector2i, from: Vector2, to: Vector2, axis: int) -> float:
	if cell[axis] == end[axis]:
		return INF
	return (cell[axis] + int(to[axis] > from[axis]) - from[axis]) / (to[axis] - from[axis])


func _sides_without(rails: Array[Rect2]) -> int:
	var open: int = 0
	for index: int in SIDES.size():
		var side := Vector2(SIDES[index])
		var reach := Rect2(side * (0.5 - RAIL_REACH), Vector2.ZERO).expand(side * 0.5).grow(0.01)
		if not rails.any(reach.intersects):
			open |= 1 << index
	return open
