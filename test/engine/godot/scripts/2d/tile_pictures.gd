extends "../probe.gd"
## Takes a picture of each of several scenes. A shot's `corner` is the pixel of the scene at the picture's top left.


func answer(request: Dictionary) -> Dictionary:
	var views: Array[SubViewport] = []
	for shot: Dictionary in request.shots:
		var view := SubViewport.new()
		view.size = Vector2i(shot.size[0], shot.size[1])
		view.transparent_bg = true
		view.render_target_update_mode = SubViewport.UPDATE_DISABLED
		var level: Node = load("res://%s.tscn" % shot.scene).instantiate()
		view.add_child(level)
		root.add_child(view)
		var corner := Vector2(shot.corner[0], shot.corner[1])
		if shot.has("zoom"):
			var camera := Camera2D.new()
			camera.zoom = Vector2.ONE * float(shot.zoom)
			camera.position = corner + Vector2(view.size) / camera.zoom / 2.0
			view.add_child(camera)
		else:
			view.canvas_transform = Transform2D(0.0, -corner)
		if shot.has("player"):
			level.process_mode = Node.PROCESS_MODE_DISABLED
			level.get_node("Player").global_position = Vector2(shot.player[0], shot.player[1])
			level.get_node("Player/Camera").enabled = false
			view.canvas_transform = Transform2D(0.0, -corner)
		views.append(view)
	# A shot's `tick` counts frames since Godot started, as the time of an animation does.
	var times: Array = request.shots.map(func(shot: Dictionary) -> int: return int(shot.get("tick", 6)))
	while Engine.get_process_frames() <= times.max():
		var due: Array = range(views.size()).filter(func(index: int) -> bool: return times[index] == Engine.get_process_frames())
		for index: int in due:
			views[index].render_target_update_mode = SubViewport.UPDATE_ONCE
		await RenderingServer.frame_post_draw
		for index: int in due:
			views[index].get_texture().get_image().save_png(folder.path_join("%d.png" % index))
		await process_frame
	for view: SubViewport in views:
		view.free()
	return {}
