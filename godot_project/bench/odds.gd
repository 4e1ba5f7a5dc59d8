extends RefCounted
## The peer of `GdCombat.preview`: the same odds, from every pair of rolls, in typed GDScript.
##
## It has less to do. It is handed the modifiers, and checks no turn, range, war or posture.

const LOWEST_ROLL := 24
const HIGHEST_ROLL := 36
const FACES := HIGHEST_ROLL - LOWEST_ROLL + 1
const PAIRS := float(FACES * FACES)
## Floats put some exact halves just below the half.
const NUDGE := 1e-9

var defender_falls_chance: float
## How many pairs of rolls leave each amount of HP.
var attacker_ways := PackedInt32Array()
var defender_ways := PackedInt32Array()


class Fighter:
	var base: int
	var hp: int
	var max_hp: int
	var percents: PackedInt32Array

	func strength() -> float:
		var total := 100
		for percent in percents:
			total += percent
		return base * maxi(total, 10) / 100.0

	func vigour() -> float:
		return 1.0 - (max_hp - hp) / (3.0 * max_hp)


func _init(attacker: Fighter, defender: Fighter, ranged: bool) -> void:
	var attack := attacker.strength()
	var defense := defender.strength()
	var ratio := minf(maxf(attack, defense) / minf(attack, defense), 100.0)
	var edge := (((ratio + 3.0) / 4.0) ** 4 + 1.0) / 2.0
	if attack < defense:
		edge = 1.0 / edge
	var defender_hps := _hps_left(defender.hp, edge * attacker.vigour())
	var attacker_hps := PackedInt32Array([attacker.hp])
	if not ranged:
		attacker_hps = _hps_left(attacker.hp, defender.vigour() / edge)

	var weight := FACES if ranged else 1
	attacker_ways.resize(attacker.hp + 1)
	defender_ways.resize(defender.hp + 1)
	for defender_hp in defender_hps:
		for attacker_hp in attacker_hps:
			if attacker_hp > 0 or defender_hp > 0:
				attacker_ways[attacker_hp if attacker_hp > 0 else 0] += weight
				defender_ways[defender_hp if defender_hp > 0 else 0] += weight
			else:
				attacker_ways[int(attacker_hp > defender_hp)] += weight
				defender_ways[int(attacker_hp <= defender_hp)] += weight
	defender_falls_chance = defender_ways[0] / PAIRS


## `{HP left: chance}` by rising HP.
static func table(ways: PackedInt32Array) -> Dictionary:
	var chances := {}
	for hp in ways.size():
		if ways[hp] > 0:
			chances[hp] = ways[hp] / PAIRS
	return chances


static func _hps_left(hp: int, factor: float) -> PackedInt32Array:
	var left := PackedInt32Array()
	for roll in range(LOWEST_ROLL, HIGHEST_ROLL + 1):
		left.append(hp - maxi(1, roundi(roll * factor + NUDGE)))
	return left
