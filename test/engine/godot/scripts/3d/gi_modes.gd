extends "../probe.gd"
## Reports the `gi_mode` of each mesh in the scenes at the top of the project.


func answer(_request: Dictionary) -> Dictionary:
	var modes: Array = []
	for file: String in DirAccess.get_files_at("res://"):
		if file.ends_with(".tscn"):
			var thing: Node = (load(file) as PackedScene).instantiate()
			for instance: MeshInstance3D in thing.find_children("*", "MeshInstance3D", true, false):
				modes.append(instance.gi_mode)
			thing.free()
	return {"modes": modes}
