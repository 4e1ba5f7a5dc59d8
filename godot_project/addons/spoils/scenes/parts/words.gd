@tool
class_name SpoilsWords
extends Object
## Translated names and figures, worded the same in every scene.

const DOMAIN := &"spoils"
const POSTURES: Dictionary[int, String] = {
	GdCombat.POSTURE_CAPTURE: "Capture",  # TRANSLATE
	GdCombat.POSTURE_DESTROY: "Destroy",  # TRANSLATE
	GdCombat.POSTURE_RANSOM: "Ransom",  # TRANSLATE
	GdCombat.POSTURE_PROMPT: "Prompt",  # TRANSLATE
}


## A [param share] from 0 to 1 as a whole percentage. Only a certainty reads 0% or 100%.
static func chance(share: float) -> String:
	if share > 0.0 and share < 0.01:
		return "<1%"
	if share > 0.99 and share < 1.0:
		return ">99%"
	return "%d%%" % roundi(share * 100)


## A number with at most two decimals, and none that it does not need.
static func number(value: float) -> String:
	return String.num(value, 2).trim_suffix(".0")


static func posture(value: int) -> String:
	return GdText.term(POSTURES.get(value, ""))


## The items of a posture dropdown, with [param unset] as the label for no posture.
static func posture_choices(unset: String) -> Dictionary[int, String]:
	var labels: Dictionary[int, String] = {GdCombat.POSTURE_DEFAULT: unset}
	for value in POSTURES:
		labels[value] = posture(value)
	return labels


static func unit_type(game: GdGame, type: String) -> String:
	return GdText.term(game.get_unit_type(type).get("name", type))


## Returns [param unit_name] as typed, or the translated name of [param type] if it is empty.
static func get_unit_name(game: GdGame, type: String, unit_name: String) -> String:
	return unit_type(game, type) if unit_name.is_empty() else unit_name


## Returns the translated name of a weapon of [param type]; empty if [param weapon_id] is.
static func get_weapon_name(game: GdGame, type: String, weapon_id: String) -> String:
	if weapon_id.is_empty():
		return ""
	var weapons: Dictionary = game.get_unit_type(type).get("weapons", {})
	return GdText.term(weapons[weapon_id].name) if weapon_id in weapons else weapon_id


## Returns the translated name of an ability, or [param ability_id] if the rules lack it.
static func get_ability_name(game: GdGame, ability_id: String) -> String:
	return GdText.term(game.get_ability(ability_id).get("name", ability_id))


## Returns "5–9", or "5" if the bounds are equal.
static func format_range(minimum: int, maximum: int) -> String:
	return str(minimum) if minimum == maximum else "%d–%d" % [minimum, maximum]


## Formats [member GdCombatPreview.attacker_strikes] as damage times hit attempts per round, such as
## "7 × 3". Returns an empty string for a side that does not strike.
static func format_strikes(strikes: Dictionary) -> String:
	var attempt_count: int = strikes.strike_count * strikes.hits_per_strike
	var damage := format_range(strikes.damage_min, strikes.damage_max)
	return "%s × %d" % [damage, attempt_count] if attempt_count > 0 else ""


static func player(game: GdGame, player_id: int) -> String:
	var found := game.get_player(player_id)
	return found.name if found else ""
