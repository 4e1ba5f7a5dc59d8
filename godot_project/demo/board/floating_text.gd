class_name FloatingText
extends Node2D
## A word or number that rises from a cell and fades.

const RISE := 40.0
const SECONDS := 1.3

@onready var _label: Label = %Label


## Higher [param line]s start higher, so that two texts on one cell can both be read.
func rise(text: String, color: Color, line: int) -> void:
	_label.text = text
	_label.self_modulate = color
	_label.position.y -= line * _label.size.y
	var tween := create_tween().set_parallel()
	var top := _label.position.y - RISE
	tween.tween_property(_label, ^"position:y", top, SECONDS).set_trans(Tween.TRANS_SINE)
	tween.tween_property(self, ^"modulate:a", 0.0, SECONDS * 0.3).set_delay(SECONDS * 0.7)
	tween.finished.connect(queue_free)
