extends CharacterBody3D
## A guard who walks from post to post, and finds the way on the navigation mesh that Tilewright has baked.

## The entities to visit, round and round. They can be on any storey.
@export var posts: Array[Node3D] = []
## In metres a second.
@export_range(0.5, 5.0, 0.1) var speed: float = 1.8
## How many seconds to stand at each post.
@export_range(0.0, 10.0, 0.1) var rest: float = 1.5

## How far the legs swing, in radians, and how many radians of their swing go by in a metre.
const STRIDE: float = 0.6
const CADENCE: float = 5.0

var _next_post: int = 0
## The seconds until the guard sets out. Godot needs the first few frames to take in the navigation mesh.
var _resting: float = 0.5
var _walked: float = 0.0

@onready var _agent: NavigationAgent3D = $Agent
@onready var _ground: RayCast3D = $Ground
@onready var _trunk: Node3D = $Model/Trunk


func _physics_process(delta: float) -> void:
	var heading: Vector3 = _heading(delta)
	velocity = heading * speed
	move_and_slide()
	# The shape starts at the knees and a ray finds the ground, so the guard takes every step that a path leads over.
	_ground.force_raycast_update()
	if _ground.is_colliding():
		global_position.y = move_toward(global_position.y, _ground.get_collision_point().y, 2.0 * speed * delta)
	if heading:
		# The face looks along +Z, as a model's does in Godot.
		global_rotation.y = lerp_angle(global_rotation.y, atan2(heading.x, heading.z), 8.0 * delta)
	_walked += speed * delta
	_swing_limbs(STRIDE * sin(CADENCE * _walked) * heading.length(), delta)


## The level direction in which to walk now, or zero while the guard stands.
func _heading(delta: float) -> Vector3:
	if posts.is_empty():
		return Vector3.ZERO
	if _resting > 0.0:
		_resting -= delta
		if _resting > 0.0:
			return Vector3.ZERO
		_set_out()
	if _agent.is_navigation_finished():
		_resting = maxf(rest, delta)
		return Vector3.ZERO
	return (_agent.get_next_path_position() - global_position).slide(Vector3.UP).normalized()


func _set_out() -> void:
	var post: Node3D = posts[_next_post]
	_next_post = (_next_post + 1) % posts.size()
	if post != null:
		_agent.target_position = post.global_position


func _swing_limbs(angle: float, delta: float) -> void:
	var goals: Dictionary = {"LeftLeg": angle, "RightLeg": -angle, "LeftArm": -0.5 * angle, "RightArm": 0.25 * angle}
	for part: String in goals:
		var limb: Node3D = _trunk.get_node(part)
		limb.rotation.x = lerpf(limb.rotation.x, goals[part], 20.0 * delta)
	_trunk.position.y = 0.06 * absf(angle)
