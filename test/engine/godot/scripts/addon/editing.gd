@tool
extends Node3D
## As the root of a scene in the editor: paints a row of cells into its BitmaskMap, noting the first tile at each step.


func _ready() -> void:
	var map: GridMap = $Map
	var tiles: GridMap = $Tiles
	var ids: Array[int] = []
	for x: int in [0, 1, -1]:
		map.live = x >= 0
		map.set_cell_item(Vector3i(x, 0, 0), 0)
		if map.live:
			await map.painted
		else:
			await get_tree().create_timer(0.5).timeout
		ids.append(tiles.get_cell_item(Vector3i.ZERO))
	map.paint_button.call()
	ids.append(tiles.get_cell_item(Vector3i.ZERO))
	var classes: Array = ProjectSettings.get_global_class_list().map(func(entry: Dictionary) -> String: return entry["class"])
	var result: Dictionary = {"ids": ids, "brush": map.mesh_library.get_item_name(0), "registered": "BitmaskMap" in classes}
	FileAccess.open("res://answer.json", FileAccess.WRITE).store_string(JSON.stringify(result))
	# The editor complains when it is closed in the middle of a scan.
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	get_tree().quit()
