class_name Hud
extends Control
## Lays the panels over the map, and shows in them what the board has caught up with.

@export var board: Board
@export var animator: EventAnimator
@export var commander: Commander
@export var flow: TurnFlow

## Whose side is shown. 0 is a spectator's.
var viewer_id := 0:
	set(value):
		viewer_id = value
		_refresh()

var _game: GdGame

@onready var top_bar: TopBar = %TopBar
@onready var toasts: Toasts = %Toasts
@onready var turn_controls: TurnControls = %TurnControls
@onready var hover_card: HoverCard = %HoverCard
@onready var city_panel: CityPanel = %CityPanel
@onready var unit_panel: SpoilsUnitPanel = %UnitPanel
@onready var diplomacy: SpoilsDiplomacyPanel = %Diplomacy
@onready var chronicle: SpoilsChroniclePanel = %Chronicle
## The addon's scenes, which all take a game and a viewer.
@onready var views: Array[SpoilsView] = [unit_panel, diplomacy, chronicle]
@onready var _unit_actions: UnitActions = %UnitActions


func _ready() -> void:
	_unit_actions.reparent(unit_panel.actions)
	turn_controls.steer(commander, flow, animator)
	commander.selection_changed.connect(_refresh)
	commander.intent_changed.connect(_show_intent)
	unit_panel.target_requested.connect(_aim_ability)
	commander.refused.connect(toasts.warn)
	top_bar.diplomacy_button.toggled.connect(diplomacy.set_visible)
	top_bar.chronicle_button.toggled.connect(chronicle.set_visible)
	chronicle.cell_selected.connect(_go_to)
	toasts.cell_selected.connect(_go_to)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_focus_next") and get_viewport().gui_get_focus_owner() == null:
		unit_panel.focus_first_control()


func follow(game: GdGame) -> void:
	_game = game
	toasts.follow(game)


func _refresh() -> void:
	top_bar.show_game(_game, viewer_id)
	turn_controls.show_game(_game, viewer_id)
	unit_panel.unit_id = commander.selected_id
	_unit_actions.show_unit(_game, commander)
	city_panel.show_city(_game, commander)
	if not animator.is_playing():
		toasts.catch_up(viewer_id, commander.player_id != 0)


func _aim_ability(_unit_id: int, ability_id: String) -> void:
	# The camera ignores the pan keys while a control has the focus.
	get_viewport().gui_release_focus()
	commander.aim_ability(ability_id)


func _show_intent(intent: Intent) -> void:
	hover_card.show_intent(_game, intent, commander.ready_unit())


func _go_to(cell: Vector2i) -> void:
	board.camera.glide_to(board.terrain.map_to_local(cell))
	animator.effects.say(cell, "Here", EventAnimator.NOTICE)
