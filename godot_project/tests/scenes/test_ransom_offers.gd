extends "scene_test.gd"

var offers: SpoilsRansomOffers
var openings: Array
var price: int


func before_each() -> void:
	stage = Stage.new(true)
	price = game.ransom_price("worker")
	stage.foe.gold = price
	offers = add_view("ransom_offers", stage.foe)
	openings = record(offers.opened)
	stage.seize()


func test_it_opens_once_at_the_viewers_turn_and_does_not_nag() -> void:
	await wait_frames()
	assert_eq(openings.size(), 0)
	await _end_turn()
	assert_says(offers, "Worker\nHeld by Ironhold\n%d gold\n3 turns left" % price)
	await click(offers.get_node("%Close"))
	stage.foe.gold += 1
	offers.viewer_id = stage.me.id
	offers.viewer_id = stage.foe.id
	offers.open_if_due()
	await wait_frames(2)
	assert_eq([openings.size(), offers.is_open()], [1, false])
	offers.open()
	assert_true(offers.is_open())


func test_accept_pays_and_frees() -> void:
	await _end_turn()
	await click(_row().accept)
	assert_eq([stage.foe.gold, stage.me.gold, stage.worker.captive_of], [0, price, 0])
	assert_false(offers.is_open())


func test_refuse_gives_the_unit_up() -> void:
	await _end_turn()
	await click(_row().refuse)
	assert_eq([stage.foe.gold, stage.worker.owner_id], [price, stage.me.id])


func test_defer_until_it_expires() -> void:
	game.spawn_unit("warrior", stage.foe.id, Vector2i(5, 5))
	for deadline in ["3 turns left", "2 turns left", "Last chance"]:
		await _end_turn()
		assert_says(offers, deadline)
		await click(_row().defer)
		assert_eq([offers.is_open(), stage.worker.owner_id], [false, stage.foe.id])
		await _end_turn()
	await _end_turn()
	assert_eq([openings.size(), stage.worker.owner_id], [3, stage.me.id])


func test_it_says_why_accept_is_disabled_until_the_gold_is_there() -> void:
	stage.foe.gold = 7
	await _end_turn()
	assert_true(_row().accept.disabled)
	assert_says(offers, "That costs %d gold, and the treasury holds 7." % price)
	stage.foe.gold = price
	await wait_frames()
	assert_false(_row().accept.disabled)
	assert_does_not_say(offers, "treasury")


func test_a_double_click_answers_one_offer() -> void:
	var second := game.spawn_unit("worker", stage.foe.id, Vector2i(4, 4))
	stage.seize(second, game.spawn_unit("warrior", stage.me.id, Vector2i(4, 5)))
	await _end_turn()
	await wait_frames(2)
	var spot: Vector2 = _row().refuse.get_global_rect().get_center()
	await click_at(spot)
	assert_eq(focused(), _row(1).defer)
	await wait_frames(2)
	await click_at(spot)
	assert_says(_row(), "Unpaid. The captor keeps the unit.")
	assert_eq([stage.worker.owner_id, second.owner_id], [stage.me.id, stage.foe.id])


func test_an_answer_on_its_way_cannot_be_sent_twice() -> void:
	var outbox := []
	offers.submit = outbox.append
	await _end_turn()
	await click(_row().accept)
	await click(_row().accept)
	assert_says(offers, "Your answer is on its way.")
	assert_eq(outbox.size(), 1)
	game.submit(outbox[0])
	await wait_frames()
	assert_false(offers.is_open())


func test_a_refused_answer_can_be_given_again() -> void:
	offers.submit = func(command): return game.submit_as(stage.me.id, command)
	await _end_turn()
	await click(_row().accept)
	assert_eq([offers.is_open(), _row().accept.disabled], [true, false])


func test_it_can_wait_for_the_game_to_ask() -> void:
	offers.auto_open = false
	await _end_turn()
	assert_false(offers.is_open())
	offers.open_if_due()
	assert_true(offers.is_open())


func test_with_no_map_it_opens_for_a_demand_and_then_each_round() -> void:
	stage = Stage.new()
	offers.game = game
	await wait_frames()
	stage.seize()
	await wait_frames()
	assert_true(offers.is_open())
	offers.close()
	await _end_turn()
	assert_true(offers.is_open())


func _end_turn() -> void:
	game.end_turn()
	await wait_frames()


func _row(index := 0) -> Control:
	return offers.get_node("%Offers").get_child(index)
