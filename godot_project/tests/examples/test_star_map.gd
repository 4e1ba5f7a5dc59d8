extends SpoilsTest

const StarMap := preload("res://examples/star_map/star_map.gd")

var map: StarMap


func before_each() -> void:
	map = add_child_autofree(load("res://examples/star_map/star_map.tscn").instantiate())
	map.new_game(1)


func test_two_clicks_send_a_fleet_whose_battle_is_reported_both_ways() -> void:
	await click(map.chart.buttons.A)
	await click(map.chart.buttons.D)
	assert_eq(map.galaxy.stars.A.ships, 3)
	for turn in map.galaxy.travel_turns("A", "D"):
		await click(map.get_node("%EndTurn"))
	assert_eq(map.galaxy.stars.D.owner, "p1")
	var rows := map.get_node("%Reports").get_children()
	var row: Node = rows.filter(func(r): return "Deneb" in r.get_node("%Text").text)[0]
	assert_string_contains(row.get_node("%Text").text, "Your fleet (9 ships) emerged")
	assert_eq(JSON.parse_string(row.get_node("%Json").text).control_after, "me")


func test_the_rivals_ships_take_no_orders_from_you() -> void:
	await click(map.chart.buttons.Z)
	await click(map.chart.buttons.D)
	assert_eq(map.galaxy.fleets.size(), 0)


func test_the_admiral_beats_a_player_who_does_nothing_and_a_new_game_starts_clean() -> void:
	while not map.get_node("%EndTurn").disabled and map.galaxy.turn < 200:
		map.end_turn()
	assert_string_contains(map.get_node("%Hint").text, "Admiral Krios wins")
	await click(map.get_node("%NewGame"))
	assert_eq([map.galaxy.turn, map.get_node("%Reports").get_child_count()], [1, 0])
