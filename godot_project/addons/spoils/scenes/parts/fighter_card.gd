@tool
class_name SpoilsFighterCard
extends PanelContainer
## One side of a preview: its weapon, its strength or strikes under the combat model, and its odds.

const FIGURE_ROW := preload("figure_row.tscn")

@onready var nameplate: SpoilsNameplate = %Nameplate
@onready var _strength: Label = %Strength
@onready var _modifiers: Control = %Modifiers
@onready var _chart: SpoilsOddsChart = %Chart
@onready var _hp_left: SpoilsFact = %HpLeft
@onready var _falls: SpoilsFact = %Falls


## [param side] is [code]"attacker"[/code] or [code]"defender"[/code].
## [param weapon_name] is translated, or empty for no weapon.
func show_side(preview: GdCombatPreview, side: String, weapon_name := "") -> void:
	var attacks := side == "attacker"
	var rows: Array[Array] = []
	if not weapon_name.is_empty():
		rows.append([GdText.fill(tr("Weapon: {weapon}"), {weapon = weapon_name}), ""])
	match preview.model:
		"ratio":
			_show_headline(
				SpoilsWords.number(preview.get(side + "_strength")), tr("Strength {value}")
			)
			var label := tr("Base attack") if attacks else tr("Base defense")
			rows.append([label, str(preview.get(side + "_base"))])
			rows += _get_modifier_rows(preview.get(side + "_rows"))
		"strikes":
			var strikes: Dictionary = preview.get(side + "_strikes")
			_show_headline(SpoilsWords.format_strikes(strikes), tr("Damage times strikes: {value}"))
			rows += _get_strike_rows(strikes) + _get_modifier_rows(preview.get(side + "_rows"))
		_:
			_show_headline("", "")
	var row_nodes := SpoilsStyle.fit_rows(_modifiers, FIGURE_ROW, rows.size())
	for index in rows.size():
		_show_row.callv([row_nodes[index]] + rows[index])
	_show_hp(
		preview.get(side + "_hp"), preview.get(side + "_max_hp"), preview.get(side + "_hp_odds")
	)
	var falls: float = preview.get(side + "_falls_chance")
	var words := GdText.fill(tr("Chance to fall: {chance}"), {chance = SpoilsWords.chance(falls)})
	if falls > 0.0:
		_falls.say(words, "killed", &"bad" if attacks else &"good")
	else:
		_falls.say(words, "survived")


func _show_headline(value: String, accessibility_template: String) -> void:
	_strength.visible = not value.is_empty()
	_strength.text = value
	_strength.accessibility_name = GdText.fill(accessibility_template, {value = value})


func _get_modifier_rows(modifiers: Array) -> Array[Array]:
	var rows: Array[Array] = []
	for modifier: Dictionary in modifiers:
		var percent: int = modifier.percent
		rows.append([modifier.label, "%+d%%" % percent, &"bad" if percent < 0 else &"good"])
	return rows


func _get_strike_rows(strikes: Dictionary) -> Array[Array]:
	if strikes.strike_count == 0:
		return [[tr("Does not strike"), ""]]
	var rows: Array[Array] = [
		[tr("Damage per hit"), SpoilsWords.format_range(strikes.damage_min, strikes.damage_max)],
		[tr("Strikes"), str(strikes.strike_count)],
	]
	if strikes.hits_per_strike > 1:
		rows.append([tr("Hits per strike"), str(strikes.hits_per_strike)])
	if strikes.round_count > 1:
		rows.append([tr("Maximum rounds"), str(strikes.round_count)])
	rows.append([tr("Hit chance"), SpoilsWords.chance(strikes.hit_chance)])
	if strikes.critical_chance > 0.0:
		rows.append([tr("Critical chance"), SpoilsWords.chance(strikes.critical_chance)])
		rows.append([tr("Maximum critical damage"), str(strikes.critical_damage)])
	return rows


func _show_row(row: Node, label: String, value: String, tone := &"text") -> void:
	(row.get_node(^"Label") as SpoilsFact).say(label, "", &"muted")
	(row.get_node(^"Value") as SpoilsFact).say(value, "", tone)


func _show_hp(hp: int, max_hp: int, odds: Dictionary) -> void:
	var span := {hp = hp, least = odds.keys().min(), most = odds.keys().max()}
	var words := tr("{hp} HP now, {least} to {most} after")
	if span.least == span.most:
		words = tr("{hp} HP now, {most} after")
	_hp_left.say(GdText.fill(words, span), "hp", &"muted")
	_chart.show_odds(hp, max_hp, odds)
	_chart.accessibility_name = _hp_left.text
