class_name SetupScreen
extends Control
## Chooses a scenario and who sits in each of its seats.
##
## It loads the scenario into a real game and edits that game's players, so there is nothing to
## hand over but the game.

signal started(game: GdGame)
signal cancelled
signal failed(problem: String)

const SEAT := preload("seat_row.tscn")
const SCENARIOS: Array[String] = [
	"res://demo/scenarios/the_ford.json",
	"res://demo/scenarios/twin_passes.json",
	"res://demo/scenarios/mirror_lake.json",
	"res://demo/scenarios/crossroads.json",
	"res://demo/scenarios/five_fires.json",
]
## The scenario that is offered first, by the number of people. The first one favours its seat 1.
const SUGGESTED: Array[int] = [4, 0, 1]

var _game: GdGame
var _humans := 1

@onready var _scenarios: Container = %Scenarios
@onready var _seats: Container = %Seats
@onready var _preview: MapPreview = %Preview
@onready var _description: Label = %Description
@onready var _start: Button = %Start


func _ready() -> void:
	var group := ButtonGroup.new()
	for path in SCENARIOS:
		var info := GdGame.get_scenario_info(path)
		var button := Button.new()
		button.text = (
			"%s\n%d clans" % [info.get("name", path.get_file()), len(info.get("players", []))]
		)
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.toggle_mode = true
		button.button_group = group
		button.pressed.connect(_choose.bind(path))
		_scenarios.add_child(button)
	_start.pressed.connect(func() -> void: started.emit(_game))
	(%Back as Button).pressed.connect(cancelled.emit)


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(&"ui_cancel"):
		accept_event()
		cancelled.emit()


## The first [param humans] seats start as people's, and the rest as the AI's.
func open(title: String, humans: int) -> void:
	_humans = humans
	(%Title as Label).text = title
	(_scenarios.get_child(SUGGESTED[humans]) as Button).button_pressed = true
	show()
	_start.grab_focus()
	_choose(SCENARIOS[SUGGESTED[humans]])


func _choose(path: String) -> void:
	var game := GdGame.new()
	var result := game.load_scenario(path)
	_start.disabled = not result.ok
	if not result.ok:
		failed.emit(result.message)
		return
	_game = game
	_description.text = GdGame.get_scenario_info(path).get("description", "")
	for old in _seats.get_children():
		old.free()
	for id in game.get_player_ids():
		var row: SeatRow = SEAT.instantiate()
		_seats.add_child(row)
		row.player = game.get_player(id)
		row.clan_picked.connect(_seat.bind(row.player))
		row.set_human(row.get_index() < _humans)
	_refresh()
	if _humans == 0:
		_replace_the_players_clan()


## A clan that is already seated changes places.
func _seat(clan: Clan, player: GdPlayer) -> void:
	for row: SeatRow in _seats.get_children():
		if Clans.of(row.player) == clan:
			Clans.of(player).adopt(row.player)
	clan.adopt(player)
	_refresh()


## It has no personality, so an AI in its seat would be dull to watch.
func _replace_the_players_clan() -> void:
	var seated := _seats.get_children().map(func(row: SeatRow) -> Clan: return Clans.of(row.player))
	for clan in Clans.ALL:
		if clan not in seated:
			_seat(clan, (_seats.get_child(0) as SeatRow).player)
			return


func _refresh() -> void:
	_preview.show_game(_game)
	for row: SeatRow in _seats.get_children():
		row.refresh()
