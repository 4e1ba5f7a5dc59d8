@tool
extends RefCounted
## A game of two units on one row of cells, set up to ask the rules about one fight.

## Why the fight could not be set up, or empty.
var obstacle := ""
## The odds, unless there is an [member obstacle].
var preview: GdCombatPreview

var _game := GdGame.new()
var _units: Array[GdMapUnit] = []


## Each of the two [param sides], attacker first, is [code]{type, hp, gold}[/code]. The defender
## stands on [param terrain], [param distance] cells away. An empty [param weapon_id] selects the
## attacker's best weapon.
func _init(
	rules: Dictionary, terrain: String, sides: Array[Dictionary], distance: int, weapon_id: String
) -> void:
	var terrain_indices := PackedByteArray()
	terrain_indices.resize(distance + 1)
	_game.set_rules(rules)
	_game.set_map(GdGame.GRID_SQUARE_8, Rect2i(0, 0, distance + 1, 1), [terrain], terrain_indices)
	for index in sides.size():
		if obstacle.is_empty():
			obstacle = _add_side(sides[index], Vector2i(index * distance, 0))
	if obstacle.is_empty():
		var options := {} if weapon_id.is_empty() else {"weapon": weapon_id}
		preview = _game.combat.preview(_units[0].id, _units[1].id, options)
		obstacle = preview.message


## [method GdCombat.score_postures] for an attacker of each personality, by the personality's name.
func scores() -> Array[Dictionary]:
	var rows: Array[Dictionary] = []
	for personality in _game.get_personality_ids():
		_game.get_player(_units[0].owner_id).personality = personality
		var row := _game.combat.score_postures(_units[0].id, _units[1].id)
		row["name"] = GdText.term(_game.get_personality(personality).name)
		rows.append(row)
	return rows


func _add_side(side: Dictionary, cell: Vector2i) -> String:
	var player := _game.add_player(str(cell))
	player.gold = side.gold
	var spawn := {"type": "spawn_unit", "unit_type": side.type, "owner": player.id, "cell": cell}
	# The chosen terrain is the defender's. The attacker takes any ground that will have it.
	for terrain in _game.get_terrain_ids():
		if _units.is_empty() and not _game.check(spawn).ok:
			_game.set_terrain(cell, terrain)
	var result := _game.submit(spawn)
	if result.code == "impassable":
		var words := GdText.term("{unit} cannot stand on this terrain.")  # TRANSLATE
		return GdText.fill(words, {unit = SpoilsWords.unit_type(_game, side.type)})
	if result.ok:
		_units.append(_game.get_unit(result.events[0].unit_id))
		_units.back().hp = side.hp
	return result.message
