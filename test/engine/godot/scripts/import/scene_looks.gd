extends SceneTree
## Lists the box of each visible mesh of a 3D scene and its lights, in the root's space, and draws a 2D scene.


func _initialize() -> void:
	var folder: String = OS.get_cmdline_user_args()[0]
	var shapes: Node3D = load("res://looks/shapes.tscn").instantiate()
	shapes.transform = Transform3D.IDENTITY
	root.add_child(shapes)
	var view := SubViewport.new()
	view.size = Vector2i(96, 64)
	view.transparent_bg = true
	view.disable_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.add_child(load("res://looks/sprites.tscn").instantiate())
	root.add_child(view)
	for frame: int in 3:
		await process_frame
	view.get_texture().get_image().save_png(folder.path_join("sprites.png"))
	var answer: Dictionary = {"boxes": [], "lights": []}
	for node: GeometryInstance3D in shapes.find_children("*", "GeometryInstance3D", true, false):
		var box: AABB = node.global_transform * node.get_aabb()
		if node.is_visible_in_tree():
			answer.boxes.append({"name": node.name, "min": numbers(box.position), "max": numbers(box.end)})
	for light: Light3D in shapes.find_children("*", "Light3D", true, false):
		answer.lights.append([numbers(light.global_position), numbers(-light.global_basis.z)])
	FileAccess.open(folder.path_join("answer.json"), FileAccess.WRITE).store_string(JSON.stringify(answer))
	quit()


func numbers(point: Vector3) -> Array[float]:
	return [point.x, point.y, point.z]
