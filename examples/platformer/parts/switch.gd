@tool
extends "part.gd"
## A lever that a body pulls by touching it. It is placed as an entity, so its origin is the middle of its foot.

signal pulled

const Door := preload("door.gd")

## The door that stays locked until this is pulled.
@export var opens: Node2D

var _is_pulled: bool = false

@onready var _lever: Sprite2D = $Lever


func _ready() -> void:
	super()
	if Engine.is_editor_hint() or opens == null:
		return
	var door: Door = opens as Door
	if door:
		door.wait_for(pulled)
	else:
		push_warning("%s opens %s, which is no door. Point it at a door." % [name, opens.name])


func _build() -> void:
	_lever.texture = art
	_add_sensor(_extent().grow(-0.125), _pull)


func _extent() -> Rect2:
	return Rect2(-0.5, -1, 1, 1)


func _pull(_body: CharacterBody2D) -> void:
	if not _is_pulled:
		_is_pulled = true
		_lever.region_rect.position.x += CELL
		pulled.emit()
