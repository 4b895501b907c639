extends "probe.gd"
## Holds keys in the play scene, and reports where its player is after each step.


func answer(request: Dictionary) -> Dictionary:
	var player: CharacterBody3D = scene.get_node("Player")
	var stops: Array = []
	for step: Dictionary in request.steps:
		_press(step.keys, true)
		for frame: int in int(step.frames):
			await physics_frame
		_press(step.keys, false)
		stops.append(numbers(player.position))
	return {"stops": stops}


func _press(keys: Array, pressed: bool) -> void:
	for key: String in keys:
		var event := InputEventKey.new()
		event.physical_keycode = OS.find_keycode_from_string(key)
		event.pressed = pressed
		Input.parse_input_event(event)
