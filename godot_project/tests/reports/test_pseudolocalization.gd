extends "../scenes/scene_test.gd"

const BusyStage := preload("../scenes/busy_stage.gd")
const OPTIONS: Array[String] = ["double_vowels_enabled", "fake_bidi_enabled", "override_enabled"]

var _game_domain := TranslationServer.get_or_add_domain(&"")
var _addon_domain := TranslationServer.get_or_add_domain(&"spoils")
var _original_locale := TranslationServer.get_locale()
var _translations: Array[Translation] = []


func before_each() -> void:
	TranslationServer.set_locale("en")
	TranslationServer.pseudolocalization_enabled = true


func after_each() -> void:
	TranslationServer.pseudolocalization_enabled = false
	TranslationServer.reload_pseudolocalization()
	TranslationServer.set_locale(_original_locale)
	_addon_domain.pseudolocalization_enabled = false
	for translation in _translations:
		TranslationServer.remove_translation(translation)


func test_report_is_pseudolocalized_and_filled() -> void:
	assert_string_contains(_describe_battle(), _pseudolocalize("You now control %s!") % "K")
	TranslationServer.set_locale("pl")
	assert_string_contains(
		_describe_battle(), _pseudolocalize("Kontrolujesz teraz układ %s!") % "K"
	)


func test_every_option_preserves_the_values() -> void:
	for option in OPTIONS:
		_game_domain.set("pseudolocalization_" + option, true)
		var text := _describe_battle()
		for value in ["Vega", "41", "42"]:
			assert_string_contains(text, value)
		assert_false("{" in text or "garrison" in text, text)


func test_rewording_in_any_game_translation_is_filled() -> void:
	_add_translation("Menu", "Main menu")
	_add_translation("You now control {star}!", "{star} won")
	_add_translation("Quit", "Exit")
	assert_string_contains(_describe_battle(), _pseudolocalize("%s won") % "K")


func test_fill_accepts_a_pseudolocalized_template() -> void:
	assert_eq(GdText.fill(tr("{name} won"), {name = "Ann"}), _pseudolocalize("%s won") % "Ann")


func test_scenes_are_pseudolocalized_and_filled() -> void:
	await _assert_scenes_pseudolocalized()


func test_pseudolocalization_of_the_addon_domain_alone_is_filled() -> void:
	TranslationServer.pseudolocalization_enabled = false
	_addon_domain.pseudolocalization_enabled = true
	await _assert_scenes_pseudolocalized()


func _assert_scenes_pseudolocalized() -> void:
	stage = BusyStage.new()
	var text := ""
	for scene in BusyStage.NAMES:
		var view: SpoilsView = stage.fill(add_view(scene))
		await wait_frames(2)
		text += words_in(view) + "\n"
		view.free()
	assert_false("{" in text, text)
	assert_string_contains(text, "\n%s\n" % _pseudolocalize("Cancel"))
	assert_string_contains(text, "\n[Ĥéłd́ ḅý Goldvein]\n")


func _add_translation(english: String, text: String) -> void:
	var translation := Translation.new()
	translation.locale = "en"
	translation.add_message(english, text)
	TranslationServer.add_translation(translation)
	_translations.append(translation)


func _describe_battle() -> String:
	var star := {id = "K", owner = null, ships = 41}
	var result := GdFleetCombat.resolve(star, [{owner = "p1", ships = 42}])
	return GdFleetCombat.describe(result.battles[0], "p1", "Vega", "Krios")


func _pseudolocalize(text: String) -> String:
	return TranslationServer.pseudolocalize(text)
