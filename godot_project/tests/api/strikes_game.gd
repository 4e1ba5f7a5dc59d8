extends "recorded_game.gd"
## A game under the strikes model: [member knight] has two weapons and is adjacent to [member orc].

const MODEL := {
	type = "strikes",
	strike_count = "unit.strikes",
	hit_chance = "unit.accuracy",
	damage = "unit.attack - opponent.armor",
}
const UNITS := {
	knight =
	{
		name = "Knight",
		defense = 5,
		max_hp = 20,
		stats = {strikes = 1, accuracy = 100, armor = 1, flying = false},
		weapons =
		{
			bow = {attack = 4, min_range = 2, range = 3},
			sword = {name = "Long sword", attack = 6, stats = {strikes = 2, accuracy = 50}},
		},
	},
	orc =
	{name = "Orc", attack = 4, defense = 5, max_hp = 12, stats = {strikes = 1, accuracy = 100}},
}

var knight: GdMapUnit
var orc: GdMapUnit


func start(on_map := false) -> void:
	super(on_map)
	var units: Dictionary = game.get_rules().units.merged(UNITS, true)
	assert_ok(game.set_rules({combat_model = MODEL, units = units}))
	knight = game.spawn_unit("knight", me.id, Vector2i(4, 4))
	orc = game.spawn_unit("orc", foe.id, Vector2i(5, 4))
	game.remove_unit(warrior.id)
