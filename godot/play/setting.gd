extends RefCounted
## Gives the stage a level's sea, sky, sun and ambient light.

const INDOORS := Color("#0d0f14")
## What is below the horizon where there is no sea.
const HAZE := Color("#a8d8fa")
const SKY_COLORS: Array[String] = ["sky_top_color", "sky_horizon_color", "ground_horizon_color", "ground_bottom_color"]
## With less light than this on the ground, the sea and the sky grow darker too.
const FULL_DAYLIGHT: float = 0.9
const GAMMA: float = 2.2
## The share of a room's ambient light that comes from one side, and how many degrees high that lies.
const FILL_SHARE: float = 0.5
const FILL_HEIGHT: float = 65.0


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

	var daylight: Color = _daylight(setting)
	var sea: MeshInstance3D = stage.get_node("Sea")
	sea.visible = setting.sea
	_own_material(sea).set("shader_parameter/daylight", daylight)
	var bed: Material = _own_material(sea.get_node("Bed"))
	bed.set("albedo_color", bed.get("albedo_color") * daylight)

	var world: WorldEnvironment = stage.get_node("Sky")
	var environment: Environment = world.environment.duplicate()
	# The Compatibility renderer leaks the textures of a sky that is freed before its first frame, so this keeps it.
	world.set_meta("original", world.environment)
	environment.ambient_light_color = setting.ambient_color
	environment.ambient_light_energy = setting.ambient_energy
	if not setting.sky:
		environment.background_mode = Environment.BG_COLOR
		environment.background_color = INDOORS
		if setting.sun_energy == 0.0:
			_fill_room(sun, environment)
	elif environment.sky and environment.sky.sky_material is ProceduralSkyMaterial:
		environment.sky = _sky_like(environment.sky, setting.sea, daylight)
	world.environment = environment


## The Compatibility renderer adds a light that casts shadows to the picture after gamma, which makes it several times as
## bright. This weakens each such light, so that it adds as much to the ambient light as it does in the other renderers.
static func even_out_lights(under: Node, stage: Node3D) -> void:
	if RenderingServer.get_rendering_device() != null:
		return
	var environment: Environment = (stage.get_node("Sky") as WorldEnvironment).environment
	var ambient: float = environment.ambient_light_color.srgb_to_linear().get_luminance() * environment.ambient_light_energy
	var sun: DirectionalLight3D = stage.get_node("Sun")
	# A sun that casts no shadows, such as the fill of a room, is drawn together with the ambient light.
	if sun.visible and not sun.shadow_enabled:
		ambient += sun.light_color.srgb_to_linear().get_luminance() * sun.light_energy * sun.basis.z.y
	for light: Light3D in under.find_children("*", "Light3D", true, false):
		if not light.shadow_enabled or light.light_energy <= 0.0:
			continue
		if light is DirectionalLight3D:
			light.light_energy = _after_gamma(light.light_energy, ambient)
			continue
		# A lamp is matched at two distances, by its energy and by how fast it fades.
		var near: float = light.get_param(Light3D.PARAM_RANGE) / 4.0
		var decay: float = light.get_param(Light3D.PARAM_ATTENUATION)
		var at_near: float = _after_gamma(light.light_energy / pow(near, decay), ambient)
		var at_twice: float = _after_gamma(light.light_energy / pow(2.0 * near, decay), ambient)
		decay = log(at_near / at_twice) / log(2.0)
		light.set_param(Light3D.PARAM_ATTENUATION, decay)
		light.light_energy = at_near * pow(near, decay)


## Ambient light alone would give a room's walls and floor one flat colour. A part of it therefore comes from the sun's
## side, with no shadows, and floors stay as bright.
static func _fill_room(sun: DirectionalLight3D, environment: Environment) -> void:
	sun.visible = true
	sun.shadow_enabled = false
	sun.light_specular = 0.0
	sun.rotation_degrees.x = -FILL_HEIGHT
	sun.light_color = environment.ambient_light_color
	sun.light_energy = FILL_SHARE * environment.ambient_light_energy / sin(deg_to_rad(FILL_HEIGHT))
	environment.ambient_light_energy *= 1.0 - FILL_SHARE


static func _after_gamma(light: float, ambient: float) -> float:
	return pow(pow(ambient + light, 1.0 / GAMMA) - pow(ambient, 1.0 / GAMMA), GAMMA)


## The colour by which the sea and the sky are multiplied. It is white by day.
static func _daylight(setting: Dictionary) -> Color:
	var sun: Color = setting.sun_color.srgb_to_linear() * setting.sun_energy * sin(deg_to_rad(setting.sun_height))
	var ambient: Color = setting.ambient_color.srgb_to_linear() * setting.ambient_energy
	return Color((sun + ambient) / FULL_DAYLIGHT, 1.0).clamp().linear_to_srgb()


static func _sky_like(original: Sky, has_sea: bool, daylight: Color) -> Sky:
	var sky: Sky = original.duplicate(true)
	if not has_sea:
		sky.sky_material.set("ground_bottom_color", HAZE)
	for color: String in SKY_COLORS:
		sky.sky_material.set(color, sky.sky_material.get(color) * daylight)
	return sky


static func _own_material(mesh: MeshInstance3D) -> Material:
	var material: Material = mesh.get_active_material(0).duplicate()
	mesh.set_surface_override_material(0, material)
	return material
