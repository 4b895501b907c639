extends RefCounted
## Tells the game when the player enters a trigger, or an area of a family whose custom data has an `event`.
##
## To hear of it, put a node in the group `trigger_listeners`, and give its script this function:
## [codeblock]
## func _on_trigger(event: String, trigger: Node) -> void:
## [/codeblock]


static func watch(level: Node, player: Node) -> void:
	for area: Node in level.find_children("*", "Area3D" if level is Node3D else "Area2D", true, false):
		# The game's own scenes may be in a group of that name too.
		var is_trigger: bool = area.is_in_group("triggers") and area.has_meta("fields") and area.scene_file_path == ""
		if not is_trigger and not area.has_meta("family"):
			continue
		var values: Dictionary = area.get_meta("fields" if is_trigger else "data", {})
		if values.has("event"):
			area.connect("body_entered", _announce.bind(player, str(values.event), area))


static func _announce(body: Node, player: Node, event: String, area: Node) -> void:
	if body == player:
		area.get_tree().call_group("trigger_listeners", "_on_trigger", event, area)
