class_name EventAnimator
extends Node
## Plays a game's events on the board, one after another.
##
## The game has moved on by the time an event is played, so all that is shown comes from the event
## itself. That is why the player's moves, standing orders and the AI's turns need no other code.

## The last waiting event has been played.
signal settled

const HARM := Color("ff9c8f")
const GAIN := Color("a5f0b5")
const NOTICE := Color("ffe08f")
const FAST_SPEED := 2.5

@export var board: Board
@export var effects: Effects

## While true, events take no time.
var skipping := false:
	set(value):
		skipping = value
		if skipping and _tween and _tween.is_running():
			_tween.custom_step(INF)

var _game: GdGame
var _waiting: Array[Dictionary] = []
var _tween: Tween
var _is_playing := false
var _players: Dictionary[String, Callable] = {
	"unit_moved": _move,
	"unit_loaded": _load_cargo,
	"unit_unloaded": _release.bind(""),
	"combat_resolved": _fight,
	"unit_killed": _remove,
	"unit_lost": _remove,
	"unit_removed": _remove,
	"civilian_destroyed": _destroy,
	"unit_captured": _capture,
	"unit_ransom_offered": _seize,
	"unit_ransom_accepted": _release.bind("Ransomed"),
	"captive_freed": _release.bind("Freed"),
	"unit_promoted": _promote,
	"unit_damaged": _change_hp.bind("unit_id", Color.RED),
	"unit_healed": _change_hp.bind("unit_id", Color.GREEN),
	"city_healed": _change_hp.bind("city_id", Color.GREEN),
	"ability_used": _use_ability,
	"ability_added": _change_ability.bind("+%s"),
	"ability_removed": _change_ability.bind("-%s"),
	"unit_recruited": _recruit,
	"city_founded": _found,
	"city_conquered": _conquer,
	"city_removed": _raze,
	"unit_spawned": _recruit,
	"city_added": _found,
	"unit_changed": _update_unit,
	"city_changed": _update_city,
	"stat_changed": _update_stat,
	"unit_transferred": _update_owner.bind("unit_id"),
	"city_transferred": _update_owner.bind("city_id"),
}


func _process(_delta: float) -> void:
	if not _is_playing or (_tween and _tween.is_running()):
		return
	while not _waiting.is_empty():
		board.tokens.arrange()
		if _play(_waiting.pop_front()):
			return
	_is_playing = false
	board.tokens.arrange()
	board.tokens.show_statuses()
	settled.emit()


func follow(game: GdGame) -> void:
	_game = game
	game.event_emitted.connect(_hear)


func is_playing() -> bool:
	return _is_playing


## Await it to go on once the board has caught up with the game.
func settle() -> void:
	if _is_playing:
		await settled


func _hear(event: Dictionary) -> void:
	_is_playing = true
	if event.type in _players:
		_waiting.append(event)


## Returns whether the event is still being played. What happens out of sight takes no time.
func _play(event: Dictionary) -> bool:
	_tween = create_tween().set_speed_scale(
		FAST_SPEED if Settings.is_on("fast_animations") else 1.0
	)
	_tween.tween_interval(0)
	var point := board.terrain.map_to_local(_get_cell(event))
	var is_attack: bool = event.type in ["combat_resolved", "ability_used"]
	if is_attack and not skipping and not board.camera.sees(point):
		board.camera.glide_to(point)
		_tween.tween_interval(BoardCamera.GLIDE_SECONDS)
	_players[event.type].call(event)
	var unseen := not (board.camera.sees(point) or board.camera.is_gliding())
	if skipping or unseen:
		_tween.custom_step(INF)
	return _tween.is_running()


func _get_cell(event: Dictionary) -> Vector2i:
	match event.type:
		"stat_changed":
			return _token(event.id).cell
		"city_changed":
			return _token(event.city_id).cell
		"ability_added", "ability_removed" when event.unit_id == 0:
			return board.terrain.local_to_map(board.camera.position)
	return event.cell


func _move(event: Dictionary) -> void:
	var token := _token(event.unit_id)
	token.cell = event.cell
	effects.walk(_tween, token, event.path)


func _load_cargo(event: Dictionary) -> void:
	var token: UnitToken = _token(event.unit_id)
	token.carrier_id = event.carrier_id


func _fight(event: Dictionary) -> void:
	var attacker := _token(event.attacker_id)
	var defender := _token(event.defender_id)
	attacker.max_hp = event.attacker_max_hp
	defender.max_hp = event.defender_max_hp
	attacker.hp = event.attacker_hp_before
	defender.hp = event.defender_hp_before
	if event.ranged:
		effects.shoot(_tween, attacker, defender.cell)
	else:
		effects.lunge(_tween, attacker, defender)
	_tween.tween_callback(_wound.bind(attacker, event.attacker_hp_after))
	# One that is taken alive keeps the HP it had.
	if event.outcome not in ["captured", "ransom_offered"]:
		_tween.tween_callback(_wound.bind(defender, event.defender_hp_after))
	for index: int in event.triggers.size():
		var trigger: Dictionary = event.triggers[index]
		var cell := attacker.cell if trigger.side == "attacker" else defender.cell
		var ability_name := SpoilsWords.get_ability_name(_game, trigger.ability)
		_tween.tween_callback(_say.bind(cell, ability_name, NOTICE, 2 + index))
	effects.recoil(_tween, attacker, defender)


