extends "../probe.gd"
## Lets a side view's player stand and then walk right, while some boxes of the level are watched for changes.


func answer(request: Dictionary) -> Dictionary:
	# The window is drawn in software, and nothing looks at it.
	root.size = Vector2i(320, 180)
	var player: CharacterBody2D = scene.get_node("Player")
	var views: Array = request.boxes.map(_view_of)
	var pictures: Array = views.map(func(_view: SubViewport) -> Dictionary: return {})
	for _frame: int in 40:
		await RenderingServer.frame_post_draw
		for index: int in views.size():
			pictures[index][hash(views[index].get_texture().get_image().get_data())] = true
	var result: Dictionary = {"stood": [player.position.x, player.position.y], "framesInAir": 0}
	result.pictures = pictures.map(func(seen: Dictionary) -> int: return seen.size())
	Input.action_press("move_right")
	for _frame: int in int(request.frames):
		await physics_frame
		result.framesInAir += int(not player.is_on_floor())
	result.reached = [player.position.x, player.position.y]
	return result


func _view_of(box: Array) -> SubViewport:
	var view := SubViewport.new()
	view.size = Vector2i(box[2], box[3])
	view.world_2d = root.world_2d
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	scene.add_child(view)
	view.canvas_transform = Transform2D(0.0, -Vector2(box[0], box[1]))
	return view
