class_name Skirmish
extends Node
## One game on the screen. It hands the game to the board, the HUD and the addon's scenes, and
## says what happens as a person's turn begins.

## The player asked for the main menu.
signal left
## The player loaded another game.
signal game_chosen(game: GdGame)

var game: GdGame

var _last_human_id := 0

@onready var board: Board = %Board
@onready var animator: EventAnimator = %Animator
@onready var commander: Commander = %Commander
@onready var flow: TurnFlow = %TurnFlow
@onready var hud: Hud = %Hud
@onready var resolver: SpoilsCombatResolver = %Resolver
@onready var offers: SpoilsRansomOffers = %Offers
@onready var dialog: ChoiceDialog = %Dialog
@onready var _saves: SavesDialog = %Saves
@onready var _options: OptionsDialog = %Options
@onready var _coach: Coach = %Coach


func _ready() -> void:
	EventBus.relay(resolver)
	Settings.changed.connect(_apply_settings)
	resolver.animate = animator.settle.unbind(1)
	flow.human_turn_started.connect(_hand_over)
	flow.human_turn_ended.connect(func() -> void: commander.player_id = 0)
	flow.finished.connect(_show_ending)
	hud.top_bar.menu_pressed.connect(_open_menu)
	hud.top_bar.ransoms_pressed.connect(offers.open)
	_saves.loaded.connect(game_chosen.emit)
	_saves.saved.connect(func(slot: SaveSlot) -> void: hud.toasts.say("Saved to %s." % slot.title))


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST:
		_autosave()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		get_viewport().set_input_as_handled()
		if not commander.aimed_ability_id.is_empty():
			commander.aim_ability("")
		elif commander.selected_id != 0:
			commander.select(0)
		else:
			_open_menu()


func start(new_game: GdGame) -> void:
	game = new_game
	EventBus.relay_game(game)
	board.show_game(game)
	for part: Node in [animator, commander, flow, hud, _coach]:
		part.follow(game)
	for view in _views():
		view.game = game
		view.portrait = Art.portrait.bind(game)
		view.refused.connect(func(result: GdResult) -> void: hud.toasts.warn(result.message))
	var humans := flow.living_humans()
	_view_as(0 if humans.is_empty() else humans[0])
	_apply_settings()


func _views() -> Array[SpoilsView]:
	var views: Array[SpoilsView] = [resolver, offers]
	return views + hud.views


func _view_as(player_id: int) -> void:
	hud.viewer_id = player_id
	for view in _views():
		view.viewer_id = player_id


func _apply_settings() -> void:
	for id in flow.living_humans():
		game.get_player(id).new_player_capture_prompt = Settings.is_on("new_player_capture_prompt")


func _hand_over(player_id: int) -> void:
	if game.turn > 1:
		_autosave()
	if flow.living_humans().size() > 1:
		var title := "%s's turn" % game.get_player(player_id).name
		dialog.ask(title, "end_turn", "Pass the mouse on.", {"Begin": dialog.close})
		await dialog.closed
	_view_as(player_id)
	commander.player_id = player_id
	var cities := game.get_city_ids(player_id)
	if player_id != _last_human_id and not cities.is_empty():
		board.camera.close_in_on(board.terrain.map_to_local(game.get_city(cities[0]).cell))
	_last_human_id = player_id
	offers.open_if_due()


func _autosave() -> bool:
	if game.is_over() or flow.living_humans().is_empty():
		return true
	var slot := SaveSlot.new(SaveSlot.AUTOSAVE)
	if not slot.write(game):
		hud.toasts.warn("The autosave failed. %s" % slot.problem)
	return slot.problem.is_empty()


func _open_menu() -> void:
	var answers := {
		"Resume": dialog.close,
		"Save game": _saves.open_to_save.bind(game),
		"Load game": _saves.open_to_load,
		"Options": _options.open,
		"Controls": _show_controls,
		"Main menu": _leave,
	}
	dialog.ask("Paused", "menu", "", answers)


func _show_controls() -> void:
	dialog.ask("Controls", "info", "", {"OK": dialog.close})
	dialog.tabulate(Coach.CONTROLS)


func _leave() -> void:
	if _autosave():
		left.emit()
	else:
		var answers := {"Stay": dialog.close, "Leave without saving": left.emit}
		dialog.ask("Not saved", "warning", "The autosave could not be written.", answers)


func _show_ending() -> void:
	var ending := Ending.new(game, hud.viewer_id)
	var stay := "Look at the map" if game.is_over() else "Watch the rest"
	dialog.ask(ending.title, ending.icon, ending.text, {"Main menu": left.emit, stay: dialog.close})
	dialog.tabulate(ending.tally)
	if not game.is_over():
		_view_as(GdChronicle.SPECTATOR)
