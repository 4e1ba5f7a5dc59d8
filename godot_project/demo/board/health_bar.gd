class_name HealthBar
extends Node2D
## A token's HP.

const BACK := Color("11161d")
const HEALTHY := Color("7ddc8c")
const HURT := Color("ffc94d")
const DYING := Color("ff6552")

@export var size := Vector2(64, 9)

var share := 1.0:
	set(value):
		share = value
		queue_redraw()


func _draw() -> void:
	var color := HEALTHY if share > 0.66 else (HURT if share > 0.33 else DYING)
	draw_rect(Rect2(-size / 2, size).grow(2.5), BACK)
	draw_rect(Rect2(-size / 2, Vector2(size.x * share, size.y)), color)
