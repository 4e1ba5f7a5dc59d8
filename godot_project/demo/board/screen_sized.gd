extends Node2D
## Keeps its children the same size on screen at any zoom, so that their text stays sharp.


func _process(_delta: float) -> void:
	scale = Vector2.ONE / get_canvas_transform().get_scale()
