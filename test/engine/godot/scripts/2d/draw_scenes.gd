extends SceneTree
## Draws a box of each requested scene, without a camera, and saves its premultiplied pixels as <index>.rgba.


func _initialize() -> void:
	var folder: String = OS.get_cmdline_user_args()[0]
	var request: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("request.json")))
	await process_frame
	for index: int in request.pictures.size():
		var box: Array = request.pictures[index].box
		var viewport := SubViewport.new()
		viewport.size = Vector2i(box[2], box[3])
		viewport.transparent_bg = true
		viewport.disable_3d = true
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		root.add_child(viewport)
		viewport.canvas_transform = Transform2D(0.0, Vector2(-box[0], -box[1]))
		viewport.add_child(load(request.pictures[index].scene).instantiate())
		await process_frame
		await RenderingServer.frame_post_draw
		var image: Image = viewport.get_texture().get_image()
		image.convert(Image.FORMAT_RGBA8)
		FileAccess.open(folder.path_join("%d.rgba" % index), FileAccess.WRITE).store_buffer(image.get_data())
		viewport.free()
	FileAccess.open(folder.path_join("answer.json"), FileAccess.WRITE).store_string("{}")
	quit()
