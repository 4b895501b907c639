extends "../probe.gd"
## Runs a capsule along each walk, all at once, and measures how it fares. The capsules do not meet one another.

const RADIUS: float = 0.25
const HEIGHT: float = 0.8
const GRAVITY: float = 26.0


func answer(request: Dictionary) -> Dictionary:
	var results: Array = []
	for walk: Dictionary in request.walks:
		var result: Dictionary = {"slowest": INF, "sunk": 0.0, "highest": 0.0}
		results.append(result)
		_run(walk, result)
	while results.any(func(result: Dictionary) -> bool: return not result.has("left")):
		await physics_frame
	return {"walks": results}


## The result gets the least share of its speed that the capsule kept in a frame, how far its feet were ever under the
## ground, and how far it ended from its goal.
func _run(walk: Dictionary, result: Dictionary) -> void:
	var capsule := CapsuleShape3D.new()
	capsule.radius = RADIUS
	capsule.height = HEIGHT
	var shape := CollisionShape3D.new()
	shape.shape = capsule
	shape.position.y = HEIGHT / 2.0
	var body := CharacterBody3D.new()
	body.collision_layer = 0
	if walk.is_starter:
		body.floor_max_angle = deg_to_rad(50.0)
		body.floor_constant_speed = true
		body.floor_snap_length = 0.3
	body.position = vector(walk.from) + Vector3.UP * 0.01
	body.add_child(shape)
	root.add_child(body)
	var speed: float = walk.speed
	var way: Vector3 = vector(walk.to) - vector(walk.from)
	var heading: Vector3 = way.normalized()
	var left: float = way.length()
	for frame: int in int(left / speed * 60.0 * 2.0):
		await physics_frame
		var before: Vector3 = body.position
		# The script that Godot offers for a new body applies gravity only in the air.
		var fall: float = GRAVITY / 60.0 if walk.is_starter or not body.is_on_floor() else 0.0
		body.velocity = heading * speed + Vector3.UP * (body.velocity.y - fall)
		body.move_and_slide()
		var progress: float = (body.position - before).dot(heading)
		if progress * 60.0 / speed < result.slowest:
			result.slowest = progress * 60.0 / speed
			result.at = numbers(body.position)
		var ray := PhysicsRayQueryParameters3D.create(body.position + Vector3.UP * 9.0, body.position)
		var over: Dictionary = body.get_world_3d().direct_space_state.intersect_ray(ray)
		if over:
			result.sunk = maxf(result.sunk, over.position.y - body.position.y)
		result.highest = maxf(result.highest, body.position.y)
		left -= progress
		if left < 0.5:
			break
	body.free()
	result.left = left
