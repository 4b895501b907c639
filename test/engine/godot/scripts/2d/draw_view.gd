extends "../probe.gd"
## Draws a level as a camera sees it, and saves that as view.png.


func answer(request: Dictionary) -> Dictionary:
	var view := SubViewport.new()
	view.size = Vector2i(request.size[0], request.size[1])
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(view)
	scene.reparent(view)
	var camera := Camera2D.new()
	camera.position = Vector2(request.centre[0], request.centre[1])
	view.add_child(camera)
	for _frame: int in 5:
		await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png(folder.path_join("view.png"))
	view.queue_free()
	return {}
