extends SceneTree
## The base of the test scripts: loads the requested scene, asks `answer` about it, and writes down the result.

var folder: String = OS.get_cmdline_user_args()[0]
var scene: Node


func _initialize() -> void:
	# Before the scene is loaded, whose scripts may draw numbers from their first frame on.
	seed(1)
	var request: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("request.json")))
	scene = load(request.scene).instantiate()
	root.add_child(scene)
	await physics_frame
	await physics_frame
	var result: Dictionary = await answer(request)
	FileAccess.open(folder.path_join("answer.json"), FileAccess.WRITE).store_string(JSON.stringify(result))
	scene.free()
	quit()


func answer(_request: Dictionary) -> Dictionary:
	await process_frame
	return {}


func vector(list: Array) -> Vector3:
	return Vector3(list[0], list[1], list[2])


func numbers(point: Vector3) -> Array[float]:
	return [point.x, point.y, point.z]
