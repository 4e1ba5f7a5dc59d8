extends "stage.gd"
## A game under the strikes model, with a duelist of mine beside a vampire of theirs.

const MODEL := {
	type = "strikes",
	strike_count = "unit.strikes",
	hit_chance = "100 - unit.miss_percent",
	critical_percent = "unit.critical",
	damage = "unit.attack * (3 if is_critical else 1)",
	drain_percent = "unit.drain",
}
const DUELIST := {
	name = "Duelist",
	attack = 1,
	defense = 5,
	max_hp = 40,
	weapons =
	{
		sword =
		{name = "Sword", attack = 7, stats = {strikes = 3, miss_percent = 30, critical = 10}},
		dagger = {name = "Dagger", attack = 2, stats = {strikes = 2}},
		bow = {name = "Bow", attack = 5, min_range = 2, range = 3, stats = {strikes = 1}},
	},
}
const VAMPIRE := {
	name = "Vampire",
	attack = 1,
	defense = 5,
	max_hp = 60,
	weapons = {fangs = {name = "Fangs", attack = 6, stats = {strikes = 2, drain = 50}}},
}

var duelist: GdMapUnit
var vampire: GdMapUnit


## Sets [param model] and adds the two unit types to the rules of [param target_game].
static func apply_rules(target_game: GdGame, model := MODEL) -> GdResult:
	var rules := target_game.get_rules()
	rules.combat_model = model
	rules.units.duelist = DUELIST
	rules.units.vampire = VAMPIRE
	return target_game.set_rules(rules)


func _init(with_map := false, model := MODEL) -> void:
	super(with_map)
	apply_rules(game, model)
	duelist = game.spawn_unit("duelist", me.id, Vector2i(1, 4))
	vampire = game.spawn_unit("vampire", foe.id, Vector2i(2, 4))


func attack_vampire(weapon_id: String) -> GdResult:
	return game.combat.attack(duelist.id, vampire.id, {weapon = weapon_id})
