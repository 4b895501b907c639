class_name HeightAdjuster
extends Node
## Takes any number of bodies over and under the bridges of a top-down map.
##
## On a deck, a body is drawn above it, is held by its rails and ignores the ground's obstacles. Below, it is drawn
## under the deck and ignores the rails. Bodies at different heights pass through each other.
##
## One is enough. Where a viewport has several, only one tracks each body, and the others emit its signals too.
##
## Decks are tiles with the custom data [code]on_bridge[/code], or [code]entering_bridge[/code] where they meet land.

@warning_ignore("unused_signal")
signal entered_bridge(body: CollisionObject2D)
@warning_ignore("unused_signal")
signal exited_bridge(body: CollisionObject2D)

const BridgeWorld := preload("bridge_world.gd")
const DeckMap := preload("deck_map.gd")
const BodyRegistry := preload("body_registry.gd")
const TrackedBody := preload("tracked_body.gd")

## Bodies of this viewport are tracked for as long as they are in this group.
@export var group: StringName = &"bridge_walkers"
## The TileMapLayers or TileMaps that hold decks. With none, they are looked for in the whole viewport.
@export var bridge_layers: Array[Node2D] = []:
	set(value):
		bridge_layers = value
		refresh()
## What a body on a deck ignores.
@export_flags_2d_physics var ground_layers: int = 1:
	set(value):
		ground_layers = value
		refresh()
## The collision layer of a hand-painted map's rails. A built level says its own.
@export_range(1, 32) var rail_layer: int = 8:
	set(value):
		rail_layer = value
		refresh()
## In cells. A body that goes further in one physics frame is placed again, as if it had just been tracked.
@export var teleport_distance: float = 4.0

var _registry := BodyRegistry.new(self)
var _world: BridgeWorld
## The maps that were in the viewport when it was last read.
var _known_maps: Array[Node] = []
## The lowest and the highest z-index that a body has had on the ground.
var _z_range := Vector2i.ZERO


func _init() -> void:
	# After the bodies have moved, so that no frame is drawn with one on the wrong side of a deck.
	process_physics_priority = 1000


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_node_added_or_removed)
	get_tree().node_removed.connect(_on_node_added_or_removed)
	for tracked: TrackedBody in _registry.bodies():
		_registry.claim(tracked.body)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_on_node_added_or_removed)
	get_tree().node_removed.disconnect(_on_node_added_or_removed)
	refresh()
	for tracked: TrackedBody in _registry.bodies():
		tracked.stop_passing_all()
		tracked.restore()


func _physics_process(_delta: float) -> void:
	if _ensure_world():
		_track_group()
	for tracked: TrackedBody in _registry.bodies():
		# A signal's handler may have freed or untracked a later body, or changed the map.
		if not _registry.has(tracked) or not tracked.body.is_inside_tree() or not _ensure_world():
			continue
		_follow(tracked)


## Starts on the highest deck under the body, if there is one, unless given a [param level]: 0 is the ground.
## For a body that is tracked already, it works out the level again.
func track(body: CollisionObject2D, level: int = -1) -> void:
	var tracked: TrackedBody = _registry.claim(body)
	tracked.by_group = false
	tracked.is_new = true
	tracked.wanted_level = level
	if body.is_inside_tree() and _ensure_world():
		_place(tracked, level)


## Restores the body's own collision bits and z-index, and takes it out of the [member group].
func untrack(body: CollisionObject2D) -> void:
	var level: int = level_of(body)
	if body.is_in_group(group):
		body.remove_from_group(group)
	_registry.release(body)
	if level > 0:
		_registry.emit_from_adjusters(&"exited_bridge", body)


## 0 on any land, and n on the nth lowest height of deck.
func level_of(body: Object) -> int:
	var tracked: TrackedBody = _registry.find(body) if is_instance_valid(body) else null
	return tracked.level if tracked else 0


## A shortest way for a body, as the middles of its cells in global coordinates; empty if there is none.
## It ends on the highest deck at [param to], unless given a [param level].
func find_path(body: Node2D, to: Vector2, level: int = -1) -> PackedVector2Array:
	return _world.find_path(body.global_position, level_of(body), to, level) if _ensure_world() else PackedVector2Array()


## Reads the maps again before the next step. Call it after changing cells; maps that come and go are noticed.
func refresh() -> void:
	for adjuster: Node in _registry.other_adjusters() + [self]:
		if adjuster._world:
			adjuster._world.restore()
		adjuster._world = null


