extends Node3D
## A lamp or a stove, whose light flickers. Its colour and its range are set on the scene's `Light`.

## How far the light wavers. At 0 it is steady.
@export_range(0.0, 0.5, 0.01) var flicker: float = 0.1

## Each flame starts at a time of its own, so that they do not flicker in step.
var _time: float = randf() * TAU

@onready var _light: OmniLight3D = $Light
@onready var _energy: float = _light.light_energy


func _process(delta: float) -> void:
	_time += delta
	_light.light_energy = _energy * (1.0 + flicker * sin(_time * 9.0) * sin(_time * 3.7))
