extends "stage.gd"
## A game whose rules have abilities, with a mage and a knight of mine and a guard of theirs.

const ABILITIES := {
	fireball = {name = "Fireball", action = {range = 2, radius = 1, damage = 30, cooldown = 2}},
	mend = {name = "Mend", action = {heal = 25}},
	brace = {name = "Brace", action = {affects = "self", add_ability = "shielded", turns = 2}},
	shielded = {name = "Shielded", effects = [{stat = "armor", add = 3}]},
	leadership = {name = "Leadership", effects = [{stat = "strength", percent = 10, radius = 2}]},
	poisoned = {name = "Poisoned", triggers = [{on = "turn_start", damage = 5}]},
	venom =
	{
		name = "Venom",
		triggers =
		[{on = "hit", affects = "opponent", damage = 4, add_ability = "poisoned", turns = 3}],
	},
	cleave = {name = "Cleave", triggers = [{on = "hit", radius = 1, damage = 10}]},
	plunder = {name = "Plunder", triggers = [{on = "hit", heal = 6, gold = 7}]},
	drill = {name = "Drill", effects = [{stat = "attack", add = 2}], promotion = {}},
	shock =
	{
		name = "Shock",
		effects = [{stat = "strength", percent = 15, when = "is_attacker"}],
		promotion = {},
	},
}
const MAGE := {name = "Mage", attack = 0, defense = 4, abilities = ["fireball", "mend", "brace"]}
const KNIGHT := {
	name = "Knight",
	attack = 12,
	defense = 10,
	attacks_per_turn = 2,
	stats = {armor = 2},
	bonus_vs = {mounted = 25},
	abilities = ["leadership"],
}

var mage: GdMapUnit
var knight: GdMapUnit
var guard: GdMapUnit


## Adds the abilities, the two unit types and [param extra_abilities] to the rules.
static func apply_rules(target_game: GdGame, extra_abilities := {}) -> void:
	var rules := target_game.get_rules()
	rules.abilities = ABILITIES.merged(extra_abilities, true)
	rules.units.mage = MAGE
	rules.units.knight = KNIGHT
	var result := target_game.set_rules(rules)
	assert(result.ok, result.message)


func _init(with_map := false) -> void:
	super(with_map)
	apply_rules(game)
	mage = game.spawn_unit("mage", me.id, Vector2i(1, 4))
	knight = game.spawn_unit("knight", me.id, Vector2i(2, 4))
	guard = game.spawn_unit("warrior", foe.id, Vector2i(3, 4))


## With a map: gives the mage a cooldown, the knight a promotion choice and the warrior a captive.
func populate() -> void:
	game.use_ability(mage.id, "fireball", guard.cell)
	game.end_turn()
	game.end_turn()
	knight.xp = 30
	game.promote_unit(knight.id, "drill")
	seize()
	warrior.add_ability("poisoned", 3)


## With a map: the knight fires three triggers, one of which damages a second enemy.
func attack_with_triggers() -> GdResult:
	game.spawn_unit("archer", foe.id, Vector2i(2, 5))
	for ability_id in ["venom", "cleave", "plunder"]:
		knight.add_ability(ability_id)
	return game.combat.attack(knight.id, guard.id)
