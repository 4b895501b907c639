extends RefCounted
## The levels that touch this one on the world map. It shows them, and says which level a point belongs to.

## How far outside its level the player must be to have left it, in metres and in pixels. No rounding undoes that much.
const SLACK_3D: float = 0.02
const SLACK_2D: float = 0.25
## Added to the distance of a level that is overhead, so that any level underfoot comes first.
const OVERHEAD: float = 1e6

## The entries of the level's metadata `neighbours`, without those whose scenes have not been built.
var _all: Array[Dictionary] = []
## The level's own bounds: an AABB or a Rect2.
var _edges: Variant
var _level: Node
var _folder: String
var _is_side_view: bool


## `folder` is where the levels' scenes are.
func _init(level: Node, folder: String, is_side_view: bool) -> void:
	_level = level
	_folder = folder
	_is_side_view = is_side_view
	_edges = level.get_meta("edges", level.get_meta("bounds", AABB()))
	for neighbour: Dictionary in level.get_meta("neighbours", []):
		if ResourceLoader.exists(folder.path_join(neighbour.scene)):
			_all.append(neighbour)


## Adds the neighbours' scenes beside the level. They are only scenery: they are seen and stood on, but nothing in them
## runs, sounds or is in a group.
func show() -> void:
	for neighbour: Dictionary in _all:
		var scenery: Node = (load(_folder.path_join(neighbour.scene)) as PackedScene).instantiate()
		scenery.name = "Neighbour_%s" % scenery.name
		scenery.process_mode = Node.PROCESS_MODE_DISABLED
		scenery.set("transform", _level.get("transform").translated_local(neighbour.offset))
		_level.add_sibling(scenery)
		_make_scenery(scenery)
		_put_backdrops_away(scenery)


## The neighbour that a point of the level's own space belongs to, or an empty Dictionary if it is this level's.
func at(point: Variant) -> Dictionary:
	var nearest: Dictionary = {}
	var least: float = _distance(_edges.grow(SLACK_3D if _edges is AABB else SLACK_2D), point)
	for neighbour: Dictionary in _all:
		var distance: float = _distance(neighbour.bounds, point)
		if distance < least:
			least = distance
			nearest = neighbour
	return nearest


## The bounds of a 2D level together with its neighbours, which is as far as the camera may look.
func view_bounds() -> Rect2:
	var bounds: Rect2 = _edges
	for neighbour: Dictionary in _all:
		bounds = bounds.merge(neighbour.bounds)
	return _level.get("global_transform") * bounds


## Holds a point `margin` within a 2D level, except where a neighbour lies beyond the edge. A level that is seen from the
## side is open above and below.
func hold(global_point: Vector2, margin: float) -> Vector2:
	var edges: Rect2 = _edges
	if not edges.has_area():
		return global_point
	var point: Vector2 = _level.call("to_local", global_point)
	for axis: int in 1 if _is_side_view else 2:
		var is_far_side: bool = point[axis] > edges.get_center()[axis]
		var beyond: Vector2 = point
		beyond[axis] = edges.end[axis] + 1.0 if is_far_side else edges.position[axis] - 1.0
		if at(beyond).is_empty():
			point[axis] = clampf(point[axis], edges.position[axis] + margin, edges.end[axis] - margin)
	return _level.call("to_global", point)


## It is 0 within the bounds and infinite beside them. The air over a level is that level's too, since the bounds end
## at its highest cell.
func _distance(bounds: Variant, point: Variant) -> float:
	if bounds is AABB:
		var ground := Rect2(bounds.position.x, bounds.position.z, bounds.size.x, bounds.size.z)
		return _rise(point.y, bounds.position.y, bounds.end.y) if ground.has_point(Vector2(point.x, point.z)) else INF
	if not _is_side_view:
		return 0.0 if bounds.has_point(point) else INF
	var is_in_line: bool = point.x >= bounds.position.x and point.x < bounds.end.x
	return _rise(-point.y, -bounds.end.y, -bounds.position.y) if is_in_line else INF


func _rise(height: float, bottom: float, top: float) -> float:
	return maxf(height - top, 0.0) if height >= bottom else OVERHEAD + bottom - height


## Keeps a neighbour's backdrops from covering this level. Its layers' images go behind everything, and those that repeat
## are hidden, as are its layers with parallax.
func _put_backdrops_away(scenery: Node) -> void:
	for node: Node in scenery.get_children():
		if node is Sprite2D:
			var image: Sprite2D = node
			image.z_index = RenderingServer.CANVAS_ITEM_Z_MIN
			if image.texture_repeat == CanvasItem.TEXTURE_REPEAT_ENABLED:
				image.hide()
		elif node is Parallax2D:
			for mover: RemoteTransform2D in node.find_children("*", "RemoteTransform2D", false):
				mover.get_node(mover.remote_path).set("visible", false)


func _make_scenery(node: Node) -> void:
	for group: StringName in node.get_groups():
		# Those that begin with an underscore are Godot's own.
		if not group.begins_with("_"):
			node.remove_from_group(group)
	if node is PhysicsBody3D or node is PhysicsBody2D:
		node.set("disable_mode", CollisionObject3D.DISABLE_MODE_MAKE_STATIC)
	elif node is CanvasLayer:
		node.set("visible", false)
	for child: Node in node.get_children(true):
		_make_scenery(child)
