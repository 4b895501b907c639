@tool
extends "long_part.gd"
## A door that rises from its anchor, and slides up as a body comes near.
## A coloured one is locked while a key of its colour is in the level: any node in the group `red_keys`, say.
## One that switches point at is locked until they have all been pulled, and then stands open.

const COLORS: Array[String] = ["plain", "red", "green", "blue"]
const LEAVES := Vector2(0, 2)
const DOORWAY := Vector2(4, 2)
const LINTEL := Vector2(5, 2)
const PADLOCK := Vector2(6, 2)
const SECONDS_TO_OPEN: float = 0.2

@export_enum("plain", "red", "green", "blue") var color: String = "plain":
	set(value):
		color = value
		rebuild()

## From how many cells away it opens.
@export_range(0.5, 5.0, 0.1, "or_greater") var reach: float = 1.5:
	set(value):
		reach = value
		rebuild()

var _bar: CollisionShape2D
var _near: Area2D
var _openness: float = 0.0
var _shows_lock: bool = false
var _switches: int = 0
var _switches_pulled: int = 0


func is_locked() -> bool:
	return _switches_pulled < _switches or get_tree().has_group(color + "_keys")


## Locks the door until a signal has been emitted.
func wait_for(pulled: Signal) -> void:
	_switches += 1
	pulled.connect(func() -> void: _switches_pulled += 1, CONNECT_ONE_SHOT)


func _build() -> void:
	_bar = _add_box(StaticBody2D.new(), _column())
	_near = Area2D.new()
	# A little short of the top and the bottom, so that bodies on other floors leave it shut.
	_add_box(_near, _column().grow_individual(reach, -0.25, reach, -0.25))


func _extent() -> Rect2:
	return _column()


func _physics_process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	var is_wanted: bool = _switches > 0 or _near.get_overlapping_bodies().any(_is_character)
	var is_open: bool = is_wanted and not is_locked()
	if _bar.disabled != is_open:
		_bar.disabled = is_open
	if _openness != float(is_open) or _shows_lock != is_locked():
		_openness = move_toward(_openness, float(is_open), delta / SECONDS_TO_OPEN)
		_shows_lock = is_locked()
		queue_redraw()


func _draw() -> void:
	var leaf: Vector2 = LEAVES + Vector2(maxi(COLORS.find(color), 0), 0)
	var raised: float = snappedf(_openness * (length - 0.375), 1.0 / CELL)
	for y: int in length:
		_stamp(DOORWAY, Vector2(0, -y))
	for y: int in length:
		var hidden_part: float = maxf(y + raised - (length - 1), 0.0)
		if hidden_part < 1.0:
			var cut := Vector2(0, hidden_part)
			_stamp(leaf + cut, Vector2(0, -y - raised) + cut, self, Vector2.ONE - cut)
	_stamp(LINTEL, Vector2(0, 1 - length))
	if _shows_lock:
		_stamp(PADLOCK, Vector2(0, -0.375 if length > 1 else 0.125))


func _is_character(body: Node2D) -> bool:
	return body is CharacterBody2D
