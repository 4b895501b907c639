extends "probe.gd"
## The base of the scripts that read GridMaps.


## Each cell with its item's name, and where the item's northward axis points.
func cells_of(map: GridMap) -> Array[Dictionary]:
	var cells: Array[Dictionary] = []
	for cell: Vector3i in map.get_used_cells():
		var item: int = map.get_cell_item(cell)
		var north: Vector3 = map.get_cell_item_basis(cell) * Vector3.FORWARD
		cells.append({"x": cell.x, "y": cell.y, "z": cell.z, "id": item, "name": map.mesh_library.get_item_name(item), "north": numbers(north)})
	return cells


func labels_in(node: Node) -> Array[Dictionary]:
	var labels: Array[Dictionary] = []
	for label: Label3D in node.find_children("*", "Label3D", true, false):
		labels.append({"text": label.text, "red": label.modulate.r > label.modulate.g, "at": numbers(label.position), "parent": label.get_parent().name})
	return labels
