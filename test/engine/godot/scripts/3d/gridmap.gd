extends "../grid_probe.gd"
## Lists the scene's GridMaps, with their cells and items, and its labels.


func answer(_request: Dictionary) -> Dictionary:
	var maps: Dictionary = {}
	for map: GridMap in scene.find_children("*", "GridMap"):
		var items: Dictionary = {}
		for id: int in map.mesh_library.get_item_list():
			items[map.mesh_library.get_item_name(id)] = _describe(map.mesh_library, id)
		maps[map.name] = {"cellSize": numbers(map.cell_size), "cells": cells_of(map), "items": items}
	return {"maps": maps, "labels": labels_in(scene)}


func _describe(library: MeshLibrary, id: int) -> Dictionary:
	var mesh: Mesh = library.get_item_mesh(id)
	var preview: Texture2D = library.get_item_preview(id)
	return {
		"id": id,
		"min": numbers(mesh.get_aabb().position),
		"max": numbers(mesh.get_aabb().end),
		"corners": mesh.get_faces().size(),
		"material": mesh.surface_get_material(0).resource_name,
		"preview": preview.get_image().get_pixel(1, 0).to_html() if preview else "",
	}
