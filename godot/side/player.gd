extends CharacterBody2D
## A small character who runs and jumps. Lengths are in cells, so it suits any tile size.

enum Frame { STAND = 0, RUN = 2, RISE = 4, FALL = 5 }

const Keys := preload("../shared/keys.gd")

## Actions of these names in the project's input map take the place of these keys.
const KEYS: Dictionary = {
	"move_left": [KEY_A, KEY_LEFT],
	"move_right": [KEY_D, KEY_RIGHT],
	"jump": [KEY_SPACE, KEY_W, KEY_UP],
}
## The pixels a cell that the picture and the shape were made for.
const ART: float = 16.0
## For how many seconds a jump still counts after leaving the ground, or before landing.
const GRACE: float = 0.1

@export var speed: float = 6.5
@export var acceleration: float = 60.0
@export var jump_height: float = 2.4
@export var gravity: float = 50.0
@export var fastest_fall: float = 20.0
## About how many cells high the view is.
@export var rows_in_view: float = 15.0

var _cell := Vector2(ART, ART)
var _bounds: Rect2
var _spawn: Vector2
var _since_floor: float = INF
var _since_jump_key: float = INF
var _time: float = 0.0

@onready var _sprite: Sprite2D = $Sprite
@onready var _camera: Camera2D = $Camera


func _ready() -> void:
	Keys.add_defaults(KEYS)
	get_viewport().size_changed.connect(_fit_camera)


func fit_to(tile_size: Vector2, bounds: Rect2) -> void:
	_cell = tile_size
	_bounds = bounds
	scale = Vector2.ONE * minf(_cell.x, _cell.y) / ART
	floor_max_angle = maxf(_cell.angle(), PI / 4.0) + deg_to_rad(3.0)
	floor_snap_length = 0.4 * _cell.y
	_fit_camera()


func start_at(feet: Vector2) -> void:
	_spawn = feet
	global_position = feet
	velocity = Vector2.ZERO
	_camera.align()
	_camera.reset_smoothing()


func respawn() -> void:
	start_at(_spawn)
	create_tween().tween_property(_sprite, "modulate:a", 1.0, 0.4).from(0.0)


func _physics_process(delta: float) -> void:
	var stick: float = Input.get_axis("move_left", "move_right")
	_since_floor = 0.0 if is_on_floor() else _since_floor + delta
	_since_jump_key = 0.0 if Input.is_action_just_pressed("jump") else _since_jump_key + delta
	# Letting go of the key cuts a jump short.
	var pull: float = gravity * (2.5 if velocity.y < 0.0 and not Input.is_action_pressed("jump") else 1.0)
	velocity.x = move_toward(velocity.x, stick * speed * _cell.x, acceleration * _cell.x * delta)
	velocity.y = minf(velocity.y + pull * _cell.y * delta, fastest_fall * _cell.y)
	if _since_floor <= GRACE and _since_jump_key <= GRACE:
		velocity.y = -sqrt(2.0 * gravity * jump_height) * _cell.y
		_since_floor = INF
		_since_jump_key = INF
	move_and_slide()
	_animate(stick, delta)


func _animate(stick: float, delta: float) -> void:
	_time += delta
	if stick:
		_sprite.flip_h = stick < 0.0
	if not is_on_floor():
		_sprite.frame = Frame.RISE if velocity.y < 0.0 else Frame.FALL
	elif stick:
		_sprite.frame = Frame.RUN + int(_time * 10.0) % 2
	else:
		_sprite.frame = Frame.STAND + int(_time * 2.0) % 2


## The view is open to the sky, and a level narrower than it lies in its middle.
func _fit_camera() -> void:
	var window: Vector2 = get_viewport_rect().size
	var zoom: float = window.y / (rows_in_view * _cell.y)
	# A whole zoom keeps all pixels the same size.
	_camera.zoom = Vector2.ONE * (roundf(zoom) if zoom > 1.0 else zoom)
	if _bounds.has_area():
		var spare: float = maxf(window.x / _camera.zoom.x - _bounds.size.x, 0.0) / 2.0
		_camera.limit_left = floori(_bounds.position.x - spare)
		_camera.limit_right = ceili(_bounds.end.x + spare)
		_camera.limit_bottom = floori(_bounds.end.y)
