extends RefCounted
## What a HeightAdjuster has changed in one body, so that it can put all of it back.

const TileLayer := preload("tile_layer.gd")

var body: CollisionObject2D
var level: int = 0
## Its global position when the adjuster last followed it.
var position: Vector2
## It is tracked only because it is in the group.
var by_group: bool = false
## Until the first physics frame it may still be moved to where it starts.
var is_new: bool = true
## The level that it was asked to start on, or -1.
var wanted_level: int = -1
## Its z-index in the world, when on the ground.
var ground_z: int

var _own_z: int
## The bits of its collision layer and mask that the adjuster controls, and the values that the game gave them.
var _layer_bits: int = 0
var _mask_bits: int = 0
var _own_layer: int = 0
var _own_mask: int = 0
var _is_lifted: bool = false
var _is_drawn_higher: bool = false
var _gate: PhysicsBody2D
## The bodies for which the adjuster gave it a collision exception, by instance id.
var _passes: Dictionary[int, RID] = {}


func _init(tracked: CollisionObject2D) -> void:
	body = tracked


func measure_z() -> void:
	if not _is_lifted:
		ground_z = TileLayer.absolute_z_of(body)


func put_on_ground(rail_bits: int) -> void:
	restore()
	_clear_bits(0, rail_bits)


func put_on_deck(ground_bits: int, rail_bits: int, rail_bit: int, z: int) -> void:
	restore()
	_clear_bits(ground_bits | rail_bit, ground_bits | rail_bits)
	body.collision_layer |= rail_bit if _own_layer else 0
	body.collision_mask |= rail_bit
	_own_z = body.z_index
	body.z_index += z - TileLayer.absolute_z_of(body)
	_is_lifted = true


## Draws it at a z-index in the world, but leaves its property as it is.
func draw_at(z: int) -> void:
	RenderingServer.canvas_item_set_z_index(body.get_canvas_item(), body.z_index + z - TileLayer.absolute_z_of(body))
	_is_drawn_higher = true


func reset_draw_order() -> void:
	if _is_drawn_higher:
		RenderingServer.canvas_item_set_z_index(body.get_canvas_item(), body.z_index)
	_is_drawn_higher = false


func restore() -> void:
	reset_draw_order()
	body.collision_layer = body.collision_layer & ~_layer_bits | _own_layer
	body.collision_mask = body.collision_mask & ~_mask_bits | _own_mask
	_clear_bits(0, 0)
	if _is_lifted:
		body.z_index = _own_z
	_is_lifted = false


func open_gate(gate: PhysicsBody2D) -> void:
	if gate == _gate or body is not PhysicsBody2D:
		return
	if is_instance_valid(_gate):
		stop_passing(_gate.get_instance_id())
	_gate = gate
	if gate:
		pass_through([gate])


## Adds collision exceptions. One that the game added itself is not recorded, so it is never removed.
func pass_through(others: Array[PhysicsBody2D]) -> void:
	if others.is_empty() or body is not PhysicsBody2D:
		return
	var already: Array[PhysicsBody2D] = body.get_collision_exceptions()
	for other: PhysicsBody2D in others:
		if other not in already:
			PhysicsServer2D.body_add_collision_exception(body.get_rid(), other.get_rid())
			_passes[other.get_instance_id()] = other.get_rid()


func stop_passing(id: int) -> void:
	if _passes.has(id):
		PhysicsServer2D.body_remove_collision_exception(body.get_rid(), _passes[id])
		_passes.erase(id)


func stop_passing_all() -> void:
	for id: int in _passes.keys():
		stop_passing(id)
	_gate = null


## Clears some bits of the body's collision layer and mask, and remembers their values for [method restore].
func _clear_bits(layer_bits: int, mask_bits: int) -> void:
	_layer_bits = layer_bits
	_mask_bits = mask_bits
	_own_layer = body.collision_layer & layer_bits
	_own_mask = body.collision_mask & mask_bits
	body.collision_layer &= ~layer_bits
	body.collision_mask &= ~mask_bits
