extends SceneTree
## Lists the triangles of each item of a MeshLibrary, or the cells of each GridMap of a scene, as Godot reads them.

const ATTRIBUTES: Dictionary = {
	"tangent": Mesh.ARRAY_TANGENT,
	"color": Mesh.ARRAY_COLOR,
	"uv": Mesh.ARRAY_TEX_UV,
	"uv2": Mesh.ARRAY_TEX_UV2,
	"custom": Mesh.ARRAY_CUSTOM0,
	"position": Mesh.ARRAY_VERTEX,
	"normal": Mesh.ARRAY_NORMAL,
}


func _initialize() -> void:
	var folder: String = OS.get_cmdline_user_args()[0]
	var request: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("request.json")))
	# Godot warns of every mesh that it has to upgrade.
	Engine.print_error_messages = not request.old
	var resource: Resource = load(request.path)
	Engine.print_error_messages = true
	var found: Dictionary = items(resource) if resource is MeshLibrary else maps(resource)
	FileAccess.open(folder.path_join("answer.json"), FileAccess.WRITE).store_string(JSON.stringify({"found": found}))
	quit()


func items(library: MeshLibrary) -> Dictionary:
	var found: Dictionary = {}
	for id: int in library.get_item_list():
		found[library.get_item_name(id)] = corners(library.get_item_mesh(id), library.get_item_mesh_transform(id))
	return found


func maps(scene: PackedScene) -> Dictionary:
	var found: Dictionary = {}
	var level := scene.instantiate()
	for map: GridMap in level.find_children("*", "GridMap"):
		var cells: Array = []
		var meshes := map.get_meshes()
		for at: Vector3i in map.get_used_cells():
			var cell: Dictionary = {"at": [at.x, at.y, at.z], "item": map.get_cell_item(at)}
			cell.orientation = map.get_cell_item_orientation(at)
			if not meshes.is_empty():
				cell.corners = corners(meshes[cells.size() * 2 + 1], meshes[cells.size() * 2])
			cells.append(cell)
		found[map.name] = cells
	level.free()
	return found


## Three a triangle, clockwise, from the first surface.
func corners(mesh: Mesh, place: Transform3D) -> Array:
	var arrays := mesh.surface_get_arrays(0)
	var found: Array = []
	var count: int = arrays[Mesh.ARRAY_VERTEX].size()
	var attributes: Dictionary = {}
	for key: String in ATTRIBUTES:
		if arrays[ATTRIBUTES[key]] != null:
			attributes[key] = Array(arrays[ATTRIBUTES[key]].to_byte_array().to_float32_array())
	for index: int in arrays[Mesh.ARRAY_INDEX]:
		var corner: Dictionary = {}
		for key: String in attributes:
			var all: Array = attributes[key]
			var width: int = roundi(all.size() / float(count))
			corner[key] = all.slice(index * width, (index + 1) * width)
		corner.position = numbers(place * vector(corner.position))
		corner.normal = numbers((place.basis * vector(corner.normal)).normalized())
		if corner.has("tangent"):
			corner.tangent = numbers((place.basis * vector(corner.tangent)).normalized()) + [corner.tangent[3]]
		found.append(corner)
	return found


func vector(list: Array) -> Vector3:
	return Vector3(list[0], list[1], list[2])


func numbers(point: Vector3) -> Array:
	return [point.x, point.y, point.z]
