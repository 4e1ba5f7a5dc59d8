class_name Toasts
extends VBoxContainer
## The chronicle's weightier news, and the demo's own notices, for a few seconds each.

## A toast with a place was clicked.
signal cell_selected(cell: Vector2i)

const TOAST := preload("toast.tscn")
## Of these kinds only a player's own losses are told: the board shows the rest.
const EVERYDAY_KINDS: Array[String] = ["fight", "economy"]
const TONES: Dictionary[String, StringName] = {
	"info": &"text", "warning": &"warning", "critical": &"bad"
}
const MOST := 3

var _chronicle: GdChronicle
var _told: Dictionary[int, int] = {}


## What is already in the chronicle, as in a loaded game, is not news.
func follow(game: GdGame) -> void:
	_chronicle = game.chronicle
	_told[GdChronicle.SPECTATOR] = _chronicle.count_for(GdChronicle.SPECTATOR)
	for id in game.get_player_ids():
		_told[id] = _chronicle.count_for(id)


## Tells the last few things that [param viewer_id] has not heard. A player who is
## [param acting] needs no word of their own successes.
func catch_up(viewer_id: int, acting: bool) -> void:
	var count := _chronicle.count_for(viewer_id)
	var fresh := _chronicle.page_for(viewer_id, _told[viewer_id], count - _told[viewer_id])
	_told[viewer_id] = count
	for entry: Dictionary in fresh.filter(_is_news.bind(viewer_id, acting)).slice(-MOST):
		var toast := _add(entry.text, entry.severity, TONES[entry.severity])
		if entry.cell != null:
			toast.clicked.connect(cell_selected.emit.bind(entry.cell))


func say(text: String) -> void:
	_add(text, "check", &"good")


func warn(text: String) -> void:
	_add(text, "warning", &"warning")


func _is_news(entry: Dictionary, viewer_id: int, acting: bool) -> bool:
	if entry.kind in EVERYDAY_KINDS:
		return entry.severity == "critical" and viewer_id != GdChronicle.SPECTATOR
	return entry.severity != "info" or not acting


func _add(text: String, icon_name: String, tone: StringName) -> Toast:
	if get_child_count() >= MOST:
		get_child(0).free()
	var toast: Toast = TOAST.instantiate()
	add_child(toast)
	toast.line.say(text, icon_name, tone)
	return toast
