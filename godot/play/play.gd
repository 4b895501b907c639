extends Node3D
## Puts the player in the level, and the level's sea, sky and light around it.

const Doorways := preload("doorways.gd")
const IndoorCamera := preload("indoor_camera.gd")
const Player := preload("player.gd")
const Setting := preload("setting.gd")
const Shallows := preload("shallows.gd")
const Travel := preload("../shared/travel.gd")
const Triggers := preload("../shared/triggers.gd")

## In cells: the sea comes most of the way up those at y = 0. It is only a picture.
const SEA_LEVEL: float = 0.62
## How tall the player is, in the cells that it is fitted to.
const PLAYER_HEIGHT: float = 0.8
## In metres a second. A tall player at its outdoor pace would cross a room in a moment.
const FASTEST_INDOORS: float = 5.0

var travel: Travel

## Where the player starts again after a fall: the level's spawn, or the last door that it came through.
var _spawn: Vector3
var _fall_limit: float

@onready var _level: Node3D = $Level
@onready var _player: Player = $Player
@onready var _sea: MeshInstance3D = $Stage/Sea


func _enter_tree() -> void:
	# The level's scripts can then find any kind of player as they get ready.
	$Player.add_to_group("player")


func _ready() -> void:
	var cell_size: Vector3 = _level.get_meta("cell_size", Vector3.ONE)
	var setting: Dictionary = _level.get_meta("environment", {})
	var marker: Node3D = _level.get_node("Spawn")
	_spawn = marker.global_position
	var lowest: float = _spawn.y
	for mesh: MeshInstance3D in _level.find_children("*", "MeshInstance3D", true, false):
		lowest = minf(lowest, (mesh.global_transform * mesh.get_aabb()).position.y)
	var sea_level: float = SEA_LEVEL * cell_size.y
	_sea.position = Vector3(_spawn.x, sea_level if _spawn.y > sea_level else lowest, _spawn.z)
	_sea.scale.y = cell_size.y
	_sea.add_child(Shallows.new(_level))
	Setting.fit_sea(_level, _sea)
	_fall_limit = lowest - 3.0 * cell_size.y

	var is_indoors: bool = not setting.get("sky", true)
	_fit_player(cell_size, is_indoors)
	_player.place(_spawn)
	Triggers.watch(_level, _player)
	travel = Travel.new(_level, _player)
	travel.kept_by_doors = ["Body:rotation", "Rig:rotation"]
	travel.kept_by_edges = [":velocity", "Rig/Arm:rotation", "Rig/Arm/Camera:position"]
	travel.luggage = _camera_lag
	travel.arrived.connect(_on_arrived)
	add_child(travel)
	if _level.has_node("Rooms") or _level.has_node("Props"):
		add_child(Doorways.new(_level, _player, cell_size.x))
	if is_indoors:
		_player.add_child(IndoorCamera.new())
	Setting.apply(setting, $Stage)
	Setting.fit_haze(minf(cell_size.x, cell_size.z), $Stage)
	Setting.even_out_lights(self, $Stage)


func _physics_process(_delta: float) -> void:
	if _player.global_position.y < _fall_limit:
		_player.place(_spawn)


## The player's pace and camera follow from its own size. Outdoors it can still jump onto a cell, however large that is.
func _fit_player(cell_size: Vector3, is_indoors: bool) -> void:
	var width: float = minf(cell_size.x, cell_size.z)
	var size: float = _level.get_meta("player_height", PLAYER_HEIGHT * width) / PLAYER_HEIGHT
	var step: float = minf(cell_size.y, size) if is_indoors else cell_size.y
	_player.fit_to(Vector3(size, step * maxf(size / width, 1.0), size))
	_player.floor_max_angle = atan2(cell_size.y, width) + deg_to_rad(5.0)
	# A player that has been rewritten may have no `speed`.
	if is_indoors and "speed" in _player:
		_player.set("speed", minf(_player.get("speed"), FASTEST_INDOORS / size))


func _on_arrived(place: Vector3, is_by_door: bool) -> void:
	_player.place(place)
	if is_by_door:
		_spawn = place
	elif travel.arrival.has("lag") and _player.has_node("Rig"):
		(_player.get_node("Rig") as Node3D).global_position = place + travel.arrival.lag


func _camera_lag() -> Dictionary:
	var rig: Node3D = _player.get_node_or_null("Rig")
	return {"lag": rig.global_position - _player.global_position} if rig else {}
