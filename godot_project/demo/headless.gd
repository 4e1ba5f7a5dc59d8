extends SceneTree
## The demo with no display: three encounters, then a skirmish between two AI clans.

const SKIRMISH := "res://demo/scenarios/raider_vs_merchant.json"
const TURNS := 30
const SEED := 1


func _initialize() -> void:
	_encounter("Capture", GdCombat.POSTURE_CAPTURE)
	_encounter("Destroy", GdCombat.POSTURE_DESTROY)
	_encounter("Ransom", GdCombat.POSTURE_RANSOM)
	quit(0 if _skirmish() else 1)


func _encounter(title: String, posture: int) -> void:
	var game := GdGame.new()
	var me := game.add_player("Ironhold")
	var foe := game.add_player("Goldvein", "merchant")
	foe.gold = 100
	var warrior := game.spawn_unit("warrior", me.id)
	var worker := game.spawn_unit("worker", foe.id)
	game.combat.attack(warrior.id, worker.id, {posture = posture})
	# With no map this is one whole round, in which the merchant answers any ransom.
	game.end_turn()
	print("\n== A warrior meets a worker: %s ==" % title)
	_print_chronicle(game, me.id)


func _skirmish() -> bool:
	var game := GdGame.new()
	var loaded := game.load_scenario(SKIRMISH)
	if not loaded.ok:
		push_error(loaded.message)
		return false
	game.set_seed(SEED)
	while game.turn <= TURNS and not game.is_over():
		game.end_turn()
	print("\n== A raider against a merchant, for %d turns ==" % TURNS)
	_print_chronicle(game, GdChronicle.SPECTATOR)
	print("\n== The standings ==")
	for id in game.get_player_ids():
		var player := game.get_player(id)
		var cities := game.get_city_ids(id).size()
		var units := game.get_unit_ids(id).size()
		print("%-10s cities %d, units %d, gold %d" % [player.name, cities, units, player.gold])
	return true


func _print_chronicle(game: GdGame, viewer_id: int) -> void:
	for entry in game.chronicle.entries_for(viewer_id):
		print("Turn %2d  %s" % [entry.turn, entry.text])
