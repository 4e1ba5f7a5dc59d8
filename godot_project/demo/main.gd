extends Control
## The demo's root. It shows one screen at a time: the menu, a skirmish or an example.

const MENU := preload("menu/main_menu.tscn")
const SKIRMISH := preload("match/skirmish.tscn")
const EXAMPLE_FRAME := preload("menu/example_frame.tscn")
const SMALLEST_WINDOW := Vector2i(960, 540)
const LARGE_INTERFACE := 1.2

var screen: Node


func _ready() -> void:
	Settings.changed.connect(_apply_display_options)
	_apply_display_options()
	show_menu()


func show_menu() -> void:
	var menu: MainMenu = _switch_to(MENU)
	menu.game_chosen.connect(play, CONNECT_DEFERRED)
	menu.example_chosen.connect(_show_example, CONNECT_DEFERRED)


func play(game: GdGame) -> void:
	var skirmish: Skirmish = _switch_to(SKIRMISH)
	skirmish.left.connect(show_menu, CONNECT_DEFERRED)
	skirmish.game_chosen.connect(play, CONNECT_DEFERRED)
	skirmish.start(game)


func _show_example(title: String, path: String) -> void:
	var frame: ExampleFrame = _switch_to(EXAMPLE_FRAME)
	frame.left.connect(show_menu, CONNECT_DEFERRED)
	frame.run(title, path)


func _switch_to(scene: PackedScene) -> Node:
	if screen:
		remove_child(screen)
		screen.queue_free()
	screen = scene.instantiate()
	add_child(screen)
	return screen


func _apply_display_options() -> void:
	var window := get_window()
	window.content_scale_factor = LARGE_INTERFACE if Settings.is_on("large_interface") else 1.0
	if Engine.is_embedded_in_editor():
		return
	window.min_size = SMALLEST_WINDOW
	if Settings.is_on("fullscreen") != (window.mode == Window.MODE_FULLSCREEN):
		window.mode = (
			Window.MODE_FULLSCREEN if Settings.is_on("fullscreen") else Window.MODE_WINDOWED
		)
