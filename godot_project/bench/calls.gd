extends "res://bench/stopwatch.gd"
## Every public call that has no target of its own.

var _me: int
var _foe: int
var _units: Array[int]
var _cities: Array[int]
var _foe_cities: Array[int]
var _free_cells: Array[Vector2i] = []
## `[unit id, cell]` and `[attacker id, target id]`.
var _moves := []
var _attacks := []


func measure() -> Array[Array]:
	restart()
	_look_around()
	_map()
	_things()
	_questions()
	_play()
	_reports()
	_files()
	_fleets()
	_offers()
	return times


func _look_around() -> void:
	_me = game.current_player_id
	_foe = game.get_player_ids()[-1]
	_units = game.get_unit_ids(_me)
	_cities = game.get_city_ids(_me)
	_foe_cities = game.get_city_ids(_foe)
	for cell in game.get_cells():
		if game.terrain_at(cell) == "plains" and game.defender_at(cell) == 0:
			_free_cells.append(cell)
	for id in _units:
		for cell: Vector2i in game.reachable_cells(id).slice(-1):
			_moves.append([id, cell])
		for target: int in game.attackable_targets(id).slice(-1):
			_attacks.append([id, target])


func _map() -> void:
	var ids := game.get_terrain_ids()
	var cells := PackedByteArray()
	var layer := TileMapLayer.new()
	layer.tile_set = load("res://demo/art/terrain_tileset.tres")
	for cell in game.get_cells():
		cells.append(ids.find(game.terrain_at(cell)))
		layer.set_cell(cell, 0, Vector2i.ZERO)
	order("`set_map`", game.set_map, [[game.get_grid(), game.get_map_rect(), ids, cells]])
	order("`set_map_from_tilemap`", game.set_map_from_tilemap, [[layer]])
	layer.free()
	order("`set_terrain`", game.set_terrain, each(_free_cells, ["mountain"]))
	order("`set_terrain`, then `find_path`", _dig_and_walk, each(_free_cells))
	ask("`get_cells`", game.get_cells)
	ask("`terrain_at`", game.terrain_at, each(_free_cells))
	ask("`neighbours`", game.neighbours, each(_free_cells))
	ask("`unit_ids_at`", game.unit_ids_at, each(_units.map(_cell_of)))


func _things() -> void:
	ask("`GdGame.new`", func() -> GdGame: return GdGame.new())
	order("`add_player`", game.add_player, [["Newcomer"]])
	order("`spawn_unit`", game.spawn_unit, _free_cells.map(_placed.bind("warrior")))
	order("`add_city`", game.add_city, _free_cells.map(_placed.bind("Forge")))
	order("`place_unit`", game.place_unit, _moves)
	order("`remove_unit`", game.remove_unit, each(_units))
	order("`remove_city`", game.remove_city, each(_cities.slice(1)))
	order("`eliminate_player`", game.eliminate_player, [[_foe]])
	order("`set_at_war`", game.set_at_war, [[_me, _foe, false], [_me, _foe, true]])
	order("`set_civilian_posture`", _set_posture, each(range(5)))
	order("Writing `GdMapUnit.hp`", _wound, each(_units))
	ask("`get_unit`", game.get_unit, each(_units))
	ask("`get_unit_ids`", game.get_unit_ids)
	ask("`get_city_ids`", game.get_city_ids)
	for handle: Object in [
		game.get_unit(_units[0]), game.get_city(_cities[0]), game.get_player(_me)
	]:
		var names := ClassDB.class_get_property_list(handle.get_class(), true).map(_name_of)
		ask("A property of `%s`" % handle.get_class(), handle.get, each(names))


func _questions() -> void:
	var afar := each(_units, [game.get_city(_foe_cities[0]).cell])
	ask("`find_path` among units", game.find_path, afar)
	ask("`reachable_cells`", game.reachable_cells, each(_units))
	ask("`attackable_targets`", game.attackable_targets, each(_units))
	ask("`attack_cells`", game.attack_cells, _attacks)
	ask("`score_postures`", game.combat.score_postures, _attacks)
	ask("`preview_numbers`", game.combat.preview_numbers, [[{attack = 10, defense = 8}]])
	ask("`resolve_numbers`", game.combat.resolve_numbers, [[{attack = 10, defense = 8}]])
	ask("`check`", game.check, each(_moves.map(_as_command)))
	ask("`legal_commands`", game.legal_commands, [[_me]])
	ask("`get_squads`", game.get_squads)
	ask("`get_unit_type`", game.get_unit_type, each(game.get_unit_type_ids()))
	ask("`get_rules`", game.get_rules)


func _play() -> void:
	var destroy := {posture = GdCombat.POSTURE_DESTROY}
	var decided := _attacks.map(func(attack: Array) -> Array: return attack + [destroy])
	order("`move_unit`", game.move_unit, _moves)
	order("`move_unit`, then `undo_move`", _move_and_undo, _moves)
	order("`submit_as`", game.submit_as, _moves.map(_as_command).map(_as_me))
	order("`attack`", game.combat.attack, decided)
	order("`attack`, reading its `events`", _attack_and_read, decided)
	order("`resolve_defeat`", game.combat.resolve_defeat, decided)
	order("`fortify`", game.fortify, each(_units))
	order("`queue_attack`", game.queue_attack, _attacks)
	order("`auto_engage`", game.auto_engage, each(_units))
	order("`order_attack_city`", game.order_attack_city, each(each(_units), [_foe_cities[0]]))
	order("`end_turn`, leaving the AI", game.end_turn, [[{run_ai = false}]])
	order("`step_ai`, the first of a turn", game.step_ai)
	order("`end_turn`, a whole AI round", game.end_turn)
	game.event_emitted.connect(_hear)
	order("the same, with a listener", game.end_turn)
	game.event_emitted.disconnect(_hear)
	prepare = _restart_rich
	prepare.call()
	order("`recruit`", game.recruit, each(_cities, ["warrior"]))
	order("`spawn_unit`, then `found_city`", _settle, each(_free_cells))
	prepare = restart
	restart()


