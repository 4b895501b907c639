extends RefCounted
## Gives the stage a level's sea, sky, sun and ambient light.

const INDOORS := Color("#0d0f14")
## The sRGB curve is a power of 1 / GAMMA, less an offset. The offset is given as the light that makes up for it on a
## surface of middling colour.
const GAMMA: float = 2.4
const GAMMA_OFFSET: float = 0.085
## A low sun is matched as if it stood this high, as a sine, since it lights mostly walls.
const LEAST_SQUARENESS: float = 0.5


## `setting` is the level's metadata `environment`. A level without one leaves the stage as it is. Every level's stage
## has the same resources, so only copies of them are changed.
static func apply(setting: Dictionary, stage: Node3D) -> void:
	if setting.is_empty():
		return
	var sun: DirectionalLight3D = stage.get_node("Sun")
	sun.visible = setting.sun_energy > 0.0
	sun.rotation_degrees = Vector3(-setting.sun_height, 180.0 - setting.sun_bearing, 0.0)
	sun.light_color = setting.sun_color
	sun.light_energy = setting.sun_energy

	(stage.get_node("Sea") as Node3D).visible = setting.sea

	var world: WorldEnvironment = stage.get_node("Sky")
	var environment: Environment = world.environment.duplicate()
	# The Compatibility renderer leaks the textures of a sky that is freed before its first frame, so this keeps it.
	world.set_meta("original", world.environment)
	environment.ambient_light_color = setting.ambient_color
	environment.ambient_light_energy = setting.ambient_energy
	if setting.has("fill"):
		_fill(setting.fill, stage, environment)
	if not setting.sky:
		environment.background_mode = Environment.BG_COLOR
		environment.background_color = INDOORS
		environment.fog_enabled = false
	elif environment.sky and setting.has("sky_colors"):
		environment.sky = _sky_like(environment.sky, setting.sky_colors)
		environment.fog_light_color = setting.sky_colors.horizon
	world.environment = environment


## Gives the sea the size of a level's cells, and the colours of its metadata `sea_colors` if it has that.
static func fit_sea(level: Node, sea: MeshInstance3D) -> void:
	var water: Material = sea.get_active_material(0).duplicate()
	sea.set_surface_override_material(0, water)
	water.set("shader_parameter/cell_size", level.get_meta("cell_size", Vector3.ONE))
	var colors: Dictionary = level.get_meta("sea_colors", {})
	for part: String in colors:
		var linear: Color = (colors[part] as Color).srgb_to_linear()
		water.set("shader_parameter/%s_color" % part, Vector3(linear.r, linear.g, linear.b))


## The stage's haze suits cells of one metre. This fits it to cells of another width.
static func fit_haze(cell_width: float, stage: Node3D) -> void:
	var world: WorldEnvironment = stage.get_node("Sky")
	world.environment = world.environment.duplicate()
	# Before Godot 4.3 there is only another kind of fog, which these settings would make far too thick.
	if not "fog_mode" in world.environment:
		world.environment.fog_enabled = false
		return
	world.environment.fog_depth_begin *= cell_width
	world.environment.fog_depth_end *= cell_width


## The Compatibility renderer adds a light that casts shadows to the picture after gamma, which makes it several times as
## bright. This weakens each such light, so that it adds as much to the ambient light as it does in the other renderers.
static func even_out_lights(under: Node, stage: Node3D) -> void:
	if RenderingServer.get_rendering_device() != null:
		return
	var environment: Environment = (stage.get_node("Sky") as WorldEnvironment).environment
	var unshadowed: Color = environment.ambient_light_color.srgb_to_linear() * environment.ambient_light_energy
	# A light that casts no shadows, such as the fill, is drawn together with the ambient light.
	for light: DirectionalLight3D in stage.find_children("*", "DirectionalLight3D", true, false):
		if light.visible and not light.shadow_enabled:
			unshadowed += _on_ground(light)
	var ambient: float = unshadowed.get_luminance()
	for light: Light3D in under.find_children("*", "Light3D", true, false):
		if not light.shadow_enabled or light.light_energy <= 0.0:
			continue
		if light is DirectionalLight3D:
			_even_out_sun(light as DirectionalLight3D, unshadowed)
			continue
		# A lamp is matched at two distances, by its energy and by how fast it fades.
		var near: float = light.get_param(Light3D.PARAM_RANGE) / 4.0
		var decay: float = light.get_param(Light3D.PARAM_ATTENUATION)
		var at_near: float = _after_gamma(light.light_energy / pow(near, decay), ambient)
		var at_twice: float = _after_gamma(light.light_energy / pow(2.0 * near, decay), ambient)
		decay = log(at_near / at_twice) / log(2.0)
		light.set_param(Light3D.PARAM_ATTENUATION, decay)
		light.light_energy = at_near * pow(near, decay)


## Moves a part of the ambient light into the light `Fill`, which a stage that lacks one is given.
static func _fill(fill: Dictionary, stage: Node3D, environment: Environment) -> void:
	var light: DirectionalLight3D = stage.get_node_or_null("Fill")
	if light == null:
		light = DirectionalLight3D.new()
		light.light_specular = 0.0
		light.sky_mode = DirectionalLight3D.SKY_MODE_LIGHT_ONLY
		stage.add_child(light)
	light.rotation_degrees = Vector3(-fill.height, 180.0 - fill.bearing, 0.0)
	light.light_color = environment.ambient_light_color
	light.light_energy = fill.energy
	environment.ambient_light_energy = fill.ambient_energy


## The linear light that a directional light gives to level ground.
static func _on_ground(light: DirectionalLight3D) -> Color:
	return light.light_color.srgb_to_linear() * light.light_energy * maxf(light.global_basis.z.y, 0.0)


## Matches a sun in each colour, on a surface that it strikes as squarely as it does most of what is seen.
static func _even_out_sun(sun: DirectionalLight3D, ambient: Color) -> void:
	var squareness: float = maxf(sun.global_basis.z.y, LEAST_SQUARENESS)
	var color: Color = sun.light_color.srgb_to_linear()
	for channel: int in 3:
		color[channel] = _after_gamma(color[channel] * sun.light_energy * squareness, ambient[channel]) / squareness
	var energy: float = maxf(maxf(color.r, color.g), maxf(color.b, 0.0001))
	sun.light_color = Color(color / energy, 1.0).linear_to_srgb()
	sun.light_energy = energy


static func _after_gamma(light: float, ambient: float) -> float:
	return pow(pow(ambient + light, 1.0 / GAMMA) - pow(ambient, 1.0 / GAMMA) + GAMMA_OFFSET, GAMMA)


static func _sky_like(original: Sky, colors: Dictionary) -> Sky:
	var sky: Sky = original.duplicate()
	sky.sky_material = original.sky_material.duplicate()
	for color: String in colors:
		sky.sky_material.set("shader_parameter/" + color, colors[color])
	# A stage with Godot's own kind of sky has these instead.
	sky.sky_material.set("sky_top_color", colors.zenith)
	for color: String in ["sky_horizon_color", "ground_horizon_color", "ground_bottom_color"]:
		sky.sky_material.set(color, colors.horizon)
	return sky
