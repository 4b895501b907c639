extends Node3D
## A wild creature, which hides until an encounter is fired nearby.
##
## The family `tall-grass` has the custom data `event`, so grass fires wherever it is painted. A `trigger`
## with that event does the same. The play scene passes both on to the group `trigger_listeners`.

const SpeechBox := preload("speech_box.gd")

enum Temper { SHY, CURIOUS, FIERCE }

const REMARKS: Dictionary = {
	Temper.SHY: "It blushes, and looks for a way out.",
	Temper.CURIOUS: "It seems to like your hat.",
	Temper.FIERCE: "It growls a very small growl.",
}
const HIDING_SCALE := Vector3.ONE * 0.6

@export var species: String = "Tuftling"
@export_range(1, 100) var level: int = 3
@export var temper: Temper = Temper.CURIOUS

@export_group("Encounter")
## The event that brings it out.
@export var event: String = "encounter"
## How near the player must be then, in metres.
@export_range(1.0, 20.0, 0.5) var territory: float = 6.0

var _is_out: bool = false

@onready var _body: Node3D = $Body
@onready var _box: SpeechBox = $SpeechBox


func _ready() -> void:
	add_to_group("trigger_listeners")
	_body.scale = HIDING_SCALE


func _on_trigger(fired: String, _trigger: Node) -> void:
	var player := get_tree().get_first_node_in_group("player") as Node3D
	if fired == event and not _is_out and global_position.distance_to(player.global_position) < territory:
		_meet(player)


## A game would start its battle here. This one hops up to the player, and goes home again.
func _meet(player: Node3D) -> void:
	_is_out = true
	var home: Vector3 = global_position
	var met: Vector3 = Vector3(player.global_position.x, home.y, player.global_position.z)
	_box.say("%s, level %d" % [species, level], "A wild %s jumps out!\n%s" % [species, REMARKS[temper]])
	_face(met)
	await _hop(met.move_toward(home, 1.5), Vector3.ONE)
	for bounce: int in 6:
		_face(player.global_position)
		await _hop(global_position, Vector3.ONE)
	_box.hide()
	await _hop(home, HIDING_SCALE)
	_is_out = false


func _face(point: Vector3) -> void:
	global_rotation.y = atan2(point.x - global_position.x, point.z - global_position.z)


func _hop(to: Vector3, size: Vector3) -> Signal:
	var tween: Tween = create_tween().set_parallel()
	tween.tween_property(self, "global_position", to, 0.5)
	tween.tween_property(_body, "scale", size, 0.5)
	tween.tween_method(func(turn: float) -> void: _body.position.y = 0.4 * sin(turn), 0.0, PI, 0.5)
	return tween.finished
