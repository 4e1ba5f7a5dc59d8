extends "bounded_scroll.gd"
## One button for each action of a unit. A disabled button has the reason in its tooltip.

## The player pressed the button of an action that has a valid use.
signal action_pressed(ability_id: String)

const ACTION_BUTTON := preload("action_button.tscn")
const COLUMN_COUNT := 2
## In multiples of the font size.
const MAX_HEIGHT := 5.5

var _ability_ids: Array[String] = []

@onready var _buttons: GridContainer = %Buttons


## Returns the [code]use_ability[/code] command that targets the unit itself.
static func create_command(unit_id: int, ability_id: String) -> Dictionary:
	return {"type": "use_ability", "unit_id": unit_id, "ability": ability_id}


static func get_action_ids(game: GdGame, unit: GdMapUnit) -> Array[String]:
	var ability_ids: Array[String] = []
	for ability_id in unit.get_abilities():
		if game.get_ability(ability_id).get("action") != null:
			ability_ids.append(ability_id)
	return ability_ids


## Hides if [param ability_ids] is empty.
func show_actions(game: GdGame, unit: GdMapUnit, ability_ids: Array[String]) -> void:
	_ability_ids = ability_ids
	visible = not ability_ids.is_empty()
	if not visible:
		return
	max_height = MAX_HEIGHT * SpoilsStyle.em(self)
	_buttons.columns = mini(ability_ids.size(), COLUMN_COUNT)
	var usable_ids: Dictionary[String, bool] = {}
	for option in game.get_ability_options(unit.id):
		usable_ids[option.ability] = true
	var buttons := SpoilsStyle.fit_rows(_buttons, ACTION_BUTTON, ability_ids.size())
	for index in buttons.size():
		var button: Button = buttons[index]
		var ability_id := ability_ids[index]
		if not button.pressed.is_connected(_on_pressed):
			button.pressed.connect(_on_pressed.bind(index))
		button.text = SpoilsWords.get_ability_name(game, ability_id)
		button.disabled = ability_id not in usable_ids
		button.accessibility_description = (
			_get_refusal_message(game, unit, ability_id)
			if button.disabled
			else game.describe_ability(ability_id)
		)
		button.tooltip_text = button.text + "\n" + button.accessibility_description


func _get_refusal_message(game: GdGame, unit: GdMapUnit, ability_id: String) -> String:
	var result := game.check(create_command(unit.id, ability_id))
	if result.code in ["out_of_range", "invalid_target"]:
		return tr("This action has no valid target.")
	return result.message


func _on_pressed(index: int) -> void:
	action_pressed.emit(_ability_ids[index])