func _wound(token: Token, hp: int) -> void:
	if hp < token.hp:
		_say(token.cell, str(hp - token.hp), HARM)
	elif hp > token.hp:
		_say(token.cell, "+%d" % (hp - token.hp), GAIN)
	token.hp = hp


func _remove(event: Dictionary) -> void:
	effects.vanish(_tween, board.tokens.take(event.unit_id))


func _destroy(event: Dictionary) -> void:
	_say(event.cell, "Destroyed", HARM, 1)
	_remove(event)


func _capture(event: Dictionary) -> void:
	var token: UnitToken = _token(event.unit_id)
	token.show_type(event.new_type, _game.get_unit_type(event.new_type))
	token.show_owner(_game.get_player(event.captor))
	board.tokens.update_max_hp(event.unit_id)
	token.hp = event.hp
	_release(event, "Captured")


func _seize(event: Dictionary) -> void:
	var token: UnitToken = _token(event.unit_id)
	_say(event.cell, "Held for %d gold" % event.price, NOTICE, 1)
	token.captor_id = event.captor_unit_id
	token.carrier_id = 0
	_tween.tween_property(token, ^"position", _token(event.captor_unit_id).position, 0.25)


func _release(event: Dictionary, word: String) -> void:
	var token: UnitToken = _token(event.unit_id)
	token.captor_id = 0
	token.carrier_id = 0
	board.tokens.place(token, event.cell)
	_announce(token, word)


func _promote(event: Dictionary) -> void:
	_say(event.cell, "Veteran", GAIN, 1)


## Healing by rest takes no time, because many units heal at the start of each turn.
func _change_hp(event: Dictionary, id_key: String, flash_color: Color) -> void:
	var token := _token(event[id_key])
	token.hp = event.hp_before
	_wound(token, event.hp_after)
	if not event.get("ability", "").is_empty():
		effects.flash(_tween, token, flash_color)


func _use_ability(event: Dictionary) -> void:
	var token := _token(event.unit_id)
	_say(event.cell, SpoilsWords.get_ability_name(_game, event.ability), NOTICE, 2)
	if event.target_cell == event.cell:
		effects.pop(_tween, token)
	else:
		effects.shoot(_tween, token, event.target_cell)


## An ability can change the maximum HP of its unit, or of every unit of its player.
func _change_ability(event: Dictionary, template: String) -> void:
	if event.unit_id != 0:
		board.tokens.update_max_hp(event.unit_id)
		_say(event.cell, template % SpoilsWords.get_ability_name(_game, event.ability), NOTICE, 1)
		return
	for id in board.tokens.by_id:
		if _token(id).owner_id == event.owner:
			board.tokens.update_max_hp(id)


func _recruit(event: Dictionary) -> void:
	var token := board.tokens.add_unit(event.unit_id, event.unit_type, event.owner, event.cell)
	token.hp = event.hp
	_announce(token, "")


func _found(event: Dictionary) -> void:
	var city := board.tokens.add_city(event.city_id, event.city_name, event.owner, event.cell)
	_announce(city, "Founded")


func _conquer(event: Dictionary) -> void:
	var city := _token(event.city_id)
	city.show_owner(_game.get_player(event.conqueror))
	city.hp = event.hp
	_announce(city, "Conquered")


func _raze(event: Dictionary) -> void:
	effects.vanish(_tween, board.tokens.take(event.city_id))


func _update_unit(event: Dictionary) -> void:
	var token: UnitToken = _token(event.unit_id)
	token.show_type(event.new_type, _game.get_unit_type(event.new_type))
	board.tokens.update_max_hp(event.unit_id)
	token.hp = event.hp_after


func _update_city(event: Dictionary) -> void:
	var token: CityToken = _token(event.city_id)
	token.title = event.city_name
	token.hp = event.hp_after


func _update_stat(event: Dictionary) -> void:
	board.tokens.update_max_hp(event.id)


func _update_owner(event: Dictionary, id_key: String) -> void:
	_token(event[id_key]).show_owner(_game.get_player(event.new_owner))
	board.tokens.update_max_hp(event[id_key])


func _announce(token: Token, word: String) -> void:
	board.tokens.arrange()
	_say(token.cell, word, NOTICE, 1)
	effects.pop(_tween, token)


func _say(cell: Vector2i, text: String, color: Color, line := 0) -> void:
	if not (skipping or text.is_empty()):
		effects.say(cell, text, color, line)


func _token(id: int) -> Token:
	return board.tokens.by_id[id]
