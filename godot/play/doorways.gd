extends Node
## Opens the doors in a level's rooms as the player comes near. A door whose origin is at one side swings, and any other
## slides up, as a portcullis does.

## In cells: how near the player must be.
const REACH: float = 0.7
const SECONDS_TO_OPEN: float = 0.35
## A door is hinged if its origin is at least this share of its width from its middle.
const OFF_CENTRE: float = 0.25

var _player: Node3D
var _reach: float
var _doorways: Array[Node3D] = []
## The doorways that are open.
var _open: Dictionary = {}


func _init(level: Node3D, player: Node3D, cell_width: float) -> void:
	_player = player
	_reach = REACH * cell_width
	for node: Node in level.find_children("*", "Node3D", true, false):
		if node.get_meta("role", "") == "doorway":
			_doorways.append(node)


func _physics_process(_delta: float) -> void:
	for doorway: Node3D in _doorways:
		var offset: Vector3 = doorway.to_local(_player.global_position)
		var is_near: bool = offset.length() < _reach
		if is_near == _open.has(doorway):
			continue
		if is_near:
			_open[doorway] = true
		else:
			_open.erase(doorway)
		for door: MeshInstance3D in doorway.find_children("*", "MeshInstance3D", false, false):
			_move(door, (1.0 if offset.z > 0.0 else -1.0) if is_near else 0.0)


## `side` is 1 for a player in front of the door, -1 for one behind it, and 0 to close it.
func _move(door: MeshInstance3D, side: float) -> void:
	var bounds: AABB = door.get_aabb()
	var middle: float = bounds.get_center().x
	if absf(middle) >= OFF_CENTRE * bounds.size.x:
		create_tween().tween_property(door, "rotation:y", side * signf(middle) * PI / 2.0, SECONDS_TO_OPEN)
		return
	if not door.has_meta("closed_at"):
		door.set_meta("closed_at", door.position.y)
	var height: float = door.get_meta("closed_at") + absf(side) * 0.9 * bounds.size.y * door.scale.y
	create_tween().tween_property(door, "position:y", height, SECONDS_TO_OPEN)
