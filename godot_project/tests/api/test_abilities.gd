extends "ability_game.gd"
## Holding abilities: their sources, effects, triggers, durations and promotions.


func test_get_ability_returns_the_definition() -> void:
	var ids: Array[String] = game.get_ability_ids()
	assert_eq(ids, ABILITIES.keys().map(str))
	var drill := game.get_ability("DRILL")
	assert_eq([drill.effects[0].stat, drill.effects[0].add, drill.meta.icon], ["defense", 2, 3])
	assert_eq(game.get_ability("unknown"), {})
	assert_eq(GdGame.new().get_ability_ids(), [])


func test_add_and_remove_change_stats_and_emit_signals() -> void:
	for on_map in [true, false]:
		start(on_map)
		for holder in [warrior, me]:
			var added := record(game.ability_added)
			var removed := record(game.ability_removed)
			assert_ok(holder.add_ability("Drill"))
			assert_eq([holder.get_abilities(), holder.has_ability("drill")], [["drill"], true])
			assert_eq([warrior.defense, warrior.get_stat("defense"), raider.defense], [12, 12, 10])
			assert_ok(holder.remove_ability("drill"))
			assert_eq([holder.get_abilities(), holder.has_ability("drill")], [[], false])
			assert_eq(warrior.defense, 10)
			var unit_id: int = warrior.id if holder == warrior else 0
			for event in [added[0][0], removed[0][0]]:
				assert_eq([event.unit_id, event.owner, event.ability], [unit_id, me.id, "drill"])


func test_statuses_name_every_source() -> void:
	var rules := game.get_rules()
	rules.units.warrior.abilities = ["venom"]
	rules.terrain.plains.abilities = ["cover"]
	assert_ok(game.set_rules(rules))
	warrior.xp = 10
	warrior.add_ability("mend", 3)
	game.promote_unit(warrior.id, "drill")
	me.add_ability("march", 2)
	game.spawn_unit("archer", me.id, Vector2i(0, 1), {abilities = ["banner"]})

	var statuses: Array[Dictionary] = warrior.get_ability_statuses()
	assert_eq(get_values(statuses, "id"), ["venom", "mend", "drill", "march", "cover", "banner"])
	assert_eq(
		get_values(statuses, "source"), ["type", "unit", "promotion", "player", "terrain", "aura"]
	)
	assert_eq(get_values(statuses, "turns_left"), [0, 3, 0, 2, 0, 0])
	var ids: Array[String] = warrior.get_abilities()
	assert_eq(ids, ["cover", "drill", "march", "mend", "venom"])
	assert_false(warrior.has_ability("banner"))
	assert_eq(
		me.get_ability_statuses(),
		[{"id": "march", "source": "player", "turns_left": 2, "cooldown": 0}]
	)
	for id in ["venom", "march", "cover", "banner"]:
		assert_refused(warrior.remove_ability(id), "ability_not_held", id)


func test_duration_expires_and_keeps_the_longer_value() -> void:
	for on_map in [true, false]:
		start(on_map)
		var removed := record(game.ability_removed)
		warrior.add_ability("drill", 2)
		warrior.add_ability("drill", 1)
		end_round()
		assert_eq(get_values(warrior.get_ability_statuses(), "turns_left"), [1])
		end_round()
		assert_eq([warrior.get_abilities(), removed[0][0].reason], [[], "expired"])


func test_aura_follows_the_cell_of_a_preview() -> void:
	game.spawn_unit("archer", me.id, Vector2i(0, 0), {abilities = ["banner"]})
	assert_eq(game.combat.preview(warrior.id, raider.id).attacker_modifiers, {"Banner": 10})
	var distant := game.combat.preview_from(warrior.id, Vector2i(0, 2), raider.id)
	assert_eq([distant.ok, distant.attacker_modifiers], [true, {}])
	var options := {attacker_aura_ids = [warrior.id]}
	assert_refused(game.combat.preview(warrior.id, raider.id, options), "bad_value", "aura_ids")


func test_auras_come_from_options_with_no_map() -> void:
	start()
	var ally := game.spawn_unit("archer", me.id, Vector2i.ZERO, {abilities = ["banner"]})
	assert_eq(game.combat.preview(warrior.id, raider.id).attacker_modifiers, {})
	var options := {attacker_aura_ids = [ally.id], defender_aura_ids = [ally.id]}
	var preview := game.combat.preview(warrior.id, raider.id, options)
	assert_eq([preview.attacker_modifiers, preview.defender_modifiers], [{"Banner": 10}, {}])
	options.attacker_aura_ids = [99]
	assert_refused(game.combat.attack(warrior.id, raider.id, options), "unknown_unit")


