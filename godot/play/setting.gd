extends RefCounted
## Gives the stage a level's sea, sky, sun and ambient light.

const INDOORS := Color("#0d0f14")
## What is below the horizon where there is no sea.
const HAZE := Color("#a8d8fa")
## The Compatibility renderer adds a light that casts shadows after gamma, which makes it several times as bright.
const SHADOWED_SUN_SHARE: float = 0.16
const SHADOWED_LAMP_SHARE: float = 0.4


## `setting` is the level's metadata `environment`. A level without one leaves the stage as it is.
static func apply(setting: Dictionary, stage: Node3D) -> void:
	if setting.is_empty():
		return
	var sea: Node3D = stage.get_node("Sea")
	sea.visible = setting.sea

	var sun: DirectionalLight3D = stage.get_node("Sun")
	sun.visible = setting.sun_energy > 0.0
	sun.rotation_degrees = Vector3(-setting.sun_height, 180.0 - setting.sun_bearing, 0.0)
	sun.light_color = setting.sun_color
	sun.light_energy = setting.sun_energy

	var world: WorldEnvironment = stage.get_node("Sky")
	# Every level's stage has the same Environment, so this one changes a copy.
	var environment: Environment = world.environment.duplicate(true)
	environment.ambient_light_color = setting.ambient_color
	environment.ambient_light_energy = setting.ambient_energy
	if not setting.sky:
		environment.background_mode = Environment.BG_COLOR
		environment.background_color = INDOORS
	elif not setting.sea and environment.sky:
		environment.sky.sky_material.set("ground_bottom_color", HAZE)
	world.environment = environment


## Makes the lights under a node about as bright in the Compatibility renderer as they are in the others.
static func even_out_lights(under: Node) -> void:
	if RenderingServer.get_rendering_device() != null:
		return
	for light: Light3D in under.find_children("*", "Light3D", true, false):
		if light.shadow_enabled:
			light.light_energy *= SHADOWED_SUN_SHARE if light is DirectionalLight3D else SHADOWED_LAMP_SHARE
