@icon("../icons/classes/combat_preview.svg")
class_name SpoilsCombatPreview
extends SpoilsModal
## Shows an attack's odds, lets the player choose the weapon and posture, and submits the attack.

## The player pressed Attack. The dialog closes next, and then [param command] is submitted.
signal confirmed(command: Dictionary)

const WeaponChoice := preload("parts/weapon_choice.gd")
const CHIP_ICONS: Dictionary[int, String] = {
	GdCombat.POSTURE_CAPTURE: "capture",
	GdCombat.POSTURE_DESTROY: "destroy",
	GdCombat.POSTURE_RANSOM: "ransom",
}

var _attacker_id := 0
var _target_id := 0
var _options := {}
var _weapon_choice: WeaponChoice

@onready var _sides: Control = %Sides
@onready var _attacker: SpoilsFighterCard = %Attacker
@onready var _defender: SpoilsFighterCard = %Defender
@onready var _resolution: Control = %Resolution
@onready var _effect: SpoilsFact = %Effect
@onready var _at_stake: SpoilsFact = %AtStake
@onready var _source: SpoilsFact = %Source
@onready var _limit: SpoilsFact = %Limit
@onready var _reason: SpoilsFact = %Reason
@onready var _cancel: Button = %Cancel
@onready var _attack: Button = %Attack
@onready var _chips: Dictionary[int, Button] = {
	GdCombat.POSTURE_CAPTURE: %Capture,
	GdCombat.POSTURE_DESTROY: %Destroy,
	GdCombat.POSTURE_RANSOM: %Ransom,
}


## The [code]attack[/code] command for these [param options] of [method GdCombat.attack].
static func attack_command(attacker_id: int, target_id: int, options: Dictionary) -> Dictionary:
	return {"type": "attack", "attacker_id": attacker_id, "target_id": target_id}.merged(options)


func _ready() -> void:
	_weapon_choice = preload("parts/weapon_choice.tscn").instantiate()
	_weapon_choice.weapon_selected.connect(_select_weapon)
	_sides.add_sibling(_weapon_choice)
	_cancel.pressed.connect(close)
	_attack.pressed.connect(_confirm)
	for posture in _chips:
		_chips[posture].pressed.connect(_choose.bind(posture))


## Opens the dialog. The [param options] are those of [method GdCombat.attack], and go into the
## command as they are, but for the weapon and posture that the player chooses.
func open(attacker_id: int, target_id: int, options := {}) -> void:
	_attacker_id = attacker_id
	_target_id = target_id
	_options = options.duplicate(true)
	_present()


func _render() -> void:
	if not is_open():
		return
	var preview := game.combat.preview(_attacker_id, _target_id, _options)
	var verdict := game.check(attack_command(_attacker_id, _target_id, _options))
	_sides.visible = preview.ok
	_weapon_choice.show_weapons(game, _attacker_id, _target_id, _options, preview.attacker_weapon)
	_resolution.visible = preview.ok and not preview.capturable_ids.is_empty()
	_attack.disabled = not verdict.ok
	_attack.accessibility_description = verdict.message
	_reason.say(verdict.message, "info", &"warning")
	if not preview.ok:
		_set_title(tr("No attack is possible"), "cross", &"muted")
		_focus_inside()
		return
	_show_fighters(preview)
	if _resolution.visible:
		_show_chips(preview)
		_show_resolution(preview)


func _first_focus() -> Control:
	var usable := func(button: Button) -> bool:
		return button.is_visible_in_tree() and not button.disabled
	return ([_attack] + _chips.values() + [_cancel]).filter(usable)[0]


