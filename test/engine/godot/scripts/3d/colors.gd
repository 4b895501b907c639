extends "../probe.gd"
## Looks straight down on the scene in plain white light, and gives the colour at each point, and the materials' settings.


func answer(request: Dictionary) -> Dictionary:
	var camera := Camera3D.new()
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.MAGENTA
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	camera.set_orthogonal(8.0, 0.1, 50.0)
	scene.add_child(camera)
	camera.look_at_from_position(Vector3(4, 20, 0), Vector3(4, 0, 0), Vector3.FORWARD)
	await process_frame
	await RenderingServer.frame_post_draw
	var image: Image = root.get_texture().get_image()
	var colors: Array = []
	for point: Array in request.points:
		var color: Color = image.get_pixelv(camera.unproject_position(vector(point)))
		colors.append([color.r, color.g, color.b])
	var settings: Dictionary = {}
	var material: Material = load(request.material)
	for key: String in request.settings:
		var value: Variant = material.get(key)
		settings[key] = value.resource_path.get_file() if value is Texture2D else value
	return {"colors": colors, "settings": settings}
