@tool
class_name BitmaskMap
extends GridMap
## A control GridMap: paint any item where there should be ground, and [member drawable] gets the tiles that fit.
##
## The drawable's MeshLibrary names its items by mask: NW 1, N 2, NE 4, W 8, E 16, SW 32, S 64 and SE 128, added up.
## Each floor is tiled by itself.

## Emitted after each repaint, with the cells that were checked.
signal painted(cells: Array[Vector3i])

const Masks := preload("masks.gd")
const ItemTable := preload("item_table.gd")
const MaskLabels := preload("mask_labels.gd")

## In seconds. A GridMap has no signal for a changed cell, so in the editor it is polled.
const POLL_INTERVAL: float = 0.1

## The GridMap that gets the tiles. All of its cells are this node's to replace.
@export var drawable: GridMap:
	set(value):
		drawable = value
		_settings_changed()
## What comes before the mask in the items' names.
@export var prefix: String = "":
	set(value):
		prefix = value
		_settings_changed()
## What comes after the mask in the items' names.
@export var suffix: String = "":
	set(value):
		suffix = value
		_settings_changed()
## Label each cell with its mask. In the editor, missing masks are labelled in red even without it.
@export var annotate: bool = false:
	set(value):
		annotate = value
		_settings_changed()
## Repaint in the editor as cells change.
@export var live: bool = true
## Draw this node's own items in the running game too.
@export var show_in_game: bool = false
@export_tool_button("Paint", "GridMap") var paint_button: Callable = paint

var _table: ItemTable
## The library that the table was made from.
var _library: MeshLibrary
var _labels: MaskLabels
## The cells as they were last painted.
var _known: Dictionary[Vector3i, bool] = {}
## The cells whose mask the library lacks, each with that mask.
var _missing: Dictionary[Vector3i, int] = {}
var _reported: Dictionary[int, bool] = {}
var _polled_data: PackedInt32Array
var _since_poll: float = 0.0


func _ready() -> void:
	set_process(Engine.is_editor_hint())
	if Engine.is_editor_hint():
		if mesh_library == null:
			mesh_library = _dot_library()
		return
	if not show_in_game:
		# Hiding the node would hide a drawable that is its child.
		mesh_library = null
	if _drawable_library():
		paint()


func _process(delta: float) -> void:
	_since_poll += delta
	if not live or _since_poll < POLL_INTERVAL or _drawable_library() == null:
		return
	_since_poll = 0.0
	var cells: PackedInt32Array = get("data").cells
	# Choosing the wrong GridMap as the drawable of a new node must not wipe it, since that cannot be undone.
	if cells.is_empty() and _known.is_empty():
		return
	if _is_stale() or cells != _polled_data:
		_polled_data = cells
		paint_changes()


## Reads the library anew and repaints every cell.
func paint() -> void:
	var library: MeshLibrary = _drawable_library()
	if library == null:
		push_warning("%s: %s" % [name, _get_configuration_warnings()[0]])
		return
	_library = library
	_table = ItemTable.new(library, prefix, suffix)
	_known.clear()
	_missing.clear()
	_reported.clear()
	if _labels == null:
		_labels = MaskLabels.new()
		_labels.name = "Annotations"
		add_child(_labels)
	_labels.clear()
	if _table.is_empty():
		push_warning("%s: %s" % [name, _get_configuration_warnings()[0]])
		update_configuration_warnings()
		return
	drawable.cell_size = library.get_meta("cell_size", drawable.cell_size)
	cell_size = drawable.cell_size
	for cell: Vector3i in get_used_cells():
		_known[cell] = true
	var cells: Dictionary[Vector3i, bool] = _known.duplicate()
	for cell: Vector3i in drawable.get_used_cells():
		cells[cell] = true
	_repaint(cells)


## Repaints around the cells that were filled or emptied since the last time, by [method set_cell_item] for example.
func paint_changes() -> void:
	var changes: Array[Vector3i] = []
	for cell: Vector3i in get_used_cells():
		if not _known.has(cell):
			changes.append(cell)
	for cell: Vector3i in _known:
		if not has_cell(cell):
			changes.append(cell)
	_paint_around(changes)


## Fills or empties a cell, and repaints it and its neighbours. Its cost does not grow with the map.
func set_cell(cell: Vector3i, filled: bool = true) -> void:
	if filled != has_cell(cell):
		set_cell_item(cell, 0 if filled else INVALID_CELL_ITEM)
	_paint_around([cell])


