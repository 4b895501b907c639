extends "../probe.gd"
## Bakes the scene's navigation mesh unless it came baked, beside any other scenes, and finds a path for each pair of points.


## Godot can miss a new mesh that comes while another thread is still taking in the old one, so no such thread is used.
func _init() -> void:
	ProjectSettings.set_setting("navigation/world/map_use_async_iterations", false)
	ProjectSettings.set_setting("navigation/world/region_use_async_iterations", false)


func answer(request: Dictionary) -> Dictionary:
	for other: String in request.get("others", []):
		var level: Node = load(other).instantiate()
		root.add_child(level)
		scene.tree_exited.connect(level.queue_free)
	scene.position = vector(request.get("at", [0, 0, 0]))
	var region: NavigationRegion3D = scene.get_node("Navigation")
	var map: RID = region.get_navigation_map()
	while NavigationServer3D.map_get_iteration_id(map) == 0:
		await physics_frame
	await physics_frame
	await physics_frame
	if not request.get("isBaked", false):
		region.bake_navigation_mesh()
		await region.bake_finished
	await physics_frame
	for vertex: Vector3 in region.navigation_mesh.get_vertices().slice(0, 8):
		while NavigationServer3D.map_get_closest_point(map, region.to_global(vertex)).distance_to(region.to_global(vertex)) > 0.01:
			await physics_frame
	var paths: Array = []
	for trip: Array in request.trips:
		var path: PackedVector3Array = NavigationServer3D.map_get_path(map, scene.to_global(vector(trip[0])), scene.to_global(vector(trip[1])), true)
		paths.append(Array(path).map(func(point: Vector3) -> Array[float]: return numbers(scene.to_local(point))))
	return {"paths": paths, "polygons": region.navigation_mesh.get_polygon_count()}
