extends "../grid_probe.gd"
## Copies the scene's Control into a BitmaskMap, and reports what that paints, at first and after each edit.


func answer(request: Dictionary) -> Dictionary:
	var drawable: GridMap = scene.get_node("Drawable")
	drawable.mesh_library = load(request.library) if request.has("library") else _named(request.names)
	var map: GridMap = load("res://addons/tilewright/bitmask_map.gd").new()
	map.set("data", scene.get_node("Control").get("data"))
	map.drawable = drawable
	for key: String in request.get("settings", {}):
		map.set(key, request.settings[key])
	# The warning for a missing mask would fail the run.
	Engine.print_error_messages = not request.get("warns", false)
	scene.add_child(map)
	Engine.print_error_messages = true
	var result: Dictionary = {
		"cells": cells_of(drawable),
		"cellSize": numbers(drawable.cell_size),
		"labels": labels_in(map),
		"missing": map.get_missing_masks(),
		"warnings": map._get_configuration_warnings(),
		"edits": [],
	}
	var visits: Array[int] = []
	map.painted.connect(func(cells: Array[Vector3i]) -> void: visits.append(cells.size()))
	for edit: Dictionary in request.get("edits", []):
		var cell := Vector3i(vector(edit.at))
		if edit.get("direct", false):
			map.set_cell_item(cell, 0 if edit.filled else GridMap.INVALID_CELL_ITEM)
			map.paint_changes()
		else:
			map.set_cell(cell, edit.filled)
		result.edits.append({"cells": cells_of(drawable), "visited": visits.pop_back()})
	return result


func _named(names: Array) -> MeshLibrary:
	var library := MeshLibrary.new()
	for index: int in names.size():
		library.create_item(index)
		library.set_item_name(index, names[index])
	return library
