extends Node2D
## Puts the player in the level, among its parts, and keeps them within its bounds.

const Player := preload("player.gd")
const Play2D := preload("../shared/play_2d.gd")
const Travel := preload("../shared/travel.gd")
const Triggers := preload("../shared/triggers.gd")

var travel: Travel

var _cell: Vector2

@onready var _level: Node2D = $Level
@onready var _player: Player = $Player


func _enter_tree() -> void:
	# The level's scripts can then find any kind of player as they get ready.
	$Player.add_to_group("player")


func _ready() -> void:
	travel = Travel.new(_level, _player)
	_cell = _level.get_meta("tile_size")
	var spawn: Node2D = _level.get_node("Spawn")
	# A level that is not sorted by y is drawn whole, and then the player.
	y_sort_enabled = _level.y_sort_enabled
	_player.global_position = spawn.global_position
	_player.collision_mask |= _level.get_meta("player_mask", 0)
	_player.fit_to(_cell, travel.neighbours.view_bounds())
	Play2D.apply_setting(_level, $Backdrop)
	Triggers.watch(_level, _player)
	travel.kept_by_doors = ["Sprite:flip_h", "Sprite:frame"]
	travel.kept_by_edges = [":velocity"]
	travel.luggage = Play2D.view_of.bind(_player)
	travel.arrived.connect(_on_arrived)
	add_child(travel)


func _physics_process(_delta: float) -> void:
	_player.global_position = travel.neighbours.hold(_player.global_position, 0.3 * minf(_cell.x, _cell.y))


func _on_arrived(place: Vector2, is_by_door: bool) -> void:
	_player.global_position = place
	Play2D.aim_camera(_player, {} if is_by_door else travel.arrival)
