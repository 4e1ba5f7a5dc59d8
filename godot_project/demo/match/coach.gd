class_name Coach
extends Node
## Teaches the first capture. It looks at the position rather than follow a script, so its hints
## hold on any map and whatever the player does. Each is shown during one turn only.

const LAST_TURN := 6
const HINTS: Dictionary[String, String] = {
	"pick": "An enemy civilian stands unguarded. Click your unit, under the arrow.",
	"strike": "Now click the civilian. You choose its fate: capture, destroy or ransom.",
	"captured": "It is yours now. Workers earn gold each turn, so keep them out of harm's way.",
	"ransomed": "Your unit holds it in chains. If its owner does not pay in time, you keep it.",
	"destroyed": "Your unit earned experience, and its owner will remember.",
	"rescue": "This unit holds one of your people. Pay the ransom, or kill it to free them.",
	"recruit": "Click your city to recruit. Move your other units, then end the turn.",
	"found": "A founder can build a city, if no other is close. Cities earn the most.",
	"escort": "Civilians cannot fight. Select a soldier and right-click one to escort it.",
	"conquer": "Take every enemy city to win. With a soldier selected, click one to march on it.",
}
const CONTROLS: Dictionary[String, String] = {
	"Click": "Select, move or attack",
	"Click again": "The next thing on that cell",
	"Right-click": "Move there, even onto your own",
	"Drag, arrows, WASD": "Pan",
	"Wheel, + and -": "Zoom",
	"N, F": "Next unit, fortify",
	"Ctrl+Z": "Undo a move",
	"E, Space": "End the turn, skip the AI's",
	"C, P": "Chronicle, diplomacy",
}

@export var commander: Commander
@export var card: HintCard
@export var pointer: Node2D

var _game: GdGame
## The hint that was shown last.
var _latest := ""
var _retired: Array[String] = []
## The hint about the player's first prize, once there has been one.
var _lesson := ""


func _ready() -> void:
	EventBus.unit_captured.connect(_learn.bind("captor", "captured"))
	EventBus.ransom_offered.connect(_learn.bind("captor", "ransomed"))
	EventBus.civilian_destroyed.connect(_learn.bind("destroyer", "destroyed"))
	Settings.changed.connect(_advise)
	commander.selection_changed.connect(_advise)
	card.dismissed.connect(_dismiss)


func follow(game: GdGame) -> void:
	_game = game
	game.turn_started.connect(_retire.unbind(1))


func _learn(event: Dictionary, taker_key: String, lesson: String) -> void:
	if _lesson.is_empty() and event[taker_key] == commander.player_id:
		_lesson = lesson


func _retire() -> void:
	_retired.append(_latest)


func _dismiss() -> void:
	_retire()
	if _latest in ["pick", "strike"]:
		_retired.append_array(["pick", "strike"])
	_advise()


func _advise() -> void:
	var subjects: Dictionary[String, int] = {}
	if Settings.is_on("hints") and commander.is_free() and _game.turn <= LAST_TURN:
		subjects = _subjects()
	for done in _retired:
		subjects.erase(done)
	var hint: String = "" if subjects.is_empty() else subjects.keys()[0]
	if not hint.is_empty():
		_latest = hint
	card.show_hint(HINTS.get(hint, ""))
	var token: Token = commander.board.tokens.by_id.get(subjects.get(hint, 0))
	pointer.visible = token != null
	if token:
		pointer.position = token.position


## The hints that fit now, the most urgent first, each with the id that it points at or 0.
func _subjects() -> Dictionary[String, int]:
	var me := commander.player_id
	var subjects: Dictionary[String, int] = {}
	if not _lesson.is_empty():
		subjects[_lesson] = 0
	elif commander.ready_unit() and _prey_of(commander.selected_id) != 0:
		subjects.strike = _prey_of(commander.selected_id)
	else:
		for id in _game.get_unit_ids(me):
			if _prey_of(id) != 0:
				subjects.pick = id
	for offer in _game.ransom_queue.pending_offers_for(me):
		subjects.rescue = offer.captor_unit_id
	for id in _game.get_unit_ids(me):
		if _game.get_unit_type(_game.get_unit(id).type).founds_city:
			subjects.found = id
	for id in _game.get_city_ids(me).slice(0, 1) as Array[int]:
		subjects.recruit = id
	subjects.escort = 0
	subjects.conquer = 0
	return subjects


func _prey_of(unit_id: int) -> int:
	for cell in commander.target_cells(unit_id):
		var target := _game.get_unit(_game.defender_at(cell))
		if target and target.capturable and _game.get_unit(unit_id).range == 1:
			return target.id
	return 0
