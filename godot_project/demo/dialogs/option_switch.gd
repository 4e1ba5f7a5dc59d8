extends CheckButton
## A switch for one option of [code]Settings[/code].

@export var option := ""


func _ready() -> void:
	button_pressed = Settings.is_on(option)


func _toggled(on: bool) -> void:
	if on != Settings.is_on(option):
		Settings.turn(option, on)
