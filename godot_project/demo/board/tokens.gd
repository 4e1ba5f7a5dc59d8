class_name Tokens
extends Node2D
## The token of each unit and city, by id.

const UNIT := preload("unit_token.tscn")
const CITY := preload("city_token.tscn")

@export var terrain: TileMapLayer

var by_id: Dictionary[int, Token] = {}

var _game: GdGame


## Reads the whole position. From then on, [EventAnimator] keeps it current from events alone.
func show_game(game: GdGame) -> void:
	_game = game
	for id: int in by_id.keys():
		take(id).queue_free()
	for id in game.get_city_ids():
		var city := game.get_city(id)
		add_city(id, city.name, city.owner_id, city.cell).hp = city.hp
	for id in game.get_unit_ids():
		var unit := game.get_unit(id)
		var token := add_unit(id, unit.type, unit.owner_id, unit.cell)
		token.hp = unit.hp
		token.captor_id = unit.captor_unit_id
		token.carrier_id = unit.carrier_id
	arrange()
	show_statuses()


func add_unit(id: int, type: String, owner_id: int, cell: Vector2i) -> UnitToken:
	var token: UnitToken = _add(id, UNIT, owner_id, cell)
	token.show_type(type, _game.get_unit_type(type))
	update_max_hp(id)
	token.hp = token.max_hp
	return token


func add_city(id: int, title: String, owner_id: int, cell: Vector2i) -> CityToken:
	var token: CityToken = _add(id, CITY, owner_id, cell)
	token.title = title
	update_max_hp(id)
	token.hp = token.max_hp
	return token


## Reads the maximum HP of the unit or city [param id], unless the game has removed it.
func update_max_hp(id: int) -> void:
	var entity: Object = _game.get_unit(id)
	if entity == null:
		entity = _game.get_city(id)
	if entity:
		var token := by_id[id]
		token.max_hp = entity.get(&"max_hp")
		token.hp = mini(token.hp, token.max_hp)


## Forgets a token, which the caller then frees.
func take(id: int) -> Token:
	var token := by_id[id]
	by_id.erase(id)
	return token


func place(token: Token, cell: Vector2i) -> void:
	token.cell = cell
	token.position = terrain.map_to_local(cell)


## Shares each cell among what stands there, hangs each captive on its captor, and hides cargo.
func arrange() -> void:
	var city_cells: Dictionary[Vector2i, bool] = {}
	var guarded_cells: Dictionary[Vector2i, bool] = {}
	var captives: Dictionary[int, Array] = {}
	for token: Token in by_id.values():
		if token is CityToken:
			city_cells[token.cell] = true
		elif token.captor_id != 0:
			captives.get_or_add(token.captor_id, []).append(token)
		elif token.is_military and token.carrier_id == 0:
			guarded_cells[token.cell] = true
	for id in by_id:
		var unit := by_id[id] as UnitToken
		if unit == null:
			continue
		unit.visible = unit.captor_id == 0 and unit.carrier_id == 0
		unit.z_index = 2 if unit.is_military else 3
		unit.show_captives(captives.get(id, []))
		if unit.cell in city_cells:
			unit.take_slot(Vector2(38 if unit.is_military else -38, -6), 0.66)
		elif unit.cell in guarded_cells and not unit.is_military:
			unit.take_slot(Vector2(-40, 26), 0.6)
		else:
			unit.take_slot(Vector2.ZERO, 1.08)


## Marks who has acted, has orders, is a veteran or can be promoted. Call it with no event waiting.
func show_statuses() -> void:
	var playing := _game.get_player(_game.current_player_id)
	var human_id := playing.id if playing.controller == GdPlayer.CONTROLLER_HUMAN else 0
	for id in _game.get_unit_ids():
		var unit := _game.get_unit(id)
		var spent := unit.owner_id == human_id and not unit.can_act
		(by_id[id] as UnitToken).show_status(spent, _status_icon(unit), unit.level > 0)


func _status_icon(unit: GdMapUnit) -> String:
	if not _game.get_promotion_options(unit.id).is_empty():
		return "xp"
	if unit.order.get("order") == "move":
		return "movement"
	if not unit.order.is_empty():
		return "conquest" if unit.order.order in ["attack_city", "squad"] else "attack"
	return "fortify" if unit.fortified_turns > 0 else ""


func _add(id: int, scene: PackedScene, owner_id: int, cell: Vector2i) -> Token:
	var token: Token = scene.instantiate()
	add_child(token)
	by_id[id] = token
	token.show_owner(_game.get_player(owner_id))
	place(token, cell)
	return token
