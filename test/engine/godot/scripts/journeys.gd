extends "play.gd"
## Plays each journey from its own play scene, by the keys, and reports on the player after each step. A step may first
## put the player somewhere, and may end with a picture.

var _listener := Listener.new()


class Listener:
	extends Node

	var heard: Array[String] = []

	func _on_trigger(event: String, trigger: Node) -> void:
		heard.append("%s %s" % [event, trigger.name])


func answer(request: Dictionary) -> Dictionary:
	current_scene = scene
	_listener.add_to_group("trigger_listeners")
	root.add_child(_listener)
	var reports: Dictionary = {}
	for title: String in request.journeys:
		var journey: Dictionary = request.journeys[title]
		change_scene_to_file("res://" + journey.scene)
		await scene_changed
		reports[title] = []
		for step: Dictionary in journey.steps:
			reports[title].append(await _take(step))
	scene = current_scene
	_listener.free()
	return reports


func _take(step: Dictionary) -> Dictionary:
	var report: Dictionary = {"visited": [], "slowest": INF, "lowest": INF, "highest": -INF, "longest_pan": 0.0}
	if step.has("from") and _player() is Node3D:
		_player().place(vector(step.from))
	elif step.has("from"):
		_player().position = Vector2(step.from[0], step.from[1])
	if step.has("turn"):
		_player().get_node("Rig").rotation_degrees.y = step.turn
	_listener.heard = []
	_press(step.get("keys", []), true)
	var view: Variant = _view()
	for frame: int in int(step.get("frames", 20)):
		var before: int = current_scene.get_instance_id()
		await physics_frame
		if current_scene.get_instance_id() != before:
			report.visited.append(_level_name())
		report.longest_pan = maxf(report.longest_pan, view.distance_to(_view()) if typeof(view) == typeof(_view()) else 0.0)
		view = _view()
		report.lowest = minf(report.lowest, _player().position.y)
		report.highest = maxf(report.highest, _player().position.y)
		if frame > 10:
			report.slowest = minf(report.slowest, _player().velocity.length())
	_press(step.get("keys", []), false)
	if step.has("picture"):
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(folder.path_join("%s.png" % step.picture))
	var at: Variant = _player().position
	report.slowest = minf(report.slowest, 1e9)
	report.merge({"level": _level_name(), "at": numbers(at) if at is Vector3 else [at.x, at.y], "heard": _listener.heard})
	report.doors = get_node_count_in_group("doors")
	if at is Vector3:
		report.camera = numbers(root.get_camera_3d().global_position)
		report.height = 0.8 * _player().scale.y
	return report


func _player() -> Node:
	return get_first_node_in_group("player") if has_group("player") else current_scene.get_node("Player")


func _level_name() -> String:
	return current_scene.scene_file_path.get_file().get_basename()


## Where the camera is, seen from the player.
func _view() -> Variant:
	if _player() is Node3D:
		return root.get_camera_3d().global_position - _player().global_position
	return root.get_camera_2d().get_screen_center_position() - _player().global_position
