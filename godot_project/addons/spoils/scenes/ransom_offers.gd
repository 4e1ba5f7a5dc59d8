@icon("../icons/classes/ransom_offers.svg")
class_name SpoilsRansomOffers
extends SpoilsModal
## Lists the ransoms asked of the viewer, each with Accept, Refuse and Defer.
##
## An answered offer keeps its place, so that a double click cannot answer the next one. The dialog
## closes when none is left to answer.

const Row := preload("parts/offer_row.gd")
const AWAITED: Array[Row.State] = [Row.State.OPEN, Row.State.ACCEPTING, Row.State.REFUSING]

## Whether it opens by itself, once, as the viewer's turn starts with offers waiting. With no
## map it also opens as a demand arrives.
@export var auto_open := true
## The scene for one offer.
@export var row_scene: PackedScene = preload("parts/offer_row.tscn")

var _offers: Dictionary[int, Dictionary] = {}
var _states: Dictionary[int, Row.State] = {}
var _turn_last_shown_to: Dictionary[int, int] = {}

@onready var _explanation: SpoilsFact = %Explanation
@onready var _rows: Control = %Offers
@onready var _treasury: SpoilsFact = %Treasury
@onready var _close: Button = %Close


func _ready() -> void:
	_close.pressed.connect(close)
	_rows.child_entered_tree.connect(func(row: Row) -> void: row.answered.connect(_answer))


## Opens the dialog, if the viewer has an offer to answer.
func open() -> void:
	if game and not is_open() and not game.ransom_queue.pending_offers_for(viewer_id).is_empty():
		_turn_last_shown_to[viewer_id] = game.turn
		_offers.clear()
		_states.clear()
		_present()


## Opens it if it is the viewer's turn and they have not seen it this turn. With
## [member auto_open] off, call this when your animations have caught up with the game.
func open_if_due() -> void:
	var is_up := game != null and game.current_player_id in [0, viewer_id]
	if is_up and _turn_last_shown_to.get(viewer_id, 0) != game.turn:
		open()


func _on_event(event: Dictionary) -> void:
	match event.type:
		"turn_started":
			_open_by_itself.call_deferred()
		# With no map the viewer has no turn still to come in this round, and it counts as a chance.
		"unit_ransom_offered" when not game.has_map():
			_turn_last_shown_to.erase(event.owner)
			if event.owner == viewer_id:
				_open_by_itself.call_deferred()
		"unit_ransom_accepted":
			_states[event.offer_id] = Row.State.PAID
		"unit_ransom_expired" when event.reason != "withdrawn":
			_states[event.offer_id] = Row.State.LOST
		"unit_ransom_expired", "captive_freed":
			_states[event.offer_id] = Row.State.GONE


func _on_game_changed() -> void:
	_turn_last_shown_to.clear()
	_on_viewer_changed()


func _on_viewer_changed() -> void:
	close()
	_open_by_itself.call_deferred()


func _render() -> void:
	if not is_open():
		return
	for offer in game.ransom_queue.pending_offers_for(viewer_id):
		# The row outlives the offer, and possibly the unit.
		_offers[offer.id] = offer.merged({"unit_name": game.get_unit(offer.unit_id).name})
		_states.get_or_add(offer.id, Row.State.OPEN)
	if not _offers.keys().any(func(id: int) -> bool: return _states[id] in AWAITED):
		close()
		return
	_set_title(tr_n("Ransom demand", "Ransom demands", _offers.size()), "ransom")
	var terms := tr(
		"Pay, and the unit comes home. Refuse or wait too long, and its captor keeps it."
	)
	_explanation.say(terms, "", &"muted")
	_treasury.say(GdText.fill(tr("You have {gold} gold"), {gold = _viewer().gold}), "gold")
	var rows := SpoilsStyle.fit_rows(_rows, row_scene, _offers.size())
	var offers := _offers.values()
	for index in rows.size():
		_show_offer(rows[index], offers[index])


# Defer, so that a key still held from ending the turn costs nothing.
func _first_focus() -> Control:
	for row: Row in _rows.get_children():
		if not row.defer.disabled:
			return row.defer
	return _close


func _open_by_itself() -> void:
	if auto_open:
		open_if_due()


func _show_offer(row: Row, offer: Dictionary) -> void:
	show_recorded_unit(row.nameplate, offer.unit_id, offer.unit_type, offer.unit_name, offer.owner)
	var captor := {captor = SpoilsWords.player(game, offer.captor)}
	row.nameplate.note.say(GdText.fill(tr("Held by {captor}"), captor), "", &"muted")
	var obstacle := game.check({"type": "accept_ransom", "offer_id": offer.id}).message
	row.show_offer(offer, _states[offer.id], obstacle)


func _answer(offer_id: int, state: Row.State) -> void:
	_states[offer_id] = state
	refresh()
	_focus_inside()
	if state == Row.State.DEFERRED:
		return
	var type := "accept_ransom" if state == Row.State.ACCEPTING else "refuse_ransom"
	var result := await send({"type": type, "offer_id": offer_id})
	if result and not result.ok and _states.get(offer_id) == state:
		_states[offer_id] = Row.State.OPEN
	refresh()
