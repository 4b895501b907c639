extends "../probe.gd"
## Plays several top-down levels in turn. Says where the entities of each lie, in pixels and in Godot's own cells, where
## the player starts, and how far two keys take it.


func answer(request: Dictionary) -> Dictionary:
	var levels: Array = []
	for level_name: String in request.levels:
		var play: Node2D = load("res://play/%s.tscn" % level_name).instantiate()
		root.add_child(play)
		var tiles: TileMapLayer = play.get_node("Level/Tiles")
		var player: Node2D = play.get_node("Player")
		var start: Vector2 = player.position
		var entities: Array = play.get_node("Level/TilesParts").get_children().map(_place_of.bind(tiles))
		var start_cell: Array = _place_of(player, tiles).cell
		for action: String in ["move_right", "move_down"]:
			Input.action_press(action)
		for _frame: int in 10:
			await physics_frame
		var moved: Vector2 = player.position - start
		levels.append({"entities": entities, "start": start_cell, "moved": [moved.x, moved.y]})
		play.free()
	return {"levels": levels}


func _place_of(node: Node2D, tiles: TileMapLayer) -> Dictionary:
	var cell: Vector2i = tiles.local_to_map(tiles.to_local(node.global_position))
	return {"at": [node.global_position.x, node.global_position.y], "cell": [cell.x, cell.y]}
