extends Node2D
## Puts the player in the level, keeps them within its sides, and counts the coins.

const Backdrop := preload("backdrop.gd")
const Player := preload("player.gd")
const Play2D := preload("../shared/play_2d.gd")
const Travel := preload("../shared/travel.gd")
const Triggers := preload("../shared/triggers.gd")

var travel: Travel

var _bounds: Rect2
var _cell: Vector2
var _coins: int

@onready var _level: Node2D = $Level
@onready var _player: Player = $Player
@onready var _backdrop: Backdrop = $Backdrop
@onready var _score: Label = $Backdrop/Text/Score
@onready var _ending: Label = $Backdrop/Text/Ending


func _enter_tree() -> void:
	# The level's scripts can then find any kind of player as they get ready.
	$Player.add_to_group("player")


func _ready() -> void:
	travel = Travel.new(_level, _player, true)
	_cell = _level.get_meta("tile_size")
	_bounds = travel.neighbours.view_bounds()
	var spawn: Node2D = _level.get_node("Spawn")
	y_sort_enabled = _level.y_sort_enabled
	_player.collision_mask |= _level.get_meta("player_mask", 0)
	_player.fit_to(_cell, _bounds)
	_player.start_at(spawn.global_position)
	_backdrop.ground = _bounds.end.y
	_coins = get_tree().get_node_count_in_group("coins")
	_score.visible = _coins > 0
	for flag: Node in get_tree().get_nodes_in_group("flags"):
		flag.connect("reached", _on_flag_reached)
	Play2D.apply_setting(_level, _backdrop)
	Triggers.watch(_level, _player)
	travel.kept_by_doors = ["Sprite:flip_h"]
	travel.kept_by_edges = [":velocity"]
	travel.luggage = Play2D.view_of.bind(_player)
	travel.arrived.connect(_on_arrived)
	add_child(travel)


func _physics_process(_delta: float) -> void:
	_player.global_position = travel.neighbours.hold(_player.global_position, _cell.x * 0.3)
	if _player.global_position.y > _bounds.end.y + 3.0 * _cell.y:
		_player.respawn()
	_score.text = "Coins: %d of %d" % [_coins - get_tree().get_node_count_in_group("coins"), _coins]


## A door is where the player starts again after a fall. An edge is not, since it may have been crossed over a pit.
func _on_arrived(place: Vector2, is_by_door: bool) -> void:
	if is_by_door:
		_player.start_at(place)
		return
	_player.global_position = place
	Play2D.aim_camera(_player, travel.arrival)


func _on_flag_reached(next_level: String) -> void:
	_ending.visible = next_level.is_empty()
