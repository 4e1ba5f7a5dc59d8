class_name SeatBadge
extends VBoxContainer
## A clan's emblem and city count, underlined during its turn and faded once it is out.

@onready var _emblem: TextureRect = %Emblem
@onready var _cities: Label = %Cities
@onready var _underline: ColorRect = %Underline


func show_player(game: GdGame, player: GdPlayer) -> void:
	var cities := game.get_city_ids(player.id).size()
	var clan := Clans.of(player)
	clan.mark(_emblem)
	_cities.text = str(cities)
	_underline.color = clan.color if player.id == game.current_player_id else Color.TRANSPARENT
	modulate.a = 0.3 if player.eliminated else 1.0
	var facts := [player.name, cities, game.get_unit_ids(player.id).size(), player.gold]
	tooltip_text = "%s\nCities: %d\nUnits: %d\nGold: %d" % facts
