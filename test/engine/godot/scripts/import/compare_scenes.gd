extends SceneTree
## Casts the same rays at pairs of scenes and takes the same pictures of them, and says how much the two differ.

const RAYS := 3000
## A ray's two hits may be this far apart, in metres.
const NEAR := 0.03
## A pixel's channels may differ by this much.
const SAME_COLOR := 0.08
const VIEWS: Array[Vector3] = [Vector3(0.4, 0.8, 0.6), Vector3(-0.6, 0.4, -0.7), Vector3(0.3, -0.7, -0.5)]

var folder: String = OS.get_cmdline_user_args()[0]
var camera := Camera3D.new()


func _initialize() -> void:
	var request: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("request.json")))
	var sun := DirectionalLight3D.new()
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.rotation_degrees = Vector3(-50, 70, 0)
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.45, 0.45, 0.45)
	root.add_child(sun)
	root.add_child(camera)
	var answer := {}
	for key: String in request:
		var pair: Dictionary = request[key]
		var box := AABB(vector(pair.from), vector(pair.to) - vector(pair.from))
		sun.directional_shadow_max_distance = 2 * box.size.length()
		var original := await survey(pair.original, box, pair.masks)
		answer[key] = compare(key, original, await survey(pair.baked, box, pair.masks))
	FileAccess.open(folder.path_join("answer.json"), FileAccess.WRITE).store_string(JSON.stringify(answer))
	quit()


func vector(list: Array) -> Vector3:
	return Vector3(list[0], list[1], list[2])


func survey(path: String, box: AABB, masks: Array) -> Dictionary:
	var scene: Node = load(path).instantiate()
	root.add_child(scene)
	for _frame: int in 3:
		await physics_frame
	seed(1)
	var hits: Array[Dictionary] = []
	for mask: int in masks:
		for _ray: int in RAYS:
			var through := box.position + box.size * Vector3(randf(), randf(), randf())
			var along := Vector3(randfn(0, 1), randfn(0, 1), randfn(0, 1)).normalized() * box.size.length()
			var query := PhysicsRayQueryParameters3D.create(through - along, through + along, mask)
			hits.append(described(root.world_3d.direct_space_state.intersect_ray(query)))
	var pictures: Array[Image] = []
	for view: Vector3 in VIEWS:
		camera.look_at_from_position(box.get_center() + view * box.size.length() * 0.6, box.get_center())
		await process_frame
		await RenderingServer.frame_post_draw
		pictures.append(root.get_texture().get_image())
	scene.free()
	return {"hits": hits, "pictures": pictures}


func described(hit: Dictionary) -> Dictionary:
	if hit.is_empty():
		return hit
	var body: RID = hit.rid
	var settings := [
		PhysicsServer3D.body_get_collision_layer(body),
		PhysicsServer3D.body_get_collision_mask(body),
		PhysicsServer3D.body_get_param(body, PhysicsServer3D.BODY_PARAM_FRICTION),
		PhysicsServer3D.body_get_param(body, PhysicsServer3D.BODY_PARAM_BOUNCE),
	]
	return {"at": hit.position, "settings": settings}


## Also saves the pictures, with the original's on the left.
func compare(key: String, original: Dictionary, baked: Dictionary) -> Dictionary:
	var result := {"hits": 0, "otherHits": 0, "pixels": 0, "otherPixels": 0}
	for index: int in original.hits.size():
		var one: Dictionary = original.hits[index]
		var two: Dictionary = baked.hits[index]
		result.hits += int(not one.is_empty())
		if one.is_empty() or two.is_empty():
			result.otherHits += int(one.size() != two.size())
		else:
			result.otherHits += int(one.at.distance_to(two.at) > NEAR or one.settings != two.settings)
	var size: Vector2i = original.pictures[0].get_size()
	var sheet := Image.create(size.x * 2, size.y * VIEWS.size(), false, original.pictures[0].get_format())
	for view: int in VIEWS.size():
		var left: Image = original.pictures[view]
		var right: Image = baked.pictures[view]
		sheet.blit_rect(left, Rect2i(Vector2i.ZERO, size), Vector2i(0, size.y * view))
		sheet.blit_rect(right, Rect2i(Vector2i.ZERO, size), Vector2i(size.x, size.y * view))
		for y: int in size.y:
			for x: int in size.x:
				result.pixels += int(differ(left.get_pixel(x, y), left.get_pixel(0, 0)))
				result.otherPixels += int(differ(left.get_pixel(x, y), right.get_pixel(x, y)))
	sheet.save_png(folder.path_join(key + ".png"))
	return result


func differ(one: Color, two: Color) -> bool:
	return maxf(absf(one.r - two.r), maxf(absf(one.g - two.g), absf(one.b - two.b))) > SAME_COLOR
