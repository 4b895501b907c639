extends "../probe.gd"
## Pushes boxes sideways through a level, all at once, and says how each fared. A "crate" is left to itself, and
## also collides with other crates.

const GRAVITY: float = 980.0


func answer(request: Dictionary) -> Dictionary:
	var runs: Array = request.runs
	var bodies: Array = runs.map(_box)
	var results: Array = runs.map(func(_run: Dictionary) -> Dictionary: return {"slowest": INF})
	for frame: int in int(request.frames):
		await physics_frame
		for index: int in runs.size():
			var body: PhysicsBody2D = bodies[index]
			var result: Dictionary = results[index]
			if frame > 30:
				result.slowest = minf(result.slowest, absf(body.position.x - result.at[0]) * 60.0)
			result.at = [body.position.x, body.position.y]
			_push(body, runs[index], runs[index].get("jump", 0.0) if frame == 31 else 0.0)
	return {"results": results}


## The body's origin is at its feet.
func _box(run: Dictionary) -> PhysicsBody2D:
	var body: PhysicsBody2D = CharacterBody2D.new() if run.kind == "character" else RigidBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(run.size, run.size)
	shape.position.y = -run.size / 2.0
	body.add_child(shape)
	body.collision_layer = 2 if run.kind == "crate" else 0
	body.collision_mask = 1 | body.collision_layer
	body.position = Vector2(run.from[0], run.from[1])
	if run.kind == "rigid":
		body.lock_rotation = true
		body.can_sleep = false
		body.physics_material_override = PhysicsMaterial.new()
		body.physics_material_override.friction = 0.0
	scene.add_child(body)
	return body


func _push(body: PhysicsBody2D, run: Dictionary, jump: float) -> void:
	if run.kind == "rigid":
		body.linear_velocity = Vector2(run.speed, -jump if jump else body.linear_velocity.y)
	elif run.kind == "character":
		body.velocity = Vector2(run.speed, -jump if jump else body.velocity.y + GRAVITY / 60.0)
		body.move_and_slide()
