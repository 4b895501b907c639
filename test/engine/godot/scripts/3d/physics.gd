extends "../probe.gd"
## Casts rays down onto the colliders, finds the areas at points, and walks a character in straight lines.


func answer(request: Dictionary) -> Dictionary:
	var space: PhysicsDirectSpaceState3D = scene.get_world_3d().direct_space_state
	var result: Dictionary = {"heights": [], "areas": [], "walks": []}
	for start: Array in request.get("rays", []):
		var hit: Dictionary = space.intersect_ray(PhysicsRayQueryParameters3D.create(vector(start), vector(start) + Vector3.DOWN * 99))
		result.heights.append(hit.position.y if hit else null)
	for point: Array in request.get("points", []):
		var query := PhysicsPointQueryParameters3D.new()
		query.position = vector(point)
		query.collide_with_areas = true
		result.areas.append(space.intersect_point(query).map(func(hit: Dictionary) -> String: return hit.collider.get_meta("family")))
	for walk: Dictionary in request.get("walks", []):
		result.walks.append(await _walk(walk))
	return result


func _walk(walk: Dictionary) -> Dictionary:
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new() if walk.get("capsule", true) else BoxShape3D.new()
	shape.position.y = 1.0 if walk.get("capsule", true) else 0.5
	var body := CharacterBody3D.new()
	body.add_child(shape)
	body.position = vector(walk.from)
	root.add_child(body)
	var slowest: float = INF
	for frame: int in int(walk.frames):
		await physics_frame
		var before: Vector3 = body.position
		var fall: float = 0.0 if body.is_on_floor() else 20.0 / 60.0
		body.velocity = vector(walk.velocity) + Vector3.UP * (body.velocity.y - fall)
		body.move_and_slide()
		if frame > 5:
			slowest = minf(slowest, ((body.position - before) * Vector3(60, 0, 60)).length())
	var end: Vector3 = body.position
	body.free()
	return {"end": numbers(end), "slowest": slowest}
