@icon("../icons/classes/unit_panel.svg")
class_name SpoilsUnitPanel
extends SpoilsView
## One unit's stats, state and abilities. For the viewer's own units it also offers promotions,
## actions, waiting and the posture override.

## The player pressed an action that needs a target. Let the player pick one of
## [method GdGame.get_ability_options], and submit [code]use_ability[/code].
signal target_requested(unit_id: int, ability_id: String)

## When the viewer's units have a Wait button.
enum ShowWait {
	AUTO,  ## With a map, if the rules have abilities or the panel shows the unit's attacks left.
	ALWAYS,
	NEVER,
}

const UnitDetails := preload("parts/unit_details.gd")
const PromotionChoice := preload("parts/promotion_choice.gd")
const ActionList := preload("parts/action_list.gd")
## In multiples of the font size.
const MIN_DETAILS_HEIGHT := 3.0

## The unit to show. The panel hides itself while this names none.
@export var unit_id := 0:
	set(value):
		unit_id = value
		refresh()
## When the viewer's units have a Wait button.
@export var show_wait := ShowWait.AUTO:
	set(value):
		show_wait = value
		refresh()
## The fraction of the viewport's height above which the list of abilities scrolls.
@export_range(0.0, 1.0) var max_height_ratio := 0.75:
	set(value):
		max_height_ratio = value
		refresh()

var _attacks: SpoilsFact
var _income: SpoilsFact
var _details: UnitDetails
var _promotion_choice: PromotionChoice
var _action_list: ActionList
var _wait: Button

## Add your game's own buttons here.
@onready var actions: HFlowContainer = %Actions

@onready var _nameplate: SpoilsNameplate = %Nameplate
@onready var _bar: SpoilsHpBar = %Bar
@onready var _status: Control = %Status
@onready var _override: Control = %Override
@onready var _override_note: SpoilsFact = %OverrideNote
@onready var _posture: SpoilsPicker = %Posture


# These parts are added in code, so that a customized copy of the scene has them too.
func _ready() -> void:
	_posture.picked.connect(_pick)
	_attacks = _add_figure("Attacks", %Moves)
	_income = _add_figure("Income", %Xp)
	_details = preload("parts/unit_details.tscn").instantiate()
	_status.add_sibling(_details)
	_action_list = preload("parts/action_list.tscn").instantiate()
	_action_list.action_pressed.connect(_use_action)
	_details.add_sibling(_action_list)
	_promotion_choice = preload("parts/promotion_choice.tscn").instantiate()
	_promotion_choice.promotion_confirmed.connect(_promote_unit)
	_action_list.add_sibling(_promotion_choice)
	_wait = preload("parts/button.gd").new()
	_wait.name = "Wait"
	_wait.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_wait.icon = SpoilsStyle.icon("hourglass")
	_wait.pressed.connect(func() -> void: send(_create_wait_command()))
	actions.add_child(_wait, false, INTERNAL_MODE_FRONT)
	minimum_size_changed.connect(_limit_details_height)
	theme_changed.connect(_queue_refresh)
	get_viewport().size_changed.connect(_limit_details_height)


## Gives the focus to the panel's first visible control, if it has one.
func focus_first_control() -> void:
	for control: Control in find_children("*", "Control", true, false):
		if control.is_visible_in_tree() and control.focus_mode == FOCUS_ALL:
			control.grab_focus()
			return


func _render() -> void:
	var unit: GdMapUnit = game.get_unit(unit_id) if game else null
	visible = unit != null
	if unit == null:
		return
	var had_focus := is_inside_tree() and _holds_focus()
	show_unit(_nameplate, unit)
	_show_figures(unit)
	SpoilsFact.list(_status, _status_of(unit), true)
	_override.visible = unit.is_military and unit.owner_id == viewer_id
	_override_note.say(tr("When this unit defeats a civilian"), "", &"muted")
	_posture.accessibility_name = _override_note.text
	var choices := SpoilsWords.posture_choices(tr("Use civ default"))
	_posture.show_choices(choices, unit.get_posture_override())
	_details.show_unit(game, unit)
	_show_turn_controls(unit)
	_limit_details_height()
	if had_focus and not _holds_focus():
		focus_first_control()


func _add_figure(node_name: String, previous_sibling: Node) -> SpoilsFact:
	var fact: SpoilsFact = preload("parts/fact.tscn").instantiate()
	fact.name = node_name
	fact.small = true
	fact.wraps = false
	previous_sibling.add_sibling(fact)
	return fact


func _show_figures(unit: GdMapUnit) -> void:
	var moves := "%d/%d" % [unit.moves_left, unit.movement]
	var distances := str(unit.range)
	if unit.min_range > 1:
		distances = SpoilsWords.format_range(unit.min_range, unit.range)
	_figure(%Hp, tr("{value} HP"), "%d/%d" % [unit.hp, unit.max_hp], "hp", true)
	_figure(%Attack, tr("Attack {value}"), unit.attack, "attack", unit.attack > 0)
	_figure(%Defense, tr("Defense {value}"), unit.defense, "defense", unit.defense > 0)
	_figure(%Range, tr("Range {value}"), distances, "range", unit.range > 1)
	_figure(%Moves, tr("Moves {value}"), moves, "movement", game.has_map())
	_figure(%Xp, tr("{value} XP"), unit.xp, "xp", unit.is_military)
	_figure(_income, tr("Income {value}"), unit.income, "gold", unit.income > 0)
	_bar.show_hp(unit.hp, unit.max_hp)
	_bar.accessibility_name = (%Hp as SpoilsFact).text