func _show_fighters(preview: GdCombatPreview) -> void:
	var attacker := game.get_unit(_attacker_id)
	var city := game.get_city(preview.defender_id)
	var defender := game.get_unit(preview.defender_id)
	show_unit(_attacker.nameplate, attacker)
	if city:
		show_city(_defender.nameplate, city.name, city.owner_id)
	else:
		show_unit(_defender.nameplate, defender)
	# With the caller's outcomes, the only known weapon is the one that the options name.
	var is_custom := preview.model == "custom"
	var attacker_weapon := (
		preview.attacker_weapon if not is_custom or _options.get("weapon") else ""
	)
	var defender_weapon := "" if is_custom else preview.defender_weapon
	_attacker.show_side(preview, "attacker", _get_weapon_name(attacker, attacker_weapon))
	_defender.show_side(preview, "defender", _get_weapon_name(defender, defender_weapon))
	if preview.ranged:
		_set_title(tr("Ranged attack"), "range")
	else:
		_set_title(tr("Assault on a city") if city else tr("Melee attack"), "war")


func _get_weapon_name(unit: GdMapUnit, weapon_id: String) -> String:
	return SpoilsWords.get_weapon_name(game, unit.type, weapon_id) if unit else ""


func _show_chips(preview: GdCombatPreview) -> void:
	var limit := tr("Capture and Ransom need an adjacent attacker that could enter the cell.")
	for posture in _chips:
		var chip := _chips[posture]
		chip.disabled = posture not in preview.allowed_postures
		chip.set_pressed_no_signal(posture == preview.posture and not chip.disabled)
		chip.icon = SpoilsStyle.icon("check" if chip.button_pressed else CHIP_ICONS[posture])
		chip.tooltip_text = limit if chip.disabled else _effect_of(posture, preview)
		chip.accessibility_description = chip.tooltip_text
	_limit.say(limit if preview.allowed_postures.size() < _chips.size() else "", "info", &"muted")


func _show_resolution(preview: GdCombatPreview) -> void:
	var posture := preview.posture
	if preview.defender_falls_chance == 0.0:
		_effect.say(tr("The defender cannot fall to this attack."), "survived")
	elif posture in preview.allowed_postures:
		_effect.say(_effect_of(posture, preview), CHIP_ICONS[posture])
	else:
		_effect.say(tr("Choose the fate of what you defeat."), "prompt")

	var names: Array[String] = []
	for unit_id in preview.capturable_ids:
		names.append(game.get_unit(unit_id).display_name)
	var stake := GdText.fill(
		tr("At stake if the defender falls: {units}"), {units = ", ".join(names)}
	)
	_at_stake.say("" if preview.capturable_ids == [preview.defender_id] else stake, "captive")

	var words := {posture = SpoilsWords.posture(posture), name = _defender.nameplate.note.text}
	_source.say(GdText.fill(_source_of(preview), words), "info", &"muted")


func _effect_of(posture: int, preview: GdCombatPreview) -> String:
	match posture:
		GdCombat.POSTURE_CAPTURE:
			return tr("The unit becomes yours. No XP.")
		GdCombat.POSTURE_DESTROY:
			return tr("The unit is destroyed. You gain XP.")
	var words := tr("Hold it for {price} gold, and keep it if they do not pay. No XP.")
	return GdText.fill(words, {price = preview.ransom_price})


func _source_of(preview: GdCombatPreview) -> String:
	match preview.posture_source:
		"choice":
			return tr("Posture: {posture}, for this attack only")
		"unit":
			return tr("Posture: {posture}, from this unit's override")
		"relation":
			return tr("Posture: {posture}, from your policy toward {name}")
	return tr("Posture: {posture}, the default")


## Pressing the chosen chip again takes the choice back.
func _choose(posture: int) -> void:
	var preview := game.combat.preview(_attacker_id, _target_id, _options)
	_options.erase("posture")
	if preview.posture != posture or preview.posture_source != "choice":
		_options["posture"] = posture
	refresh()


func _select_weapon(weapon_id: String) -> void:
	_options["weapon"] = weapon_id
	refresh()


func _confirm() -> void:
	if _weapon_choice.visible:
		_options["weapon"] = _weapon_choice.get_selected_id()
	var command := attack_command(_attacker_id, _target_id, _options)
	confirmed.emit(command)
	close()
	send(command)