## Reads the viewport's maps if they are not read yet. Returns false if that is not possible, outside the tree.
func _ensure_world() -> bool:
	if _world or not is_inside_tree():
		return _world != null
	var nodes: Array[Node] = get_viewport().find_children("*", "Node2D", true, false).filter(_is_map_in_viewport)
	var given: Array[Node] = []
	given.assign(bridge_layers.filter(is_instance_valid))
	_world = BridgeWorld.new(nodes, nodes if bridge_layers.is_empty() else given, ground_layers, rail_layer)
	_world.raise_decks(_z_range.x, _z_range.y)
	var seen: Array[Node] = _known_maps
	_known_maps = nodes
	for tracked: TrackedBody in _registry.bodies():
		if _world and _registry.has(tracked) and tracked.body.is_inside_tree() and not tracked.is_new:
			# A body that was tracked before its map was added starts on the deck, as it would have if it had come later.
			var starts: bool = tracked.level == 0 and _world.has_new_deck_at(tracked.position, seen)
			_set_level(tracked, _world.level_at(tracked.position, tracked.wanted_level if starts else tracked.level))
	return _world != null or _ensure_world()


func _is_map_in_viewport(node: Node) -> bool:
	return BridgeWorld.is_map(node) and node.is_inside_tree() and node.get_viewport() == get_viewport()


func _on_node_added_or_removed(node: Node) -> void:
	if BridgeWorld.is_map(node):
		refresh()
		# Its gates may be about to be freed.
		for tracked: TrackedBody in _registry.bodies():
			tracked.open_gate(null)


func _track_group() -> void:
	for tracked: TrackedBody in _registry.bodies():
		if _registry.has(tracked) and tracked.by_group and not tracked.body.is_in_group(group):
			untrack(tracked.body)
	for node: Variant in get_tree().get_nodes_in_group(group):
		if is_instance_valid(node) and node is CollisionObject2D and _can_track(node):
			var tracked: TrackedBody = _registry.claim(node)
			track(node)
			tracked.by_group = true


func _can_track(body: CollisionObject2D) -> bool:
	return _registry.find(body) == null and is_inside_tree() and body.get_viewport() == get_viewport()


func _follow(tracked: TrackedBody) -> void:
	var from: Vector2 = tracked.position
	var to: Vector2 = tracked.body.global_position
	if tracked.is_new:
		tracked.is_new = false
		_place(tracked, tracked.wanted_level)
		return
	if from == to:
		return
	tracked.position = to
	var on: DeckMap = _world.map_at(from, tracked.level)
	for map: DeckMap in [on] if on else _world.maps:
		if map.locate(from).distance_to(map.locate(to)) > teleport_distance:
			_place(tracked, tracked.level if tracked.level > 0 else -1)
			return
		var levels: Array[int] = map.levels_along(tracked.level, map.locate(from), map.locate(to))
		for level: int in levels:
			if _world and _registry.has(tracked):
				_set_level(tracked, level, map)
		if not levels.is_empty():
			return
	if on == null and tracked.level > 0:
		_set_level(tracked, 0)
	elif tracked.level == 0:
		_approach_entrances(tracked)


func _place(tracked: TrackedBody, wanted: int) -> void:
	tracked.position = tracked.body.global_position
	_set_level(tracked, _world.level_at(tracked.position, wanted))


func _set_level(tracked: TrackedBody, level: int, map: DeckMap = null) -> void:
	var before: int = tracked.level
	var body: CollisionObject2D = tracked.body
	tracked.measure_z()
	_widen_z_range(tracked.ground_z)
	tracked.level = level
	_apply(tracked, map)
	_registry.stop_passing(tracked)
	var others: Array[PhysicsBody2D] = []
	for other: TrackedBody in _registry.bodies():
		if other.level != level and other.body is PhysicsBody2D and other.body.is_inside_tree():
			others.append(other.body)
	tracked.pass_through(others)
	if level == 0:
		_approach_entrances(tracked)
	if before > 0 and level != before:
		_registry.emit_from_adjusters(&"exited_bridge", body)
	if level > 0 and level != before and _registry.has(tracked):
		_registry.emit_from_adjusters(&"entered_bridge", body)


func _apply(tracked: TrackedBody, map: DeckMap) -> void:
	if map == null:
		map = _world.map_at(tracked.position, tracked.level)
	if tracked.level == 0 or map == null:
		tracked.put_on_ground(_world.rail_bits)
		return
	var rail_bit: int = _world.rail_bit(map, tracked.level)
	tracked.put_on_deck(ground_layers, _world.rail_bits, rail_bit, _z_on(tracked, tracked.level))


## Lets a body on the land next to an entrance pass its gate, and draws it over the deck before its origin gets there.
func _approach_entrances(tracked: TrackedBody) -> void:
	tracked.open_gate(_world.gate_at(tracked.position))
	var level: int = _world.entrance_ahead(tracked.position)
	if level > 0:
		tracked.draw_at(_z_on(tracked, level))
	else:
		tracked.reset_draw_order()


func _z_on(tracked: TrackedBody, level: int) -> int:
	return _world.deck_z(level) + 1 + tracked.ground_z - _z_range.x


func _widen_z_range(z: int) -> void:
	if z >= _z_range.x and z <= _z_range.y:
		return
	_z_range = Vector2i(mini(_z_range.x, z), maxi(_z_range.y, z))
	_world.raise_decks(_z_range.x, _z_range.y)
	for tracked: TrackedBody in _registry.bodies():
		if tracked.level > 0 and tracked.body.is_inside_tree():
			_apply(tracked, null)
