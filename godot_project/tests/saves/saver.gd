extends SceneTree
## Saves to the path in its first argument: once, or with a second argument until it is killed.

const Games := preload("games.gd")


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var game := Games.crowded(1000, 62)
	print("Saved: ", game.save_file(arguments[0]).code)
	while arguments.size() > 1:
		game.get_player(1).gold += 1
		game.save_file(arguments[0])
	quit()
