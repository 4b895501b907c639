extends RefCounted
## The decks and the land that were found in a scene, and the order in which the decks are drawn.

const DeckMap := preload("deck_map.gd")
const FloorMap := preload("floor_map.gd")
const TileLayer := preload("tile_layer.gd")
const WalkGraph := preload("walk_graph.gd")

var maps: Array[DeckMap] = []
## The land of each built level.
var floor_maps: Array[FloorMap] = []
## The collision layers of all rails.
var rail_bits: int = 0

var _layers: Array[TileLayer] = []
var _ground_bits: int
var _graphs: Array[WalkGraph] = []
## For each level, the highest z-index at which its decks are drawn.
var _deck_z: Dictionary[int, int] = {}
## The z-index that each raised layer had before.
var _own_z: Dictionary[TileLayer, int] = {}


## Decks are taken only from `deck_nodes`, and land from all `nodes`.
func _init(nodes: Array[Node], deck_nodes: Array[Node], ground_bits: int, rail_layer: int) -> void:
	_ground_bits = ground_bits
	for node: Node in nodes:
		if node is Node2D and node.has_meta("floors"):
			floor_maps.append(FloorMap.new())
			floor_maps[-1].read_table(node)
		for index: int in TileLayer.indices_of(node):
			_layers.append(TileLayer.new(node, index))
	for layer: TileLayer in _layers.filter(func(each: TileLayer) -> bool: return each.node in deck_nodes):
		var cells: Array[Vector2i] = layer.deck_cells()
		if cells.is_empty():
			continue
		if _map_on(layer.cell_transform()) == null:
			maps.append(DeckMap.new(layer))
		var map: DeckMap = _map_on(layer.cell_transform())
		map.add_layer(layer, cells, rail_layer)
		rail_bits |= map.layers[layer].rail_bit


## Whether a node may hold decks or land.
static func is_map(node: Node) -> bool:
	return node is TileMapLayer or node is TileMap or node.has_meta("floors")


## The map that has a deck of this level at a point.
func map_at(point: Vector2, level: int) -> DeckMap:
	for map: DeckMap in maps:
		if map.has_deck(Vector2i(map.locate(point).floor()), level):
			return map
	return null


## See [method DeckMap.level_at].
func level_at(point: Vector2, wanted: int) -> int:
	if wanted == 0 or map_at(point, wanted):
		return wanted
	var level: int = 0
	for map: DeckMap in maps:
		level = maxi(level, map.level_at(Vector2i(map.locate(point).floor()), -1))
	return level


## Whether the highest deck at a point belongs to maps that are not among those `seen`.
func has_new_deck_at(point: Vector2, seen: Array[Node]) -> bool:
	var map: DeckMap = map_at(point, level_at(point, -1))
	return map != null and not map.layers.keys().any(func(layer: TileLayer) -> bool: return layer.node in seen)


## See [method DeckMap.entrance_ahead].
func entrance_ahead(point: Vector2) -> int:
	var level: int = 0
	for map: DeckMap in maps:
		level = maxi(level, map.entrance_ahead(Vector2i(map.locate(point).floor())))
	return level


func rail_bit(map: DeckMap, level: int) -> int:
	var bits: int = 0
	for deck: Dictionary in map.layers.values():
		bits |= deck.rail_bit if deck.level == level else 0
	return bits


func gate_at(point: Vector2) -> PhysicsBody2D:
	for land: FloorMap in floor_maps:
		var gate: PhysicsBody2D = land.gate_at(point)
		if gate:
			return gate
	return null


func deck_z(level: int) -> int:
	return _deck_z[level]


## Raises the decks' z-indices until each deck is drawn over the bodies below it. `lowest` and `highest` are the range of
## the bodies' z-indices on the ground.
func raise_decks(lowest: int, highest: int) -> void:
	var above: int = highest + 1
	for level: int in range(1, 33):
		for map: DeckMap in maps:
			for layer: TileLayer in map.layers:
				if map.layers[layer].level == level:
					_raise(layer, map.layers[layer], above)
		if _deck_z.has(level):
			above = _deck_z[level] + highest - lowest + 2


## Gives the decks their own z-indices back.
func restore() -> void:
	for layer: TileLayer in _own_z:
		if is_instance_valid(layer.node):
			layer.set_z(_own_z[layer])


func find_path(from: Vector2, from_level: int, to: Vector2, to_level: int) -> PackedVector2Array:
	if _graphs.is_empty():
		for floors: FloorMap in floor_maps + _painted_floors():
			_graphs.append(WalkGraph.new(floors, _map_on(floors.cell_transform())))
	for graph: WalkGraph in _graphs:
		var path: PackedVector2Array = graph.find(from, from_level, to, to_level)
		if not path.is_empty():
			return path
	return PackedVector2Array()


func _raise(layer: TileLayer, deck: Dictionary, least: int) -> void:
	var lacking: int = least - layer.absolute_z() - deck.lowest
	if lacking > 0:
		_own_z[layer] = _own_z.get(layer, layer.get_z())
		layer.set_z(layer.get_z() + lacking)
	_deck_z[deck.level] = maxi(_deck_z.get(deck.level, least), layer.absolute_z() + deck.highest)


## A hand-painted map has no table of its land, so the land is read from its tiles, once for each grid that has decks.
## With no decks and no built level, it is read on the grid of the first layer.
func _painted_floors() -> Array[FloorMap]:
	var grids: Array = maps.filter(_lacks_table).map(func(map: DeckMap) -> TileLayer: return map.layers.keys()[0])
	if maps.is_empty() and floor_maps.is_empty():
		grids = _layers.slice(0, 1)
	var found: Array[FloorMap] = []
	for grid: TileLayer in grids:
		var layers: Array[TileLayer] = [grid]
		found.append(FloorMap.new())
		found[-1].read_tiles(layers + _layers, _ground_bits)
	return found


func _lacks_table(map: DeckMap) -> bool:
	return not floor_maps.any(func(land: FloorMap) -> bool: return _map_on(land.cell_transform()) == map)


func _map_on(grid: Transform2D) -> DeckMap:
	for map: DeckMap in maps:
		if map.cell_transform().is_equal_approx(grid):
			return map
	return null
