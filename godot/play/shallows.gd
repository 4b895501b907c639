extends MeshInstance3D
## The sand that slopes away from a level's shores, over which the sea pales and breaks into surf. Like the sea, it is
## only a picture. It belongs under the sea's node, so its heights are in cells and its widths in metres.

const SAND := Color("#e9d4a0")
## How many cells from the shore it reaches. It lies too deep to be seen by then.
const REACH: float = 15.0
## How many cells of the levels next door get it too.
const NEXT_DOOR: float = 48.0
## A level that is wider than this many cells is sampled more coarsely.
const MOST_SAMPLES: float = 192.0

var _level: Node3D
var _cell_size: Vector3
var _steps: int = 0


func _init(level: Node3D) -> void:
	name = "Shallows"
	_level = level
	_cell_size = level.get_meta("cell_size", Vector3.ONE)
	cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	var sand := StandardMaterial3D.new()
	var colors: Dictionary = level.get_meta("sea_colors", {})
	sand.albedo_color = colors.get("sand", SAND)
	sand.metallic_specular = 0.0
	material_override = sand


## The shores are found with rays, so this waits for the second step, by which a GridMap has made its bodies too.
func _physics_process(_delta: float) -> void:
	_steps += 1
	if _steps < 2:
		return
	set_physics_process(false)
	if not is_visible_in_tree():
		return
	var bounds: AABB = _bounds()
	var cell := Vector2(_cell_size.x, _cell_size.z)
	var first: Vector2 = (Vector2(bounds.position.x, bounds.position.z) / cell - Vector2.ONE * REACH).floor()
	var cells: Vector2 = Vector2(bounds.size.x, bounds.size.z) / cell + Vector2.ONE * (2.0 * REACH + 1.0)
	var stride: float = ceilf(maxf(cells.x, cells.y) / MOST_SAMPLES)
	var count := Vector2i((cells / stride).ceil()) + Vector2i.ONE
	var points := PackedVector3Array()
	var distances := PackedFloat32Array()
	for z: int in count.y:
		for x: int in count.x:
			var at: Vector2 = (first + Vector2(x, z) * stride + Vector2(0.5, 0.5)) * cell
			points.append(Vector3(at.x, global_position.y, at.y))
			distances.append(0.0 if _is_land(points[-1], bounds.end.y + _cell_size.y) else INF)
	_spread(distances, count.x, stride)
	for i: int in points.size():
		points[i] = to_local(points[i]) + Vector3.DOWN * _depth(distances[i], points[i] / _cell_size, stride)
	mesh = _mesh_of(points, distances, count.x)


func _bounds() -> AABB:
	var bounds := AABB(global_position, Vector3.ZERO)
	for part: MeshInstance3D in _level.find_children("*", "MeshInstance3D", true, false):
		bounds = bounds.merge(part.global_transform * part.get_aabb())
	for grid: GridMap in _level.find_children("*", "GridMap", true, false):
		for cell: Vector3i in grid.get_used_cells():
			bounds = bounds.expand(grid.to_global(grid.map_to_local(cell)))
	var nearby: AABB = bounds.grow(NEXT_DOOR * _cell_size.x)
	for neighbour: Dictionary in _level.get_meta("neighbours", []):
		if nearby.intersects(neighbour.bounds):
			bounds = bounds.merge(nearby.intersection(neighbour.bounds))
	return bounds


## Land has its underside just below the sea, or else a top with no underside between that and the sea, as a bridge has.
func _is_land(point: Vector3, top: float) -> bool:
	var surface: Vector3 = point + Vector3.UP * 0.1 * _cell_size.y
	var sky := Vector3(point.x, top, point.z)
	return _hits(surface + Vector3.DOWN * _cell_size.y, surface) or (_hits(sky, surface) and not _hits(surface, sky))


func _hits(from: Vector3, to: Vector3) -> bool:
	var ray := PhysicsRayQueryParameters3D.create(from, to)
	ray.hit_back_faces = false
	return not get_world_3d().direct_space_state.intersect_ray(ray).is_empty()


## Gives each sample its distance from land, in one sweep forward and one back. The outermost samples are left out.
static func _spread(distances: PackedFloat32Array, width: int, stride: float) -> void:
	for way: int in [1, -1]:
		for step: int in range(width + 1, distances.size() - width - 1):
			var i: int = step if way > 0 else distances.size() - 1 - step
			if i % width == 0 or i % width == width - 1:
				continue
			var straight: float = minf(distances[i - way], distances[i - way * width]) + stride
			var diagonal: float = minf(distances[i - way * width - 1], distances[i - way * width + 1]) + stride * sqrt(2.0)
			distances[i] = minf(distances[i], minf(straight, diagonal))


## The sand falls away faster in some places than in others. Tilewright's editor has the same curve.
static func _depth(from_land: float, place: Vector3, stride: float) -> float:
	var out: float = minf(from_land, REACH) * (1.0 + 0.2 * sin(place.x * 0.43 + 2.0 * sin(place.z * 0.31)))
	return 0.05 * stride + 0.19 * maxf(out - 0.45, 0.0)


static func _mesh_of(points: PackedVector3Array, distances: PackedFloat32Array, width: int) -> ArrayMesh:
	var indices := PackedInt32Array()
	for i: int in points.size() - width - 1:
		var corners: Array[float] = [distances[i], distances[i + 1], distances[i + width], distances[i + width + 1]]
		if corners.max() > 0.0 and corners.min() < REACH and i % width < width - 1:
			indices.append_array([i, i + 1, i + width, i + 1, i + width + 1, i + width])
	if indices.is_empty():
		return null
	var normals := PackedVector3Array()
	normals.resize(points.size())
	normals.fill(Vector3.UP)
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = points
	arrays[Mesh.ARRAY_NORMAL] = normals
	arrays[Mesh.ARRAY_INDEX] = indices
	var made := ArrayMesh.new()
	made.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return made
