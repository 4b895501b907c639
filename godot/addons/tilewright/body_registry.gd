extends RefCounted
## The bodies that one HeightAdjuster tracks. It also hands them over between the adjusters of a viewport.
##
## A body is in one registry at a time. Otherwise each adjuster would mistake the other's changes for the game's.

const TrackedBody := preload("tracked_body.gd")

const ADJUSTERS: StringName = &"_height_adjusters"

var _adjuster: Node
## By instance id.
var _bodies: Dictionary[int, TrackedBody] = {}


func _init(adjuster: Node) -> void:
	_adjuster = adjuster
	adjuster.add_to_group(ADJUSTERS)


## The other adjusters of the viewport.
func other_adjusters() -> Array:
	if not _adjuster.is_inside_tree():
		return []
	var viewport: Viewport = _adjuster.get_viewport()
	var all: Array[Node] = _adjuster.get_tree().get_nodes_in_group(ADJUSTERS)
	return all.filter(func(other: Node) -> bool: return other != _adjuster and other.get_viewport() == viewport)


## This registry's bodies, without those that have been freed.
func bodies() -> Array[TrackedBody]:
	for id: int in _bodies.keys():
		if not is_instance_id_valid(id):
			_bodies.erase(id)
	return _bodies.values()


func has(tracked: TrackedBody) -> bool:
	return is_instance_valid(tracked.body) and _bodies.get(tracked.body.get_instance_id()) == tracked


## A body's entry in this registry or in another adjuster's, or null.
func find(body: Object) -> TrackedBody:
	var registry: RefCounted = _registry_of(body)
	return registry._bodies[body.get_instance_id()] if registry else null


## Adds a body to this registry, if it is not there yet, and removes it from any other adjuster's.
func claim(body: CollisionObject2D) -> TrackedBody:
	for other: Node in other_adjusters():
		other._registry._remove(body)
	var id: int = body.get_instance_id()
	if not _bodies.has(id):
		_bodies[id] = TrackedBody.new(body)
		body.tree_exiting.connect(_on_body_leaving.bind(id))
	return _bodies[id]


## Removes a body from whichever registry has it, and restores its own settings.
func release(body: CollisionObject2D) -> void:
	var registry: RefCounted = _registry_of(body)
	if registry:
		registry._remove(body)


## Emits a signal from this adjuster, and from each other adjuster whose group the body is in.
func emit_from_adjusters(event: StringName, body: CollisionObject2D) -> void:
	var others: Array = other_adjusters().filter(func(other: Node) -> bool: return body.is_in_group(other.group))
	for adjuster: Variant in [_adjuster] + others:
		if is_instance_valid(adjuster) and is_instance_valid(body):
			adjuster.emit_signal(event, body)


## Removes the collision exceptions that were added to a body, and those that other bodies were given for it.
func stop_passing(tracked: TrackedBody) -> void:
	tracked.stop_passing_all()
	for other: TrackedBody in bodies():
		other.stop_passing(tracked.body.get_instance_id())


func _registry_of(body: Object) -> RefCounted:
	if _bodies.has(body.get_instance_id()):
		return self
	for other: Node in other_adjusters():
		if other._registry._bodies.has(body.get_instance_id()):
			return other._registry
	return null


func _remove(body: CollisionObject2D) -> void:
	var id: int = body.get_instance_id()
	if not _bodies.has(id):
		return
	var tracked: TrackedBody = _bodies[id]
	stop_passing(tracked)
	_bodies.erase(id)
	body.tree_exiting.disconnect(_on_body_leaving.bind(id))
	tracked.restore()


## A body that leaves the tree may be freed or may come back, so it is restored but stays tracked.
func _on_body_leaving(id: int) -> void:
	var tracked: TrackedBody = _bodies[id]
	stop_passing(tracked)
	tracked.restore()
	tracked.wanted_level = tracked.level
	tracked.is_new = true
