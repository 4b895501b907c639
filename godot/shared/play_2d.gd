extends RefCounted
## What the play scenes of both kinds of 2D level do alike.

const INDOORS := Color("#0d0f14")
const GLIDE_SECONDS: float = 0.6


## Gives a play scene its level's ambient light and its background colour, which indoors is dark by default. A level with
## no setting is left as it is.
static func apply_setting(level: Node2D, backdrop: CanvasLayer) -> void:
	var setting: Dictionary = level.get_meta("environment", {})
	if setting.is_empty():
		return
	var ambient := CanvasModulate.new()
	ambient.name = "Ambient"
	ambient.color = Color(setting.ambient_color * setting.ambient_energy, 1.0)
	level.add_sibling(ambient)
	if setting.sky and not setting.has("background"):
		# The backdrop is a canvas of its own.
		backdrop.add_child(ambient.duplicate())
		return
	var plain := ColorRect.new()
	plain.color = setting.get("background", INDOORS)
	plain.mouse_filter = Control.MOUSE_FILTER_IGNORE
	plain.set_anchors_preset(Control.PRESET_FULL_RECT)
	backdrop.add_child(plain)


## Says where the camera is, seen from the player, so that the next level can show the same picture.
static func view_of(player: Node2D) -> Dictionary:
	var camera: Camera2D = player.get_viewport().get_camera_2d()
	return {"view": camera.get_screen_center_position() - player.global_position} if camera else {}


## Puts the camera on the player. After an edge it glides there from the picture that the last level showed.
static func aim_camera(player: Node2D, arrival: Dictionary) -> void:
	var camera: Camera2D = player.get_viewport().get_camera_2d()
	if camera == null:
		return
	camera.align()
	camera.reset_smoothing()
	camera.force_update_scroll()
	if arrival.has("view"):
		var own: Vector2 = camera.offset
		camera.offset += player.global_position + arrival.view - camera.get_screen_center_position()
		camera.create_tween().tween_property(camera, "offset", own, GLIDE_SECONDS).set_trans(Tween.TRANS_SINE)
