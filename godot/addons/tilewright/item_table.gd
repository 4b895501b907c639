@tool
extends RefCounted
## Which of a MeshLibrary's items, at which turn, suit each mask and tier.
##
## A library that Tilewright wrote holds the answers in its metadata. In any other library, and in one whose items have
## been added, removed or renamed since, they are found from the items' names by the rules that Tilewright follows.

const Masks := preload("masks.gd")

## What follows the mask in an item's name. A tier's number is `covered | unsupported << 1`.
const TIERS: Array[String] = ["", "_covered", "_floating", "_hanging"]
## For each tier, the tiers whose items may serve it, best first.
const FALLBACKS: Array[Array] = [[0, 2, 1, 3], [1, 0, 3, 2], [2, 0, 3, 1], [3, 1, 0, 2]]
## A GridMap's orientations for no, one, two and three quarter turns clockwise.
const ORIENTATIONS: Array[int] = [0, 22, 10, 16]


class Item:
	var id: int
	var mask: int
	var tier: int
	var weight: float
	## The kit had no shape for this mask, so Tilewright gave the item the nearest one.
	var stands_in: bool


## The variants that suit a cell equally well.
class Choice:
	var items: Array[Item] = []
	var orientations: Array[int] = []
	var total_weight: float = 0.0
	## The library has nothing for the mask, so the items are the nearest that it has.
	var missing: bool = true

	func add(item: Item, quarters: int, fits: bool) -> void:
		items.append(item)
		orientations.append(ORIENTATIONS[quarters])
		total_weight += item.weight
		missing = item.stands_in or not fits

	## Picks a variant by weight and returns its index. A cell always gets the same one.
	func pick(cell: Vector3i) -> int:
		var left: float = (hash(cell) & 0xffff) / 65536.0 * total_weight
		var index: int = 0
		while index < items.size() - 1 and left >= items[index].weight:
			left -= items[index].weight
			index += 1
		return index


## There are several items and no mask of theirs has a corner, as for roads and walls. Corners then make no difference.
var sides_only: bool

var _library: MeshLibrary
var _items: Array[Item] = []
## By `tier * 256 + mask`.
var _choices: Dictionary[int, Choice] = {}


func _init(library: MeshLibrary, prefix: String, suffix: String) -> void:
	_library = library
	var table: Dictionary = JSON.parse_string(library.get_meta("item_table", "{}"))
	if int(table.get("names_hash", -1)) == _hash_names() and table.rows.has(prefix) and suffix == "":
		_read_rows(table.rows[prefix])
	else:
		_read_names(prefix, suffix)
	sides_only = _items.size() > 1 and _items.all(func(item: Item) -> bool: return (item.mask & ~Masks.SIDES) == 0)


func is_empty() -> bool:
	return _items.is_empty()


func choice(mask: int, tier: int) -> Choice:
	var key: int = tier * 256 + mask
	if not _choices.has(key):
		_choices[key] = _search(mask, tier)
	return _choices[key]


## The 32-bit FNV-1a hash of every item's id and name.
func _hash_names() -> int:
	var result: int = 0x811c9dc5
	for id: int in _library.get_item_list():
		for byte: int in ("%d %s\n" % [id, _library.get_item_name(id)]).to_utf8_buffer():
			result = ((result ^ byte) * 0x01000193) & 0xffffffff
	return result


## A row is three numbers: an item's id, a mask that it serves with no turn, and a bit for each tier at which it does.
func _read_rows(rows: PackedInt32Array) -> void:
	for at: int in range(0, rows.size(), 3):
		var item: Item = _new_item(rows[at], rows[at + 1])
		_items.append(item)
		for tier: int in TIERS.size():
			if rows[at + 2] & (1 << tier):
				_choices.get_or_add(tier * 256 + item.mask, Choice.new()).add(item, 0, true)


func _read_names(prefix: String, suffix: String) -> void:
	var copy_number := RegEx.create_from_string("[._]\\d{3}$")
	var mask_and_tier := RegEx.create_from_string("^(\\d{1,3})(%s)$" % "|".join(TIERS))
	for id: int in _library.get_item_list():
		var full: String = _library.get_item_name(id)
		# The whole name comes first, since the end of `tile_022` is a mask and not the number of a copy.
		for text: String in [full, copy_number.sub(full, "")]:
			var found: RegExMatch = mask_and_tier.search(text.trim_prefix(prefix).trim_suffix(suffix))
			if not (found and text.begins_with(prefix) and text.ends_with(suffix)):
				continue
			var item: Item = _new_item(id, found.get_string(1).to_int())
			item.tier = TIERS.find(found.get_string(2))
			if Masks.reduce(item.mask) == item.mask and item.weight > 0.0:
				_items.append(item)
			break


func _new_item(id: int, mask: int) -> Item:
	var item := Item.new()
	item.id = id
	item.mask = mask
	item.weight = _library.get_meta("weights", {}).get(str(id), 1.0)
	item.stands_in = id in _library.get_meta("stand_ins", PackedInt32Array())
	return item


func _search(mask: int, tier: int) -> Choice:
	var best := Choice.new()
	var best_rank: float = INF
	for item: Item in _items:
		for quarters: int in 4:
			var error: int = Masks.distance(Masks.turn(item.mask, quarters), mask)
			# The mask matters most, then that the item is no stand-in, then its tier, and last that it needs no turn.
			var rank: int = error * 16 + int(item.stands_in) * 8 + FALLBACKS[tier].find(item.tier) * 2 + signi(quarters)
			if rank < best_rank:
				best_rank = rank
				best = Choice.new()
			if rank == best_rank and not best.items.has(item):
				best.add(item, quarters, error == 0)
	return best
