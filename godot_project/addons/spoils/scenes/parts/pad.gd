@tool
class_name SpoilsPad
extends Object
## Lets A accept and B cancel, which Godot's default input map does not.
##
## The input map is never changed, and a game's own pad bindings win.

const STAND_INS: Dictionary[StringName, JoyButton] = {
	&"ui_accept": JOY_BUTTON_A,
	&"ui_cancel": JOY_BUTTON_B,
}


## Whether [param event] is the usual pad button for an [param action] that has none bound.
static func stands_in_for(event: InputEvent, action: StringName) -> bool:
	var button := event as InputEventJoypadButton
	if button == null or button.button_index != STAND_INS[action]:
		return false
	if STAND_INS.keys().any(event.is_action):
		return false
	for bound in InputMap.action_get_events(action):
		if bound is InputEventJoypadButton:
			return false
	return true


## Hands the focused control a [code]ui_accept[/code] in place of the event being handled.
static func press_accept(viewport: Viewport, pressed: bool) -> void:
	var accept := InputEventAction.new()
	accept.action = &"ui_accept"
	accept.pressed = pressed
	viewport.push_input(accept)
	viewport.set_input_as_handled()
