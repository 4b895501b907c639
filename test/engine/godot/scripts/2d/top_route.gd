extends "../probe.gd"
## Steers the player of a top-down level by its input actions, and watches it and the villagers. Lengths are in cells.

## In frames. A cell that has not been reached by then is given up.
const PATIENCE: int = 60

var _player: CharacterBody2D
var _adjuster: Node
var _cell: Vector2


func answer(request: Dictionary) -> Dictionary:
	_player = scene.get_node("Player")
	_adjuster = scene.get_node("HeightAdjuster")
	_cell = scene.get_node("Level").get_meta("tile_size")
	var villagers: Array[Node] = scene.find_children("Villager_*")
	var stops: Array = []
	if request.get("without_adjuster", false):
		_adjuster.free()
	for step: Dictionary in request.get("steps", []):
		if step.has("to"):
			await _follow((Vector2(step.to[0], step.to[1]) + Vector2(0.5, 0.5)) * _cell, step.to[2])
		else:
			await _hold(Vector2(step.push[0], step.push[1]), step.get("frames", PATIENCE))
		var at: Vector2 = _player.position / _cell
		stops.append([at.x, at.y, _adjuster.level_of(_player)])
	var walks: Array = await _watch(villagers, request.get("watch", 0))
	return {"stops": stops, "villagers": walks}


func _follow(goal: Vector2, level: int) -> void:
	for point: Vector2 in _adjuster.find_path(_player, goal, level):
		for frame: int in PATIENCE:
			var way: Vector2 = (point - _player.position) / _cell
			if way.length() < 0.1:
				break
			# As keys do: all or nothing, on each axis.
			await _hold((way * 10.0).round().sign(), 1)


func _hold(stick: Vector2, frames: int) -> void:
	var actions: Dictionary = {"move_left": -stick.x, "move_right": stick.x, "move_up": -stick.y, "move_down": stick.y}
	for action: String in actions:
		if actions[action] > 0.0:
			Input.action_press(action)
	for frame: int in frames:
		await physics_frame
	for action: String in actions:
		Input.action_release(action)


## For each: how many cells it came to, its highest level, and in how many frames it bumped into the level.
func _watch(bodies: Array[Node], frames: int) -> Array:
	var walks: Array = bodies.map(func(_body: Node) -> Dictionary: return {"cells": {}, "level": 0, "bumps": 0})
	for frame: int in frames:
		await physics_frame
		for index: int in bodies.size():
			var body: CharacterBody2D = bodies[index]
			var walk: Dictionary = walks[index]
			var bump: KinematicCollision2D = body.get_last_slide_collision()
			walk.cells[(body.global_position / _cell).floor()] = true
			walk.level = maxi(walk.level, _adjuster.level_of(body) if is_instance_valid(_adjuster) else 0)
			walk.bumps += int(bump != null and bump.get_collider() != _player)
	for walk: Dictionary in walks:
		walk.cells = walk.cells.size()
	return walks
