extends RefCounted
## One kind of body in the benchmark. All kinds run at 300 px/s, and hop 128 px in 0.7 s.

var title: String
var _script: GDScript


static func create_box() -> Shape2D:
	var shape: RectangleShape2D = RectangleShape2D.new()
	shape.size = Vector2(16, 32)
	return shape


static func create_capsule() -> Shape2D:
	var shape: CapsuleShape2D = CapsuleShape2D.new()
	shape.radius = 8
	shape.height = 32
	return shape


## With no script, it is a bare JumpCharacter.
func _init(name: String, script: GDScript = null) -> void:
	title = name
	_script = script


func create_body() -> CharacterBody2D:
	var body: CharacterBody2D = _script.new() if _script else JumpCharacter.new()
	if body is JumpCharacter:
		(body as JumpCharacter).player_controlled = false
	return body


func set_direction(body: CharacterBody2D, direction: float) -> void:
	body.set(&"direction" if _script else &"move_input", direction)


func start_jumping(body: CharacterBody2D) -> void:
	if _script:
		body.set(&"is_jumping", true)
	else:
		var character: JumpCharacter = body
		character.landed.connect(character.jump.unbind(1))
		character.jump()
