class_name Effects
extends Node2D
## The motions of the board. They add steps to a Tween, and know nothing of the game.

const FLOATING_TEXT := preload("floating_text.tscn")
const SHOT := preload("res://demo/art/shot.svg")
const STEP_SECONDS := 0.11

@export var terrain: TileMapLayer


func walk(tween: Tween, token: Token, path: Array) -> void:
	for cell: Vector2i in path.slice(1):
		tween.tween_property(token, ^"position", terrain.map_to_local(cell), STEP_SECONDS)


func lunge(tween: Tween, token: Token, at: Token) -> void:
	var reach := (at.position - token.position) * 0.55
	tween.tween_property(token.body, ^"position", reach * -0.2, 0.12)
	tween.tween_property(token.body, ^"position", reach, 0.08)


func shoot(tween: Tween, token: Token, cell: Vector2i) -> void:
	var destination := terrain.map_to_local(cell)
	var shot := Sprite2D.new()
	shot.texture = SHOT
	shot.position = token.position
	shot.rotation = token.position.angle_to_point(destination)
	add_child(shot)
	tween.tween_property(shot, ^"position", destination, 0.25)
	tween.tween_callback(shot.queue_free)


## The moment after a blow: the attacker steps back while its victim reels.
func recoil(tween: Tween, token: Token, victim: Token) -> void:
	var away := token.position.direction_to(victim.position) * 14
	tween.tween_property(token.body, ^"position", Vector2.ZERO, 0.2)
	tween.parallel().tween_property(victim.body, ^"position", Vector2.ZERO, 0.35).from(away)
	tween.parallel().tween_property(victim.body, ^"modulate", Color.WHITE, 0.35).from(Color.RED)


func flash(tween: Tween, token: Token, color: Color) -> void:
	tween.tween_property(token.body, ^"modulate", Color.WHITE, 0.25).from(color)


func pop(tween: Tween, token: Token) -> void:
	var growth := tween.tween_property(token.body, ^"scale", Vector2.ONE, 0.35)
	growth.from(Vector2.ONE * 0.3).set_trans(Tween.TRANS_BACK).set_ease(Tween.EASE_OUT)


func vanish(tween: Tween, token: Token) -> void:
	tween.tween_property(token, ^"modulate:a", 0.0, 0.25)
	tween.parallel().tween_property(token.body, ^"scale", Vector2.ONE * 0.5, 0.25)
	tween.tween_callback(token.queue_free)


func say(cell: Vector2i, text: String, color: Color, line := 0) -> void:
	var words: FloatingText = FLOATING_TEXT.instantiate()
	words.position = terrain.map_to_local(cell)
	add_child(words)
	words.rise(text, color, line)
