class_name Commander
extends Node
## The player's hand: it keeps the selection, and turns clicks on the map into commands.

## The selection changed, or what it can do.
signal selection_changed
signal intent_changed(intent: Intent)
## The game turned a command down. [param message] says why.
signal refused(message: String)

@export var board: Board
@export var animator: EventAnimator
@export var resolver: SpoilsCombatResolver

## The player at the controls, or 0 while it is nobody's turn.
var player_id := 0:
	set(value):
		player_id = value
		select(0)
## A unit or city of any player, or 0.
var selected_id := 0
## The action of the selected unit that the next click aims, or empty.
var aimed_ability_id := ""

var _game: GdGame
var _is_attacking := false
## Units whose standing order waits for the player to choose a posture.
var _asking_ids: Array[int] = []


func _ready() -> void:
	board.cell_clicked.connect(_click)
	board.cell_hovered.connect(_show_intent.unbind(1))
	animator.settled.connect(_refresh)


func follow(game: GdGame) -> void:
	_game = game
	game.posture_needed.connect(func(event: Dictionary) -> void: _asking_ids.append(event.unit_id))
	game.event_emitted.connect(_deselect_waiting_unit)


func is_free() -> bool:
	return player_id != 0 and not _is_attacking


func select(id: int) -> void:
	selected_id = id
	aim_ability("")


## Makes the next click use the selected unit's action. An empty [param ability_id] cancels that.
func aim_ability(ability_id: String) -> void:
	aimed_ability_id = ability_id
	_refresh()


## The selected unit, if it is the player's and can still act.
func ready_unit() -> GdMapUnit:
	var unit := _game.get_unit(selected_id)
	return unit if unit and is_free() and unit.owner_id == player_id and unit.can_act else null


## The player's soldiers, founders and units with a usable action that can act and have no orders.
func idle_ids() -> Array[int]:
	return _game.get_unit_ids(player_id).filter(_is_idle)


func select_next() -> void:
	var ids := idle_ids()
	if is_free() and not ids.is_empty():
		select(ids[ids.bsearch(selected_id, false) % ids.size()])
		board.reveal(_game.get_unit(selected_id).cell)


## The cells of the enemies that [param unit_id] could attack this turn, after a move if need be.
func target_cells(unit_id: int) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for id: int in _game.get_unit_ids() + _game.get_city_ids():
		if not _game.attack_cells(unit_id, id).is_empty() and _cell_of(id) not in cells:
			cells.append(_cell_of(id))
	return cells


## Every order of the player's goes through here. A unit that it leaves spent is let go.
func send(command: Dictionary) -> GdResult:
	var was_ready := ready_unit() != null
	var result := _game.submit_as(player_id, command)
	if not result.ok:
		refused.emit(result.message)
	elif was_ready and ready_unit() == null:
		select(0)
	return result


func undo() -> void:
	if is_free() and _game.can_undo():
		select(send({type = "undo"}).events[0].unit_id)


## The units march, and attack, as each of the player's turns ends.
func besiege(unit_ids: Array[int], city_id: int) -> void:
	if send({type = "attack_city", unit_ids = unit_ids, city_id = city_id}).ok:
		select(0)


func _click(cell: Vector2i, secondary: bool) -> void:
	if _is_attacking:
		return
	var unit := ready_unit()
	if not aimed_ability_id.is_empty():
		_use_aimed_ability(cell, secondary)
		return
	var intent := Intent.of(_game, unit, cell, secondary)
	match intent.kind:
		Intent.Kind.NOTHING:
			select(0)
		Intent.Kind.SELECT:
			_select_on(cell)
		Intent.Kind.MOVE:
			send({type = "move_unit", unit_id = unit.id, cell = intent.stop})
		Intent.Kind.BESIEGE:
			besiege([unit.id], intent.target_id)
		Intent.Kind.ATTACK:
			_attack(unit, intent)


## A right-click, or a click on an invalid cell, only cancels the aiming.
func _use_aimed_ability(cell: Vector2i, secondary: bool) -> void:
	var is_valid := _get_intent(cell).kind == Intent.Kind.USE_ABILITY
	var command := {
		type = "use_ability", unit_id = selected_id, ability = aimed_ability_id, cell = cell
	}
	aim_ability("")
	if is_valid and not secondary:
		send(command)


func _deselect_waiting_unit(event: Dictionary) -> void:
	if event.type == "unit_turn_changed" and event.reason == "waited":
		if event.unit_id == selected_id and player_id != 0:
			select(0)


## Each click takes the next of what stands there: the city, the soldier, the civilian, nothing.
func _select_on(cell: Vector2i) -> void:
	var ids := _game.unit_ids_at(cell)
	if _game.city_at(cell) != 0:
		ids.push_front(_game.city_at(cell))
	ids.append(0)
	select(ids[0 if selected_id == 0 else ids.find(selected_id) + 1])


func _attack(unit: GdMapUnit, intent: Intent) -> void:
	var approaches := intent.stop != unit.cell
	_is_attacking = true
	_asking_ids.assign(_asking_ids.filter(func(id: int) -> bool: return id != unit.id))
	_refresh()
	if approaches:
		send({type = "move_unit", unit_id = unit.id, cell = intent.stop})
		await animator.settle()
	resolver.finished.connect(_end_attack.bind(approaches), CONNECT_ONE_SHOT)
	resolver.engage(unit.id, intent.target_id)


## A player who backs out of the preview gets the approach back too.
func _end_attack(events: Array[Dictionary], approached: bool) -> void:
	_is_attacking = false
	if events.is_empty() and approached:
		undo()
	select(selected_id if events.is_empty() or ready_unit() else 0)


func _refresh() -> void:
	if _game.get_unit(selected_id) == null and _game.get_city(selected_id) == null:
		selected_id = 0
	var selected: Array[Vector2i] = []
	if selected_id != 0:
		selected.append(_cell_of(selected_id))
	var unit := ready_unit()
	var aim_cells := _get_aim_cells()
	if aim_cells.is_empty():
		aimed_ability_id = ""
	board.highlights.show_aim_cells(aim_cells)
	if unit and aim_cells.is_empty():
		var reach := _game.reachable_cells(unit.id)
		board.highlights.show_selection(selected, reach, target_cells(unit.id))
	else:
		board.highlights.show_selection(selected, [], [])
	selection_changed.emit()
	_show_intent()


func _get_aim_cells() -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	if ready_unit() and not aimed_ability_id.is_empty():
		for option in _game.get_ability_options(selected_id):
			if option.ability == aimed_ability_id:
				cells.append(option.cell)
	return cells


func _get_intent(cell: Vector2i) -> Intent:
	var unit := ready_unit()
	if unit and not aimed_ability_id.is_empty():
		return Intent.from_ability(_game, unit, aimed_ability_id, cell)
	return Intent.of(_game, unit, cell) if is_free() else Intent.new()


func _show_intent() -> void:
	var intent := _get_intent(board.hovered_cell)
	board.highlights.show_intent(intent)
	intent_changed.emit(intent)


func _is_idle(id: int) -> bool:
	var unit := _game.get_unit(id)
	var has_work: bool = unit.is_military or _game.get_unit_type(unit.type).founds_city
	has_work = has_work or not _game.get_ability_options(id).is_empty()
	var has_orders := unit.fortified_turns > 0 or not (unit.order.is_empty() or id in _asking_ids)
	return unit.owner_id == player_id and unit.can_act and has_work and not has_orders


func _cell_of(id: int) -> Vector2i:
	var unit := _game.get_unit(id)
	return unit.cell if unit else _game.get_city(id).cell
