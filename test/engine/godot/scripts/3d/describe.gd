extends "../probe.gd"
## Lists the scene's nodes, and each mesh's first surface as Godot reads it.


func answer(_request: Dictionary) -> Dictionary:
	var nodes: Dictionary = {}
	for node: Node in scene.find_children("*"):
		var entry: Dictionary = {"type": node.get_class(), "metadata": _metadata(node)}
		var instance := node as MeshInstance3D
		if instance and instance.visible:
			var arrays: Array = instance.mesh.surface_get_arrays(0)
			entry.material = instance.get_active_material(0).resource_name
			entry.normals = Array(arrays[Mesh.ARRAY_NORMAL].to_byte_array().to_float32_array())
			for slot: int in [Mesh.ARRAY_VERTEX, Mesh.ARRAY_TANGENT, Mesh.ARRAY_COLOR, Mesh.ARRAY_TEX_UV, Mesh.ARRAY_TEX_UV2, Mesh.ARRAY_CUSTOM0]:
				if arrays[slot] != null:
					entry[str(slot)] = Array(arrays[slot].to_byte_array().to_float32_array())
		nodes[str(scene.get_path_to(node))] = entry
	return {"root": scene.name, "metadata": _metadata(scene), "nodes": nodes}


func _metadata(node: Node) -> Dictionary:
	var values: Dictionary = {}
	for key: StringName in node.get_meta_list():
		values[key] = node.get_meta(key)
	return values
