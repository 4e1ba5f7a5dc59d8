extends "demo_window_test.gd"

var worker: GdMapUnit
## For each time that the ransom dialog opened: the turn, and whether the board was still moving.
var openings := []


func before_each() -> void:
	super()
	demo.set_field()
	demo.me.gold = 100
	demo.foe.set_civilian_posture(demo.me.id, GdCombat.POSTURE_RANSOM)
	worker = demo.game.spawn_unit("worker", demo.me.id, Vector2i(7, 4))
	demo.game.spawn_unit("warrior", demo.foe.id, Vector2i(8, 4))
	await demo.play()
	demo.skirmish.offers.opened.connect(
		func(): openings.append([demo.game.turn, demo.skirmish.animator.is_playing()])
	)
	await end_turn()


func test_accept_pays_and_brings_the_worker_home() -> void:
	var gold := demo.me.gold
	await press("Accept")
	await demo.settle()
	assert_eq([worker.owner_id, worker.captive_of, worker.cell], [demo.me.id, 0, Vector2i(0, 1)])
	assert_eq(demo.me.gold, gold - demo.game.ransom_price("worker"))
	assert_true(demo.skirmish.board.tokens.by_id[worker.id].visible)


func test_refuse_leaves_the_worker_to_its_captor() -> void:
	var gold := demo.me.gold
	await press("Refuse")
	assert_eq([worker.owner_id, demo.me.gold], [demo.foe.id, gold])


func test_defer_asks_once_a_turn_until_the_offer_expires() -> void:
	var expiries := record(demo.game.unit_ransom_expired)
	for turn in 3:
		assert_eq(worker.captive_of, demo.foe.id)
		await press("Defer")
		await end_turn()
	assert_eq(openings, [[2, false], [3, false], [4, false]])
	assert_eq([worker.owner_id, expiries[0][0].reason], [demo.foe.id, "timeout"])
	assert_false(SpoilsModal.any_open())
