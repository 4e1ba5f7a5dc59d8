extends Control
## Stands in for your own map. It draws a few hexes and the units on them; Spoils never sees it.

const ART := "res://demo/art/"
const CLAN_COLORS: Array[Color] = [Color("56b4e9"), Color("f0e442")]
const TERRAINS := ".fhm^~"
const HEX := Vector2(128, 148)

## The map, a letter of [constant TERRAINS] for each hex.
@export var terrain_rows: PackedStringArray = [" f.^f", "fh..f", " ~~.f"]

var _tokens: Dictionary[int, Node2D] = {}

@onready var _tiles: TileMapLayer = %Tiles


## A unit type's icon or a player's emblem, for the scenes' [member SpoilsView.portrait].
static func portrait(type: String, owner_id: int) -> Texture2D:
	if type.is_empty():
		return load(ART + "emblems/%s.svg" % ("player" if owner_id == 1 else "merchant"))
	return load(ART + "units/%s.svg" % type) if type != "city" else null


func _ready() -> void:
	for y in terrain_rows.size():
		for x in terrain_rows[y].length():
			var terrain := TERRAINS.find(terrain_rows[y][x])
			if terrain >= 0:
				_tiles.set_cell(Vector2i(x, y), 0, Vector2i((x + y) % 3, terrain))
	resized.connect(_fit)
	_fit()


## Draws each of the [param game]'s units on its cell in [param cells], and a captive by its guard.
func show_units(game: GdGame, cells: Dictionary[int, Vector2i]) -> void:
	for id: int in _tokens.keys():
		if game.get_unit(id) == null:
			_tokens[id].queue_free()
			_tokens.erase(id)
	for id in game.get_unit_ids():
		var unit := game.get_unit(id)
		var held := unit.captive_of != 0
		var spot := _tiles.map_to_local(cells[unit.captor_unit_id if held else id])
		if id not in _tokens:
			_tokens[id] = _new_token(unit, spot)
		var token := _tokens[id]
		token.get_node(^"Base").modulate = CLAN_COLORS[unit.owner_id - 1]
		token.get_node(^"Chains").visible = held
		var tween := token.create_tween().set_parallel().set_trans(Tween.TRANS_CUBIC)
		tween.tween_property(token, ^"position", spot + Vector2(44, 30) * int(held), 0.25)
		tween.tween_property(token, ^"scale", Vector2.ONE * (0.7 if held else 1.0), 0.25)


func _new_token(unit: GdMapUnit, spot: Vector2) -> Node2D:
	var token: Node2D = preload("token.tscn").instantiate()
	var base := "token_military.svg" if unit.is_military else "token_civilian.svg"
	token.get_node(^"Base").texture = load(ART + base)
	token.get_node(^"Icon").texture = portrait(unit.type, unit.owner_id)
	token.position = spot
	_tiles.add_child(token)
	return token


func _fit() -> void:
	var cells := _tiles.get_used_cells()
	var bounds := Rect2(_tiles.map_to_local(cells[0]), Vector2.ZERO)
	for cell in cells:
		bounds = bounds.merge(Rect2(_tiles.map_to_local(cell) - HEX / 2, HEX))
	var zoom := minf(size.x / bounds.size.x, size.y / bounds.size.y)
	_tiles.scale = Vector2.ONE * maxf(zoom, 0.01)
	_tiles.position = size / 2 - bounds.get_center() * zoom
