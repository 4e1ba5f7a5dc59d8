extends SpoilsTest

var _locale := TranslationServer.get_locale()
var _own := Translation.new()


func after_each() -> void:
	TranslationServer.set_locale(_locale)
	TranslationServer.remove_translation(_own)


func _report(ships: int) -> String:
	var star := {id = "K", owner = null, ships = ships}
	var result := GdFleetCombat.resolve(star, [{owner = "p1", ships = ships + 1}])
	return GdFleetCombat.describe(result.battles[0], "p1", "[b]{star}%s", "Krios")


func _reword(locale: String, english: String, text: String) -> void:
	_own.locale = locale
	_own.add_message(english, text)
	TranslationServer.add_translation(_own)
	TranslationServer.set_locale(locale)


func test_a_report_follows_the_locale() -> void:
	TranslationServer.set_locale("pl_PL")
	assert_eq(
		_report(4),
		(
			"⚔️ Twoja flota (5 okrętów) wyszła z nadprzestrzeni i pokonała neutralny garnizon"
			+ " (4 okręty) w układzie K ([b]{star}%s). Kontrolujesz teraz układ K! (Tracisz 2 okręty)"
		)
	)
	TranslationServer.set_locale("de")
	assert_string_contains(_report(1), "the NPC garrison (1 ship) at K ([b]{star}%s)")


func test_polish_has_three_plural_forms_at_any_size() -> void:
	TranslationServer.set_locale("pl")
	var forms := {
		1: "okręt", 12: "okrętów", 22: "okręty", 5_000_000_001: "okrętów", 5_000_000_002: "okręty"
	}
	for ships in forms:
		assert_string_contains(_report(ships), "garnizon (%d %s)" % [ships, forms[ships]])


func test_the_addon_keeps_to_its_own_domain() -> void:
	TranslationServer.set_locale("pl")
	assert_eq(tr("Warrior"), "Warrior")
	set_translation_domain(&"spoils")
	assert_eq(tr("Warrior"), "Wojownik")


func test_a_game_rewords_a_template_in_english() -> void:
	_reword("en", "You now control {star}!", "{star} is ours!")
	assert_string_contains(_report(4), "K is ours!")


func test_a_rewording_in_english_leaves_other_languages_alone() -> void:
	_reword("en", "You now control {star}!", "{star} is ours!")
	TranslationServer.set_locale("pl")
	assert_string_contains(_report(4), "Kontrolujesz teraz układ K!")


func test_a_games_translation_comes_before_the_addons() -> void:
	_reword("pl", "Warrior", "Woj")
	assert_eq(
		[GdText.term("Warrior"), GdText.term("Worker"), GdText.term("Ogre")],
		["Woj", "Robotnik", "Ogre"]
	)


func test_fill_reads_the_template_once() -> void:
	var args := {name = "[b]{price}%s", price = 40}
	assert_eq(GdText.fill("{name} pays {price} {coin}", args), "[b]{price}%s pays 40 {coin}")


func test_ability_description_follows_the_locale_and_translates_names() -> void:
	var game := GdGame.new()
	var condition := "is_attacker and opponent.terrain.has_tag('open')"
	var shock := {
		name = "Shock",
		effects = [{"stat": "strength", "percent": 15, "when": condition}],
		triggers = [{on = "hit", affects = "opponent", add_ability = "shock", turns = 5}],
	}
	assert_true(game.set_rules({abilities = {shock = shock}}).ok)
	assert_eq(
		game.describe_ability("shock"),
		(
			"+15% strength when attacking a unit on open terrain\n"
			+ "On a hit, the opponent gains Shock for 5 turns"
		)
	)
	_reword("pl", "Shock", "Szok")
	assert_eq(
		game.describe_ability("shock"),
		(
			"siła +15% w ataku (cel: jednostka na terenie typu open)\n"
			+ "Po trafieniu: przeciwnik zyskuje cechę Szok na 5 tur"
		)
	)
	assert_eq(game.describe_ability("unknown"), "")
