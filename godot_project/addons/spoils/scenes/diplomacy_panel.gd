@icon("../icons/classes/diplomacy_panel.svg")
class_name SpoilsDiplomacyPanel
extends SpoilsView
## A row for each other player, with the viewer's posture toward their civilians.

const Row := preload("parts/diplomacy_row.gd")

## The scene for one player.
@export var row_scene: PackedScene = preload("parts/diplomacy_row.tscn")

@onready var _explanation: SpoilsFact = %Explanation
@onready var _rows: Control = %Rows


func _ready() -> void:
	_rows.child_entered_tree.connect(func(row: Row) -> void: row.posture_picked.connect(_pick))


func _render() -> void:
	var viewer := _viewer()
	var others: Array[int] = []
	if viewer:
		others.assign(game.get_player_ids())
		others.erase(viewer_id)
	var purpose := tr("What your units do with the civilians they defeat.")
	_explanation.say(purpose if others else tr("There is nobody to deal with."), "", &"muted")
	var rows := SpoilsStyle.fit_rows(_rows, row_scene, others.size())
	if viewer == null:
		return
	var they_hold := _tally(game.ransom_queue.pending_offers_for(viewer_id), "captor")
	var you_hold := _tally(game.ransom_queue.offers_held_by(viewer_id), "owner")
	for index in rows.size():
		var row: Row = rows[index]
		var id := others[index]
		row.show_player(viewer, game.get_player(id), game.is_at_war(viewer_id, id), art_for("", id))
		row.show_captives(they_hold.get(id, 0), you_hold.get(id, 0))


func _tally(offers: Array[Dictionary], key: String) -> Dictionary[int, int]:
	var counts: Dictionary[int, int] = {}
	for offer in offers:
		counts[offer[key]] = counts.get(offer[key], 0) + 1
	return counts


func _pick(other_id: int, posture: int) -> void:
	var command := {"type": "set_civilian_posture", "player_id": viewer_id, "posture": posture}
	command["other_player_id"] = other_id
	send(command)
