extends PanelContainer
## Plays one encounter to its end in a game of its own, and shows what the game then says.

enum Story { CAPTURE, DESTROY, RANSOM_ACCEPTED, RANSOM_EXPIRED }

const Field := preload("../encounter/field.gd")
const HEADINGS: Dictionary[Story, Array] = {
	Story.CAPTURE: ["Capture", "capture"],
	Story.DESTROY: ["Destroy", "destroy"],
	Story.RANSOM_ACCEPTED: ["Ransom accepted", "ransom"],
	Story.RANSOM_EXPIRED: ["Ransom expired", "hourglass"],
}

@export var story := Story.CAPTURE

var game: GdGame
var ironhold: GdPlayer
var goldvein: GdPlayer
var warrior: GdMapUnit
var worker: GdMapUnit


func _ready() -> void:
	game = GdGame.new()
	ironhold = game.add_player("Ironhold")
	goldvein = game.add_player("Goldvein")
	goldvein.gold = 100
	warrior = game.spawn_unit("warrior", ironhold.id)
	worker = game.spawn_unit("worker", goldvein.id)
	_play()
	_show()


func _play() -> void:
	match story:
		Story.CAPTURE:
			_attack(GdCombat.POSTURE_CAPTURE)
		Story.DESTROY:
			_attack(GdCombat.POSTURE_DESTROY)
		Story.RANSOM_ACCEPTED:
			game.ransom_queue.accept(_attack(GdCombat.POSTURE_RANSOM).offer_id)
		Story.RANSOM_EXPIRED:
			var expires_turn := _attack(GdCombat.POSTURE_RANSOM).expires_turn
			for _turn in expires_turn - game.turn:
				game.end_turn()


func _attack(posture: int) -> GdResult:
	ironhold.set_civilian_posture(goldvein.id, posture)
	return game.combat.attack(warrior.id, worker.id)


func _show() -> void:
	var heading := HEADINGS[story]
	(%Heading as SpoilsNameplate).show_name(heading[0], "", heading[1])
	(%Field as Field).show_units(game, {warrior.id: Vector2i(0, 1), worker.id: Vector2i(1, 1)})

	var lines: Array[Array] = []
	for entry in game.chronicle.entries_for(GdChronicle.SPECTATOR):
		lines.append(["Turn %d. %s" % [entry.turn, entry.text]])
	SpoilsFact.list(%Chronicle, lines, true)

	var owner_name := SpoilsWords.player(game, worker.owner_id)
	var fate := "Worker: %s's" % owner_name if worker.is_valid() else "Worker: gone"
	(%Fate as SpoilsFact).say(fate, "recruit")
	(%Xp as SpoilsFact).say("Warrior: %d XP" % warrior.xp, "xp")
	(%Gold as SpoilsFact).say("Ironhold %d, Goldvein %d" % [ironhold.gold, goldvein.gold], "gold")
