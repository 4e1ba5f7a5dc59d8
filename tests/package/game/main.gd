extends Node


func _ready() -> void:
	_load_everything("res://addons/spoils")
	_check_translation()
	_ransom_a_worker()


func _check_translation() -> void:
	var domain := TranslationServer.get_or_add_domain(&"spoils")
	domain.set_locale_override("pl")
	if domain.translate("Warrior") != "Wojownik":
		push_error("the addon's translations were not loaded")
	domain.set_locale_override("")


func _ransom_a_worker() -> void:
	var game := GdGame.new()
	var me := game.add_player("Ironhold")
	var foe := game.add_player("Goldvein", "merchant")
	var warrior := game.spawn_unit("warrior", me.id)
	var worker := game.spawn_unit("worker", foe.id)

	me.set_civilian_posture(foe.id, GdCombat.POSTURE_RANSOM)
	var result := game.combat.attack(warrior.id, worker.id)
	for offer: Dictionary in game.ransom_queue.pending_offers_for(foe.id):
		print(offer.price, " gold, ", offer.turns_left, " turns to pay")

	game.end_turn({run_ai = false})
	foe.gold = 100
	game.ransom_queue.accept(result.offer_id)
	print(foe.gold, " gold left, captive of ", worker.captive_of)

	# An export keeps these files in its pack, where only Godot can read them.
	print("Rules load: ", GdGame.new().load_rules("res://addons/spoils/data").ok)
	_check_nested_rules()
	_save_and_load(game)


func _check_nested_rules() -> void:
	var game := GdGame.new()
	var result := game.load_rules("res://rules")
	if game.get_unit_type("warrior").attack != 99:
		push_error("rules/units/land/warrior.json was not loaded: " + result.message)


func _save_and_load(game: GdGame) -> void:
	var path := "user://saves/%d.json" % OS.get_process_id()
	var loaded := GdGame.new()
	var is_back := game.save_file(path).ok and loaded.load_file(path).ok
	print("Save loads: ", is_back and loaded.state_hash() == game.state_hash())
	DirAccess.remove_absolute(path)
	if OS.has_feature("template") and game.save_file("res://save.json").ok:
		push_error("an exported game saved into res://")


func _load_everything(folder: String) -> void:
	# An exported game has no editor classes, and never loads the plugin.
	if OS.has_feature("template") and folder.ends_with("/editor/"):
		return
	for entry: String in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			_load_everything(folder.path_join(entry))
		elif load(folder.path_join(entry)) == null:
			push_error("cannot load " + entry)