func _show_turn_controls(unit: GdMapUnit) -> void:
	var is_owned := unit.owner_id == viewer_id and unit.captive_of == 0
	var action_ids := ActionList.get_action_ids(game, unit)
	var shows_attacks := (unit.attack > 0 or not action_ids.is_empty()) and _has_custom_turn(unit)
	# A condition can forbid attacking while attacks_left is above 0.
	var attacks_left := 0 if unit.can_act and not unit.has_attack else unit.attacks_left
	var attacks := "%d/%d" % [attacks_left, unit.get_stat("attacks_per_turn")]
	_figure(_attacks, tr("Attacks {value}"), attacks, "war", shows_attacks)
	if not is_owned:
		action_ids.clear()
	_action_list.show_actions(game, unit, action_ids)
	_promotion_choice.show_unit(game, unit, is_owned)
	var shows_wait := show_wait == ShowWait.ALWAYS
	if show_wait == ShowWait.AUTO and game.has_map():
		shows_wait = shows_attacks or not game.get_ability_ids().is_empty()
	_wait.visible = is_owned and shows_wait
	if _wait.visible:
		var result := game.check(_create_wait_command())
		_wait.text = tr("Wait")
		_wait.disabled = not result.ok
		_wait.tooltip_text = tr("Ends this unit's turn.") if result.ok else result.message
		_wait.accessibility_description = _wait.tooltip_text


## Returns whether the attacks left of [param unit] cannot be inferred from its moves left.
func _has_custom_turn(unit: GdMapUnit) -> bool:
	if unit.get_stat("attacks_per_turn") != 1 or unit.get_stat("move_after_attack"):
		return true
	if game.has_map():
		return unit.attacks_left != mini(unit.moves_left, 1)
	return unit.attacks_left > 1


func _limit_details_height() -> void:
	if not is_inside_tree():
		return
	var other_height := get_minimum_size().y - _details.get_combined_minimum_size().y
	_details.max_height = maxf(
		floorf(get_viewport_rect().size.y * max_height_ratio - other_height),
		MIN_DETAILS_HEIGHT * SpoilsStyle.em(self)
	)


func _figure(fact: SpoilsFact, words: String, value: Variant, icon: String, shown: bool) -> void:
	fact.say(GdText.fill(words, {value = value}) if shown else "", icon)


func _status_of(unit: GdMapUnit) -> Array[Array]:
	var facts: Array[Array] = []
	for weapon in unit.get_weapons():
		var values := {
			weapon = SpoilsWords.get_weapon_name(game, unit.type, weapon.id),
			attack = weapon.attack,
			distances = SpoilsWords.format_range(weapon.min_range, weapon.range),
		}
		var text := GdText.fill(tr("{weapon}: attack {attack}, range {distances}"), values)
		facts.append([text, "range" if weapon.ranged else "attack"])
	if unit.captive_of != 0:
		var offer := game.ransom_queue.get_offer(unit.offer_id)
		var terms := {captor = SpoilsWords.player(game, unit.captive_of), price = offer.price}
		var words := GdText.fill(tr("Held by {captor} for {price} gold"), terms)
		facts.append([words, "captive", &"warning"])
	elif unit.capturable:
		facts.append([tr("Can be captured"), "capture", &"muted"])
	for captor: int in game.get_player_ids().filter(unit.has_safe_conduct):
		var words := tr("Under safe conduct from {captor}")
		words = GdText.fill(words, {captor = SpoilsWords.player(game, captor)})
		facts.append([words, "safe_conduct", &"good"])
	if unit.carrier_id != 0:
		var carrier := game.get_unit(unit.carrier_id).display_name
		facts.append([GdText.fill(tr("Aboard: {carrier}"), {carrier = carrier}), "fleet"])
	if unit.capacity > 0:
		var values := {count = unit.cargo_ids.size(), capacity = unit.capacity}
		facts.append([GdText.fill(tr("Cargo {count}/{capacity}"), values), "fleet"])
	if unit.level > 0:
		facts.append([GdText.fill(tr("Veteran level {level}"), {level = unit.level}), "star"])
	if unit.fortified_turns > 0:
		facts.append([tr("Fortified"), "fortify"])
	if unit.owner_id == viewer_id and not unit.order.is_empty():
		var icon := "movement" if unit.order.order == "move" else "war"
		facts.append([_order_words(unit.order), icon])
	return facts


func _order_words(order: Dictionary) -> String:
	match order.order:
		"queue_attack":
			return tr("Attacks as the turn ends")
		"auto_engage":
			return tr("Attacks whatever is in range")
		"move":
			return GdText.fill(tr("Moving to {cell}"), {cell = order.cell})
		"guard":
			var values := {cell = str(order.cell), radius = order.radius}
			if order.radius == 0:
				return GdText.fill(tr("Holding {cell}"), values)
			return GdText.fill(tr("Guarding {cell}, radius {radius}"), values)
	return tr("Marching on a city")


func _pick(posture: int) -> void:
	send({"type": "set_posture_override", "unit_id": unit_id, "posture": posture})


func _use_action(ability_id: String) -> void:
	var action: Dictionary = game.get_ability(ability_id).action
	if action.get("affects") == "self" or (game.has_map() and action.range == 0):
		send(ActionList.create_command(unit_id, ability_id))
	else:
		target_requested.emit(unit_id, ability_id)


func _promote_unit(ability_id: String) -> void:
	send(PromotionChoice.create_command(unit_id, ability_id))


func _create_wait_command() -> Dictionary:
	return {"type": "end_unit_turn", "unit_id": unit_id}
