extends HBoxContainer
## The preview's dropdown of usable weapons. It is hidden unless there are at least two.

## The player selected a weapon.
signal weapon_selected(weapon_id: String)

var _weapon_ids: Array[String] = []

@onready var picker: SpoilsPicker = %Picker


## Returns the preview for each weapon with which this attack is possible, by weapon id.
## The [code]outcomes[/code] option fixes the odds, so it leaves no weapon to choose.
static func preview_weapons(
	game: GdGame, attacker_id: int, target_id: int, options: Dictionary
) -> Dictionary[String, GdCombatPreview]:
	var previews: Dictionary[String, GdCombatPreview] = {}
	var attacker := game.get_unit(attacker_id)
	if attacker == null or options.get("outcomes") != null:
		return previews
	for weapon in attacker.get_weapons():
		var weapon_options := options.merged({"weapon": weapon.id}, true)
		var preview := game.combat.preview(attacker_id, target_id, weapon_options)
		if preview.ok:
			previews[weapon.id] = preview
	return previews


func _ready() -> void:
	picker.picked.connect(func(index: int) -> void: weapon_selected.emit(_weapon_ids[index]))


## Lists the attack's usable weapons, and selects [param selected_id].
func show_weapons(
	game: GdGame, attacker_id: int, target_id: int, options: Dictionary, selected_id: String
) -> void:
	var previews := preview_weapons(game, attacker_id, target_id, options)
	var labels: Dictionary[int, String] = {}
	for weapon_id in previews:
		var weapon_name := SpoilsWords.get_weapon_name(
			game, game.get_unit(attacker_id).type, weapon_id
		)
		labels[labels.size()] = "%s · %s" % [weapon_name, _summarize_attack(previews[weapon_id])]
	_weapon_ids.assign(previews.keys())
	visible = previews.size() > 1
	picker.accessibility_name = tr("Weapon")
	picker.show_choices(labels, _weapon_ids.find(selected_id))


func get_selected_id() -> String:
	return _weapon_ids[picker.selected]


func _summarize_attack(preview: GdCombatPreview) -> String:
	if preview.model == "ratio":
		var strength := SpoilsWords.number(preview.attacker_strength)
		return GdText.fill(tr("Strength {value}"), {value = strength})
	var strikes := SpoilsWords.format_strikes(preview.attacker_strikes)
	return tr("Does not strike") if strikes.is_empty() else strikes
