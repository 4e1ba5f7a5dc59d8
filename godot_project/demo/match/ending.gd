class_name Ending
extends RefCounted
## The words of the last screen: who won, and what the war cost.

const TALLIED: Dictionary[String, String] = {
	"combat_resolved": "Fights",
	"city_conquered": "Cities taken",
	"unit_captured": "Civilians captured",
	"unit_ransom_accepted": "Ransoms paid",
	"civilian_destroyed": "Civilians destroyed",
}

var title := "Defeat"
var icon := "killed"
var text := ""
var tally: Dictionary[String, int] = {}


func _init(game: GdGame, viewer_id: int) -> void:
	var winners := game.winner_ids.map(game.get_player)
	text = "Your clan fell on turn %d." % game.turn
	if not winners.is_empty():
		var names := " and ".join(winners.map(func(player: GdPlayer) -> String: return player.name))
		text = "%s won the land on turn %d." % [names, game.turn]
		if winners.any(_is_human):
			title = "Victory"
		elif viewer_id == GdChronicle.SPECTATOR:
			title = ("%s wins" if winners.size() == 1 else "%s win") % names
	if title != "Defeat":
		icon = "crown"
	text += " The war, on all sides:"
	var entries := game.chronicle.entries_for(GdChronicle.SPECTATOR)
	var types := entries.map(func(entry: Dictionary) -> String: return entry.type)
	for type in TALLIED:
		tally[TALLIED[type]] = types.count(type)


func _is_human(player: GdPlayer) -> bool:
	return player.controller == GdPlayer.CONTROLLER_HUMAN
