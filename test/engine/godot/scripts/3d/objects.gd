extends "../probe.gd"
## Lists the scene's nodes with their places, first two UV maps and shapes, and the layers of its texture array.


func answer(_request: Dictionary) -> Dictionary:
	var nodes: Dictionary = {}
	var layers: Array = []
	for node: Node3D in scene.find_children("*", "Node3D"):
		var entry: Dictionary = {"type": node.get_class(), "corner": numbers(node.to_global(Vector3(1, 2, 3)))}
		var instance := node as MeshInstance3D
		if instance:
			var arrays: Array = instance.mesh.surface_get_arrays(0)
			entry.mesh = instance.mesh.resource_path.get_file()
			entry.uvs = [floats(arrays[Mesh.ARRAY_TEX_UV]), floats(arrays[Mesh.ARRAY_TEX_UV2])]
			var material := instance.get_active_material(0) as ShaderMaterial
			if material:
				var array: TextureLayered = material.get_shader_parameter("color_atlas")
				layers = [array.get_layers(), array.get_width(), array.get_height(), array.has_mipmaps()]
		var collider := node as CollisionShape3D
		if collider:
			entry.shape = collider.shape.get_class()
		nodes[String(scene.get_path_to(node))] = entry
	return {"nodes": nodes, "layers": layers}


func floats(uvs: PackedVector2Array) -> Array:
	return Array(uvs.to_byte_array().to_float32_array())
