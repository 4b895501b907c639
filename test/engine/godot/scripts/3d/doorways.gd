extends "../probe.gd"
## Puts the play scene's player at each place in turn, and says where the middle of a door then is.


func answer(request: Dictionary) -> Dictionary:
	var door: MeshInstance3D = scene.get_node(request.doorway).get_child(0)
	var middles: Array = []
	for place: Array in request.places:
		scene.get_node("Player").place(vector(place))
		for _frame: int in 40:
			await physics_frame
		middles.append(numbers(door.to_global(door.get_aabb().get_center())))
	return {"middles": middles}
