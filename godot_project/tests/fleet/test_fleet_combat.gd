extends SpoilsTest

const STAR := {id = "K", owner = null, ships = 5}


func _conquest() -> Dictionary:
	return GdFleetCombat.resolve(STAR, [{owner = "p1", ships = 15}]).battles[0]


func _refusal(star: Dictionary, fleets := [], options := {}) -> String:
	var result := GdFleetCombat.resolve(star, fleets, options)
	assert_eq([result.ok, result.code, result.battles], [false, "invalid_argument", []])
	return result.message


func test_every_narrative_reads_to_the_letter_from_parsed_json() -> void:
	var cases: Array = JSON.parse_string(
		FileAccess.get_file_as_string("res://tests/fleet/reports.json")
	)
	for case in cases:
		var style: int = {full = GdFleetCombat.STYLE_FULL, brief = GdFleetCombat.STYLE_BRIEF}[
			case.style
		]
		var text := GdFleetCombat.describe(
			case.battle, case.viewer, case.star_name, case.opponent_name, style
		)
		assert_eq(text, case.text)
		if case.has("observation"):
			var seen := GdFleetCombat.observe(case.battle, case.viewer)
			assert_eq(seen.keys(), case.observation.keys())
			assert_eq(JSON.parse_string(JSON.stringify(seen)), case.observation)


func test_resolve_gives_the_star_and_its_battles() -> void:
	var result := GdFleetCombat.resolve(STAR, [{owner = "p1", ships = 15}], {rounding = "up"})
	assert_eq([result.ok, result.code, result.owner, result.ships], [true, "", "p1", 12])
	assert_eq([result.battles[0].defender_id, result.battles[0].control_before], ["npc", null])
	assert_null(result.takeover)


func test_a_takeover_has_a_report_and_an_empty_typed_list_of_battles() -> void:
	var result := GdFleetCombat.resolve(
		{id = "K", owner = null, ships = 0}, [{owner = "p1", ships = 1}]
	)
	var battles: Array[Dictionary] = result.battles
	assert_eq(battles.size(), 0)
	assert_eq(
		GdFleetCombat.describe_takeover(result.takeover, "p1", "", ""),
		"Your fleet arrived at K unopposed. You now control K!"
	)


func test_a_games_own_typed_containers_and_extra_keys_are_welcome() -> void:
	var star: Dictionary[StringName, Variant] = {id = &"K", owner = &"p2", ships = 5.0, node = self}
	var fleets: Array[Dictionary] = [{owner = "p1", ships = 15, star = star}]
	var options: Dictionary[String, String] = {"rounding": "up"}
	assert_eq(GdFleetCombat.resolve(star, fleets, options).ships, 12)


func test_options_name_the_players_and_drop_the_icon() -> void:
	var options := {icon = false, names = {p1 = "[b]{star}%s"}}
	var text := GdFleetCombat.describe(
		_conquest(), "p3", "Vega", "", GdFleetCombat.STYLE_BRIEF, options
	)
	assert_true(text.begins_with("[b]{star}%s's fleet emerged"), text)


func test_bad_values_are_refused_by_name() -> void:
	assert_string_contains(_refusal({id = "K", ownr = "p1", ships = 1}), "owner")
	for ships in [-1, 1.5, NAN, INF, "many", self, Color.RED]:
		assert_string_contains(
			_refusal(STAR, [{owner = "p1", ships = ships}]), "fleets[0]: ships: "
		)
	assert_string_contains(_refusal(STAR, [7]), "fleets[0]: expected a Dictionary")
	assert_string_contains(_refusal(STAR, [], {rounding = "nearest"}), "options: rounding: ")
	assert_string_contains(_refusal(STAR, [], {roundng = "up"}), "roundng")
	assert_string_contains(_refusal(STAR, [], {Vector2i.ONE: 1}), "found Vector2i")


func test_containers_without_end_are_refused() -> void:
	var ring := {}
	ring.rounding = [ring, ring]
	assert_string_contains(_refusal(STAR, [], ring), "contains itself")
	ring.clear()
	var huge := PackedByteArray()
	huge.resize(3_000_000)
	assert_string_contains(_refusal(STAR, [], {rounding = huge}), "rounding: holds more than")


func test_an_impossible_record_is_refused_with_the_reason() -> void:
	var battle := _conquest()
	assert_true(GdFleetCombat.check(battle).ok)
	battle.attacker_losses = 16
	assert_eq(GdFleetCombat.check(battle).code, "impossible_record")
	assert_eq(GdFleetCombat.describe(battle, "p1", "Vega", "Krios"), "")
	expect_error("describe: impossible record: attacker_losses")
	assert_eq(GdFleetCombat.observe(battle, "p1"), {})
	expect_error("observe: impossible record: attacker_losses")


func test_an_unknown_style_is_refused() -> void:
	assert_eq(GdFleetCombat.describe(_conquest(), "p1", "Vega", "Krios", 7), "")
	expect_error("style: expected STYLE_FULL or STYLE_BRIEF")
