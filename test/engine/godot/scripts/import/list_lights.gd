extends "../probe.gd"
## Lists the scene's lights, in the terms of a SceneLight.


func answer(_request: Dictionary) -> Dictionary:
	var lights: Array = []
	for light: Light3D in scene.find_children("*", "Light3D"):
		var at: Vector3 = light.global_position
		var color: Color = light.light_color.srgb_to_linear()
		var found: Dictionary = {
			"position": [at.x, at.y, at.z],
			"color": [color.r, color.g, color.b, color.a],
			"energy": light.light_energy,
			"range": light.get_param(Light3D.PARAM_RANGE),
		}
		if light is SpotLight3D:
			var ahead: Vector3 = -light.global_basis.z
			var angle: float = light.get_param(Light3D.PARAM_SPOT_ANGLE)
			found.spot = {"direction": [ahead.x, ahead.y, ahead.z], "angle": angle}
		lights.append(found)
	return {"lights": lights}
