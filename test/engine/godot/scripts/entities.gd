extends "probe.gd"
## Evaluates expressions on nodes of several scenes. Each answer is the value as Godot would write it, so that its type
## shows, except that a String is given as it is, and a node by its name.


func answer(request: Dictionary) -> Dictionary:
	var answers: Dictionary = {}
	for path: String in request.scenes:
		var level: Node = (load(path) as PackedScene).instantiate()
		root.add_child(level)
		await physics_frame
		if path == request.listen_to:
			await _listen(level.find_children("*", "AudioStreamPlayer3D"))
		answers[path] = {}
		for node: String in request.scenes[path]:
			answers[path][node] = {}
			for source: String in request.scenes[path][node]:
				var expression := Expression.new()
				expression.parse(source)
				answers[path][node][source] = _describe(expression.execute([], level.get_node(node)))
		level.free()
	# The mixer lets go of the sounds on its own thread.
	OS.delay_msec(200)
	await process_frame
	return answers


## Gives the metadata `heard` to the sounds that still play well after their length. They play in real time, however
## fast the frames go.
func _listen(sounds: Array[Node]) -> void:
	for frame: int in 100:
		OS.delay_msec(10)
		await physics_frame
		for sound: AudioStreamPlayer3D in sounds:
			if frame > 70 and sound.playing:
				sound.set_meta("heard", true)


func _describe(value: Variant) -> Variant:
	if value is String:
		return {"text": Array(value.to_utf32_buffer().to_int32_array())}
	if value is Node:
		return "node " + value.name
	if value is Resource:
		return "%s %s" % [value.get_class(), value.resource_path]
	if value is Array and value.any(func(item: Variant) -> bool: return item is Object):
		return Array(value).map(_describe)
	return var_to_str(value).replace("\n", "")
