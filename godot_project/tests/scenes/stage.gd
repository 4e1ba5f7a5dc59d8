extends RefCounted
## Small games in known states, and the addon's scenes set up on them.

const SCENES := "res://addons/spoils/scenes/%s.tscn"
const THEME := preload("res://addons/spoils/theme/spoils_theme.tres")

var game := GdGame.new()
var me: GdPlayer
var foe: GdPlayer
var warrior: GdMapUnit
var worker: GdMapUnit


## A theme as a game might make one: dark text on pale panels, and nothing for Spoils.
static func light_theme() -> Theme:
	var theme := Theme.new()
	var box := func(color: Color, margin: int) -> StyleBoxFlat:
		var style := StyleBoxFlat.new()
		style.bg_color = color
		style.border_color = Color("a89f8c")
		style.set_border_width_all(1)
		style.set_content_margin_all(margin)
		return style
	theme.set_stylebox("panel", "PanelContainer", box.call(Color("f4efe2"), 6))
	theme.set_color("font_color", "Label", Color("26221a"))
	var fills := {normal = "e2dac5", hover = "ece5d2", pressed = "c2b590", disabled = "eeeadf"}
	for type in ["Button", "OptionButton"]:
		for state in fills:
			theme.set_stylebox(state, type, box.call(Color(fills[state]), 5))
		for state in ["", "hover_", "focus_", "pressed_", "hover_pressed_"]:
			theme.set_color("font_%scolor" % state, type, Color("26221a"))
		theme.set_color("font_disabled_color", type, Color("8a8474"))
	return theme


## Two humans, with a warrior of mine beside a worker of theirs.
func _init(with_map := false) -> void:
	game.set_seed(1)
	if with_map:
		var cells := PackedByteArray()
		cells.resize(36)
		game.set_map(GdGame.GRID_SQUARE_8, Rect2i(0, 0, 6, 6), ["plains"], cells)
	me = game.add_player("Ironhold")
	foe = game.add_player("Goldvein")
	warrior = game.spawn_unit("warrior", me.id, Vector2i(1, 1))
	worker = game.spawn_unit("worker", foe.id, Vector2i(2, 1))


func view(scene: String, viewer := me) -> SpoilsView:
	var made: SpoilsView
	if scene == "combat_resolver":
		made = SpoilsCombatResolver.new()
	else:
		made = load(SCENES % scene).instantiate()
	made.game = game
	made.viewer_id = viewer.id
	return made


func seize(target := worker, captor := warrior) -> GdResult:
	return game.combat.attack(captor.id, target.id, {posture = GdCombat.POSTURE_RANSOM})


## With a map: gives the worker a wounded escort on hills, and the warrior a flank and some XP.
func escort() -> GdMapUnit:
	game.set_terrain(worker.cell, "hills")
	game.spawn_unit("warrior", me.id, Vector2i(2, 0))
	warrior.xp = 12
	var guard := game.spawn_unit("warrior", foe.id, worker.cell)
	guard.hp = 27
	return guard
