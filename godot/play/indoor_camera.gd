extends Node
## Keeps the camera of the player, who is its parent, usable indoors. With nothing overhead, the camera looks down steeply
## over the walls. Under a ceiling it comes close behind the player, and never goes through a wall.

## The camera's angle below the horizon in radians, and its distance in the cells that the player is fitted to.
const OPEN_VIEW := Vector2(0.95, 11.0)
const ROOFED_VIEW := Vector2(0.3, 3.5)
## The field of view under a ceiling, in degrees.
const WIDE_FOV: float = 65.0
## For how many seconds the player must be under a ceiling, or clear of one, to change the view. A doorway takes less.
const PATIENCE: float = 0.5
## The room that is kept between the camera and a wall, in the same cells.
const CLEARANCE: float = 0.12
## From nearer than this the player would fill the view, and is hidden.
const NEAREST: float = 0.8

var _is_roofed: bool = false
var _waited: float = 0.0
var _last_place := Vector3.INF
## How far the camera is from the player's head, in metres.
var _reach: float = INF
var _fov: float

@onready var _player: CharacterBody3D = get_parent()
@onready var _body: Node3D = _player.get_node_or_null("Body")
@onready var _rig: Node3D = _player.get_node_or_null("Rig")
@onready var _arm: Node3D = _player.get_node_or_null("Rig/Arm")
@onready var _camera: Camera3D = _player.get_node_or_null("Rig/Arm/Camera")


func _ready() -> void:
	name = "IndoorCamera"
	# A player that has been given another kind of camera looks after it alone.
	if _camera == null or _body == null:
		set_physics_process(false)
		return
	_fov = _camera.fov
	_camera.near = minf(_camera.near, 0.5 * CLEARANCE * _player.scale.x)


func _physics_process(delta: float) -> void:
	var size: float = _player.scale.x
	var has_ceiling: bool = _free_length(Vector3.UP, OPEN_VIEW.y * size) < OPEN_VIEW.y * size
	_waited = _waited + delta if has_ceiling != _is_roofed else 0.0
	# A player that has just arrived, as through a door, gets the right view at once.
	var is_new: bool = not _last_place.is_finite()
	var has_jumped: bool = is_new or _player.global_position.distance_to(_last_place) > size
	_last_place = _player.global_position
	if is_new or _waited > (0.0 if has_jumped else PATIENCE):
		_change_view(has_ceiling, 0.0 if has_jumped else PATIENCE)

	var wanted: float = _camera.position.z
	var free: float = _free_length(_arm.global_basis.z, wanted) if _is_roofed else wanted
	# The camera jumps in front of a wall at once, and draws back gently.
	_reach = minf(free, lerpf(minf(_reach, wanted), wanted, 6.0 * delta))
	_arm.position = _arm.basis.z * (_reach - wanted)
	_body.visible = _reach > NEAREST * size


func _change_view(is_roofed: bool, seconds: float) -> void:
	_is_roofed = is_roofed
	_waited = 0.0
	var view: Vector2 = ROOFED_VIEW if is_roofed else OPEN_VIEW
	var tween: Tween = create_tween().set_parallel().set_trans(Tween.TRANS_SINE)
	tween.tween_property(_arm, "rotation:x", -view.x, seconds)
	tween.tween_property(_camera, "position:z", view.y * _player.scale.x, seconds)
	tween.tween_property(_camera, "fov", WIDE_FOV if is_roofed else _fov, seconds)
	if seconds == 0.0:
		tween.custom_step(1.0)


## How far a small ball can go from the player's head, up to `length`.
func _free_length(direction: Vector3, length: float) -> float:
	var ball := SphereShape3D.new()
	ball.radius = CLEARANCE * _player.scale.x
	var query := PhysicsShapeQueryParameters3D.new()
	query.shape = ball
	query.transform.origin = _rig.global_position
	query.motion = direction * length
	query.collision_mask = _player.collision_mask
	query.exclude = [_player.get_rid()]
	return length * _player.get_world_3d().direct_space_state.cast_motion(query)[0]
