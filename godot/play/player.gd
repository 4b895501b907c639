extends CharacterBody3D
## A small third-person character. Lengths are in the cells that it is fitted to, so it suits any size.

const Keys := preload("../shared/keys.gd")

## Actions of these names in the project's input map take the place of these keys.
const KEYS: Dictionary = {
	"move_left": [KEY_A, KEY_LEFT],
	"move_right": [KEY_D, KEY_RIGHT],
	"move_forward": [KEY_W, KEY_UP],
	"move_back": [KEY_S, KEY_DOWN],
	"camera_left": [KEY_Q],
	"camera_right": [KEY_E],
	"jump": [KEY_SPACE],
	"run": [KEY_SHIFT],
}

@export var speed: float = 4.5
@export var jump_height: float = 1.35
@export var gravity: float = 26.0

var _cell: Vector3 = Vector3.ONE

@onready var _body: Node3D = $Body
@onready var _rig: Node3D = $Rig
@onready var _arm: Node3D = $Rig/Arm
@onready var _camera: Camera3D = $Rig/Arm/Camera
@onready var _pointer: Node3D = $Pointer


func _ready() -> void:
	Keys.add_defaults(KEYS)


func fit_to(cell_size: Vector3) -> void:
	var width: float = minf(cell_size.x, cell_size.z)
	_cell = Vector3(width, cell_size.y, width)
	scale = Vector3.ONE * width
	floor_max_angle = atan2(cell_size.y, width) + deg_to_rad(5.0)
	floor_snap_length *= cell_size.y
	_camera.position.z *= width


func place(feet: Vector3) -> void:
	global_position = feet
	velocity = Vector3.ZERO
	_rig.global_position = _eye()


func _physics_process(delta: float) -> void:
	var stick: Vector2 = Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var heading: Vector3 = Vector3(stick.x, 0.0, stick.y).rotated(Vector3.UP, _rig.rotation.y)
	var pace: float = speed * _cell.x * (1.7 if Input.is_action_pressed("run") else 1.0)
	velocity = Vector3(heading.x * pace, velocity.y - gravity * _cell.y * delta, heading.z * pace)
	if is_on_floor() and Input.is_action_pressed("jump"):
		velocity.y = sqrt(2.0 * gravity * jump_height) * _cell.y
	move_and_slide()

	if heading:
		_body.rotation.y = lerp_angle(_body.rotation.y, atan2(-heading.x, -heading.z), 14.0 * delta)
	_rig.rotation.y += Input.get_axis("camera_right", "camera_left") * 2.2 * delta
	_rig.global_position = _rig.global_position.lerp(_eye(), 12.0 * delta)
	# The camera keeps its distance, and a pointer shows where the player is while something hides it.
	var sight := PhysicsRayQueryParameters3D.create(_eye(), _camera.global_position, collision_mask, [get_rid()])
	_pointer.visible = not get_world_3d().direct_space_state.intersect_ray(sight).is_empty()


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask:
		_rig.rotation.y -= motion.relative.x * 0.006
		_arm.rotation.x = clampf(_arm.rotation.x - motion.relative.y * 0.006, -1.4, -0.05)
	var button := event as InputEventMouseButton
	if button and button.pressed and button.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		var zoom: float = 0.9 if button.button_index == MOUSE_BUTTON_WHEEL_UP else 1.1
		_camera.position.z = clampf(_camera.position.z * zoom, 3.0 * _cell.x, 60.0 * _cell.x)


func _eye() -> Vector3:
	return global_position + Vector3.UP * 0.7 * _cell.x
