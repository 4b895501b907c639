extends "../probe.gd"
## Reports what a LightmapGI would find: each mesh's size hint, and the share of the map that its UV2 covers.


func answer(_request: Dictionary) -> Dictionary:
	var meshes: Array = []
	for instance: MeshInstance3D in scene.find_children("*", "MeshInstance3D"):
		var covered: float = 0.0
		for surface: int in instance.mesh.get_surface_count():
			var arrays: Array = instance.mesh.surface_get_arrays(surface)
			var uvs: PackedVector2Array = arrays[Mesh.ARRAY_TEX_UV2]
			var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
			for first: int in range(0, indices.size(), 3):
				var corner: Vector2 = uvs[indices[first]]
				covered += absf((uvs[indices[first + 1]] - corner).cross(uvs[indices[first + 2]] - corner)) / 2.0
		var hint: Vector2i = instance.mesh.lightmap_size_hint
		meshes.append({"hint": [hint.x, hint.y], "covered": covered, "isStatic": instance.gi_mode == GeometryInstance3D.GI_MODE_STATIC})
	return {"meshes": meshes, "lightmaps": scene.find_children("*", "LightmapGI").size()}
