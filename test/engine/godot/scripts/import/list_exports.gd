extends SceneTree
## Describes the variables that the inspector shows for the root of each requested scene, and the classes of node.


func _initialize() -> void:
	var folder: String = OS.get_cmdline_user_args()[0]
	var request: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("request.json")))
	var answer: Dictionary = {"scenes": {}, "classes": {}}
	for path: String in request.scenes:
		var node: Node = load("res://" + path).instantiate()
		answer.scenes[path] = exports_of(node)
		node.free()
	for type: String in ClassDB.get_inheriters_from_class("Node"):
		if ClassDB.class_get_api_type(type) == ClassDB.API_CORE and ClassDB.can_instantiate(type):
			var kind: String = "2d" if ClassDB.is_parent_class(type, "Node2D") else ""
			answer.classes[type] = "3d" if ClassDB.is_parent_class(type, "Node3D") else kind
	FileAccess.open(folder.path_join("answer.json"), FileAccess.WRITE).store_string(JSON.stringify(answer))
	quit()


func exports_of(node: Node) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	for property: Dictionary in node.get_property_list():
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.usage & PROPERTY_USAGE_EDITOR:
			var value: Variant = node.get(property.name)
			property.type = property.hint_string if property.type == TYPE_OBJECT else type_string(property.type)
			property.value = plain(value)
			property.is_node = property.hint == PROPERTY_HINT_NODE_TYPE
			property.is_enum = property.hint == PROPERTY_HINT_ENUM
			property.is_range = property.hint == PROPERTY_HINT_RANGE
			found.append(property)
	return found


func plain(value: Variant) -> Variant:
	if value is Color:
		return "#" + value.to_html(value.a < 1.0)
	if value is Resource:
		return value.resource_path
	if value is Vector2 or value is Vector2i:
		return [value.x, value.y]
	if value is Rect2:
		return plain(value.position) + plain(value.size)
	if value is Vector3:
		return [value.x, value.y, value.z]
	if value is Vector4:
		return [value.x, value.y, value.z, value.w]
	if typeof(value) >= TYPE_ARRAY:
		return Array(value).map(plain)
	return value
