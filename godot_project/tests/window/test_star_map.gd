extends SpoilsWindowTest

const StarMap := preload("res://examples/star_map/star_map.gd")


func test_a_real_mouse_plays_a_turn_in_the_middle_of_a_war() -> void:
	var map: StarMap = add_child_autofree(
		load("res://examples/star_map/star_map.tscn").instantiate()
	)
	map.new_game(1)
	for turn in 9:
		StarMap.Admiral.give_orders(map.galaxy, "p1")
		map.end_turn()
	await real_click(map.get_node("%EndTurn"))
	await real_click(map.chart.buttons.A)
	assert_eq([map.galaxy.turn, map.chart.selected], [11, "A"])
	await screenshot("star_map")
