class_name Clan
extends Resource
## How one side looks, and which AI plays it.

@export var title := ""
## The AI personality that it plays with. The player's own clan has none.
@export var personality := ""
## One line on its ways.
@export var blurb := ""
@export var color := Color.WHITE
@export var emblem: Texture2D


## Shows the emblem, in the clan's colour.
func mark(picture: TextureRect) -> void:
	picture.texture = emblem
	picture.self_modulate = color


## Makes [param player] this clan, and leaves who controls it alone.
func adopt(player: GdPlayer) -> void:
	player.name = title
	player.personality = personality
