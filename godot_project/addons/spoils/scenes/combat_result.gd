@icon("../icons/classes/combat_result.svg")
class_name SpoilsCombatResult
extends SpoilsModal
## Shows how a fight went and what came of it. It reads events, so the game may have moved on.

const CasualtyCard := preload("parts/casualty_card.gd")
const StrikeList := preload("parts/strike_list.gd")
## The events of a fight end before the next event of one of these types.
const BOUNDARY_EVENTS: Array[String] = ["combat_resolved", "ability_used", "turn_started"]

var _fight := {}
var _aftermath: Array[Dictionary] = []
var _strike_list: StrikeList

@onready var _attacker: CasualtyCard = %Attacker
@onready var _defender: CasualtyCard = %Defender
@onready var _consequences: Control = %Consequences
@onready var _continue: Button = %Continue


func _ready() -> void:
	_strike_list = StrikeList.new()
	_strike_list.name = "Strikes"
	_strike_list.add_theme_constant_override(&"separation", 0)
	_consequences.add_sibling(_strike_list)
	_continue.pressed.connect(close)


## Shows the first fight in [param outcome], a [GdResult] or an Array of events. With no fight in
## it, as after a refused attack, nothing opens.
func open(outcome: Variant) -> void:
	var events: Array = outcome.events if outcome is GdResult else outcome
	var start := events.find_custom(_is_fight)
	if start < 0:
		return
	var end := events.find_custom(_is_boundary, start + 1)
	_fight = events[start]
	_aftermath.assign(events.slice(start + 1, events.size() if end < 0 else end))
	_present()


func _render() -> void:
	if not is_open():
		return
	_show_headline()
	_show_side(_attacker, "attacker")
	_show_side(_defender, "defender")
	var names: Dictionary[String, String] = {
		"attacker": _attacker.nameplate.title.text, "defender": _defender.nameplate.title.text
	}
	_strike_list.show_fight(game, _fight, names)
	var facts := _describe_triggers(names)
	for event in _aftermath:
		facts.append_array(_facts_of(event) + _describe_impact(event))
	SpoilsFact.list(_consequences, facts)
	_frame.accessibility_description = " ".join(facts.map(_words_of))


func _first_focus() -> Control:
	return _continue


func _is_fight(event: Dictionary) -> bool:
	return event.type == "combat_resolved"


func _is_boundary(event: Dictionary) -> bool:
	return event.type in BOUNDARY_EVENTS


func _words_of(fact: Array) -> String:
	return fact[0]


func _show_headline() -> void:
	var won := _tone_for_loss_of(_fight.defender_owner)
	match _fight.outcome:
		"captured" when _fight.city_name != null:
			_set_title(tr("The city falls"), "conquest", won)
		"captured":
			_set_title(tr("Captured"), "capture", won)
		"ransom_offered":
			_set_title(tr("Held for ransom"), "ransom", won)
		"destroyed":
			_set_title(tr("Destroyed"), "destroy", won)
		"killed":
			_set_title(tr("The defender is killed"), "killed", won)
		_ when _fight.attacker_hp_after == 0:
			_set_title(tr("The attacker falls"), "killed", _tone_for_loss_of(_fight.attacker_owner))
		_:
			_set_title(tr("The defender survives"), "survived")


func _show_side(card: CasualtyCard, side: String) -> void:
	var type: String = _fight[side + "_type"]
	var before: int = _fight[side + "_hp_before"]
	var after: int = _fight[side + "_hp_after"]
	var id: int = _fight[side + "_id"]
	if type.is_empty():
		show_city(card.nameplate, _fight.city_name, _fight.defender_owner)
	else:
		show_recorded_unit(
			card.nameplate, id, type, _fight[side + "_name"], _fight[side + "_owner"]
		)
		if side == "defender" and _fight.outcome in ["captured", "ransom_offered"]:
			after = before
	card.show_figures(before, after, _fight.get(side + "_max_hp", 0), _fight[side + "_xp_gained"])


## [param names] has each side's name.
func _describe_triggers(names: Dictionary[String, String]) -> Array[Array]:
	var lines: Array[Array] = []
	names = StrikeList.disambiguate_names(names)
	for trigger: Dictionary in _fight.get("triggers", []):
		var values := {
			unit = names[trigger.side],
			ability = SpoilsWords.get_ability_name(game, trigger.ability)
		}
		var text := GdText.fill(tr("{unit} triggers {ability}."), values)
		for hp_change: int in [-trigger.damage, trigger.healed]:
			if hp_change != 0:
				text += " " + _format_hp_change(names[trigger.target], hp_change)
		lines.append([text, "ability"])
	return lines


