class_name TerrainLayer
extends TileMapLayer
## Paints a game's map with the tiles whose [code]terrain[/code] data names each cell's terrain.

## How many cells of open sea surround the map.
@export var sea_margin := 0

var _tiles_by_terrain: Dictionary[String, Array] = {}


func paint(game: GdGame) -> void:
	_index_tiles()
	clear()
	var area := game.get_map_rect().grow(sea_margin)
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			var cell := Vector2i(x, y)
			var tiles: Array = _tiles_by_terrain.get(game.terrain_at(cell), _tiles_by_terrain.water)
			set_cell(cell, 0, tiles[hash(cell) % tiles.size()])


## The pixels that the cells of [param area] cover.
func bounds(area: Rect2i) -> Rect2:
	var tile := Vector2(tile_set.tile_size)
	var cells := Vector2(area.size)
	var corner := Vector2(area.position) * tile * Vector2(1, 0.75)
	return Rect2(corner, tile * Vector2(cells.x + 0.5, cells.y * 0.75 + 0.25))


func _index_tiles() -> void:
	_tiles_by_terrain.clear()
	var atlas: TileSetAtlasSource = tile_set.get_source(0)
	for index in atlas.get_tiles_count():
		var tile := atlas.get_tile_id(index)
		var terrain: String = atlas.get_tile_data(tile, 0).get_custom_data("terrain")
		_tiles_by_terrain.get_or_add(terrain, []).append(tile)
