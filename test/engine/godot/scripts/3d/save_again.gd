extends "../probe.gd"
## Saves scenes again as Godot's editor does. Each copy is a scene, its new path, and whether to compress it.


func answer(request: Dictionary) -> Dictionary:
	await process_frame
	for copy: Array in request.copies:
		var source: PackedScene = load("res://" + copy[0])
		var node: Node = source.instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
		var packed := PackedScene.new()
		packed.pack(node)
		node.free()
		ResourceSaver.save(packed, "res://" + copy[1], ResourceSaver.FLAG_COMPRESS if copy[2] else ResourceSaver.FLAG_NONE)
	return {}
