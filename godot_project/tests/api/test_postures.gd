extends "two_sides.gd"
## What becomes of a beaten unit, and who decides it.


func test_capture_changes_the_owner_and_gives_no_xp() -> void:
	var captures := record(game.unit_captured)
	var result := game.combat.attack(warrior.id, worker.id, CAPTURE)
	assert_ok(result)
	assert_eq([result.outcome, result.outcome_tag], [GdCombat.OUTCOME_CAPTURED, "captured"])
	assert_eq([worker.owner_id, worker.hp, warrior.xp, result.xp_gained], [me.id, 100, 0, 0])
	assert_eq(types(result), ["combat_resolved", "unit_captured"])
	assert_eq(captures, [[result.events[1]]])
	assert_eq([captures[0][0].owner, captures[0][0].captor], [foe.id, me.id])


func test_destroy_removes_the_unit_and_gives_xp() -> void:
	var result := game.combat.attack(warrior.id, worker.id, DESTROY)
	assert_eq([result.outcome, result.outcome_tag], [GdCombat.OUTCOME_DESTROYED, "destroyed"])
	assert_eq([warrior.xp, result.xp_gained], [5, 5])
	assert_false(worker.is_valid())
	assert_null(game.get_unit(worker.id))
	assert_eq(types(result), ["combat_resolved", "civilian_destroyed"])


func test_ransom_pins_the_unit_at_its_cost_times_its_multiplier() -> void:
	var result := game.combat.attack(warrior.id, worker.id, RANSOM)
	assert_eq(result.outcome, GdCombat.OUTCOME_RANSOM_OFFERED)
	assert_eq([result.outcome_tag, result.ransom_price], ["ransom_offered", 60])
	assert_eq([result.offer_id, result.expires_turn, result.xp_gained], [worker.offer_id, 4, 0])
	assert_eq([worker.owner_id, worker.captive_of], [foe.id, me.id])
	assert_eq([worker.captor_unit_id, worker.can_act], [warrior.id, false])
	assert_refused(game.combat.attack(warrior.id, worker.id, CAPTURE), "captive")


func test_the_multiplier_is_the_units_own_or_else_the_default() -> void:
	var rules := game.get_rules()
	rules.combat_balance.default_ransom_multiplier = 1.5
	rules.units.worker.ransom_multiplier = 4
	rules.units.scribe = {archetype = "civilian", capturable = true, build_cost = 50}
	assert_ok(game.set_rules(rules))
	var scribe := game.spawn_unit("scribe", foe.id)
	assert_eq(game.combat.attack(warrior.id, worker.id, RANSOM).ransom_price, 120)
	assert_eq(game.combat.attack(warrior.id, scribe.id, RANSOM).ransom_price, 75)


func test_choice_beats_override_beats_relation_beats_default() -> void:
	_assert_posture(GdCombat.POSTURE_PROMPT, "default")
	me.new_player_capture_prompt = false
	_assert_posture(GdCombat.POSTURE_CAPTURE, "default")
	assert_ok(me.set_civilian_posture(foe.id, GdCombat.POSTURE_RANSOM))
	_assert_posture(GdCombat.POSTURE_RANSOM, "relation")
	assert_ok(warrior.set_posture_override(GdCombat.POSTURE_DESTROY))
	_assert_posture(GdCombat.POSTURE_DESTROY, "unit")

	assert_eq(game.combat.preview(warrior.id, worker.id, CAPTURE).posture_source, "choice")
	assert_eq(game.combat.attack(warrior.id, worker.id, CAPTURE).outcome_tag, "captured")
	assert_eq(warrior.get_posture_override(), GdCombat.POSTURE_DESTROY)
	assert_eq(me.get_civilian_posture(foe.id), GdCombat.POSTURE_RANSOM)
	assert_eq(_attack_a_new_worker(), "destroyed")
	warrior.set_posture_override(GdCombat.POSTURE_DEFAULT)
	assert_eq(_attack_a_new_worker(), "ransom_offered")
	me.set_civilian_posture(foe.id, GdCombat.POSTURE_DEFAULT)
	assert_eq(_attack_a_new_worker(), "captured")


func test_prompt_refuses_the_attack_with_every_field_readable() -> void:
	var heard := listen()
	var result := game.combat.attack(warrior.id, worker.id)
	assert_refused(result, "needs_posture")
	assert_eq([result.outcome, result.outcome_tag], [GdCombat.OUTCOME_NONE, "none"])
	assert_eq([result.damage_dealt, result.damage_taken, result.xp_gained], [0, 0, 0])
	assert_eq([result.ransom_price, result.offer_id, result.expires_turn], [0, 0, 0])
	assert_eq([result.attacker_died, result.events, result.problems, heard], [false, [], [], []])


func test_a_defender_that_is_not_capturable_is_killed_under_every_posture() -> void:
	for posture in DECISIVE + [GdCombat.POSTURE_DEFAULT, GdCombat.POSTURE_PROMPT]:
		var engineer := game.spawn_unit("engineer", foe.id)
		var result := game.combat.attack(warrior.id, engineer.id, {posture = posture})
		assert_eq([result.outcome, engineer.is_valid()], [GdCombat.OUTCOME_KILLED, false])


func test_a_distant_attacker_may_only_destroy() -> void:
	var archer := game.spawn_unit("archer", me.id)
	for options in [{distance = 2, posture = "ransom"}, {can_capture = false, posture = 1}]:
		var preview := game.combat.preview(archer.id, worker.id, options)
		assert_eq(preview.allowed_postures, [GdCombat.POSTURE_DESTROY])
		assert_eq(preview.posture_code, "cannot_capture")
		assert_refused(game.combat.attack(archer.id, worker.id, options), "cannot_capture")


func test_a_reported_defeat_applies_the_posture_with_no_dice() -> void:
	var rival := game.spawn_unit("warrior", foe.id)
	assert_eq(game.combat.resolve_defeat(warrior.id, rival.id).outcome_tag, "killed")
	assert_eq(game.combat.resolve_defeat(warrior.id, worker.id, RANSOM).ransom_price, 60)
	assert_eq(warrior.hp, 100)


func _assert_posture(posture: int, source: String) -> void:
	var preview := game.combat.preview(warrior.id, worker.id)
	assert_eq([preview.posture, preview.posture_source], [posture, source])
	assert_eq(game.combat.posture_for(warrior.id, foe.id), {"posture": posture, "source": source})


func _attack_a_new_worker() -> String:
	return game.combat.attack(warrior.id, game.spawn_unit("worker", foe.id).id).outcome_tag
