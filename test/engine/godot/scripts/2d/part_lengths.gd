@tool
extends Node2D
## As the root of a scene of parts, in the editor or at run time: notes the cells that each one's colliders span, as
## it was loaded and after its length is changed, and how many nodes the scene would be saved with.


func _ready() -> void:
	var loaded: Dictionary = _spans()
	for part: Node in get_children():
		part.set("length", 2)
	await get_tree().process_frame
	await get_tree().process_frame
	var saved := PackedScene.new()
	saved.pack(self)
	var answer: Dictionary = {
		"editor": Engine.is_editor_hint(),
		"loaded": loaded,
		"changed": _spans(),
		"saved": saved.get_state().get_node_count(),
	}
	FileAccess.open("res://answer.json", FileAccess.WRITE).store_string(JSON.stringify(answer))
	# The editor complains when it is closed in the middle of a scan.
	await get_tree().create_timer(0.5 if Engine.is_editor_hint() else 0.0).timeout
	while Engine.is_editor_hint() and Engine.get_singleton("EditorInterface").get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	get_tree().quit()


func _spans() -> Dictionary:
	var spans: Dictionary = {}
	for part: Node in get_children():
		spans[part.name] = []
		for body: Node in part.find_children("*", "PhysicsBody2D", false, false):
			var shape: CollisionShape2D = body.get_child(0)
			var box: Rect2 = shape.global_transform * shape.shape.get_rect()
			var edges: Array = [box.position.x, box.position.y, box.end.x, box.end.y]
			spans[part.name].append(edges.map(func(edge: float) -> float: return snappedf(edge / 16.0, 0.1)))
	return spans
