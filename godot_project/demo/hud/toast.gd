class_name Toast
extends PanelContainer
## One notice. It fades by itself, or goes when it is clicked.

signal clicked

const SECONDS := 6.0

@onready var line: IconLine = %Line


func _ready() -> void:
	line.label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	var life := create_tween()
	life.tween_property(self, ^"modulate:a", 0.0, 0.5).set_delay(SECONDS)
	life.tween_callback(queue_free)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		clicked.emit()
		queue_free()
