extends "../probe.gd"
## Puts a play scene's player somewhere, holds one action down, and says where the player got to.


func answer(request: Dictionary) -> Dictionary:
	var player: CharacterBody2D = scene.get_node("Player")
	var spawn: Vector2 = scene.get_node("Level/Spawn").position
	var result: Dictionary = {"spawn": [spawn.x, spawn.y], "framesInAir": 0, "highest": INF}
	player.position = Vector2(request.from[0], request.from[1])
	for _frame: int in 5:
		await physics_frame
	Input.action_press(request.action)
	for _frame: int in int(request.frames):
		await physics_frame
		result.framesInAir += int(not player.is_on_floor())
		result.highest = minf(result.highest, player.position.y)
	result.at = [player.position.x, player.position.y]
	return result
