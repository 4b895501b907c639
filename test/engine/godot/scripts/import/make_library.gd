extends SceneTree
## Saves a MeshLibrary with a mesh of every kind, and a scene that has one item in all 24 orientations.

var library := MeshLibrary.new()
var random := RandomNumberGenerator.new()


func _initialize() -> void:
	random.seed = 1
	var custom: int = Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT
	add("plain", scatter(custom, 3.0))
	add("compressed", scatter(custom | Mesh.ARRAY_FLAG_COMPRESS_ATTRIBUTES, 3.0))
	add("compressed with small UVs", scatter(custom | Mesh.ARRAY_FLAG_COMPRESS_ATTRIBUTES, 0.0))
	var external := scatter(custom, 1.0)
	ResourceSaver.save(external, "res://external.tres")
	add("external", load("res://external.tres"))
	var box := BoxMesh.new()
	box.size = Vector3(1, 2, 3)
	add("box", box)
	var prism := PrismMesh.new()
	prism.left_to_right = 0.25
	prism.size = Vector3(2, 1, 3)
	add("prism", prism)
	for orientation: int in 3:
		var plane := PlaneMesh.new()
		plane.orientation = orientation as PlaneMesh.Orientation
		plane.size = Vector2(1, 3)
		plane.center_offset = Vector3(0.5, 0.25, 0)
		plane.flip_faces = orientation == 0
		add("plane %d" % orientation, plane)
	add("quad", QuadMesh.new())
	for type: String in ["Sphere", "Cylinder", "Capsule", "Torus", "TubeTrail", "RibbonTrail"]:
		add("default " + type, primitive(type, {}))
	var cuts := {"subdivide_width": 1, "subdivide_height": 2, "subdivide_depth": 3}
	var steps := {"radial_segments": 7, "rings": 4}
	for type: String in ["Box", "Prism", "Plane"]:
		add("cut " + type, primitive(type, cuts.merged({"left_to_right": 0.8})))
	add("egg", primitive("Sphere", steps.merged({"radius": 0.7, "height": 3, "flip_faces": true})))
	add("dome", primitive("Sphere", steps.merged({"radius": 0.7, "height": 0.4, "is_hemisphere": true})))
	add("cone", primitive("Cylinder", steps.merged({"top_radius": 0, "bottom_radius": 2, "height": 1})))
	add("cup", primitive("Cylinder", steps.merged({"top_radius": 1, "cap_top": false})))
	add("pill", primitive("Capsule", steps.merged({"radius": 0.2, "height": 3})))
	add("ring", primitive("Torus", {"rings": 5, "ring_segments": 3, "inner_radius": 3, "outer_radius": 2}))

	var moved := Transform3D(Basis(Vector3(1, 2, 3).normalized(), 1.0), Vector3(0.25, -0.5, 1))
	library.set_item_mesh_transform(0, moved)
	var convex := ConvexPolygonShape3D.new()
	convex.points = box.get_faces() + PackedVector3Array([Vector3.ZERO, Vector3(0, 2, 0)])
	library.set_item_shapes(0, [BoxShape3D.new(), moved, convex, Transform3D.IDENTITY])
	library.set_item_shapes(4, [box.create_trimesh_shape(), moved])
	ResourceSaver.save(library, "res://library.tres")
	save_scene()
	FileAccess.open(OS.get_cmdline_user_args()[0].path_join("answer.json"), FileAccess.WRITE).store_string("{}")
	quit()


func add(item_name: String, mesh: Mesh) -> void:
	var id := library.get_last_unused_item_id()
	library.create_item(id)
	library.set_item_name(id, item_name)
	library.set_item_mesh(id, mesh)


func primitive(type: String, properties: Dictionary) -> Mesh:
	var mesh: Mesh = ClassDB.instantiate(type + "Mesh")
	for key: String in properties:
		mesh.set(key, properties[key])
	return mesh


func point() -> Vector3:
	return Vector3(random.randf_range(-1, 1), random.randf_range(-1, 1), random.randf_range(-1, 1))


## Random triangles with every attribute. UVs reach `spread` beyond the range from 0 to 1.
func scatter(flags: int, spread: float) -> ArrayMesh:
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	for slot: int in [Mesh.ARRAY_VERTEX, Mesh.ARRAY_NORMAL]:
		arrays[slot] = PackedVector3Array()
	for slot: int in [Mesh.ARRAY_TANGENT, Mesh.ARRAY_CUSTOM0]:
		arrays[slot] = PackedFloat32Array()
	for slot: int in [Mesh.ARRAY_TEX_UV, Mesh.ARRAY_TEX_UV2]:
		arrays[slot] = PackedVector2Array()
	arrays[Mesh.ARRAY_COLOR] = PackedColorArray()
	arrays[Mesh.ARRAY_INDEX] = PackedInt32Array()
	for index: int in 30:
		var normal := point().normalized()
		var tangent := normal.cross(point()).normalized()
		arrays[Mesh.ARRAY_VERTEX].append(point())
		arrays[Mesh.ARRAY_NORMAL].append(normal)
		arrays[Mesh.ARRAY_TANGENT].append_array([tangent.x, tangent.y, tangent.z, 1 - 2 * (index % 2)])
		arrays[Mesh.ARRAY_COLOR].append(Color(random.randf(), random.randf(), random.randf(), random.randf()))
		for slot: int in [Mesh.ARRAY_TEX_UV, Mesh.ARRAY_TEX_UV2]:
			arrays[slot].append(Vector2(random.randf_range(-spread, 1 + spread), random.randf()))
		arrays[Mesh.ARRAY_CUSTOM0].append_array([random.randf(), random.randf(), random.randf(), index])
		arrays[Mesh.ARRAY_INDEX].append(index * 7 % 30)
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, flags)
	return mesh


func save_scene() -> void:
	var level := Node3D.new()
	level.name = "Level"
	for centred: bool in [true, false]:
		var map := GridMap.new()
		map.name = "Centred" if centred else "Cornered"
		map.mesh_library = load("res://library.tres")
		map.cell_size = Vector3(2, 1, 4)
		map.cell_center_x = centred
		map.cell_center_y = centred
		map.cell_scale = 1.0 if centred else 0.75
		for orientation: int in 24:
			map.set_cell_item(Vector3i(orientation - 12, orientation % 3 - 1, 300 - orientation * 30), 0, orientation)
		level.add_child(map)
		map.owner = level
	var scene := PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, "res://turns.tscn")
	level.free()
