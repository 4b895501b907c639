extends "../probe.gd"
## Walks a capsule along each trip, as a NavigationAgent3D leads it over the mesh that the scene came with.

const SECONDS: int = 40


func answer(request: Dictionary) -> Dictionary:
	var region: NavigationRegion3D = scene.find_children("*", "NavigationRegion3D")[0]
	var map: RID = region.get_navigation_map()
	# The map takes the mesh in on another thread.
	while NavigationServer3D.map_get_iteration_id(map) == 0 or not NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO).is_valid():
		await physics_frame
	var walks: Array = []
	for trip: Array in request.trips:
		var height: float = request.height
		walks.append(await walk(vector(trip[0]), vector(trip[1]), height))
	return {"walks": walks}


## Returns where the capsule's feet were, ten times a second.
func walk(from: Vector3, to: Vector3, height: float) -> Array:
	var capsule := CapsuleShape3D.new()
	capsule.radius = height / 5.0
	capsule.height = height
	var shape := CollisionShape3D.new()
	shape.shape = capsule
	shape.position.y = height / 2.0
	var agent := NavigationAgent3D.new()
	agent.path_desired_distance = height / 4.0
	agent.target_desired_distance = height / 4.0
	var body := CharacterBody3D.new()
	body.floor_max_angle = deg_to_rad(55.0)
	body.position = from + Vector3.UP * 0.02
	body.add_child(shape)
	body.add_child(agent)
	scene.add_child(body)
	agent.target_position = to
	var steps: Array = []
	for frame: int in SECONDS * 60:
		await physics_frame
		var ahead: Vector3 = agent.get_next_path_position() - body.position
		if agent.is_navigation_finished():
			break
		var fall: float = 0.0 if body.is_on_floor() else body.velocity.y - 0.3
		body.velocity = Vector3(ahead.x, 0.0, ahead.z).normalized() * 3.0 * height + Vector3.UP * fall
		body.move_and_slide()
		if frame % 6 == 0:
			steps.append(numbers(body.position))
	steps.append(numbers(body.position))
	body.free()
	return steps
