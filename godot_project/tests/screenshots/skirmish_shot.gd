extends RefCounted
## A battle for the first scenario's fords. The armies are placed, the last round is really played,
## and the mouse is on the horseman who holds the player's worker.

const ARMIES := {
	1:
	{
		Vector2i(6, 3): "warrior",
		Vector2i(5, 2): "archer",
		Vector2i(6, 6): "spearman",
		Vector2i(5, 5): "archer",
		Vector2i(4, 3): "catapult",
		Vector2i(5, 4): "horseman",
		Vector2i(8, 6): "worker",
		Vector2i(3, 2): "founder",
	},
	2:
	{
		Vector2i(7, 3): "spearman",
		Vector2i(8, 2): "archer",
		Vector2i(9, 3): "warrior",
		Vector2i(10, 5): "horseman",
		Vector2i(10, 4): "catapult",
		Vector2i(11, 1): "worker",
	},
}
const CAPTOR_CELL := Vector2i(8, 6)


static func stage(main: Control) -> void:
	var game := _battle()
	main.play(game)
	var skirmish: Skirmish = main.screen
	await skirmish.flow.human_turn_started
	skirmish.offers.close()
	skirmish.hud.toasts.warn(game.chronicle.entries_for(1).back().text)
	skirmish.commander.select(game.defender_at(Vector2i(6, 6)))
	skirmish.board.camera.zoom_at(Vector2.ZERO, 1.12)
	skirmish.board.camera.pan(
		skirmish.board.screen_point(CAPTOR_CELL) - main.size * Vector2(0.57, 0.7)
	)
	await _hover_cell(main, CAPTOR_CELL)


## The same battle with abilities: a mage aims an area attack.
static func aim_action(main: Control) -> void:
	var game := _battle()
	preload("../scenes/ability_fixture.gd").apply_rules(game)
	var mage := game.spawn_unit("mage", 1, Vector2i(6, 2))
	main.play(game)
	var skirmish: Skirmish = main.screen
	await skirmish.flow.human_turn_started
	skirmish.offers.close()
	skirmish.commander.select(mage.id)
	skirmish.commander.aim_ability("fireball")
	await _hover_cell(main, Vector2i(8, 2))


static func _hover_cell(main: Control, cell: Vector2i) -> void:
	var board: Board = main.screen.board
	await main.get_tree().process_frame
	main.get_viewport().warp_mouse(board.screen_point(cell))
	await main.get_tree().create_timer(0.5).timeout
	var motion := InputEventMouseMotion.new()
	motion.position = board.screen_point(cell)
	main.get_viewport().push_input(motion, true)


static func _battle() -> GdGame:
	var game := GdGame.new()
	game.load_scenario(SetupScreen.SCENARIOS[0])
	game.set_seed(1)
	for id in game.get_unit_ids():
		game.remove_unit(id)
	while game.turn < 8:
		game.end_turn({run_ai = false})
	for owner in ARMIES:
		for cell in ARMIES[owner]:
			game.spawn_unit(ARMIES[owner][cell], owner, cell)
	_attack(game, Vector2i(6, 3), Vector2i(7, 3))
	game.end_turn({run_ai = false})
	_attack(game, Vector2i(7, 3), Vector2i(6, 3))
	var horseman := game.get_unit(game.defender_at(Vector2i(10, 5)))
	horseman.hp = 42
	horseman.xp = 10
	game.move_unit(horseman.id, Vector2i(9, 6))
	_attack(game, horseman.cell, CAPTOR_CELL)
	game.end_turn({run_ai = false})
	return game


static func _attack(game: GdGame, from: Vector2i, at: Vector2i) -> void:
	game.combat.attack(game.defender_at(from), game.defender_at(at), {posture = "ransom"})
