extends "two_sides.gd"
## Every way in which a ransom offer ends.

var offer_id: int
var heard: Array


func before_each() -> void:
	start()
	offer_id = game.combat.attack(warrior.id, worker.id, RANSOM).offer_id
	heard = listen()


func test_an_offer_is_listed_for_its_owner_and_its_captor() -> void:
	var offer := {
		"id": offer_id,
		"captor": me.id,
		"captor_unit_id": warrior.id,
		"owner": foe.id,
		"unit_id": worker.id,
		"price": 60,
		"expires_turn": 4,
		"unit_type": "worker",
		"turns_left": 3,
		"affordable": false,
	}
	var queue := game.ransom_queue
	assert_eq([queue.pending_offers_for(foe.id), queue.offers_held_by(me.id)], [[offer], [offer]])
	assert_eq([queue.pending_offers_for(me.id), queue.offers_held_by(foe.id)], [[], []])
	assert_eq(queue.get_offer(offer_id), offer)


func test_accepting_pays_the_captor_and_gives_safe_conduct() -> void:
	foe.gold = 100
	assert_eq(types(game.ransom_queue.accept(offer_id)), ["unit_ransom_accepted"])
	assert_eq([foe.gold, me.gold, worker.owner_id, worker.captive_of], [40, 60, foe.id, 0])
	for turn in game.get_rules().combat_balance.safe_conduct_turns:
		assert_true(worker.has_safe_conduct(me.id))
		assert_refused(game.combat.attack(warrior.id, worker.id, CAPTURE), "safe_conduct")
		game.end_turn()
	assert_false(worker.has_safe_conduct(me.id))
	assert_ok(game.combat.attack(warrior.id, worker.id, CAPTURE))


func test_accepting_without_the_gold_leaves_the_offer_standing() -> void:
	foe.gold = 59
	assert_refused(game.ransom_queue.accept(offer_id), "not_enough_gold", "60")
	assert_eq([foe.gold, worker.captive_of, heard], [59, me.id, ["gold_changed"]])


func test_refusing_is_a_capture_and_an_offer_settles_once() -> void:
	_assert_forfeited(game.ransom_queue.refuse(offer_id), "refused")
	assert_refused(game.ransom_queue.refuse(offer_id), "unknown_offer")
	assert_refused(game.ransom_queue.accept(offer_id), "unknown_offer")


func test_a_deferred_offer_is_listed_again_and_then_lapses() -> void:
	for turns_left in [2, 1]:
		game.end_turn()
		assert_eq(game.ransom_queue.pending_offers_for(foe.id)[0].turns_left, turns_left)
	assert_eq(heard, ["turn_started", "turn_started"])
	_assert_forfeited(game.end_turn(), "timeout")


func test_an_offer_lasts_as_long_as_the_rules_say() -> void:
	start()
	game.set_rules({combat_balance = {ransom_offer_duration_turns = 1}})
	offer_id = game.combat.attack(warrior.id, worker.id, RANSOM).offer_id
	_assert_forfeited(game.end_turn(), "timeout")


func test_the_captive_goes_free_when_its_captor_is_lost() -> void:
	var losses := [
		func(): game.remove_unit(warrior.id),
		func(): game.eliminate_player(me.id),
		func(): _defeat_the_captor(CAPTURE),
		func(): _defeat_the_captor(DESTROY),
		func(): _defeat_the_captor(RANSOM),
	]
	for lose in losses:
		before_each()
		lose.call()
		assert_eq(heard.count("captive_freed"), 1)
		assert_eq([worker.owner_id, worker.captive_of, me.gold], [foe.id, 0, 0])
		assert_eq(game.ransom_queue.get_offer(offer_id), {})


func test_the_captor_keeps_the_unit_of_an_eliminated_owner() -> void:
	_assert_forfeited(game.eliminate_player(foe.id), "owner_eliminated")
	assert_eq([foe.eliminated, game.is_over(), game.winner_id], [true, true, me.id])


func test_removing_the_captive_withdraws_the_offer() -> void:
	var endings := record(game.unit_ransom_expired)
	game.remove_unit(worker.id)
	assert_eq(endings.map(func(arguments): return arguments[0].reason), ["withdrawn"])
	assert_does_not_have(heard, "unit_captured")
	assert_eq(game.ransom_queue.pending_offers_for(foe.id), [])


func test_peace_leaves_the_offer_standing() -> void:
	assert_ok(game.set_at_war(me.id, foe.id, false))
	assert_false(game.is_at_war(foe.id, me.id))
	assert_eq([worker.offer_id, heard], [offer_id, ["diplomacy_changed"]])


func _defeat_the_captor(options: Dictionary) -> void:
	var rules := game.get_rules()
	rules.units.warrior.capturable = true
	game.set_rules(rules)
	game.combat.resolve_defeat(game.spawn_unit("warrior", foe.id).id, warrior.id, options)


func _assert_forfeited(result: GdResult, reason: String) -> void:
	var at := types(result).find("unit_ransom_expired")
	assert_eq([result.events[at].reason, types(result)[at + 1]], [reason, "unit_captured"])
	assert_eq([worker.owner_id, worker.captive_of], [me.id, 0])
	assert_eq(game.ransom_queue.get_offer(offer_id), {})
