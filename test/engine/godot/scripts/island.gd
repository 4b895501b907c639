extends "probe.gd"
## Plays the island template with the input actions alone. Each step walks through some points, waits, and reports what
## the player sees then.

## A walk that takes more frames than this has met an obstacle, and is given up.
const PATIENCE: int = 240


func answer(request: Dictionary) -> Dictionary:
	current_scene = scene
	var reports: Dictionary = {}
	for step: Dictionary in request.steps:
		for point: Array in step.get("through", []):
			await _walk_to(Vector2(point[0], point[1]))
		var guard_places: Array = []
		for frame: int in int(step.get("wait", 10)):
			await physics_frame
			if step.get("watches_guard", false):
				guard_places.append(numbers(_entity("guard").global_position))
		reports[step.name] = _report().merged({"guard": guard_places})
	scene = current_scene
	return reports


## The camera is never turned, so forward is north. A door ends the walk.
func _walk_to(goal: Vector2) -> void:
	var started_in: int = current_scene.get_instance_id()
	for frame: int in PATIENCE:
		var way: Vector2 = goal - Vector2(_player().global_position.x, _player().global_position.z)
		if way.length() < 0.1 or current_scene.get_instance_id() != started_in:
			break
		_steer(way.normalized())
		await physics_frame
	_steer(Vector2.ZERO)


func _steer(way: Vector2) -> void:
	var strengths: Dictionary = {"move_right": way.x, "move_left": -way.x, "move_back": way.y, "move_forward": -way.y}
	for action: String in strengths:
		if strengths[action] > 0.0:
			Input.action_press(action, strengths[action])
		else:
			Input.action_release(action)


func _report() -> Dictionary:
	var words: Array[String] = []
	for label: Label in current_scene.get_node("Level").find_children("*", "Label", true, false):
		if label.is_visible_in_tree():
			words.append(label.text)
	var lit: Array[String] = []
	var near: Array[String] = []
	for entity: Node3D in current_scene.get_node("Level/Entities").get_children():
		var light := (entity if entity is Light3D else entity.get_node_or_null("Light")) as Light3D
		if light and light.is_visible_in_tree() and light.light_energy > 0.5:
			lit.append(entity.name)
		if entity.global_position.distance_to(_player().global_position) < 1.6:
			near.append(entity.name)
	return {
		"level": current_scene.scene_file_path.get_file().get_basename(),
		"at": numbers(_player().global_position),
		"words": words,
		"lit": lit,
		"near": near,
		"has_sea": (current_scene.get_node("Stage/Sea") as Node3D).visible,
	}


func _player() -> Node3D:
	return current_scene.get_node("Player")


func _entity(id: String) -> Node3D:
	return current_scene.get_node("Level/Entities").get_node(id)
