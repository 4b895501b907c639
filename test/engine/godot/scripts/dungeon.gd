extends "island.gd"
## Plays the dungeon template: the player walks, or waits and watches the guard. Each step reports what is then the case.


func answer(request: Dictionary) -> Dictionary:
	current_scene = scene
	var reports: Dictionary = {}
	var loot: Array[int] = []
	_entity("chest").connect("opened", loot.append)
	for step: Dictionary in request.steps:
		for door: String in step.get("locks", []):
			_entity(door).set("locked", true)
		for door: String in step.get("unlocks", []):
			_entity(door).call("unlock")
		var began: int = Engine.get_physics_frames()
		for point: Array in step.get("through", []):
			await _walk_to(Vector2(point[0], point[1]))
		var seconds: float = (Engine.get_physics_frames() - began) / 60.0
		var guard_places: Array = []
		for frame: int in int(step.get("wait", 10)):
			await physics_frame
			guard_places.append(numbers(_entity("guard").global_position))
		reports[step.name] = _report().merged({"guard": guard_places, "loot": loot.duplicate(), "seconds": seconds})
	return reports


func _report() -> Dictionary:
	var camera: Camera3D = root.get_camera_3d()
	var head: Vector3 = (_player().get_node("Rig") as Node3D).global_position
	var sight := PhysicsRayQueryParameters3D.create(head, camera.global_position)
	return {
		"at": numbers(_player().global_position),
		"door": (_entity("treasury_door").get_node("Hinge") as Node3D).rotation_degrees.y,
		"lid": (_entity("chest").get_node("Model/Box/Lid") as Node3D).rotation_degrees.x,
		"camera": numbers(camera.global_position),
		"seen": _player().get_world_3d().direct_space_state.intersect_ray(sight).is_empty(),
	}
