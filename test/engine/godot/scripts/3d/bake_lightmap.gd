@tool
extends EditorPlugin
## Bakes a lightmap with the editor's own button, saves the scene and quits. Only the editor can bake one.


func _ready() -> void:
	var path: String = OS.get_cmdline_user_args()[0]
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	EditorInterface.open_scene_from_path(path)
	await get_tree().process_frame
	var lightmap: LightmapGI = EditorInterface.get_edited_scene_root().get_node("Lightmap")
	lightmap.quality = LightmapGI.BAKE_QUALITY_LOW
	lightmap.bounces = 1
	lightmap.generate_probes_subdiv = LightmapGI.GENERATE_PROBES_DISABLED
	# With a file for its data, the button asks no question.
	var data_path: String = path.get_basename() + ".lmbake"
	ResourceSaver.save(LightmapGIData.new(), data_path)
	lightmap.light_data = load(data_path)
	EditorInterface.edit_node(lightmap)
	await get_tree().process_frame
	for button: Button in EditorInterface.get_base_control().find_children("*", "Button", true, false):
		if button.text == "Bake Lightmaps":
			button.pressed.emit()
	print("Baked meshes: ", lightmap.light_data.get_user_count())
	EditorInterface.save_scene()
	get_tree().quit()
