extends Node3D
## A door that swings open, away from whoever comes near, and shuts when they have gone. Place it in a doorway.

## A locked door stays shut, until a script calls `unlock`.
@export var locked: bool = false
## How long it takes to swing, in seconds.
@export_range(0.1, 3.0, 0.05) var swing_time: float = 0.35

const WIDE_OPEN: float = deg_to_rad(95.0)

## The angle that it is swinging to, in radians. At 0 it is shut.
var _goal: float = 0.0

@onready var _hinge: AnimatableBody3D = $Hinge
@onready var _sensor: Area3D = $Sensor


func unlock() -> void:
	locked = false


func _physics_process(delta: float) -> void:
	var visitor: Node3D = _visitor()
	if visitor == null or locked:
		_goal = 0.0
	elif _goal == 0.0:
		_goal = WIDE_OPEN if to_local(visitor.global_position).z > 0.0 else -WIDE_OPEN
	_hinge.rotation.y = move_toward(_hinge.rotation.y, _goal, WIDE_OPEN * delta / swing_time)


## The player or a guard, if one is near.
func _visitor() -> Node3D:
	for body: Node3D in _sensor.get_overlapping_bodies():
		if body is CharacterBody3D:
			return body
	return null
