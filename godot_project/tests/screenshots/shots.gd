extends Control
## The manual's pictures. To add one, list its name and window size, and write a method of that
## name that fills this node. It may await, and returns the Control to crop to, or null for all.

const Stage := preload("../scenes/stage.gd")
const StrikesStage := preload("../scenes/strikes_stage.gd")
const AbilityFixture := preload("../scenes/ability_fixture.gd")
const SkirmishShot := preload("skirmish_shot.gd")
const SHOTS := {
	skirmish = Vector2i(1440, 810),
	proof_civilian_capture = Vector2i(1200, 640),
	encounter = Vector2i(1120, 630),
	star_map = Vector2i(1280, 720),
	combat_preview = Vector2i(960, 600),
	combat_result = Vector2i(960, 540),
	strikes_preview = Vector2i(960, 600),
	strikes_result = Vector2i(960, 540),
	ransom_offers = Vector2i(960, 540),
	panels = Vector2i(1100, 460),
	unit_abilities = Vector2i(1100, 720),
	ability_result = Vector2i(960, 540),
	aiming = Vector2i(1280, 720),
	odds_dock = Vector2i(360, 860),
}


func skirmish() -> Control:
	mouse_filter = MOUSE_FILTER_IGNORE
	await SkirmishShot.stage(_add_scene("res://demo/main.tscn"))
	return null


func proof_civilian_capture() -> Control:
	_add_scene("res://examples/proof/proof_civilian_capture.tscn")
	return null


func encounter() -> Control:
	var scene := _add_scene("res://examples/encounter/encounter.tscn")
	scene.game.combat.attack(scene.warrior.id, scene.worker.id, {posture = "ransom"})
	scene.get_node("%EndTurn").grab_focus()
	return null


func star_map() -> Control:
	var scene := _add_scene("res://examples/star_map/star_map.tscn")
	scene.new_game(1)
	for turn in 8:
		scene.Admiral.give_orders(scene.galaxy, "p1")
		scene.end_turn()
	await get_tree().create_timer(1.0).timeout
	return null


func combat_preview() -> Control:
	var stage := Stage.new(true)
	stage.me.set_civilian_posture(stage.foe.id, GdCombat.POSTURE_RANSOM)
	var preview := _add_view(stage.view("combat_preview"))
	preview.open(stage.warrior.id, stage.escort().id)
	return preview.get_node("%Frame")


func combat_result() -> Control:
	var stage := Stage.new()
	var result := _add_view(stage.view("combat_result"))
	result.open(stage.seize())
	return result.get_node("%Frame")


func strikes_preview() -> Control:
	var stage := StrikesStage.new()
	stage.duelist.name = "Aldith"
	stage.vampire.hp = 25
	var preview := _add_view(stage.view("combat_preview"))
	preview.open(stage.duelist.id, stage.vampire.id)
	return preview.get_node("%Frame")


func strikes_result() -> Control:
	var stage := StrikesStage.new()
	stage.duelist.name = "Aldith"
	var result := _add_view(stage.view("combat_result"))
	result.open(stage.attack_vampire("sword"))
	return result.get_node("%Frame")


func ransom_offers() -> Control:
	var stage := Stage.new()
	stage.foe.gold = 100
	stage.seize()
	stage.game.end_turn()
	stage.game.end_turn()
	stage.seize(stage.game.spawn_unit("founder", stage.foe.id))
	return _add_view(stage.view("ransom_offers", stage.foe)).get_node("%Frame")


func panels() -> Control:
	var stage := Stage.new(true)
	var raider := stage.game.add_player("Blackaxe")
	stage.game.set_at_war(stage.me.id, raider.id, false)
	stage.me.set_civilian_posture(stage.foe.id, GdCombat.POSTURE_RANSOM)
	var guard := stage.escort()
	guard.hp = 5
	stage.seize(guard)
	stage.game.end_turn()
	stage.game.combat.attack(
		stage.game.spawn_unit("warrior", stage.foe.id, Vector2i(3, 1)).id, stage.warrior.id
	)
	var row := HBoxContainer.new()
	row.add_theme_constant_override("separation", 16)
	add_child(row)
	row.set_anchors_and_offsets_preset(PRESET_FULL_RECT, PRESET_MODE_MINSIZE, 16)
	for scene in ["unit_panel", "diplomacy_panel", "chronicle_panel"]:
		_add_view(stage.view(scene), row).size_flags_horizontal = SIZE_EXPAND_FILL
	row.get_child(0).size_flags_vertical = SIZE_SHRINK_BEGIN
	row.get_child(0).unit_id = stage.warrior.id
	return null


func unit_abilities() -> Control:
	var fixture := AbilityFixture.new(true)
	fixture.populate()
	var row := HBoxContainer.new()
	row.add_theme_constant_override("separation", 16)
	row.position = Vector2(16, 16)
	add_child(row)
	for unit in [fixture.mage, fixture.knight, fixture.warrior]:
		var panel := _add_view(fixture.view("unit_panel"), row)
		panel.custom_minimum_size.x = 345
		panel.size_flags_vertical = SIZE_SHRINK_BEGIN
		panel.unit_id = unit.id
	return row


func ability_result() -> Control:
	var fixture := AbilityFixture.new(true)
	var result := _add_view(fixture.view("combat_result"))
	result.open(fixture.attack_with_triggers())
	return result.get_node("%Frame")


func aiming() -> Control:
	mouse_filter = MOUSE_FILTER_IGNORE
	await SkirmishShot.aim_action(_add_scene("res://demo/main.tscn"))
	return null


func odds_dock() -> Control:
	var dock: Control = _add_scene("res://addons/spoils/editor/odds_dock.tscn")
	dock.theme = Stage.THEME
	dock.set_anchors_and_offsets_preset(PRESET_FULL_RECT, PRESET_MODE_MINSIZE, 12)
	return null


func _add_scene(path: String) -> Node:
	var scene: Node = load(path).instantiate()
	add_child(scene)
	return scene


func _add_view(view: SpoilsView, parent: Node = self) -> SpoilsView:
	view.theme = Stage.THEME
	if view is SpoilsModal:
		view.dim_color = Color.TRANSPARENT
	parent.add_child(view)
	return view
