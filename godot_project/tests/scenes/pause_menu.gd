extends CanvasLayer
## A game's pause menu, which records the input that reaches it.

var panel := ColorRect.new()
var resume := Button.new()
var quit := Button.new()
var unhandled_events: Array[InputEvent] = []


## A full-screen menu covers the dialog. Otherwise the menu occupies only a corner.
func _init(is_full_screen := false) -> void:
	layer = 100
	process_mode = PROCESS_MODE_ALWAYS
	panel.color = Color(0.1, 0.15, 0.3, 0.8)
	panel.size = Vector2(1280, 720) if is_full_screen else Vector2(160, 120)
	add_child(panel)
	resume.text = "Resume"
	resume.position = Vector2(20, 20)
	quit.text = "Quit"
	quit.position = Vector2(20, 70)
	panel.add_child(resume)
	panel.add_child(quit)


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_pressed():
		unhandled_events.append(event)
		get_viewport().set_input_as_handled()