## Describes an [param event] that a trigger caused outside the HP of the two sides.
func _describe_impact(event: Dictionary) -> Array[Array]:
	if event.type == "gold_changed" and event.reason == "ability":
		var amount: int = event.gold_after - event.gold_before
		var values := {player = SpoilsWords.player(game, event.player_id), gold = absi(amount)}
		if amount < 0:
			return [[GdText.fill(tr("{player} loses {gold} gold."), values), "gold"]]
		return [[GdText.fill(tr("{player} gains {gold} gold."), values), "gold"]]
	if event.get("ability", "").is_empty() or event.unit_id == 0:
		return []
	var names := {
		unit = _get_affected_name(event),
		ability = SpoilsWords.get_ability_name(game, event.ability)
	}
	var template := ""
	match event.type:
		"unit_damaged", "unit_healed":
			var text := _format_hp_change(names.unit, event.hp_after - event.hp_before)
			return [["%s: %s" % [names.ability, text], "hp"]]
		"ability_added" when event.turns > 0:
			names["count"] = event.turns
			template = tr_n(
				"{unit} gains {ability} for {count} turn.",
				"{unit} gains {ability} for {count} turns.",
				event.turns
			)
		"ability_added":
			template = tr("{unit} gains {ability}.")
		"ability_removed":
			template = tr("{unit} loses {ability}.")
	return [[GdText.fill(template, names), "ability"]]


func _format_hp_change(unit_name: String, hp_change: int) -> String:
	var template := tr("{unit} loses {hp} HP.") if hp_change < 0 else tr("{unit} regains {hp} HP.")
	return GdText.fill(template, {unit = unit_name, hp = absi(hp_change)})


## Returns the unit's name with its owner's. [code]unit_healed[/code] has no unit type or name.
func _get_affected_name(event: Dictionary) -> String:
	var unit := game.get_unit(event.unit_id)
	var unit_name := unit.display_name if unit else tr("Unit")
	if "unit_type" in event:
		unit_name = SpoilsWords.get_unit_name(game, event.unit_type, event.unit_name)
	return "%s (%s)" % [unit_name, SpoilsWords.player(game, event.owner)]


func _facts_of(event: Dictionary) -> Array[Array]:
	var lines: Array[Array] = []
	var loss := _tone_for_loss_of(event.get("owner", event.get("player_id", 0)))
	match event.type:
		"unit_killed", "unit_lost":
			lines = [[tr("{owner} loses a unit: {unit}."), "killed", loss]]
		"civilian_destroyed":
			lines = [[tr("{unit} of {owner} is destroyed."), "destroy", loss]]
		"unit_captured":
			lines = [[tr("{unit} now serves {captor}."), "capture", loss]]
		"unit_ransom_offered":
			lines = [
				[tr("{unit} is held captive by {captor}."), "captive", loss],
				[tr("{owner} is asked for {price} gold."), "gold"],
				[tr("The offer expires on turn {expires_turn}."), "hourglass"],
			]
		"captive_freed":
			lines = [[tr("{unit} goes free and returns to {owner}."), "freed"]]
		"city_conquered":
			lines = [[tr("{city_name} now belongs to {conqueror}."), "conquest", loss]]
		"unit_promoted":
			lines = [[tr("{unit} of {owner} reaches veteran level {level}."), "star"]]
		"player_eliminated":
			lines = [[tr("{player_id} is out of the war."), "crown", loss]]
	for line in lines:
		line[0] = GdText.fill(line[0], _names_in(event))
	return lines


func _names_in(event: Dictionary) -> Dictionary:
	var names := event.duplicate()
	names["unit"] = SpoilsWords.get_unit_name(
		game, event.get("unit_type", ""), event.get("unit_name", "")
	)
	for key: String in ["owner", "captor", "conqueror", "player_id"]:
		names[key] = SpoilsWords.player(game, event.get(key, 0))
	return names


func _tone_for_loss_of(loser: int) -> StringName:
	# A spectator's id and a neutral city's owner are both 0.
	if viewer_id == 0 or viewer_id not in [_fight.attacker_owner, _fight.defender_owner]:
		return &"accent"
	return &"bad" if loser == viewer_id else &"good"
