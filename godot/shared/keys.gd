extends RefCounted
## Gives the players their default keys.

## The keys that were last given to each action.
static var _given: Dictionary = {}


## An action that is in the project's input map keeps its own keys. One that the player of another kind of level made
## gets these instead, since W jumps in one and walks in another.
static func add_defaults(keys_by_action: Dictionary) -> void:
	for action: String in keys_by_action:
		var keys: Array = keys_by_action[action]
		if not InputMap.has_action(action):
			InputMap.add_action(action)
		elif _given.get(action, keys) == keys:
			continue
		_given[action] = keys
		InputMap.action_erase_events(action)
		for key: Key in keys:
			var event := InputEventKey.new()
			event.physical_keycode = key
			InputMap.action_add_event(action, event)
