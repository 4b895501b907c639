extends "../probe.gd"
## Takes two pictures of each view, a moment apart, with a camera that has no perspective.


func answer(request: Dictionary) -> Dictionary:
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	root.size = Vector2i.ONE * int(request.pixels)
	(scene.get_node("Stage/Keys") as Label).hide()
	var camera := Camera3D.new()
	camera.set_orthogonal(request.width, 0.1, 100.0)
	root.add_child(camera)
	camera.make_current()
	Engine.time_scale = request.seconds * 60.0
	for view: String in request.views:
		var pose: Dictionary = request.views[view]
		camera.look_at_from_position(vector(pose.eye), vector(pose.target), vector(pose.up))
		await RenderingServer.frame_post_draw
		for frame: int in 2:
			await RenderingServer.frame_post_draw
			root.get_texture().get_image().save_png(folder.path_join("%s%d.png" % [view, frame]))
	return {}
