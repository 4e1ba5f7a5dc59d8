class_name Art
extends Object
## Finds the picture for a unit type.

const CITY := preload("res://demo/art/city.svg")
const UNKNOWN_UNIT := preload("res://demo/art/units/unknown.svg")


static func unit(type: String) -> Texture2D:
	var path := "res://demo/art/units/%s.svg" % type
	return load(path) if ResourceLoader.exists(path) else UNKNOWN_UNIT


## What the addon's scenes show, once [param game] is bound. See [member SpoilsView.portrait].
static func portrait(type: String, owner_id: int, game: GdGame) -> Texture2D:
	match type:
		"":
			return Clans.of(game.get_player(owner_id)).emblem
		"city":
			return CITY
	return unit(type)
