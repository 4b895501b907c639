extends CharacterBody2D
## Someone else's player: a box with all of Godot's default settings.


func _ready() -> void:
	var box := RectangleShape2D.new()
	box.size = Vector2(10, 20)
	var shape := CollisionShape2D.new()
	shape.shape = box
	shape.position.y = -10.0
	add_child(shape)


func _physics_process(delta: float) -> void:
	velocity.x = Input.get_axis("move_left", "move_right") * 110.0
	velocity += get_gravity() * delta
	if is_on_floor() and Input.is_action_just_pressed("jump"):
		velocity.y = -275.0
	move_and_slide()
