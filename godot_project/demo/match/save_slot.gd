class_name SaveSlot
extends RefCounted
## One save file. The game writes and checks it; this only knows where it is.

const FOLDER := "user://saves"
const AUTOSAVE := "Autosave"
const TITLES: Array[String] = [AUTOSAVE, "Slot 1", "Slot 2", "Slot 3"]

var title: String
var path: String
## Why the last [method read] or [method write] failed, for the player.
var problem := ""


func _init(slot_title := AUTOSAVE) -> void:
	title = slot_title
	path = FOLDER.path_join(title.to_snake_case() + ".json")


## The slot that was written last, or null if all are empty.
static func newest() -> SaveSlot:
	var found: SaveSlot = null
	for slot_title in TITLES:
		var slot := new(slot_title)
		if slot.exists() and (found == null or slot.saved_at() > found.saved_at()):
			found = slot
	return found


func exists() -> bool:
	return FileAccess.file_exists(path)


## In seconds since 1970.
func saved_at() -> int:
	return FileAccess.get_modified_time(path)


func write(game: GdGame) -> bool:
	var result := game.save_file(path)
	problem = result.message
	return result.ok


## The saved game, or null.
func read() -> GdGame:
	var game := GdGame.new()
	problem = game.load_file(path).message
	if problem.is_empty() and not _is_skirmish(game):
		problem = "The file is not a save of this game, which needs a hex map and players."
	if problem.is_empty():
		return game
	problem += "\n\n" + ProjectSettings.globalize_path(path)
	return null


func _is_skirmish(game: GdGame) -> bool:
	return (
		game.get_grid() == GdGame.GRID_HEX_ROWS
		and game.get_tile_layout() == TileSet.TILE_LAYOUT_STACKED
		and game.current_player_id != 0
	)
