extends SpoilsTest

var game: GdGame
var me: GdPlayer
var foe: GdPlayer
var warrior: GdMapUnit

var _locale := TranslationServer.get_locale()


func before_each() -> void:
	game = GdGame.new()
	me = game.add_player("Ironhold")
	foe = game.add_player("[b]{unit}%s")
	warrior = game.spawn_unit("warrior", me.id)


func after_each() -> void:
	TranslationServer.set_locale(_locale)


func _seize(posture: int, options := {}) -> GdResult:
	var worker := game.spawn_unit("worker", foe.id)
	return game.combat.attack(warrior.id, worker.id, options.merged({posture = posture}))


func test_an_entry_has_its_turn_type_text_and_severity() -> void:
	game.end_turn()
	_seize(GdCombat.POSTURE_CAPTURE)
	assert_eq(
		game.chronicle.entries_for(foe.id)[1],
		{
			"id": 2,
			"turn": 2,
			"type": "unit_captured",
			"kind": "capture",
			"severity": "critical",
			"text": "Ironhold's warrior captured your worker. It now serves Ironhold!",
			"cell": null,
			"details": [],
			"breakdown": null,
		}
	)
	assert_eq(game.chronicle.entries_for(foe.id, 3), [])
	assert_eq(game.chronicle.entries_for(game.add_player("Stranger").id), [])


func test_the_same_entry_is_read_in_the_language_of_the_moment() -> void:
	_seize(GdCombat.POSTURE_CAPTURE, {attacker_modifiers = {"Zeal": 25}})
	var fight: Dictionary = game.chronicle.entries_for(me.id)[0]
	assert_eq(fight.text, "Your warrior attacked and overpowered [b]{unit}%s's worker.")
	assert_eq(fight.details[1], "  Zeal: +25%")
	assert_eq(GdText.modifier_label(fight.breakdown.attacker_strength.modifiers[0]), "Zeal")
	TranslationServer.set_locale("pl")
	assert_eq(
		game.chronicle.entries_for(me.id)[0].text,
		"Twoja jednostka Wojownik zaatakowała i obezwładniła jednostkę Robotnik gracza [b]{unit}%s."
	)
	assert_string_contains(game.chronicle.observation_for(me.id), "Your warrior")


func test_a_refusal_that_players_meet_is_translated() -> void:
	TranslationServer.set_locale("pl")
	var result := _seize(GdCombat.POSTURE_PROMPT)
	assert_eq(result.code, "needs_posture")
	assert_eq(result.message, "Wybierz: pojmać, zniszczyć czy zażądać okupu.")


func test_pages_and_counts_follow_the_filter() -> void:
	for posture in [GdCombat.POSTURE_CAPTURE, GdCombat.POSTURE_RANSOM, GdCombat.POSTURE_DESTROY]:
		_seize(posture)
	var filter := {severities = ["critical"], kinds = PackedStringArray(["capture"])}
	assert_eq([game.chronicle.count_for(foe.id), game.chronicle.count_for(foe.id, filter)], [6, 2])
	var page := game.chronicle.page_for(foe.id, 1, 10, filter)
	assert_eq(page.map(func(entry): return entry.type), ["civilian_destroyed"])
	assert_eq(game.chronicle.page_for(foe.id, 99, 10), [])


func test_a_question_badly_put_logs_why() -> void:
	assert_eq(game.chronicle.count_for(me.id, {kinds = ["fihgt"]}), 0)
	expect_error("fihgt")
	assert_eq(game.chronicle.page_for(me.id, -1, 5), [])
	expect_error("`start` must be 0 or more")
	assert_eq(game.chronicle.observation_for(9), "")
	expect_error("There is no player 9")


func test_an_agent_answers_an_offer_with_a_listed_command() -> void:
	foe.gold = _seize(GdCombat.POSTURE_RANSOM).ransom_price
	var seen: Dictionary = JSON.parse_string(
		game.chronicle.observation_for(foe.id, {legal_commands = true})
	)
	assert_true(seen.offers[0].affordable)
	assert_eq(game.submit_as(me.id, seen.legal_commands[0]).code, "not_yours")
	assert_true(game.submit_as(foe.id, seen.legal_commands[0]).ok)
	assert_eq(foe.gold, 0)
