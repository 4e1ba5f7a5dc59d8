extends Control
## Spoils in a game that has its own map: a warrior meets an enemy worker.
##
## The game tells Spoils who the units are and what the ground is worth. The addon's scenes do the
## rest. You play both sides, so that you can also answer the ransom.

const Field := preload("field.gd")

var game: GdGame
var ironhold: GdPlayer
var goldvein: GdPlayer
var warrior: GdMapUnit
var worker: GdMapUnit

@onready var _resolver: SpoilsCombatResolver = %Resolver
@onready var _offers: SpoilsRansomOffers = %RansomOffers
@onready var _unit_panel: SpoilsUnitPanel = %UnitPanel
@onready var _views: Array[SpoilsView] = [_resolver, _offers, _unit_panel, %Chronicle]
@onready var _field: Field = %Field
@onready var _attack: Button = %Attack
@onready var _end_turn: Button = %EndTurn


func _ready() -> void:
	_attack.pressed.connect(_on_attack_pressed)
	_end_turn.pressed.connect(_on_end_turn_pressed)
	_offers.closed.connect(_end_round)
	_resolver.finished.connect(_focus_next_step.unbind(1))
	%StartOver.pressed.connect(_start)
	_start()


func _start() -> void:
	game = GdGame.new()
	ironhold = game.add_player("Ironhold")
	goldvein = game.add_player("Goldvein")
	goldvein.gold = 100
	warrior = game.spawn_unit("warrior", ironhold.id)
	worker = game.spawn_unit("worker", goldvein.id)
	game.event_emitted.connect(_draw_game.unbind(1))

	for view in _views:
		view.game = game
		view.portrait = Field.portrait
	_unit_panel.unit_id = warrior.id
	_play_as(ironhold)
	_focus_next_step()


func _on_attack_pressed() -> void:
	# Whatever your map and rules add to a fight goes in as named modifiers.
	_resolver.engage(warrior.id, worker.id, {attacker_modifiers = {"High ground": 25}})


func _on_end_turn_pressed() -> void:
	if worker.captive_of != 0:
		# The offers open by themselves for a viewer who has some to answer.
		_play_as(goldvein)
	else:
		_end_round()


func _end_round() -> void:
	game.end_turn()
	_play_as(ironhold)


func _play_as(player: GdPlayer) -> void:
	for view in _views:
		view.viewer_id = player.id
	%Seat.text = "You are %s" % player.name
	_draw_game()


func _draw_game() -> void:
	_field.show_units(game, {warrior.id: Vector2i(1, 1), worker.id: Vector2i(2, 1)})
	var figures := [game.turn, ironhold.gold, goldvein.gold]
	%Figures.text = "Turn %d   ·   Ironhold %d gold   ·   Goldvein %d gold" % figures
	_attack.disabled = not game.combat.preview(warrior.id, worker.id).ok
	%Hint.text = _hint()


func _hint() -> String:
	if not _attack.disabled:
		return "A Goldvein worker has strayed within reach of your warrior."
	if worker.captive_of != 0:
		return "End the turn to answer the ransom as Goldvein."
	if worker.has_safe_conduct(ironhold.id):
		return "The ransom is paid, and the worker has safe conduct for a while."
	return "The worker's fate is sealed. Start over to try another."


func _focus_next_step() -> void:
	(_end_turn if _attack.disabled else _attack).grab_focus()
