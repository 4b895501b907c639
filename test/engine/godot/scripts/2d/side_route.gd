extends "../play.gd"
## Steers the player of a side-view level by its keys, and reports where it is after each step, in cells.

## In frames. A step that has not reached its goal by then is given up.
const PATIENCE: int = 700

var _player: CharacterBody2D
var _cell: float
var _is_plain: bool


func answer(request: Dictionary) -> Dictionary:
	current_scene = scene
	_is_plain = request.get("plain", false)
	_enter()
	var stops: Dictionary = {}
	for step: Dictionary in request.steps:
		if step.has("deck"):
			await _wait_for(step.deck, Vector2(step.at[0], step.at[1]))
		elif step.has("walk"):
			await _go(step.walk, false, step.get("frames", PATIENCE))
		elif step.has("jump"):
			await _go(step.jump, true, PATIENCE)
		for frame: int in int(step.get("rest", 8)):
			await physics_frame
		if not is_instance_valid(scene):
			scene = current_scene
			_enter()
		if step.has("name"):
			stops[step.name] = [_player.position.x / _cell, _player.position.y / _cell]
	return {"stops": stops, "scene": scene.scene_file_path, "ending": scene.get_node("Backdrop/Text/Ending").visible}


func _enter() -> void:
	_player = scene.get_node("Player")
	_cell = scene.get_node("Level").get_meta("tile_size").x
	if _is_plain:
		var body: CharacterBody2D = preload("plain_body.gd").new()
		body.position = _player.position
		_player.process_mode = Node.PROCESS_MODE_DISABLED
		scene.add_child(body)
		_player = body


## Until the moving deck of the part of that name has its top left corner at a place.
func _wait_for(part: String, place: Vector2) -> void:
	var deck: Node2D = scene.find_child(part).find_children("*", "AnimatableBody2D", false, false)[0]
	# It has only just arrived, if it was seen elsewhere first.
	for is_there: bool in [false, true]:
		for frame: int in PATIENCE:
			if (deck.global_position.distance_to(place * _cell) < 0.01) == is_there:
				break
			await physics_frame


## Ends early when the player is moved to a spawn.
func _go(x: float, jumps: bool, frames: int) -> void:
	_press(["Space"], jumps)
	var before: Vector2 = _player.position
	for frame: int in frames:
		if not is_instance_valid(_player) or _player.position.distance_to(before) > 2.0 * _cell:
			break
		before = _player.position
		var left: float = x - (_player.position.x + _player.velocity.x * 0.06) / _cell
		_press(["D"], left > 0.15)
		_press(["A"], left < -0.15)
		if _player.is_on_floor() and (frame > 5 if jumps else absf(left) <= 0.15):
			break
		await physics_frame
	_press(["A", "D", "Space"], false)
