extends "two_sides.gd"
## A game with [constant ABILITIES], and an enemy [member raider] adjacent to the warrior.

const ABILITIES := {
	banner = {name = "Banner", effects = [{stat = "strength", percent = 10, radius = 1}]},
	blast = {action = {range = 3, min_range = 1, radius = 1, damage = 30, gold = -5}},
	cover = {name = "Cover", effects = [{stat = "strength", percent = 20}]},
	drill = {effects = [{stat = "defense", add = 2}], promotion = {}, meta = {icon = 3}},
	march = {effects = [{stat = "movement", add = 1}], promotion = {requires = ["drill"]}},
	mend = {action = {heal = 30, cooldown = 2, xp = 1}},
	poisoned = {triggers = [{on = "turn_start", damage = 8}]},
	venom = {triggers = [{on = "hit", affects = "opponent", add_ability = "poisoned", turns = 2}]},
}

var raider: GdMapUnit


func before_each() -> void:
	start(true)


func start(on_map := false) -> void:
	super(on_map)
	assert_ok(game.set_rules({abilities = ABILITIES}))
	raider = game.spawn_unit("warrior", foe.id, Vector2i(1, 2))


func end_round() -> void:
	var turn := game.turn
	while game.turn == turn and game.end_turn().ok:
		pass
	assert_eq(game.turn, turn + 1)


func get_values(rows: Array, key: String) -> Array:
	return rows.map(func(row): return row[key])
