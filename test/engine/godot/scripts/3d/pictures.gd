extends "../probe.gd"
## Draws each requested shot as <name>.png, with MSAA, on black, and gives its draw calls. The light is white from all
## around, or else a sun alone. A shot with a `height` is orthographic.


func answer(request: Dictionary) -> Dictionary:
	var draw_calls: Dictionary = {}
	for shot: Dictionary in request.shots:
		var viewport := SubViewport.new()
		viewport.size = Vector2i(shot.size[0], shot.size[1])
		viewport.own_world_3d = true
		viewport.msaa_3d = Viewport.MSAA_4X
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		root.add_child(viewport)
		var packed: PackedScene = load(shot.scene)
		viewport.add_child(packed.instantiate())
		add_camera(viewport, shot)
		for _frame: int in 3:
			await RenderingServer.frame_post_draw
		viewport.get_texture().get_image().save_png(folder.path_join("%s.png" % shot.name))
		draw_calls[shot.name] = viewport.get_render_info(
			Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
		)
		viewport.free()
	return {"drawCalls": draw_calls, "renderer": RenderingServer.get_current_rendering_method()}


func add_camera(viewport: SubViewport, shot: Dictionary) -> void:
	var camera := Camera3D.new()
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.BLACK if shot.has("sun") else Color.WHITE
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	camera.fov = shot.get("fov", 75.0)
	if shot.has("height"):
		camera.set_orthogonal(shot.height, 0.1, 1000.0)
	viewport.add_child(camera)
	camera.look_at_from_position(vector(shot.from), vector(shot.to))
	if shot.has("sun"):
		var sun := DirectionalLight3D.new()
		viewport.add_child(sun)
		sun.look_at_from_position(vector(shot.sun), Vector3.ZERO)
