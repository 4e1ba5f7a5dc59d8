extends SpoilsTest

const Games := preload("games.gd")

var game := Games.mid_ransom()
var other := GdGame.new()


func test_a_loaded_game_has_the_offer_and_goes_on_alike() -> void:
	var loads := record(other.state_loaded)
	assert_true(other.load_text(game.save_text()).ok)
	assert_eq(loads.size(), 1)
	assert_eq(other.ransom_queue.pending_offers_for(2).size(), 1)
	for turn in 12:
		assert_eq(other.end_turn().events, game.end_turn().events)
	assert_eq(other.save_text(), game.save_text())


func test_a_save_survives_godots_json() -> void:
	var rules := game.get_rules()
	rules.combat_balance.denial_value_factor = 1.0 / 3.0
	rules.combat_balance.recruit_cost_multiplier = 99.0 + 2.0 / 3.0
	rules.ai_personalities.raider.capture_weight = 1.0 / 70000.0
	assert_true(game.set_rules(rules).ok)
	game.set_seed(-3)
	game.get_player(1).name = 'Żelazny "Próg" \\ [b]\n🐉'
	game.get_player(1).gold = 1_000_000_000_000
	var mine := JSON.stringify({weather = "rain", war = JSON.parse_string(game.save_text())}, "\t")
	assert_eq(other.load_text(JSON.stringify(JSON.parse_string(mine).war)).message, "")
	assert_eq(other.save_text(), game.save_text())


func test_handles_read_the_loaded_game() -> void:
	var save := game.save_text()
	var warrior := game.get_unit(2)
	warrior.hp = 5
	var latecomer := game.spawn_unit("warrior", 1, Vector2i(0, 3))
	game.load_text(save)
	assert_eq(warrior.hp, 100)
	assert_false(latecomer.is_valid())


func test_a_handler_may_load_and_call_back_in() -> void:
	var save := game.save_text()
	var turns := []
	game.state_loaded.connect(func(): turns.append(game.turn), CONNECT_ONE_SHOT)
	game.turn_started.connect(func(_event): game.load_text(save), CONNECT_ONE_SHOT)
	game.end_turn()
	assert_eq(turns, [1])
	assert_eq(game.save_text(), save)


func test_a_refused_save_changes_nothing_and_emits_nothing() -> void:
	var save := game.save_text()
	var loads := record(game.state_loaded)
	assert_eq(game.load_text(save.left(-9)).code, "bad_save")
	assert_eq(game.load_text("[".repeat(100_000)).code, "bad_save")
	assert_eq(game.load_text(save.replace('"version":2', '"version":3')).code, "newer_save")
	assert_eq(game.load_file("user://none.json").code, "cannot_read_file")
	assert_eq(game.load_scenario("user://none.json").code, "cannot_read_file")
	assert_eq(game.save_text(), save)
	assert_eq(loads, [])


func test_a_file_is_written_in_a_new_folder_and_replaced() -> void:
	var path := "user://zapisy gry/próba.json"
	assert_true(other.save_file(path).ok)
	assert_true(game.save_file(path).ok)
	assert_eq(Array(DirAccess.get_files_at(path.get_base_dir())), [path.get_file()])
	assert_true(other.load_file(path).ok)
	assert_eq(other.state_hash(), game.state_hash())


func test_a_place_that_cannot_be_written_is_named() -> void:
	game.save_file("user://taken/file")
	for path in ["user://taken/file/slot.json", "user://taken", ""]:
		var result := game.save_file(path)
		assert_eq(result.code, "cannot_write_file", path)
		assert_eq(result.problems[0].file, path)
	assert_true(other.load_file("user://taken/file").ok)


func test_a_scenario_keeps_the_seed_and_rules_set_before_it() -> void:
	var hashes := []
	for seed_value in [1, 1, 2]:
		game.set_rules({combat_balance = {unit_heal = 3}})
		game.set_seed(seed_value)
		assert_true(game.load_scenario(Games.DUEL).ok)
		hashes.append(game.state_hash())
	assert_eq(game.get_rules().combat_balance.unit_heal, 3)
	assert_eq(hashes[0], hashes[1])
	assert_ne(hashes[0], hashes[2])


func test_a_bad_scenario_lists_its_problems() -> void:
	var text := FileAccess.get_file_as_string(Games.DUEL).replace("archer", "acher")
	FileAccess.open("user://bad.json", FileAccess.WRITE).store_string(text)
	var before := game.state_hash()
	var result := game.load_scenario("user://bad.json")
	assert_eq(result.code, "bad_scenario")
	assert_eq(result.problems.map(func(problem): return problem.line), [24, 34])
	assert_string_contains(result.message, "user://bad.json:24: players[0].units[1].type")
	assert_eq(game.state_hash(), before)


func test_a_recording_holds_each_accepted_command() -> void:
	assert_eq(game.replay_text(), "")
	game.start_recording()
	game.get_player(1).gold = 5
	game.move_unit(999, Vector2i.ZERO)
	game.end_turn()
	var steps: Array = JSON.parse_string(game.replay_text()).steps
	assert_eq(steps.map(func(step): return step.command.type), ["edit_player", "end_turn"])
	assert_eq(steps[-1].hash, game.state_hash())


func test_save_options_omit_the_chronicle() -> void:
	assert_true(game.chronicle.count_for(GdChronicle.SPECTATOR) > 0)
	assert_true(game.save_file("user://no_chronicle.json", {chronicle = false}).ok)
	assert_eq(
		FileAccess.get_file_as_string("user://no_chronicle.json"),
		game.save_text({chronicle = false})
	)
	assert_true(other.load_file("user://no_chronicle.json").ok)
	assert_eq(other.chronicle.count_for(GdChronicle.SPECTATOR), 0)
	assert_eq(other.state_hash(), game.state_hash())


func test_invalid_save_option_never_produces_an_unloadable_save() -> void:
	assert_eq(game.save_file("user://unused.json", {chronicel = false}).code, "bad_command")
	expect_error("chronicel")
	assert_eq(game.save_text({chronicel = false}), game.save_text())


func test_chronicle_limit_is_validated_and_saved() -> void:
	assert_eq(game.chronicle.max_entries, 500_000)
	game.chronicle.max_entries = 1
	expect_error("max_entries")
	game.chronicle.max_entries = -1
	assert_true(other.load_text(game.save_text()).ok)
	assert_eq(other.chronicle.max_entries, 1)
	assert_eq(other.chronicle.count_for(GdChronicle.SPECTATOR), 1)
