extends "speaker.gd"
## Someone who speaks, and who may walk along a path in between. The fields of speaker.gd are inherited.

@export_group("Patrol")
## The path to walk: round and round if it is closed, or else there and back.
@export var route: Path3D
## In metres a second.
@export_range(0.2, 4.0, 0.1) var speed: float = 1.0

## How many metres have been walked, counting from the route's first point.
var _walked: float = 0.0

@onready var _body: Node3D = $Body


func _ready() -> void:
	# Tilewright has set `route` to the very node that was picked in the editor.
	if _has_route():
		_walked = route.curve.get_closest_offset(route.to_local(global_position))


func _physics_process(delta: float) -> void:
	super(delta)
	if listener != null:
		_turn_toward(listener.global_position, delta)
	elif _has_route():
		_walk(delta)


func _has_route() -> bool:
	return route != null and route.curve.get_baked_length() > 0.0


func _walk(delta: float) -> void:
	_walked += speed * delta
	var curve: Curve3D = route.curve
	var length: float = curve.get_baked_length()
	var is_closed: bool = curve.sample_baked(length).is_equal_approx(curve.sample_baked(0.0))
	var offset: float = fmod(_walked, length) if is_closed else pingpong(_walked, length)
	var next: Vector3 = route.to_global(curve.sample_baked(offset))
	_turn_toward(next, delta)
	global_position = next
	_body.position.y = 0.05 * absf(sin(_walked * 9.0))


## The face looks along +Z, as a model's does in Godot.
func _turn_toward(point: Vector3, delta: float) -> void:
	var way: Vector3 = point - global_position
	global_rotation.y = lerp_angle(global_rotation.y, atan2(way.x, way.z), 10.0 * delta)
