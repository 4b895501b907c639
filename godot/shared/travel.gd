extends Node
## Takes the player through doors, and across the level's edges into its neighbours. Each level has its own play scene,
## which takes the place of the running one.

## The player is to stand at a global position: a Vector3 or a Vector2. It got there through a door, or else on foot.
signal arrived(place: Variant, is_by_door: bool)

const Neighbours := preload("neighbours.gd")

## For this many physics frames after arriving, doors do nothing. A door that the player arrives in notices that within
## this time, and so waits until the player has left it and comes back.
const SETTLING_FRAMES: int = 4
const FADE_SECONDS: float = 0.35

## The player's properties that stay the same through a door, each as "Node:property" or ":property".
var kept_by_doors: Array[String] = []
## Those that stay the same only across an edge.
var kept_by_edges: Array[String] = []
## It is called at an edge. The entries that it returns are added to the next play scene's `arrival`.
var luggage: Callable = func() -> Dictionary: return {}
var neighbours: Neighbours
## What the last play scene handed to this one. It is empty at the start of the game.
var arrival: Dictionary = {}

var _level: Node
var _player: Node
var _settling: int = SETTLING_FRAMES
var _is_leaving: bool = false
## The folder of the play scenes. The levels' own scenes are in the one above.
var _folder: String = (get_script() as Script).resource_path.get_base_dir().get_base_dir()


func _init(level: Node, player: Node, is_side_view: bool = false) -> void:
	name = "Travel"
	_level = level
	_player = player
	neighbours = Neighbours.new(level, _folder.get_base_dir(), is_side_view)
	# The player moves first, so that it is never drawn on the wrong side of an edge.
	process_physics_priority = 1


func _ready() -> void:
	neighbours.show()
	for door: Node in get_tree().get_nodes_in_group("doors"):
		# The game's own scenes may be in a group of that name too.
		if _level.is_ancestor_of(door) and door.has_meta("fields") and door.scene_file_path == "":
			door.connect("body_entered", _on_door_entered.bind(door))
	arrival = get_parent().get_meta("arrival", {})
	if arrival.has("entity"):
		_arrive_at(_find_entity(arrival.entity))
	elif arrival.has("place"):
		arrived.emit(_level.call("to_global", arrival.place), false)
	for path: String in kept_by_doors + kept_by_edges:
		var node: Node = _holder_of(path)
		if node and arrival.get("kept", {}).has(path):
			node.set(path.get_slice(":", 1), arrival.kept[path])


func _physics_process(_delta: float) -> void:
	_settling = maxi(_settling - 1, 0)
	var place: Variant = _level.call("to_local", _player.get("global_position"))
	var neighbour: Dictionary = neighbours.at(place)
	if not neighbour.is_empty() and ResourceLoader.exists(_folder.path_join(neighbour.scene)):
		var handed: Dictionary = {"place": place - neighbour.offset, "kept": _values_of(kept_by_doors + kept_by_edges)}
		_leave(neighbour.scene, handed.merged(luggage.call()))


## Takes the player to an entity: a node of this level, or a Dictionary with the `scene` and the `entity` of another.
func go_to(target: Variant) -> void:
	if target is Node:
		_arrive_at.call_deferred(target)
	elif ResourceLoader.exists(_folder.path_join(target.scene)):
		_leave(target.scene, {"entity": target.entity, "kept": _values_of(kept_by_doors)})
	else:
		push_warning("There is no %s to go to. Build all levels." % _folder.path_join(target.scene))


func _on_door_entered(body: Node, door: Node) -> void:
	var to: Variant = door.get_meta("fields").get("to")
	if to is NodePath:
		to = door.get_node_or_null(to)
	if body == _player and _settling == 0 and (to is Node or to is Dictionary):
		go_to(to)


func _arrive_at(entity: Node) -> void:
	if entity == null or not "global_position" in entity:
		return
	_settling = SETTLING_FRAMES
	var place: Variant = entity.get("global_position")
	# A part's origin is the corner of its cell. A map's object has a size, and lies wherever it was put.
	if entity.has_meta("kind") and not entity.has_meta("size"):
		place += _level.get_meta("tile_size") / 2.0
	arrived.emit(place, true)
	_fade_in()


## Entities lie two deep in a level: in `Entities`, or in the node of their layer's parts.
func _find_entity(id: String) -> Node:
	for holder: Node in _level.get_children():
		var node: Node = holder.get_node_or_null(id)
		if node and (node.has_meta("type") or node.has_meta("kind")):
			return node
	push_warning("%s has no entity %s to arrive at, so the player starts at its spawn." % [_level.scene_file_path, id])
	return null


func _leave(scene: String, handed: Dictionary) -> void:
	if not _is_leaving:
		_is_leaving = true
		_replace_play_scene.call_deferred(_folder.path_join(scene), handed)


## Unlike `change_scene_to_file`, this draws no empty frame, and also works for a play scene within another scene.
func _replace_play_scene(path: String, handed: Dictionary) -> void:
	var tree: SceneTree = get_tree()
	var old: Node = get_parent()
	var parent: Node = old.get_parent()
	var next: Node = (load(path) as PackedScene).instantiate()
	next.set_meta("arrival", handed)
	if tree.current_scene == old:
		next.tree_entered.connect(tree.set_current_scene.bind(next), CONNECT_ONE_SHOT)
	parent.remove_child(old)
	old.queue_free()
	parent.add_child(next)


func _values_of(paths: Array[String]) -> Dictionary:
	var values: Dictionary = {}
	for path: String in paths:
		if _holder_of(path):
			values[path] = _holder_of(path).get(path.get_slice(":", 1))
	return values


## It is null if the player has been changed, and no longer has that node.
func _holder_of(path: String) -> Node:
	return _player if path.begins_with(":") else _player.get_node_or_null(path.get_slice(":", 0))


func _fade_in() -> void:
	var layer := CanvasLayer.new()
	var curtain := ColorRect.new()
	curtain.color = Color.BLACK
	curtain.mouse_filter = Control.MOUSE_FILTER_IGNORE
	curtain.set_anchors_preset(Control.PRESET_FULL_RECT)
	layer.add_child(curtain)
	add_child(layer)
	create_tween().tween_property(curtain, "color:a", 0.0, FADE_SECONDS).finished.connect(layer.queue_free)
