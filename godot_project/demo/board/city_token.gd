class_name CityToken
extends Token
## A city, with its banners and name.

var title := "":
	set(value):
		title = value
		_name.text = title

@onready var _name: Label = %Name
@onready var _banner: Sprite2D = %Banner
@onready var _emblem: TextureRect = %Emblem


func _wear(clan: Clan) -> void:
	_banner.modulate = clan.color
	clan.mark(_emblem)
