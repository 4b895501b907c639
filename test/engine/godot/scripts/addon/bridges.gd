extends SceneTree
## Moves bodies about a top-down scene with a HeightAdjuster, as a list of steps says, and writes down what it sees.
## Places are in cells of the scene, wherever that is put.

const CELL: float = 16.0

var folder: String = OS.get_cmdline_user_args()[0]
var scene: Node2D
var adjuster: Node
var spare: Node
var bodies: Dictionary[String, CharacterBody2D] = {}
var events: Array[String] = []


func _initialize() -> void:
	var cases: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("request.json")))
	var answers: Dictionary = {}
	for title: String in cases:
		answers[title] = await _run(cases[title])
	FileAccess.open(folder.path_join("answer.json"), FileAccess.WRITE).store_string(JSON.stringify(answers, "", true, true))
	quit()


func _run(case: Dictionary) -> Dictionary:
	var world := Node2D.new()
	root.add_child(world)
	scene = load(case.scene).instantiate()
	if case.get("older", false):
		_make_older()
	if case.has("placed"):
		scene.transform = Transform2D(case.placed[0], Vector2.ONE * case.placed[1], 0.0, _vector(case.placed.slice(2)))
	adjuster = load("res://addons/tilewright/height_adjuster.gd").new()
	adjuster.entered_bridge.connect(func(body: Node) -> void: events.append("+%s" % body.name))
	adjuster.exited_bridge.connect(func(body: Node) -> void: events.append("-%s" % body.name))
	world.add_child(adjuster)
	world.add_child(scene)
	bodies = {}
	events = []
	await _frames(2)
	var seen: Array = []
	for step: Array in case.steps:
		var result: Variant = await callv("do_" + step[0], step.slice(1))
		if result != null:
			seen.append(result)
	var answer: Dictionary = {"seen": seen, "events": events.duplicate()}
	world.free()
	return answer


## Adds a body. `settings` may have `layer`, `mask`, `z`, `level`, `color`, and `group` in place of tracking it.
func do_add(title: String, at: Array, settings: Dictionary = {}) -> void:
	var body := CharacterBody2D.new()
	var shape := CollisionShape2D.new()
	var look := ColorRect.new()
	shape.shape = CircleShape2D.new()
	shape.shape.radius = 0.3 * CELL
	look.size = Vector2(6, 6)
	look.position = -look.size / 2
	look.color = Color(settings.get("color", "red"))
	body.add_child(shape)
	body.add_child(look)
	body.name = title
	body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	body.collision_layer = settings.get("layer", 1)
	body.collision_mask = settings.get("mask", 1)
	body.z_index = settings.get("z", 0)
	body.position = _vector(at) * CELL
	scene.add_child(body)
	bodies[title] = body
	if settings.get("group", false):
		body.add_to_group("bridge_walkers")
	else:
		adjuster.track(body, settings.get("level", -1))


## Walks bodies, each at so many cells a frame.
func do_walk(paces: Dictionary, frames: float) -> void:
	await physics_frame
	for frame: int in frames:
		for title: String in paces:
			bodies[title].velocity = scene.transform.basis_xform(_vector(paces[title])) * CELL * 60.0
			bodies[title].move_and_slide()
		await physics_frame


## The same for one body, and returns where it is and on which level after each frame.
func do_wander(title: String, paces: Array) -> Array:
	var trail: Array = []
	await physics_frame
	for pace: Array in paces:
		bodies[title].velocity = _vector(pace) * CELL * 60.0
		bodies[title].move_and_slide()
		await physics_frame
		trail.append(_place_of(title) + [adjuster.level_of(bodies[title])])
	return trail


## Puts bodies at a place a frame, with no physics, and returns each one's levels.
func do_follow(trails: Dictionary) -> Dictionary:
	var levels: Dictionary = {}
	await _frames(2)
	for frame: int in trails.values()[0].size():
		for title: String in trails:
			bodies[title].position = _vector(trails[title][frame]) * CELL
		await physics_frame
		for title: String in trails:
			levels.get_or_add(title, []).append(adjuster.level_of(bodies[title]))
	return levels


func do_put(title: String, at: Array) -> void:
	await _frames(2)
	bodies[title].position = _vector(at) * CELL
	await _frames(2)


func do_see(title: String) -> Dictionary:
	var body: CharacterBody2D = bodies[title]
	return {
		"at": _place_of(title),
		"level": adjuster.level_of(body),
		"layer": body.collision_layer,
		"mask": body.collision_mask,
		"z": body.z_index,
		"passes": body.get_collision_exceptions().size(),
	}


func do_set(title: String, property: String, value: float) -> void:
	bodies[title].set(property, int(value))


func do_untrack(title: String) -> void:
	adjuster.untrack(bodies[title])


func do_leave_group(title: String) -> void:
	bodies[title].remove_from_group("bridge_walkers")
	await _frames(2)


func do_free(title: String) -> void:
	bodies[title].free()
	bodies.erase(title)


func do_reparent(title: String) -> void:
	bodies[title].reparent(scene.get_parent())
	await _frames(2)


## Adds another adjuster, whose signals are written down with a prime. With `apart`, in a viewport of its own.
func do_another(apart: bool) -> void:
	var other: Node = adjuster.get_script().new()
	var holder: Node = SubViewport.new() if apart else Node.new()
	other.entered_bridge.connect(func(body: Node) -> void: events.append("+%s'" % body.name))
	other.exited_bridge.connect(func(body: Node) -> void: events.append("-%s'" % body.name))
	holder.add_child(other)
	scene.get_parent().add_child(holder)
	spare = other


## From now on, asks the other adjuster.
func do_swap(frees: bool) -> void:
	if frees:
		adjuster.free()
	adjuster = spare
	await _frames(2)


func do_track(title: String) -> void:
	adjuster.track(bodies[title])


func do_take_map() -> void:
	scene.get_parent().remove_child(scene)
	await _frames(2)


func do_bring_map() -> void:
	adjuster.add_sibling(scene)
	await _frames(2)


func do_wait() -> void:
	await _frames(2)


func do_path(title: String, to: Array, level: float) -> Array:
	var path: PackedVector2Array = adjuster.find_path(bodies[title], scene.to_global(_vector(to) * CELL), int(level))
	return Array(path).map(func(point: Vector2) -> Array: return _numbers((scene.to_local(point) / CELL).floor()))


## The colour that is drawn at a place.
func do_pixel(at: Array) -> String:
	await _frames(2)
	await RenderingServer.frame_post_draw
	return root.get_texture().get_image().get_pixelv(scene.to_global(_vector(at) * CELL)).to_html(false)


## Moves the cells of the scene's TileMapLayers into one TileMap.
func _make_older() -> void:
	var map := TileMap.new()
	map.remove_layer(0)
	for layer: TileMapLayer in scene.get_children():
		map.tile_set = layer.tile_set
		map.add_layer(-1)
		for cell: Vector2i in layer.get_used_cells():
			map.set_cell(map.get_layers_count() - 1, cell, layer.get_cell_source_id(cell), layer.get_cell_atlas_coords(cell))
		layer.free()
	scene.add_child(map)


func _frames(count: int) -> void:
	for frame: int in count:
		await physics_frame


func _place_of(title: String) -> Array:
	return _numbers(scene.to_local(bodies[title].global_position) / CELL)


func _vector(list: Array) -> Vector2:
	return Vector2(list[0], list[1])


func _numbers(point: Vector2) -> Array:
	return [point.x, point.y]
