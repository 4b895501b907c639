extends SceneTree
## Saves a resource and two scenes that have values of every type: as text, as binary and as compressed binary.


func _initialize() -> void:
	var shared := StandardMaterial3D.new()
	shared.albedo_color = Color(0.1, 0.2, 0.3)
	ResourceSaver.save(shared, "res://shared.material")
	var resource := Resource.new()
	resource.set_meta("values", values())
	resource.set_meta("resources", [load("res://shared.material"), BoxMesh.new(), null])
	save_three(resource, "res://values", "res")

	var base := Node3D.new()
	base.name = "Base"
	var arm := add(base, base, MeshInstance3D.new(), "Arm é") as MeshInstance3D
	arm.material_override = load("res://shared.material")
	arm.mesh = BoxMesh.new()
	arm.position = Vector3(0.1, 2, -3)
	arm.add_to_group("limbs", true)
	var timer := add(base, arm, Timer.new(), "Timer") as Timer
	timer.timeout.connect(arm.set_visible.bind(false), CONNECT_PERSIST | CONNECT_DEFERRED)
	arm.child_entered_tree.connect(base.hide.unbind(1), CONNECT_PERSIST)
	var script := GDScript.new()
	script.source_code = "extends Node3D\n@export var target: Node\n@export var speed: Variant = 1\n"
	script.reload()
	base.set_script(script)
	base.set("target", timer)
	base.set("speed", 3.0)
	save_three(packed(base), "res://base", "scn")

	# Only the editor can pack an inherited scene, so that one is written as text and loaded.
	var heir := FileAccess.open("res://written.tscn", FileAccess.WRITE)
	heir.store_string("""[gd_scene format=3]
[ext_resource type="PackedScene" path="res://base.scn" id="1"]
[node name="Heir" instance=ExtResource("1")]
[node name="Timer" parent="Arm é" index="0"]
wait_time = 2.5
[node name="Hand" type="Node3D" parent="Arm é" index="1"]
[node name="Twin" parent="Arm é/Hand" instance=ExtResource("1")]
script = null
[node name="Later" parent="." instance_placeholder="res://base.scn"]
[editable path="Arm é/Hand/Twin"]
""")
	heir.close()
	save_three(load("res://written.tscn"), "res://heir", "scn")

	var uid := ResourceUID.create_id()
	ResourceSaver.set_uid("res://values-compressed.res", uid)
	var answer := FileAccess.open(OS.get_cmdline_user_args()[0].path_join("answer.json"), FileAccess.WRITE)
	answer.store_string(JSON.stringify({"uid": ResourceUID.id_to_text(uid)}))
	quit()


func values() -> Array:
	var turned := Basis(Vector3(1, 2, 3).normalized(), 1.0)
	var bytes := PackedByteArray()
	# These fill several blocks of a compressed file, and need padding.
	for index: int in 10001:
		bytes.append(index * index % 251)
	return [
		[null, true, false, -7, 1 << 40, 0.1, 0.5, 3.0, 1e30, INF, -INF, "a \"b\"\n\\ é 😀", "", &"name"],
		[^"../a/b:c:d", ^"/root/x", ^"", ^":x", {1: "one", "two": {Vector2i(1, 2): []}}, {}],
		[Vector2(0.1, 2), Vector2i(-1, 2), Rect2(1, 2, 3, 4.5), Rect2i(1, 2, 3, 4), Vector3(1, 2, 0.3)],
		[Vector3i(1, -2, 3), Vector4(1, 2, 3, 4.5), Vector4i(1, 2, 3, -4), Plane(0, 1, 0, 2), Quaternion(turned)],
		[AABB(Vector3(1, 2, 3), Vector3(4, 5, 6)), turned, Transform3D(turned, Vector3(1, 2, 3))],
		[Transform2D(0.5, Vector2(1, 2)), Projection.create_perspective(60, 1.5, 0.1, 10), Color(0.1, 0.2, 0.3, 0.4)],
		[bytes, PackedByteArray(), PackedInt32Array([1, -2]), PackedInt64Array([1 << 40, -2])],
		[PackedFloat32Array([0.1, 2]), PackedFloat64Array([0.1, 2]), PackedStringArray(["a", "", "é"])],
		[PackedVector2Array([Vector2(1, 2)]), PackedVector3Array([Vector3(1, 2, 3), Vector3.UP])],
		[PackedVector4Array([Vector4(1, 2, 3, 4)]), PackedColorArray([Color.CORAL])],
	]


func add(top: Node, parent: Node, node: Node, node_name: String) -> Node:
	node.name = node_name
	parent.add_child(node)
	node.owner = top
	return node


func packed(top: Node) -> PackedScene:
	var scene := PackedScene.new()
	scene.pack(top)
	top.free()
	return scene


func save_three(resource: Resource, stem: String, ending: String) -> void:
	ResourceSaver.save(resource, "%s.t%s" % [stem, ending])
	ResourceSaver.save(resource, "%s.%s" % [stem, ending])
	ResourceSaver.save(resource, "%s-compressed.%s" % [stem, ending], ResourceSaver.FLAG_COMPRESS)
