extends RefCounted
## Shortest ways across one map's land and decks. A place is a cell and a level, as in deck_map.gd.

const DeckMap := preload("deck_map.gd")
const FloorMap := preload("floor_map.gd")

const NOWHERE := Vector3i.MAX

var _floors: FloorMap
## Null where the map has no deck.
var _decks: DeckMap
var _ids: Dictionary[Vector3i, int] = {}
var _graph := AStar2D.new()


func _init(floors: FloorMap, decks: DeckMap) -> void:
	_floors = floors
	_decks = decks
	for cell: Vector2i in floors.free_cells():
		_add(Vector3i(cell.x, cell.y, 0))
	for place: Vector3i in decks.decks() if decks else []:
		_add(place)
	for place: Vector3i in _ids:
		for next: Vector3i in _steps_from(place):
			_graph.connect_points(_ids[place], _ids[next], false)


## The middles of the cells on the way, in the world, from the first to the last. Empty if there is no way.
## A `to_level` of -1 is the highest deck there.
func find(from: Vector2, from_level: int, to: Vector2, to_level: int) -> PackedVector2Array:
	var first: Vector2i = _floors.cell_at(from)
	var last: Vector2i = _floors.cell_at(to)
	if to_level < 0:
		to_level = _decks.level_at(last, -1) if _decks else 0
	var start: int = _ids.get(Vector3i(first.x, first.y, from_level), -1)
	var end: int = _ids.get(Vector3i(last.x, last.y, to_level), -1)
	if start < 0 or end < 0:
		return PackedVector2Array()
	return _floors.cell_transform() * _graph.get_point_path(start, end)


func _add(place: Vector3i) -> void:
	_graph.add_point(_ids.size(), Vector2(place.x + 0.5, place.y + 0.5))
	_ids[place] = _ids.size()


## A diagonal step stays on its level, and cuts no corner.
func _steps_from(from: Vector3i) -> Array[Vector3i]:
	var steps: Array[Vector3i] = []
	for index: int in 4:
		var side: Vector2i = DeckMap.SIDES[index]
		var next: Vector2i = DeckMap.SIDES[(index + 1) % 4]
		var one: Vector3i = _step(from, side)
		if one == NOWHERE:
			continue
		steps.append(one)
		var other: Vector3i = _step(from, next)
		if one.z == from.z and other.z == from.z and _step(one, next).z == from.z and _step(other, side).z == from.z:
			steps.append(one + Vector3i(next.x, next.y, 0))
	return steps


func _step(from: Vector3i, side: Vector2i) -> Vector3i:
	var cell := Vector2i(from.x, from.y)
	var level: int = _decks.level_across(cell, from.z, side) if _decks else 0
	if level == 0 and from.z > 0 and not _decks.is_entrance(cell, from.z, side):
		return NOWHERE
	if level == 0 and from.z == 0 and not _floors.are_joined(cell, cell + side):
		return NOWHERE
	# A hand-painted entrance would lift whoever walked through it.
	if level == 0 and _decks and _decks.painted_entrance_at(cell + side) > 0:
		return NOWHERE
	var to := Vector3i(cell.x + side.x, cell.y + side.y, level)
	return to if _ids.has(to) else NOWHERE
