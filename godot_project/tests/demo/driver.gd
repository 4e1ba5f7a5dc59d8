extends RefCounted
## Runs the demo inside a test, on a small field where each test places what it needs.

const MAIN := preload("res://demo/main.tscn")

var main: Control
var game: GdGame
var me: GdPlayer
var foe: GdPlayer
var skirmish: Skirmish:
	get:
		return main.screen as Skirmish

var _test: SpoilsTest


func _init(test: SpoilsTest) -> void:
	_test = test
	forget_files()


static func forget_files() -> void:
	var paths := [Settings.PATH]
	for title in SaveSlot.TITLES:
		paths.append(SaveSlot.new(title).path)
	for path in paths:
		DirAccess.remove_absolute(path)
	Settings.reload()


func launch() -> void:
	main = _test.add_child_autofree(MAIN.instantiate())


## Ironhold, with a city at (0, 1), against Goldvein, with one at (9, 1).
func set_field() -> void:
	var cells := PackedByteArray()
	cells.resize(10 * 6)
	game = GdGame.new()
	game.set_seed(1)
	game.set_map(GdGame.GRID_HEX_ROWS, Rect2i(0, 0, 10, 6), PackedStringArray(["plains"]), cells)
	me = game.add_player("Ironhold")
	foe = game.add_player("Goldvein", "merchant")
	game.add_city("Home", me.id, Vector2i(0, 1))
	game.add_city("Away", foe.id, Vector2i(9, 1))
	Settings.turn("fast_animations", true)
	Settings.turn("hints", false)


func play() -> void:
	launch()
	main.play(game)
	await settle()


## Waits until the demo needs the player: it is their turn, or a dialog is open.
func settle() -> void:
	await _test.wait_until(is_waiting, 60)
	await _test.wait_frames(2)


func is_waiting() -> bool:
	if skirmish == null or skirmish.animator.is_playing() or skirmish.board.camera.is_gliding():
		return false
	return SpoilsModal.any_open() or skirmish.commander.is_free()


func point(cell: Vector2i) -> Vector2:
	return skirmish.board.screen_point(cell)


## The first button on show under [param root] whose text starts with [param text].
func button(text: String, root: Node = main) -> Button:
	for found: Button in root.find_children("*", "Button", true, false):
		if found.is_visible_in_tree() and found.text.begins_with(text):
			return found
	return null


## All the text on show under [param root].
func words(root: Node = main) -> String:
	var labels := root.find_children("*", "Label", true, false)
	var shown := labels.filter(func(label): return label.is_visible_in_tree())
	return "\n".join(shown.map(func(label): return label.text))


## Runs a script in a second Godot, which shares this one's user folder, and returns what it prints.
static func run_elsewhere(script: String) -> String:
	var output := []
	var project := ProjectSettings.globalize_path("res://")
	var arguments := ["--headless", "--path", project, "--script", script]
	var status := OS.execute(OS.get_executable_path(), arguments, output, true)
	return "%s\nexit status %d" % [output[0], status]
