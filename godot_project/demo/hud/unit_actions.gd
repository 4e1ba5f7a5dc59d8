class_name UnitActions
extends HBoxContainer
## The demo's own buttons in the addon's unit panel. The game says which are allowed, and why not.

var _commander: Commander

@onready var _buttons: Dictionary[String, Button] = {
	"fortify": %Fortify, "found_city": %FoundCity, "cancel_order": %CancelOrder
}


func _ready() -> void:
	for type in _buttons:
		_buttons[type].pressed.connect(func() -> void: _commander.send(_command(type)))


func show_unit(game: GdGame, commander: Commander) -> void:
	_commander = commander
	var unit := game.get_unit(commander.selected_id)
	visible = unit != null and unit.owner_id == commander.player_id
	if not visible:
		return
	_buttons.fortify.visible = unit.is_military and unit.fortified_turns == 0
	_buttons.found_city.visible = game.get_unit_type(unit.type).founds_city
	_buttons.cancel_order.visible = not unit.order.is_empty()
	for type in _buttons:
		var check := game.check(_command(type))
		_buttons[type].disabled = not (check.ok and commander.is_free())
		_buttons[type].tooltip_text = check.message


func _command(type: String) -> Dictionary:
	return {type = type, unit_id = _commander.selected_id}
