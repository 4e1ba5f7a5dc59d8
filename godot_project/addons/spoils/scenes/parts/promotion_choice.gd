extends VBoxContainer
## A dropdown of promotions, the description of the selected one, and a button that confirms it.

## The player pressed Promote.
signal promotion_confirmed(ability_id: String)

const BoundedScroll := preload("bounded_scroll.gd")
## In multiples of the font size.
const MAX_DESCRIPTION_HEIGHT := 3.0

var _game: GdGame
var _unit_id := 0
var _ability_ids: Array[String] = []

@onready var _heading: SpoilsFact = %Heading
@onready var _picker: SpoilsPicker = %Picker
@onready var _promote: Button = %Promote
@onready var _scroll: BoundedScroll = %Scroll
@onready var _description: SpoilsFact = %Description


static func create_command(unit_id: int, ability_id: String) -> Dictionary:
	return {"type": "promote_unit", "unit_id": unit_id, "ability": ability_id}


func _ready() -> void:
	_picker.picked.connect(_on_picked.unbind(1))
	_promote.pressed.connect(func() -> void: promotion_confirmed.emit(_get_selected_id()))


## Hides unless [param is_owned] is true and [param unit] has a promotion option.
func show_unit(game: GdGame, unit: GdMapUnit, is_owned: bool) -> void:
	var selected_id := _get_selected_id() if unit.id == _unit_id else ""
	_game = game
	_unit_id = unit.id
	_ability_ids.clear()
	if is_owned:
		_ability_ids.assign(game.get_promotion_options(unit.id))
	visible = not _ability_ids.is_empty()
	if not visible:
		return
	var count := unit.pending_promotions
	var template := tr_n("Choose {count} promotion", "Choose {count} promotions", count)
	_heading.say(GdText.fill(template, {count = count}), "star", &"accent")
	var labels: Dictionary[int, String] = {}
	for index in _ability_ids.size():
		labels[index] = SpoilsWords.get_ability_name(game, _ability_ids[index])
	_picker.show_choices(labels, maxi(_ability_ids.find(selected_id), 0))
	_picker.accessibility_name = _heading.text
	_scroll.max_height = MAX_DESCRIPTION_HEIGHT * SpoilsStyle.em(self)
	_show_selection()


func _get_selected_id() -> String:
	return "" if _ability_ids.is_empty() else _ability_ids[_picker.selected]


func _on_picked() -> void:
	_scroll.scroll_vertical = 0
	_show_selection()


func _show_selection() -> void:
	var result := _game.check(create_command(_unit_id, _get_selected_id()))
	_promote.disabled = not result.ok
	_promote.text = tr("Promote")
	_promote.tooltip_text = result.message
	_promote.accessibility_description = result.message
	_description.say(_game.describe_ability(_get_selected_id()), "", &"muted")
	_picker.accessibility_description = _description.text
	_scroll.accessibility_name = _picker.text
