extends "bounded_scroll.gd"
## A unit's custom stats, bonuses, captives and abilities, as text. It hides if there are none.

const SOURCE_ICONS: Dictionary[String, String] = {
	"promotion": "star", "player": "crown", "terrain": "locate", "aura": "squad"
}
const SEPARATOR := " · "

static var _built_in_stat_names: Array = []

var _unit_id := 0


func show_unit(game: GdGame, unit: GdMapUnit) -> void:
	if unit.id != _unit_id:
		_unit_id = unit.id
		scroll_vertical = 0
	var lines: Array[Array] = [
		[_format_custom_stats(game, unit), "info"], [_format_bonuses(unit), "war"]
	]
	for captive_id in unit.captive_ids:
		lines.append([_format_captive(game, game.get_unit(captive_id)), "captive"])
	for status in unit.get_ability_statuses():
		var icon: String = SOURCE_ICONS.get(status.source, "ability")
		lines.append([_format_status(game, status), "hourglass" if status.turns_left else icon])
		lines.append([game.describe_ability(status.id), "", &"muted"])
	lines.assign(lines.filter(func(line: Array) -> bool: return not line[0].is_empty()))
	SpoilsFact.list(%Lines, lines, true)
	visible = not lines.is_empty()
	accessibility_name = tr("Details")


# The built-in rules have no custom stat, so a unit under them has exactly the built-in ones.
static func _get_built_in_stat_names() -> Array:
	if _built_in_stat_names.is_empty():
		var game := GdGame.new()
		var unit := game.spawn_unit(game.get_unit_type_ids()[0], game.add_player("Sample").id)
		_built_in_stat_names = unit.get_stats().keys()
	return _built_in_stat_names


## A stat is omitted if it is 0 and the type of [param unit] does not declare it.
func _format_custom_stats(game: GdGame, unit: GdMapUnit) -> String:
	var declared_stats: Dictionary = game.get_unit_type(unit.type).get("stats", {})
	var stats := unit.get_stats()
	var parts := PackedStringArray()
	for stat: String in stats:
		if stat not in _get_built_in_stat_names() and (stats[stat] or stat in declared_stats):
			parts.append("%s %d" % [GdText.term(stat).replace("_", " "), stats[stat]])
	return SEPARATOR.join(parts)


func _format_bonuses(unit: GdMapUnit) -> String:
	var bonuses := unit.get_bonuses()
	var parts := PackedStringArray()
	for tag: String in bonuses:
		var label := GdText.modifier_label({source = "against", name = tag, percent = bonuses[tag]})
		parts.append("%s %+d%%" % [label, bonuses[tag]])
	return SEPARATOR.join(parts)


func _format_captive(game: GdGame, captive: GdMapUnit) -> String:
	var values := {
		unit = captive.display_name,
		owner = SpoilsWords.player(game, captive.owner_id),
		price = game.ransom_queue.get_offer(captive.offer_id).price,
	}
	return GdText.fill(tr("Holds {unit} of {owner} for {price} gold"), values)


## [param status] is an element of [method GdMapUnit.get_ability_statuses].
func _format_status(game: GdGame, status: Dictionary) -> String:
	var parts := PackedStringArray([SpoilsWords.get_ability_name(game, status.id)])
	match status.source:
		"promotion":
			parts.append(tr("Promotion"))
		"player":
			parts.append(tr("From its owner"))
		"terrain":
			parts.append(tr("From the terrain"))
		"aura":
			parts.append(tr("From a nearby unit"))
	if status.turns_left > 0:
		var template := tr_n("{count} turn left", "{count} turns left", status.turns_left)
		parts.append(GdText.fill(template, {count = status.turns_left}))
	if status.cooldown > 0:
		var template := tr_n("Ready in {count} turn", "Ready in {count} turns", status.cooldown)
		parts.append(GdText.fill(template, {count = status.cooldown}))
	return SEPARATOR.join(parts)
