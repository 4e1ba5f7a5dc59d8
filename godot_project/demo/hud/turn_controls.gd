class_name TurnControls
extends PanelContainer
## Undo, next unit and end turn; and while the AI plays, a way to hurry or pause it.

var _commander: Commander
var _animator: EventAnimator

@onready var _own_turn: Control = %OwnTurn
@onready var _their_turn: Control = %TheirTurn
@onready var _undo: Button = %Undo
@onready var _next: Button = %Next
@onready var _end_turn: Button = %EndTurn
@onready var _mover: Label = %Mover
@onready var _pause: Button = %Pause
@onready var _skip: Button = %Skip


func steer(commander: Commander, flow: TurnFlow, animator: EventAnimator) -> void:
	_commander = commander
	_animator = animator
	_undo.pressed.connect(commander.undo)
	_next.pressed.connect(commander.select_next)
	_end_turn.pressed.connect(flow.end_turn)
	_pause.toggled.connect(func(on: bool) -> void: flow.paused = on)
	_skip.toggled.connect(func(on: bool) -> void: animator.skipping = on)
	flow.human_turn_started.connect(_skip.set_pressed_no_signal.bind(false).unbind(1))
	flow.finished.connect(_skip.set_pressed_no_signal.bind(false))


func show_game(game: GdGame, viewer_id: int) -> void:
	visible = not game.is_over()
	var mover := game.get_player(game.current_player_id)
	var hands_over := mover.controller == GdPlayer.CONTROLLER_HUMAN and not _animator.is_playing()
	_own_turn.visible = _commander.player_id != 0 or hands_over
	_their_turn.visible = not _own_turn.visible
	_pause.visible = viewer_id == GdChronicle.SPECTATOR
	_mover.text = "%s is moving" % mover.name
	var idle := _commander.idle_ids().size()
	_next.text = "Next unit (%d)" % idle
	_next.disabled = idle == 0 or not _commander.is_free()
	_undo.disabled = not (game.can_undo() and _commander.is_free())
	_end_turn.disabled = not _commander.is_free()