func test_poison_kills_and_credits_its_source() -> void:
	for on_map in [true, false]:
		start(on_map)
		var damaged := record(game.unit_damaged)
		var killed := record(game.unit_killed)
		warrior.add_ability("venom")
		var triggers: Array[Dictionary] = (
			game.combat.attack(warrior.id, raider.id).events[0].triggers
		)
		assert_eq(get_values(triggers, "ability"), ["venom"])
		raider.hp = 8
		raider.set_stat("heal", 0)
		end_round()
		assert_false(raider.is_valid())
		assert_eq([damaged[0][0].ability, damaged[0][0].hp_after], ["poisoned", 0])
		assert_eq([killed[0][0].reason, killed[0][0].killer_id], ["ability", warrior.id])


func test_combat_without_triggers_has_an_empty_typed_array() -> void:
	var triggers: Array[Dictionary] = game.combat.attack(warrior.id, raider.id).events[0].triggers
	assert_eq(triggers, [])


func test_captured_unit_keeps_its_own_abilities_and_changes_its_owners() -> void:
	foe.add_ability("march")
	me.add_ability("cover")
	worker.add_ability("drill")
	assert_ok(game.combat.resolve_defeat(warrior.id, worker.id, CAPTURE))
	assert_eq(worker.get_abilities(), ["cover", "drill"])


func test_each_level_allows_one_promotion() -> void:
	for on_map in [true, false]:
		start(on_map)
		assert_eq([warrior.pending_promotions, game.get_promotion_options(warrior.id)], [0, []])
		assert_refused(game.promote_unit(warrior.id, "drill"), "no_promotion_pending")
		warrior.xp = 30
		warrior.hp = 50
		var options: Array[String] = game.get_promotion_options(warrior.id)
		assert_eq([warrior.pending_promotions, options], [2, ["drill"]])
		assert_refused(game.promote_unit(warrior.id, "march"), "promotion_unavailable")
		assert_refused(game.promote_unit(warrior.id, "dril"), "unknown_type", '"drill"')
		assert_eq(game.promote_unit(warrior.id, "drill").events[0].reason, "promotion")
		assert_eq(game.get_promotion_options(warrior.id), ["march"])
		assert_ok(game.promote_unit(warrior.id, "march"))
		assert_eq([warrior.pending_promotions, warrior.hp, warrior.attacks_left], [0, 50, 1])
		assert_ok(warrior.remove_ability("march"))
		assert_eq(warrior.pending_promotions, 1)


func test_promotion_waits_for_the_owners_turn() -> void:
	raider.xp = 10
	assert_eq(game.get_promotion_options(raider.id), ["drill"])
	assert_refused(game.promote_unit(raider.id, "drill"), "not_your_turn")


func test_bad_arguments_change_nothing() -> void:
	var state_hash := game.state_hash()
	for holder in [warrior, me]:
		assert_refused(holder.add_ability("dril"), "unknown_type", 'Did you mean "drill"?')
		assert_refused(holder.remove_ability(""), "unknown_type")
		assert_refused(holder.remove_ability("drill"), "ability_not_held")
		for turns in [-1, 1_000_001, (1 << 32) + 1]:
			assert_refused(holder.add_ability("drill", turns), "bad_value", "`turns`")
		assert_false(holder.has_ability("dril"))
		expect_error('%s.has_ability: The rules have no ability "dril"' % holder.get_class())
	assert_null(game.spawn_unit("warrior", me.id, Vector2i(5, 5), {abilities = ["dril"]}))
	expect_error('no ability "dril"')
	assert_eq(game.state_hash(), state_hash)


func test_removed_unit_has_no_abilities() -> void:
	me.add_ability("cover")
	warrior.add_ability("drill")
	game.remove_unit(warrior.id)
	assert_eq([warrior.get_abilities(), warrior.get_ability_statuses()], [[], []])
	assert_eq([warrior.has_ability("cover"), warrior.get_bonuses()], [false, {}])
	assert_refused(warrior.add_ability("drill"), "unknown_unit")


func test_rules_cannot_drop_an_ability_in_use() -> void:
	warrior.add_ability("drill")
	assert_refused(game.reset_rules(), "type_in_use", "drill")
	warrior.remove_ability("drill")
	assert_ok(game.reset_rules())


func test_save_keeps_durations_and_cooldowns() -> void:
	warrior.add_ability("mend", 5)
	me.add_ability("cover", 2)
	assert_ok(game.use_ability(warrior.id, "mend"))
	var loaded := GdGame.new()
	assert_ok(loaded.load_text(game.save_text()))
	var statuses := loaded.get_unit(warrior.id).get_ability_statuses()
	assert_eq(get_values(statuses, "turns_left"), [5, 2])
	assert_eq(get_values(statuses, "cooldown"), [2, 0])
