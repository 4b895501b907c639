extends "../probe.gd"
## Says what rays with a mask hit from above, and lists the areas, and the materials and shadows of all that is drawn.


func answer(request: Dictionary) -> Dictionary:
	await physics_frame
	var space: PhysicsDirectSpaceState3D = scene.get_world_3d().direct_space_state
	var result: Dictionary = {"hits": [], "areas": {}, "drawn": {}}
	for ray: Dictionary in request.get("rays", []):
		var hit: Dictionary = space.intersect_ray(PhysicsRayQueryParameters3D.create(vector(ray.from), vector(ray.to), int(ray.mask)))
		result.hits.append(body_of(hit.collider) if hit else null)
	for area: Area3D in scene.find_children("*", "Area3D"):
		result.areas[area.name] = [area.collision_layer, area.collision_mask]
	for node: MeshInstance3D in scene.find_children("*", "MeshInstance3D"):
		if node.visible:
			result.drawn[node.name] = look_of(node.get_active_material(0), node.cast_shadow)
	for node: MultiMeshInstance3D in scene.find_children("*", "MultiMeshInstance3D"):
		result.drawn[node.get_parent().name] = look_of(node.material_override, node.cast_shadow)
	for map: GridMap in scene.find_children("*", "GridMap"):
		for cell: Vector3i in map.get_used_cells():
			var item: int = map.get_cell_item(cell)
			var mesh: Mesh = map.mesh_library.get_item_mesh(item)
			if mesh:
				var family: String = map.mesh_library.get_item_name(item).get_slice("_", 0)
				result.drawn[family] = look_of(mesh.surface_get_material(0), map.mesh_library.get_item_mesh_cast_shadow(item))
	return result


func body_of(body: Node3D) -> Dictionary:
	var material: PhysicsMaterial = body.get("physics_material" if body is GridMap else "physics_material_override")
	return {
		"name": body.name,
		"mask": body.get("collision_mask"),
		"friction": snappedf(material.friction, 0.01) if material else 1.0,
		"file": material.resource_path if material and not material.is_built_in() else "",
	}


func look_of(material: Material, shadows: int) -> Dictionary:
	var look: Dictionary = {"material": material.resource_path, "shadows": shadows}
	var standard := material as BaseMaterial3D
	if standard:
		look.emission = [standard.emission.r, standard.emission.g, standard.emission.b, standard.emission_energy_multiplier]
	if standard and standard.albedo_texture:
		var image: Image = standard.albedo_texture.get_image()
		look.texture = {"file": standard.albedo_texture.resource_path, "width": image.get_width(), "mipmaps": image.has_mipmaps()}
	return look
