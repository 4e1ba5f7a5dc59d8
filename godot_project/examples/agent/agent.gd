extends RefCounted
## A player that never touches the game: JSON text goes in, and one command comes out as JSON text.
## To let a language model play, replace [method choose] with a call to it.

const NEVER := -1.0

var _seen: Dictionary
var _units_by_id := {}


func choose(observation: String) -> String:
	_seen = JSON.parse_string(observation)
	_units_by_id.clear()
	for unit: Dictionary in _seen.units:
		_units_by_id[unit.id] = unit
	var commands: Array = _seen.legal_commands
	var scores := commands.map(_score)
	return JSON.stringify(commands[scores.find(scores.max())])


func _score(command: Dictionary) -> float:
	var score := NEVER
	match command.type:
		"accept_ransom":
			score = 500
		"refuse_ransom":
			score = _score_refusal(command)
		"attack":
			score = _score_attack(command)
		"move_unit":
			score = _score_move(command)
		"recruit":
			score = _score_recruit(command)
		"end_turn":
			score = 0
	return score


## It saves up until the last chance to pay.
func _score_refusal(command: Dictionary) -> float:
	for offer: Dictionary in _seen.offers:
		if offer.offer_id == command.offer_id and offer.turns_left == 1:
			return 400
	return NEVER


func _score_attack(command: Dictionary) -> float:
	for odds: Dictionary in _seen.odds:
		if odds.attacker_id == command.attacker_id and odds.target_id == command.target_id:
			var greed := 10 if command.get("posture") == "ransom" else 0
			return NEVER if odds.die > 0 else 100 + odds.win + greed
	return NEVER


## Soldiers walk toward the nearest enemy.
func _score_move(command: Dictionary) -> float:
	var unit: Dictionary = _units_by_id[command.unit_id]
	if _seen.rules.units[unit.type].attack == 0:
		return NEVER
	var progress := _distance_to_enemy(unit.cell) - _distance_to_enemy(command.cell)
	return progress if progress > 0 else NEVER


func _score_recruit(command: Dictionary) -> float:
	var type: Dictionary = _seen.rules.units[command.unit_type]
	var is_foot_soldier: bool = type.domain == "land" and type.range == 1 and type.attack > 0
	return type.attack if is_foot_soldier and _seen.offers.is_empty() else NEVER


func _distance_to_enemy(cell: Array) -> float:
	var nearest := INF
	for thing: Dictionary in _seen.units + _seen.cities:
		if thing.owner == "opp" and not thing.has("held_by") and not thing.has("safe_conduct"):
			var offset := Vector2(thing.cell[0] - cell[0], thing.cell[1] - cell[1])
			nearest = minf(nearest, offset.length())
	return nearest