func has_cell(cell: Vector3i) -> bool:
	return get_cell_item(cell) != INVALID_CELL_ITEM


## The cell's mask, which is one of the 47.
func get_mask(cell: Vector3i) -> int:
	var neighbours: int = 0
	for index: int in 8:
		if has_cell(cell + Masks.STEPS[index]):
			neighbours |= Masks.BITS[index]
	return Masks.reduce(neighbours)


## The masks that cells need and the library has at no turn, lowest first.
func get_missing_masks() -> Array[int]:
	var masks: Array[int] = []
	for mask: int in _missing.values():
		if not masks.has(mask):
			masks.append(mask)
	masks.sort()
	return masks


func _get_configuration_warnings() -> PackedStringArray:
	if drawable == null or drawable == self:
		return ["Set Drawable to another GridMap, which gets the tiles."]
	if drawable.mesh_library == null:
		return ["Give \"%s\" a MeshLibrary whose items are named by mask." % drawable.name]
	if _table and _table.is_empty():
		return ["No item of \"%s\" has a name like \"%s22%s\". Set Prefix and Suffix." % [drawable.name, prefix, suffix]]
	if not _missing.is_empty():
		return ["The library has no item for the masks %s. Add them, or any turn of them." % [get_missing_masks()]]
	return []


func _drawable_library() -> MeshLibrary:
	return drawable.mesh_library if is_instance_valid(drawable) and drawable != self else null


func _is_stale() -> bool:
	return _table == null or _library != _drawable_library()


func _settings_changed() -> void:
	_table = null
	update_configuration_warnings()
	if is_node_ready() and not Engine.is_editor_hint() and _drawable_library():
		# Deferred, so that a prefix and a suffix set one after the other are tried together.
		paint_changes.call_deferred()


func _paint_around(changes: Array[Vector3i]) -> void:
	if _is_stale():
		paint()
		return
	var cells: Dictionary[Vector3i, bool] = {}
	for cell: Vector3i in changes:
		if has_cell(cell):
			_known[cell] = true
		else:
			_known.erase(cell)
		# Those above and below may change tier.
		for step: Vector3i in Masks.STEPS + [Vector3i.ZERO, Vector3i.UP, Vector3i.DOWN]:
			cells[cell + step] = true
	if not cells.is_empty() and not _table.is_empty():
		_repaint(cells)


func _repaint(cells: Dictionary[Vector3i, bool]) -> void:
	for cell: Vector3i in cells:
		_missing.erase(cell)
		_labels.erase(cell)
		if has_cell(cell):
			_paint_cell(cell)
		else:
			drawable.set_cell_item(cell, INVALID_CELL_ITEM)
	update_configuration_warnings()
	painted.emit(cells.keys())


func _paint_cell(cell: Vector3i) -> void:
	var mask: int = get_mask(cell) & (Masks.SIDES if _table.sides_only else 255)
	var unsupported: bool = cell.y > 0 and not has_cell(cell + Vector3i.DOWN)
	var choice: ItemTable.Choice = _table.choice(mask, int(has_cell(cell + Vector3i.UP)) | int(unsupported) << 1)
	var picked: int = choice.pick(cell)
	var item: int = choice.items[picked].id
	# Setting a cell rebuilds its octant, even if it is the same.
	if drawable.get_cell_item(cell) != item or drawable.get_cell_item_orientation(cell) != choice.orientations[picked]:
		drawable.set_cell_item(cell, item, choice.orientations[picked])
	if choice.missing:
		_missing[cell] = mask
		_report(mask, cell)
	if annotate or (choice.missing and Engine.is_editor_hint()):
		_labels.mark(self, cell, mask, choice.missing)


func _report(mask: int, cell: Vector3i) -> void:
	if not _reported.has(mask):
		_reported[mask] = true
		push_warning(
			"%s: no item \"%s%d%s\", needed at %s. The nearest stands in. Add it, or any turn of it."
			% [name, prefix, mask, suffix, cell]
		)


## A library of one dot, to paint with in a node that has no library yet.
func _dot_library() -> MeshLibrary:
	var dot := SphereMesh.new()
	dot.radius = 0.2
	dot.height = 0.4
	dot.radial_segments = 8
	dot.rings = 4
	var library := MeshLibrary.new()
	library.create_item(0)
	library.set_item_name(0, "dot")
	library.set_item_mesh(0, dot)
	return library
