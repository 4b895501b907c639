extends SceneTree
## Gives the addon's answers to the shared cases, and lists the items that it chooses from each of some libraries.

const TIERS: Array[String] = ["top", "covered", "floating", "hanging"]

var _masks: GDScript = load("res://addons/tilewright/masks.gd")
var _item_table: GDScript = load("res://addons/tilewright/item_table.gd")


func _initialize() -> void:
	var folder: String = OS.get_cmdline_user_args()[0]
	var request: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("request.json")))
	var cases: Dictionary = request.cases
	for each: Dictionary in cases.reductions:
		each.mask = _masks.reduce(int(each.neighbours))
	for each: Dictionary in cases.turns:
		each.turned = _masks.turn(int(each.mask), int(each.quarters))
	for each: Dictionary in cases.distances:
		each.distance = _masks.distance(int(each.given), int(each.wanted))
	for kit: Dictionary in cases.kits:
		var library: MeshLibrary = _made_by_hand(kit)
		for each: Dictionary in kit.choices:
			each.merge(_choose(library, _item_table.new(library, "", ""), each), true)
	var libraries: Dictionary = {}
	for title: String in request.libraries:
		libraries[title] = _choose_from_edited(request.libraries[title])
	var answer: Dictionary = {"cases": cases, "libraries": libraries}
	FileAccess.open(folder.path_join("answer.json"), FileAccess.WRITE).store_string(JSON.stringify(answer))
	quit()


func _made_by_hand(kit: Dictionary) -> MeshLibrary:
	var library := MeshLibrary.new()
	var weights: Dictionary = {}
	for id: int in kit.shapes.size():
		library.create_item(id)
		library.set_item_name(id, kit.shapes[id])
		weights[str(id)] = kit.get("weights", {}).get(kit.shapes[id], 1.0)
	library.set_meta("weights", weights)
	return library


## Loads a library, changes it as asked, saves and loads it as Godot's editor would, and chooses for each cell.
func _choose_from_edited(request: Dictionary) -> Array:
	var library: MeshLibrary = ResourceLoader.load(request.path, "", ResourceLoader.CACHE_MODE_IGNORE)
	for title: String in request.get("remove", []):
		library.remove_item(library.find_item_by_name(title))
	for title: String in request.get("rename", {}):
		library.set_item_name(library.find_item_by_name(title), request.rename[title])
	for title: String in request.get("add", []):
		var id: int = library.get_last_unused_item_id()
		library.create_item(id)
		library.set_item_name(id, title)
	for key: String in request.get("forget", []):
		library.remove_meta(key)
	ResourceSaver.save(library, "res://edited.tres")
	library = ResourceLoader.load("res://edited.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	var table: RefCounted = _item_table.new(library, request.get("prefix", ""), "")
	return request.cells.map(func(cell: Dictionary) -> Dictionary: return _choose(library, table, cell))


func _choose(library: MeshLibrary, table: RefCounted, cell: Dictionary) -> Dictionary:
	var choice: RefCounted = table.choice(int(cell.mask) & (_masks.SIDES if table.sides_only else 255), TIERS.find(cell.tier))
	var map := GridMap.new()
	var shapes: Dictionary = {}
	for index: int in choice.items.size():
		var north: Vector3 = map.get_basis_with_orthogonal_index(choice.orientations[index]) * Vector3.FORWARD
		shapes[library.get_item_name(choice.items[index].id)] = roundi(atan2(north.x, -north.z) / (PI / 2)) & 3
	map.free()
	return {"shapes": shapes, "missing": choice.missing}
