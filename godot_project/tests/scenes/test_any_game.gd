extends "scene_test.gd"
## What every scene owes a game that it knows nothing about.

const BusyStage := preload("busy_stage.gd")
const LONG_NAMES: Array[String] = [
	"The Most Serene and Everlasting Commonwealth of the Deep Way",
	"WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
]


func before_each() -> void:
	stage = BusyStage.new()


func after_each() -> void:
	TranslationServer.set_locale("en")


func test_the_scenes_name_nothing_outside_the_addon() -> void:
	var outside := RegEx.create_from_string(
		"res://(?!addons/spoils/)|/root\\b|EventBus|Settings\\."
	)
	for path in files_under("res://addons/spoils/scenes", ["*.gd", "*.tscn"]):
		assert_null(outside.search(FileAccess.get_file_as_string(path)), path)


func test_set_up_in_any_order_gives_the_same_screen() -> void:
	for scene in BusyStage.NAMES:
		var early: SpoilsView = stage.fill(stage.view(scene))
		add_child(early)
		await wait_frames()
		var expected := words_in(early)
		early.free()
		var late: SpoilsView = add_child_autofree(load(Stage.SCENES % scene).instantiate())
		await wait_frames()
		late.viewer_id = stage.me.id
		late.game = game
		assert_eq(words_in(stage.fill(late)), expected, scene)
		assert_string_contains(expected, "Ironhold" if scene == "unit_panel" else "Goldvein")
		late.free()


func test_a_loaded_replaced_or_missing_game_leaves_nothing_stale() -> void:
	var changes := [
		func(_view): game.load_text(GdGame.new().save_text()),
		func(view): view.game = GdGame.new(),
		func(view): view.game = null,
	]
	for scene in BusyStage.NAMES:
		for change in changes:
			stage = BusyStage.new()
			var view := _add_filled(scene)
			await wait_frames()
			change.call(view)
			await wait_frames()
			assert_does_not_say(view, "Goldvein")
			assert_does_not_say(view, "Ironhold")
			view.free()


func test_a_viewer_who_is_not_in_the_game_can_change_nothing() -> void:
	for scene in ["ransom_offers", "diplomacy_panel", "unit_panel"]:
		var view := add_view(scene)
		view.viewer_id = 99
		stage.fill(view)
		await wait_frames()
		assert_eq(shown(view, "BaseButton").size(), 0, scene)


func test_opening_with_no_game_names_the_cause() -> void:
	var preview := add_view("combat_preview")
	preview.game = null
	preview.open(1, 2)
	expect_error("set the game of CombatPreview")


func test_a_class_made_without_its_scene_names_the_scene() -> void:
	autofree(SpoilsUnitPanel.new())._enter_tree()
	expect_error("Instantiate res://addons/spoils/scenes/unit_panel.tscn")


func test_text_stands_out_under_a_dark_and_a_light_theme() -> void:
	var grounds := {
		null: Color("2b2b2b"), Stage.THEME: Color("27313d"), Stage.light_theme(): Color("f4efe2")
	}
	for scene in BusyStage.NAMES:
		var host: Control = add_child_autofree(Control.new())
		host.add_child(stage.fill(stage.view(scene)))
		for theme in grounds:
			host.theme = theme
			await wait_frames(2)
			for label in shown(host, "Label"):
				assert_gt(_contrast(label.get_theme_color("font_color"), grounds[theme]), 4.5)
			for button in shown(host, "Button").filter(func(it): return it.icon):
				var ink: Color = button.get_theme_color("font_color")
				assert_eq(button.get_theme_color("icon_normal_color"), ink)
		host.free()


func test_a_tone_always_comes_with_an_icon_or_a_sign() -> void:
	for scene in BusyStage.NAMES:
		var view := _add_filled(scene)
		await wait_frames(2)
		var tones := [&"good", &"bad", &"warning"].map(func(it): return SpoilsStyle.color(view, it))
		for label in shown(view, "Label"):
			if label.get_theme_color("font_color") in tones:
				assert_true(label.get_node("%Icon").visible or label.text[0] in "+-", label.text)
		view.free()


func test_every_control_and_chart_has_a_name_for_screen_readers() -> void:
	for scene in BusyStage.NAMES:
		var view := _add_filled(scene)
		await wait_frames()
		for control in shown(view):
			var names_itself: bool = (
				control is Button and control is not OptionButton and control.text
			)
			if (control is BaseButton or control is SpoilsHpBar) and not names_itself:
				assert_ne(control.accessibility_name, "", str(control.get_path()))
		view.free()


func test_every_line_changes_with_the_language() -> void:
	var same_in_polish := RegEx.create_from_string("^(Ironhold|Goldvein|[^A-Za-z]*)$")
	for scene in BusyStage.NAMES:
		TranslationServer.set_locale("en")
		var view := _add_filled(scene)
		await wait_frames(2)
		var english := words_in(view).split("\n")
		TranslationServer.set_locale("pl")
		await wait_frames(2)
		for line in words_in(view).split("\n"):
			assert_true(line not in english or same_in_polish.search(line) != null, line)
		view.free()


func test_names_come_out_as_typed() -> void:
	TranslationServer.set_locale("pl")
	for typed in ["[b]{star}%s", "{price} {name} {captor} {unit}"]:
		stage = BusyStage.new(typed)
		for scene in BusyStage.NAMES:
			var view := _add_filled(scene)
			assert_says(view, typed)
			view.free()
	stage.foe.name = "Cancel"
	assert_says(_add_filled("diplomacy_panel"), "Cancel")


func test_long_names_fit_from_a_small_window_to_4k() -> void:
	var large := Stage.THEME.duplicate()
	large.default_font_size = 40
	var screens := {Vector2i(960, 540): Stage.THEME, Vector2i(3840, 2160): large}
	TranslationServer.set_locale("pl")
	for label in LONG_NAMES:
		stage = BusyStage.new(label)
		for scene in BusyStage.NAMES:
			for size in screens:
				await _assert_fits(scene, size, screens[size])


func test_a_panel_that_is_placed_at_once_keeps_its_height() -> void:
	for scene in ["unit_panel", "diplomacy_panel", "chronicle_panel"]:
		var panel := _add_filled(scene)
		panel.position = Vector2(20, 20)
		await wait_frames(3)
		assert_lt(panel.size.y, 500, scene)


func _assert_fits(scene: String, size: Vector2i, theme: Theme) -> void:
	var screen := SubViewport.new()
	screen.size = size
	var view: SpoilsView = stage.fill(stage.view(scene))
	view.theme = theme
	screen.add_child(view)
	add_child(screen)
	await wait_frames(4)
	var frame: Control = view.get_node("%Frame") if view is SpoilsModal else view
	var box := frame.get_global_rect()
	assert_true(Rect2(Vector2.ZERO, size).encloses(box), "%s is %s in %s" % [scene, box, size])
	assert_lte(box.size.x, size.x * (0.8 if view is SpoilsModal else 0.4), scene)
	assert_true(box.encloses(frame.get_node("Padding/Layout").get_global_rect()), scene)
	for control in shown(frame).filter(func(it): return it is Label or it is Button):
		assert_lte(control.get_global_rect().end.x, box.end.x, str(control.get_path()))
	screen.free()


func _add_filled(scene: String) -> SpoilsView:
	return stage.fill(add_view(scene))


func _contrast(a: Color, b: Color) -> float:
	var light := [a, b].map(func(color): return color.srgb_to_linear().get_luminance() + 0.05)
	return light.max() / light.min()
