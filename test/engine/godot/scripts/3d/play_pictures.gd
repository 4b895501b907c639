extends "../probe.gd"
## Looks at each play scene as it lights itself, and gives the colour at each point.


func answer(request: Dictionary) -> Dictionary:
	root.size = Vector2i(480, 270)
	RenderingServer.directional_shadow_atlas_set_size(1024, true)
	RenderingServer.render_loop_enabled = false
	var camera := Camera3D.new()
	camera.fov = request.fov
	root.add_child(camera)
	camera.look_at_from_position(vector(request.eye), vector(request.target))
	var colors: Dictionary = {}
	for level: String in request.levels:
		scene.free()
		scene = load("res://play/%s.tscn" % level).instantiate()
		root.add_child(scene)
		(scene.get_node("Stage/Keys") as Label).hide()
		camera.make_current()
		await process_frame
		RenderingServer.force_draw(false)
		var image: Image = root.get_texture().get_image()
		colors[level] = []
		for point: Array in request.points:
			var color: Color = image.get_pixelv(camera.unproject_position(vector(point)))
			colors[level].append([color.r8, color.g8, color.b8])
	return {"colors": colors}
