class_name MapPreview
extends Control
## A scenario's map in small, with its clans on it.

var _bounds := Rect2(0, 0, 1, 1)

@onready var _terrain: TerrainLayer = %Terrain
@onready var _emblems: Node2D = %Emblems


func _ready() -> void:
	resized.connect(_fit)


func show_game(game: GdGame) -> void:
	_terrain.paint(game)
	_bounds = _terrain.bounds(game.get_map_rect())
	for old in _emblems.get_children():
		old.free()
	for id in game.get_city_ids():
		var city := game.get_city(id)
		var clan := Clans.of(game.get_player(city.owner_id))
		_stamp(preload("res://demo/art/badge.svg"), city.cell, 2.0, Color.WHITE)
		_stamp(clan.emblem, city.cell, 1.05, clan.color)
	_fit()


func _stamp(texture: Texture2D, cell: Vector2i, share: float, color: Color) -> void:
	var sprite := Sprite2D.new()
	sprite.texture = texture
	sprite.position = _terrain.map_to_local(cell)
	sprite.scale *= share
	sprite.modulate = color
	_emblems.add_child(sprite)


func _fit() -> void:
	var fit := size / _bounds.size
	_terrain.scale = Vector2.ONE * minf(fit.x, fit.y)
	_terrain.position = size / 2 - _bounds.get_center() * _terrain.scale
