class_name MainMenu
extends Control
## The first screen.

signal game_chosen(game: GdGame)
signal example_chosen(title: String, path: String)

const EXAMPLES: Dictionary[String, String] = {
	"An encounter, for a game with its own map": "res://examples/encounter/encounter.tscn",
	"The four fates of a worker": "res://examples/proof/proof_civilian_capture.tscn",
	"A star map with fleet battles": "res://examples/star_map/star_map.tscn",
	"An agent that plays from JSON": "res://examples/agent/agent_match.tscn",
}

@onready var _home: Control = %Home
@onready var _setup: SetupScreen = %Setup
@onready var _dialog: ChoiceDialog = %Dialog
@onready var _saves: SavesDialog = %Saves
@onready var _continue: Button = %Continue
@onready var _skirmish: Button = %Skirmish


func _ready() -> void:
	_continue.pressed.connect(_resume)
	_skirmish.pressed.connect(_set_up.bind("Skirmish", 1))
	(%HotSeat as Button).pressed.connect(_set_up.bind("Hot seat", 2))
	(%Watch as Button).pressed.connect(_set_up.bind("Watch the AI", 0))
	(%Load as Button).pressed.connect(_saves.open_to_load)
	(%Examples as Button).pressed.connect(_list_examples)
	(%OpenOptions as Button).pressed.connect((%Options as OptionsDialog).open)
	(%Quit as Button).pressed.connect(get_tree().quit)
	_saves.loaded.connect(game_chosen.emit)
	_setup.started.connect(game_chosen.emit)
	_setup.cancelled.connect(_show_home)
	_setup.failed.connect(func(cause: String) -> void: _dialog.warn("Bad scenario", cause))
	_show_home()
	var problem := Settings.take_problem()
	if not problem.is_empty():
		_dialog.warn("Options were reset", problem)


func _show_home() -> void:
	_setup.hide()
	_home.show()
	_continue.visible = SaveSlot.newest() != null
	var first := _continue if _continue.visible else _skirmish
	first.theme_type_variation = &"SpoilsPrimaryButton"
	first.grab_focus()


func _set_up(title: String, humans: int) -> void:
	_home.hide()
	_setup.open(title, humans)


func _resume() -> void:
	var slot := SaveSlot.newest()
	var game := slot.read() if slot else null
	if game:
		game_chosen.emit(game)
	else:
		_dialog.warn("Cannot continue", slot.problem if slot else "The saved game is gone.")


func _list_examples() -> void:
	var answers := {}
	for title in EXAMPLES:
		answers[title] = example_chosen.emit.bind(title, EXAMPLES[title])
	answers["Back"] = _dialog.close
	_dialog.ask("Examples", "info", "Small scenes to copy from, in res://examples.", answers)
