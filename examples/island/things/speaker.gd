extends Node3D
## Anything that speaks when the player comes near: a sign, a bookcase or a villager.
##
## Each @export variable is a field in Tilewright's panel, with the comment above it as its help.
## Add one and save, and the panel follows. It reads the scripts in `things/`, beside `tilewright.json`,
## and not the copies that a build may put in the game's `assets/things/`.

const SpeechBox := preload("speech_box.gd")

## The name above the words.
@export var title: String = ""
## What it says when the player comes near.
@export_multiline var text: String = "Hello!"
## How near that is, in metres.
@export_range(0.5, 5.0, 0.1) var reach: float = 1.3

## The player while within reach, and otherwise null.
var listener: Node3D

@onready var _box: SpeechBox = $SpeechBox


func _physics_process(_delta: float) -> void:
	var player := get_tree().get_first_node_in_group("player") as Node3D
	var is_near: bool = player != null and global_position.distance_to(player.global_position) < reach
	if is_near and listener == null:
		listener = player
		_box.say(title, text)
	elif not is_near and listener != null:
		listener = null
		_box.hide()
