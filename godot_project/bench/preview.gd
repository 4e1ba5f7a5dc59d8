extends "res://bench/topic.gd"
## `GdCombat.preview` against `odds.gd`, on the attacks of a real turn.

const Odds := preload("res://bench/odds.gd")
const UPHILL := {attacker_modifiers = {"High ground": 25}}

var _combat := game.combat
var _read: Variant


class Fight:
	var attacker_id: int
	var target_id: int
	var attacker := Odds.Fighter.new()
	var defender := Odds.Fighter.new()
	var ranged: bool


func measure() -> Dictionary:
	restart()
	var plain := _fights({})
	var uphill := _fights(UPHILL)
	var calls := plain.size()
	return {
		chance = race(_chances.bind(plain), _peer_chances.bind(plain), calls),
		modified = race(_uphill_chances.bind(uphill), _peer_chances.bind(uphill), calls),
		tables = race(_tables.bind(plain), _peer_tables.bind(plain), calls),
		disagreements = _disagreements(plain, {}) + _disagreements(uphill, UPHILL),
	}


func _fights(options: Dictionary) -> Array[Fight]:
	var fights: Array[Fight] = []
	for repeat: int in job.passes:
		for attack: Dictionary in job.attacks:
			var fight := Fight.new()
			fight.attacker_id = attack.attacker_id
			fight.target_id = attack.target_id
			var preview := _combat.preview(fight.attacker_id, fight.target_id, options)
			fight.ranged = preview.ranged
			for side: String in ["attacker", "defender"]:
				for field: String in ["base", "hp", "max_hp"]:
					fight[side][field] = preview["%s_%s" % [side, field]]
				fight[side].percents = PackedInt32Array(preview[side + "_modifiers"].values())
			fights.append(fight)
	return fights


func _disagreements(fights: Array[Fight], options: Dictionary) -> int:
	var count := 0
	for fight in fights:
		var ours := _combat.preview(fight.attacker_id, fight.target_id, options)
		var peer := Odds.new(fight.attacker, fight.defender, fight.ranged)
		count += int(ours.defender_falls_chance != peer.defender_falls_chance)
		count += int(ours.attacker_hp_odds != Odds.table(peer.attacker_ways))
		count += int(ours.defender_hp_odds != Odds.table(peer.defender_ways))
	return count


func _chances(fights: Array[Fight]) -> void:
	for fight in fights:
		_read = _combat.preview(fight.attacker_id, fight.target_id).defender_falls_chance


func _uphill_chances(fights: Array[Fight]) -> void:
	for fight in fights:
		_read = _combat.preview(fight.attacker_id, fight.target_id, UPHILL).defender_falls_chance


func _peer_chances(fights: Array[Fight]) -> void:
	for fight in fights:
		_read = Odds.new(fight.attacker, fight.defender, fight.ranged).defender_falls_chance


func _tables(fights: Array[Fight]) -> void:
	for fight in fights:
		var preview := _combat.preview(fight.attacker_id, fight.target_id)
		_read = preview.attacker_hp_odds
		_read = preview.defender_hp_odds


func _peer_tables(fights: Array[Fight]) -> void:
	for fight in fights:
		var odds := Odds.new(fight.attacker, fight.defender, fight.ranged)
		_read = Odds.table(odds.attacker_ways)
		_read = Odds.table(odds.defender_ways)
