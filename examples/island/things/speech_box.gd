extends CanvasLayer
## The box at the bottom of the screen. Whatever speaks has one of its own, and only one shows at a time.

const LETTERS_A_SECOND: float = 70.0

var _typing: Tween

@onready var _title: Label = $Panel/Lines/Title
@onready var _text: Label = $Panel/Lines/Text


func _ready() -> void:
	add_to_group("speech_boxes")


func say(title: String, text: String) -> void:
	get_tree().call_group("speech_boxes", "hide")
	_title.text = title
	_title.visible = title != ""
	_text.text = text
	show()
	if _typing:
		_typing.kill()
	_typing = create_tween()
	_typing.tween_property(_text, "visible_ratio", 1.0, text.length() / LETTERS_A_SECOND).from(0.0)
