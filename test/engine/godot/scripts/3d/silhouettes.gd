extends "../probe.gd"
## Draws the scene in black on white from each requested view, with no smoothing, as view0.png and so on.


func answer(request: Dictionary) -> Dictionary:
	var black := StandardMaterial3D.new()
	black.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	black.albedo_color = Color.BLACK
	for mesh: MeshInstance3D in scene.find_children("*", "MeshInstance3D"):
		mesh.material_override = black
	RenderingServer.set_default_clear_color(Color.WHITE)
	root.msaa_3d = Viewport.MSAA_DISABLED
	var camera := Camera3D.new()
	camera.fov = 30.0
	scene.add_child(camera)
	for index: int in request.views.size():
		camera.look_at_from_position(vector(request.views[index].from), vector(request.views[index].to))
		await process_frame
		await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(folder.path_join("view%d.png" % index))
	return {}
