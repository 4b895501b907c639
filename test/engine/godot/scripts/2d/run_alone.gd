extends "../probe.gd"
## Runs each requested scene by itself, as F6 does, and reports the box that it draws in, as shares of the window.


func answer(request: Dictionary) -> Dictionary:
	current_scene = scene
	root.transparent_bg = true
	var boxes: Dictionary = {}
	for path: String in request.scenes:
		change_scene_to_file(path)
		await scene_changed
		await process_frame
		await RenderingServer.frame_post_draw
		var image: Image = root.get_texture().get_image()
		var box := Rect2(image.get_used_rect())
		var centre: Vector2 = box.get_center() / Vector2(image.get_size())
		var size: Vector2 = box.size / Vector2(image.get_size())
		boxes[path] = {"x": centre.x, "y": centre.y, "width": size.x, "height": size.y}
	scene = current_scene
	return {"boxes": boxes}
