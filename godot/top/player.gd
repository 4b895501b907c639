extends CharacterBody2D
## A small character who walks in eight directions. Lengths are in cells, so it suits any tile size.

## The rows of the picture.
enum Facing { SOUTH, EAST, NORTH }

const Keys := preload("../shared/keys.gd")

## Actions of these names in the project's input map take the place of these keys.
const KEYS: Dictionary = {
	"move_left": [KEY_A, KEY_LEFT],
	"move_right": [KEY_D, KEY_RIGHT],
	"move_up": [KEY_W, KEY_UP],
	"move_down": [KEY_S, KEY_DOWN],
}
## The pixels a cell that the picture and the shape were made for.
const ART: float = 16.0

@export var speed: float = 5.0
## About how many cells high the view is.
@export var rows_in_view: float = 15.0

var _cell := Vector2(ART, ART)
var _bounds: Rect2
var _stride: float = 0.0

@onready var _sprite: Sprite2D = $Sprite
@onready var _camera: Camera2D = $Camera


func _ready() -> void:
	Keys.add_defaults(KEYS)
	get_viewport().size_changed.connect(_fit_camera)


func fit_to(tile_size: Vector2, bounds: Rect2) -> void:
	_cell = tile_size
	_bounds = bounds
	scale = Vector2.ONE * minf(_cell.x, _cell.y) / ART
	_fit_camera()
	_camera.reset_smoothing()


func _physics_process(delta: float) -> void:
	var stick: Vector2 = Input.get_vector("move_left", "move_right", "move_up", "move_down")
	velocity = stick * speed * _cell
	move_and_slide()
	_animate(stick, delta)


func _animate(stick: Vector2, delta: float) -> void:
	if stick:
		var is_sideways: bool = absf(stick.x) > 0.5 * absf(stick.y)
		_sprite.frame_coords.y = Facing.EAST if is_sideways else Facing.SOUTH if stick.y > 0.0 else Facing.NORTH
		_sprite.flip_h = is_sideways and stick.x < 0.0
	_stride = _stride + 2.0 * speed * delta if stick else 0.0
	_sprite.frame_coords.x = ceili(_stride) % _sprite.hframes


## A level smaller than the view lies in its middle.
func _fit_camera() -> void:
	var window: Vector2 = get_viewport_rect().size
	var zoom: float = window.y / (rows_in_view * _cell.y)
	# A whole zoom keeps all pixels the same size.
	_camera.zoom = Vector2.ONE * (roundf(zoom) if zoom > 1.0 else zoom)
	if _bounds.has_area():
		var spare: Vector2 = (window / _camera.zoom - _bounds.size).maxf(0.0) / 2.0
		_camera.limit_left = floori(_bounds.position.x - spare.x)
		_camera.limit_top = floori(_bounds.position.y - spare.y)
		_camera.limit_right = ceili(_bounds.end.x + spare.x)
		_camera.limit_bottom = ceili(_bounds.end.y + spare.y)
