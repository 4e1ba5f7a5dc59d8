extends SceneTree
## Applies each user argument as a step, and prints the language of every text source after it.
##
## Steps: [code]start[/code], [code]set_locale:LOCALE[/code], [code]add_translation:LOCALE[/code]
## and [code]override_locale:LOCALE[/code].

const Stage := preload("../scenes/stage.gd")


func _initialize() -> void:
	await process_frame
	var stage := Stage.new()
	stage.seize()
	var panel := stage.view("chronicle_panel")
	root.add_child(panel)
	var results := []
	for step in OS.get_cmdline_user_args():
		_apply_step(step.get_slice(":", 0), step.get_slice(":", 1))
		await process_frame
		await process_frame
		var labels := panel.find_children("*", "Label", true, false)
		var label_texts := labels.map(func(label): return label.atr(label.text))
		var is_english := {
			report = stage.game.chronicle.entries_for(1)[0].text.begins_with("Your warrior"),
			term = GdText.term("Warrior") == "Warrior",
			auto_translated = "Chronicle" in label_texts,
			plural = "2 entries" in label_texts,
		}
		var is_polish := {
			report = "Wojownik" in stage.game.chronicle.entries_for(1)[0].text,
			term = GdText.term("Warrior") == "Wojownik",
			auto_translated = "Kronika" in label_texts,
			plural = "2 wpisy" in label_texts,
		}
		if false not in is_english.values():
			results.append("en")
		elif false not in is_polish.values():
			results.append("pl")
		else:
			results.append("mixed: English %s, Polish %s" % [is_english, is_polish])
	print("LANGUAGES ", JSON.stringify(results))
	quit()


func _apply_step(action: String, locale: String) -> void:
	match action:
		"set_locale":
			TranslationServer.set_locale(locale)
		"add_translation":
			var translation := Translation.new()
			translation.locale = locale
			translation.add_message("Menu", "Menu")
			TranslationServer.add_translation(translation)
		"override_locale":
			TranslationServer.get_or_add_domain(&"spoils").set_locale_override(locale)
	if action != "set_locale":
		root.propagate_notification(Node.NOTIFICATION_TRANSLATION_CHANGED)
