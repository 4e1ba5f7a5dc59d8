class_name ExampleFrame
extends Control
## Runs an example, unchanged, under a bar with the way back.

signal left


func _ready() -> void:
	(%Back as Button).pressed.connect(left.emit)


func run(title: String, path: String) -> void:
	(%Title as Label).text = title
	(%Path as Label).text = path
	(%Stage as Control).add_child((load(path) as PackedScene).instantiate())