func _reports() -> void:
	var chronicle := game.chronicle
	ask("`count_for`", chronicle.count_for, [[_me]])
	ask("`page_for`, 20 entries", chronicle.page_for, [[_me, 0, 20]])
	ask("`entries_for`, the last turn", chronicle.entries_for, [[_me, game.turn - 1]])
	ask("`entries_for`, 12 turns", chronicle.entries_for, [[_me]])
	ask("`observation_for`", chronicle.observation_for, [[_me]])
	var everything := {legal_commands = true, map = true, rules = true}
	ask("the same, with every option", chronicle.observation_for, [[_me, everything]])


func _files() -> void:
	ask("`state_hash`", game.state_hash)
	ask("`save_text`", game.save_text)
	order("`load_text`", game.load_text, [[job.save]])
	order("`save_file`", game.save_file, [[job.file]])
	order("`load_file`", game.load_file, [[job.file]])
	order("`load_scenario`", game.load_scenario, [[job.scenario]])
	order("`load_rules`", game.load_rules, [["res://addons/spoils/data"]])
	order("`set_rules`", game.set_rules, [[{combat_balance = {city_heal = 1}}]])
	order("`start_recording`", game.start_recording)
	order("`end_turn`, a recorded AI round", game.end_turn)
	game.end_turn()
	ask("`replay_text`", game.replay_text)


func _fleets() -> void:
	var star := {id = "K", owner = null, ships = 5}
	var fleets := []
	for index: int in 2 * job.scale:
		fleets.append({owner = "p%d" % index, ships = 10 * 2 ** index})
	var battle: Dictionary = GdFleetCombat.resolve(star, fleets).battles[0]
	ask("`GdFleetCombat.resolve`", func() -> void: GdFleetCombat.resolve(star, fleets))
	ask(
		"`GdFleetCombat.describe`", func() -> void: GdFleetCombat.describe(battle, "p1", "K", "Ada")
	)
	ask("`GdFleetCombat.observe`", func() -> void: GdFleetCombat.observe(battle, "p1"))


## Ten captives for each step of scale, held by the player who is up.
func _offers() -> void:
	game = GdGame.new()
	_restart_rich()
	var ransom := {posture = GdCombat.POSTURE_RANSOM}
	var offers := []
	for cell in _free_cells:
		var beside := cell + Vector2i.RIGHT
		if offers.size() < 10 * job.scale and _can_spawn(cell) and _can_spawn(beside):
			var captor := game.spawn_unit("warrior", _me, cell)
			var worker := game.spawn_unit("worker", _foe, beside)
			offers.append(game.combat.attack(captor.id, worker.id, ransom).offer_id)
	job.save = game.save_text()
	var queue := game.ransom_queue
	ask("`pending_offers_for`", queue.pending_offers_for, [[_foe]])
	ask("`get_offer`", queue.get_offer, each(offers))
	ask("`advise`", queue.advise, each(offers))
	order("`accept`", queue.accept, each(offers))
	order("`refuse`", queue.refuse, each(offers))


func _restart_rich() -> void:
	restart()
	for id: int in [_me, _foe]:
		game.get_player(id).gold = 1_000_000


func _can_spawn(cell: Vector2i) -> bool:
	return game.terrain_at(cell) == "plains" and game.defender_at(cell) == 0


func _cell_of(unit_id: int) -> Vector2i:
	return game.get_unit(unit_id).cell


func _name_of(property: Dictionary) -> StringName:
	return property.name


func _placed(cell: Vector2i, what: String) -> Array:
	return [what, _me, cell]


func _as_command(move: Array) -> Dictionary:
	return {type = "move_unit", unit_id = move[0], cell = move[1]}


func _as_me(command: Dictionary) -> Array:
	return [_me, command]


func _set_posture(posture: int) -> GdResult:
	return game.get_player(_me).set_civilian_posture(_foe, posture)


func _wound(unit_id: int) -> void:
	game.get_unit(unit_id).hp = 1


func _dig_and_walk(cell: Vector2i) -> void:
	game.set_terrain(cell, "mountain")
	game.find_path(_units[0], game.get_city(_foe_cities[0]).cell)


func _move_and_undo(unit_id: int, cell: Vector2i) -> GdResult:
	game.move_unit(unit_id, cell)
	return game.undo_move()


func _attack_and_read(attacker_id: int, target_id: int, options: Dictionary) -> GdResult:
	var result := game.combat.attack(attacker_id, target_id, options)
	result.events.map(_hear)
	return result


func _settle(cell: Vector2i) -> GdResult:
	var founder := game.spawn_unit("founder", _me, cell).id
	var result := game.found_city(founder)
	if not result.ok:
		game.remove_unit(founder)
	return result


func _hear(_event: Dictionary) -> void:
	pass
