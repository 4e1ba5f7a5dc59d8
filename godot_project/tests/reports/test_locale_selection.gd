extends SpoilsTest
## Godot reads the system and fallback locales at startup, so each case starts a new process.

const TemporaryProject := preload("../runner/temporary_project.gd")
const SCRIPT := "reports/print_languages.gd"

var _project: TemporaryProject
var _original_lang := OS.get_environment("LANG")


func before_each() -> void:
	_project = TemporaryProject.new("locale", [SCRIPT, "scenes/stage.gd"])
	assert_true(_project.run_godot(["--import"]), _project.output)


func after_each() -> void:
	OS.set_environment("LANG", _original_lang)


func test_fallback_locale_requires_a_game_translation() -> void:
	_project.write_settings('[internationalization]\nlocale/fallback="pl"\n')
	_assert_languages(
		{
			"set_locale:en": "en",
			"set_locale:de": "en",
			"set_locale:pl": "pl",
			"set_locale:fr": "en",
			"add_translation:pl": "pl",
			"set_locale:en_GB": "en",
		}
	)


func test_system_locale_requires_a_game_translation_or_an_explicit_choice() -> void:
	# Only Linux takes the system locale from the environment.
	if OS.get_name() != "Linux":
		return
	OS.set_environment("LANG", "pl_PL.UTF-8")
	_assert_languages(
		{
			"start": "en",
			"add_translation:en": "en",
			"set_locale:pl": "pl",
			"set_locale:de": "en",
			"add_translation:pl": "en",
			"set_locale:pl_PL": "pl",
		}
	)
	_assert_languages({"override_locale:pl_PL": "pl", "override_locale:": "en"})
	_assert_languages({"start": "pl"}, ["--language", "pl"])
	_project.write_settings('[internationalization]\nlocale/test="pl_PL"\n')
	_assert_languages({"start": "pl"})


## [param expected] maps each step of [constant SCRIPT] to the language of all text after it.
func _assert_languages(expected: Dictionary, options := []) -> void:
	var arguments := options + ["--script", "res://" + SCRIPT, "--"] + expected.keys()
	assert_true(_project.run_godot(arguments), _project.output)
	assert_string_contains(_project.output, "LANGUAGES " + JSON.stringify(expected.values()))
