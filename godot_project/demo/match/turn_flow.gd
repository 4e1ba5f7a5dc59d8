class_name TurnFlow
extends Node
## Passes the turn between people and the AI. The AI takes one step each time that the board has
## caught up, so its turn is seen as it is played.

## A person's turn is up, and everything before it has been shown.
signal human_turn_started(player_id: int)
signal human_turn_ended
## The game is over, or its last person is out. The AI plays on if it can.
signal finished

## How long a skipping AI may think in one frame.
const FRAME_BUDGET_MSEC := 10

@export var animator: EventAnimator
@export var resolver: SpoilsCombatResolver

## The person whose turn it is, or 0.
var human_id := 0
var paused := false

var _game: GdGame
var _has_humans := false


func _ready() -> void:
	set_process(false)


func _process(_delta: float) -> void:
	if animator.is_playing() or resolver.is_busy() or SpoilsModal.any_open():
		return
	if _game.is_over() or (_has_humans and living_humans().is_empty()):
		_finish()
	elif _is_ai_up():
		_release_human()
		if not paused:
			_step_ai()
	elif human_id != _game.current_player_id:
		human_id = _game.current_player_id
		animator.skipping = false
		human_turn_started.emit(human_id)


func follow(game: GdGame) -> void:
	_game = game
	_has_humans = not living_humans().is_empty()
	set_process(true)


func living_humans() -> Array[int]:
	return _game.get_player_ids().filter(_is_living_human)


func end_turn() -> void:
	if human_id != 0:
		_release_human()
		_game.end_turn({run_ai = false})


func _release_human() -> void:
	if human_id != 0:
		human_id = 0
		human_turn_ended.emit()


func _step_ai() -> void:
	var deadline := Time.get_ticks_msec() + FRAME_BUDGET_MSEC
	var seat := _game.current_player_id
	_game.step_ai()
	while animator.skipping and Time.get_ticks_msec() < deadline:
		if _game.is_over() or _game.current_player_id != seat:
			break
		_game.step_ai()


func _finish() -> void:
	_has_humans = false
	animator.skipping = false
	_release_human()
	set_process(not _game.is_over())
	finished.emit()


func _is_ai_up() -> bool:
	return _game.get_player(_game.current_player_id).controller == GdPlayer.CONTROLLER_AI


func _is_living_human(id: int) -> bool:
	var player := _game.get_player(id)
	return player.controller == GdPlayer.CONTROLLER_HUMAN and not player.eliminated
