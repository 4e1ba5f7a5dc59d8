extends VBoxContainer
## The weapons and strikes of a finished fight, one line each.

# A longer fight shows this many of its first and last strikes, and the count of the rest.
const HEAD_STRIKE_COUNT := 8
const TAIL_STRIKE_COUNT := 4
const SIDE_ICONS: Dictionary[String, String] = {"attacker": "attack", "defender": "defense"}


## Returns [param names], or the translated roles if both sides have the same name.
static func disambiguate_names(names: Dictionary[String, String]) -> Dictionary[String, String]:
	if names.attacker != names.defender:
		return names
	var roles := ["Attacker", "Defender"].map(GdText.term)  # TRANSLATE
	return {"attacker": roles[0], "defender": roles[1]}


## [param fight] is a [code]combat_resolved[/code] event; [param names] has each side's name.
## The list is hidden for the caller's outcomes, and for the ratio model with no weapons.
func show_fight(game: GdGame, fight: Dictionary, names: Dictionary[String, String]) -> void:
	names = disambiguate_names(names)
	var lines: Array[Array] = []
	if fight.model != "custom":
		lines = _describe_weapons(game, fight, names)
	if fight.model == "strikes" or not lines.is_empty():
		lines += _describe_strikes(fight.strikes, names)
	SpoilsFact.list(self, lines, true)


func _describe_weapons(game: GdGame, fight: Dictionary, names: Dictionary) -> Array[Array]:
	var lines: Array[Array] = []
	for side in SIDE_ICONS:
		var weapon := SpoilsWords.get_weapon_name(
			game, fight[side + "_type"], fight[side + "_weapon"]
		)
		if not weapon.is_empty():
			var text := GdText.fill(
				tr("{unit} uses {weapon}."), {unit = names[side], weapon = weapon}
			)
			lines.append([text, "info", &"muted"])
	return lines


func _describe_strikes(strikes: Array, names: Dictionary) -> Array[Array]:
	var lines: Array[Array] = []
	var omitted_count := strikes.size() - HEAD_STRIKE_COUNT - TAIL_STRIKE_COUNT
	if omitted_count <= 1:
		lines.assign(strikes.map(_describe_strike.bind(names)))
		return lines
	var template := tr_n("{count} more strike", "{count} more strikes", omitted_count)
	lines = _describe_strikes(strikes.slice(0, HEAD_STRIKE_COUNT), names)
	lines.append([GdText.fill(template, {count = omitted_count}), "skip", &"muted"])
	lines += _describe_strikes(strikes.slice(-TAIL_STRIKE_COUNT), names)
	return lines


func _describe_strike(strike: Dictionary, names: Dictionary) -> Array:
	var values := {unit = names[strike.side], damage = strike.damage, healed = strike.healed}
	if not strike.hit:
		return [GdText.fill(tr("{unit} misses."), values), "cross", &"muted"]
	var line := [tr("{unit} hits for {damage} HP."), SIDE_ICONS[strike.side]]
	if strike.critical:
		line = [tr("{unit} hits critically for {damage} HP."), "star", &"warning"]
	line[0] = GdText.fill(line[0], values)
	if strike.healed > 0:
		line[0] += " " + GdText.fill(tr("Drains {healed} HP."), values)
	return line
