extends StaticBody3D
## A chest that opens when the player comes near, and shows how much gold it held.

signal opened(gold: int)

## Coins for whoever opens it.
@export_range(0, 1000) var gold: int = 50

var is_open: bool = false

@onready var _lid: Node3D = $Model/Box/Lid
@onready var _shine: OmniLight3D = $Shine
@onready var _label: Label3D = $Label


func _ready() -> void:
	($Sensor as Area3D).body_entered.connect(_on_body_entered)


func open() -> void:
	if is_open:
		return
	is_open = true
	_label.text = "%d gold" % gold
	_label.show()
	_shine.show()
	var tween: Tween = create_tween().set_parallel().set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)
	tween.tween_property(_lid, "rotation_degrees:x", -105.0, 0.6)
	tween.tween_property(_shine, "light_energy", _shine.light_energy, 0.6).from(0.0)
	tween.tween_property(_label, "position:y", _label.position.y, 0.6).from(0.6)
	tween.chain().tween_callback(_label.hide).set_delay(2.0)
	opened.emit(gold)


func _on_body_entered(body: Node3D) -> void:
	if body.is_in_group("player"):
		open()
