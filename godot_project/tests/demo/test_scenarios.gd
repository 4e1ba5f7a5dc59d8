extends SpoilsTest

const FIRST := "res://demo/scenarios/the_ford.json"
const SEEDS := 10
const PLAYER := 1


func test_in_every_scenario_each_city_can_be_marched_on() -> void:
	for path in SetupScreen.SCENARIOS:
		var game := _start(path, 1)
		var scout: int = game.get_unit_ids(PLAYER)[0]
		for id in game.get_unit_ids():
			if id != scout:
				game.remove_unit(id)
		for id in game.get_city_ids():
			assert_ne(game.find_path(scout, game.get_city(id).cell).size(), 0, path)


func test_the_first_scenario_has_a_worker_to_take_on_turn_one() -> void:
	var game := _start(FIRST, 1)
	var captures := record(game.unit_captured)
	for id in game.get_unit_ids(PLAYER):
		_strike(game, game.get_unit(id))
	assert_eq(captures.map(func(heard): return heard[0].unit_type), ["worker"])


func test_in_the_first_scenario_a_worker_left_out_is_soon_held_for_ransom() -> void:
	for dice in SEEDS:
		for captures_first in [false, true]:
			var game := _start(FIRST, dice)
			if captures_first:
				_strike(game, game.get_unit(game.get_unit_ids(PLAYER)[0]))
			while game.turn < 4 and game.ransom_queue.pending_offers_for(PLAYER).is_empty():
				game.end_turn()
			var offers := game.ransom_queue.pending_offers_for(PLAYER)
			assert_eq(offers.map(func(offer): return offer.affordable), [true], "seed %d" % dice)


func test_a_sensible_player_wins_the_first_scenario_and_an_idle_one_loses() -> void:
	var wins := 0
	for dice in SEEDS:
		var game := _start(FIRST, dice)
		while game.turn < 80 and not game.is_over():
			_play_sensibly(game)
			game.end_turn()
		wins += int(game.winner_id == PLAYER)
	assert_gte(wins, SEEDS * 0.8)

	var neglected := _start(FIRST, 1)
	while neglected.turn < 200 and not neglected.is_over():
		neglected.end_turn()
	assert_eq(neglected.winner_id, 2)


func _start(path: String, dice: int) -> GdGame:
	var game := GdGame.new()
	assert_eq(game.load_scenario(path).message, "")
	game.set_seed(dice)
	game.get_player(PLAYER).new_player_capture_prompt = false
	return game


## Founds, recruits, takes the fights that the odds favour, and marches from turn 5.
func _play_sensibly(game: GdGame) -> void:
	var units := Array(game.get_unit_ids(PLAYER)).map(game.get_unit)
	var army := units.filter(func(unit): return unit.is_military)
	army.sort_custom(func(a, b): return a.range > b.range)
	for unit in units:
		if unit.type == "founder":
			game.found_city(unit.id)
	for city in game.get_city_ids(PLAYER):
		game.recruit(city, ["warrior", "archer", "warrior", "catapult"][army.size() % 4])
	for unit in army:
		if game.is_over() or _strike(game, unit) or unit.hp < 50 or game.turn < 5:
			continue
		var goal := game.get_city(game.get_city_ids(2)[0]).cell
		if game.distance(unit.cell, goal) > 2:
			var cells := Array(game.reachable_cells(unit.id)) + [unit.cell]
			cells.sort_custom(func(a, b): return game.distance(a, goal) < game.distance(b, goal))
			game.move_unit(unit.id, cells[0])


## Makes the unit's best attack, if it has one that is at least an even trade.
func _strike(game: GdGame, unit: GdMapUnit) -> bool:
	var best: Intent
	var best_gain := -5.0
	for id in game.get_unit_ids(2) + game.get_city_ids(2):
		if game.attack_cells(unit.id, id).is_empty():
			continue
		var target: Object = game.get_unit(id) if game.get_unit(id) else game.get_city(id)
		var intent := Intent.of(game, unit, target.cell)
		var odds := intent.preview
		var gain := _loss(odds.defender_hp, odds.defender_hp_odds)
		gain -= _loss(odds.attacker_hp, odds.attacker_hp_odds)
		gain += 10 if target is GdCity else 0
		gain += 100 * (odds.defender_falls_chance - odds.attacker_falls_chance)
		if gain > best_gain and odds.posture_code.is_empty():
			best = intent
			best_gain = gain
	if best:
		game.move_unit(unit.id, best.stop)
		game.combat.attack(unit.id, best.target_id)
	return best != null


func _loss(hp: int, hp_odds: Dictionary) -> float:
	var mean := 0.0
	for left in hp_odds:
		mean += (hp - left) * hp_odds[left]
	return mean
