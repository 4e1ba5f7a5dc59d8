extends "demo_test.gd"
## The board and HUD with a combat model, and with units and cities that have their own stats.

const StrikesStage := preload("../scenes/strikes_stage.gd")


func before_each() -> void:
	super()
	demo.set_field()


func test_board_follows_edits_of_units_and_cities() -> void:
	var city := demo.game.add_city("Fort", demo.me.id, Vector2i(2, 4))
	city.max_hp = 500
	await demo.play()
	var tokens := demo.skirmish.board.tokens.by_id
	assert_eq(tokens[city.id].max_hp, 500)
	var transfers := record(EventBus.city_transferred)
	var unit := demo.game.spawn_unit(
		"warrior", demo.me.id, Vector2i(4, 2), {stats = {max_hp = 250}}
	)
	await demo.settle()
	assert_eq([tokens[unit.id].hp, tokens[unit.id].max_hp], [250, 250])
	unit.set_stat("max_hp", 30)
	city.name = "Keep"
	city.owner_id = demo.foe.id
	await demo.settle()
	assert_eq([tokens[unit.id].hp, tokens[unit.id].max_hp], [30, 30])
	assert_eq([tokens[city.id].title, tokens[city.id].owner_id], ["Keep", demo.foe.id])
	assert_eq(transfers.size(), 1)


func test_hover_card_shows_the_name_and_strikes() -> void:
	StrikesStage.apply_rules(demo.game)
	var duelist := demo.game.spawn_unit("duelist", demo.me.id, Vector2i(4, 2))
	var vampire := demo.game.spawn_unit("vampire", demo.foe.id, Vector2i(6, 2))
	duelist.set_stat("movement", 1)
	await demo.play()
	await click_cell(duelist.cell)
	move_mouse(demo.point(vampire.cell))
	vampire.name = "[b]%s"
	await demo.settle()
	var text := demo.words(demo.skirmish.hud.hover_card)
	assert_string_contains(text, "Goldvein [b]%s · 60 HP")
	assert_string_contains(text, "Damage 5 × 1 against none")


func test_board_and_city_panel_show_a_neutral_city_until_it_is_conquered() -> void:
	var city := demo.game.add_city("Village", 0, Vector2i(5, 2))
	city.hp = 1
	var unit := demo.game.spawn_unit("warrior", demo.me.id, Vector2i(4, 2))
	var preview: MapPreview = add_child_autofree(
		load("res://demo/menu/map_preview.tscn").instantiate()
	)
	preview.show_game(demo.game)
	preview.hide()
	await demo.play()
	var token := demo.skirmish.board.tokens.by_id[city.id]
	assert_eq(token.owner_id, 0)
	demo.skirmish.commander.select(city.id)
	await demo.settle()
	assert_string_contains(demo.words(demo.skirmish.hud), "Neutral · 1/")
	demo.game.combat.attack(unit.id, city.id)
	await demo.settle()
	assert_eq(token.owner_id, demo.me.id)


func test_board_hides_cargo_until_it_is_unloaded() -> void:
	demo.game.set_terrain(Vector2i(4, 2), "water")
	var galley := demo.game.spawn_unit("galley", demo.me.id, Vector2i(4, 2))
	var archer := demo.game.spawn_unit("archer", demo.me.id, galley.cell, {carrier_id = galley.id})
	var warrior := demo.game.spawn_unit("warrior", demo.me.id, Vector2i(3, 2))
	await demo.play()
	var tokens := demo.skirmish.board.tokens.by_id
	assert_eq([tokens[archer.id].visible, tokens[warrior.id].visible], [false, true])
	demo.game.load_unit(warrior.id, galley.id)
	demo.game.unload_unit(archer.id, Vector2i(5, 2))
	await demo.settle()
	assert_eq([tokens[archer.id].visible, tokens[warrior.id].visible], [true, false])
	assert_eq(tokens[archer.id].cell, Vector2i(5, 2))


func test_ending_is_a_victory_if_any_winner_is_human() -> void:
	var ally := demo.game.add_player("Ashfang")
	demo.game.end_game([demo.foe.id, ally.id])
	var ending := Ending.new(demo.game, ally.id)
	assert_eq(ending.title, "Victory")
	assert_string_contains(ending.text, "Goldvein and Ashfang won")
