extends Node
## Forwards captures, edits, and ability, cargo and objective events to any part of the demo.
##
## Each listener gets its own copy of the event that [GdGame] emitted.

signal unit_captured(event: Dictionary)
signal ransom_offered(event: Dictionary)
signal civilian_destroyed(event: Dictionary)
signal stat_changed(event: Dictionary)
signal unit_renamed(event: Dictionary)
signal unit_data_changed(event: Dictionary)
signal city_transferred(event: Dictionary)
signal ability_added(event: Dictionary)
signal ability_removed(event: Dictionary)
signal ability_used(event: Dictionary)
signal unit_damaged(event: Dictionary)
signal unit_turn_changed(event: Dictionary)
signal turn_changed(event: Dictionary)
signal unit_loaded(event: Dictionary)
signal unit_unloaded(event: Dictionary)
signal team_changed(event: Dictionary)
signal objective_changed(event: Dictionary)
signal unit_scheduled(event: Dictionary)

# Each forwards the game's event of the same name.
var _game_signals: Array[Signal] = [
	stat_changed,
	unit_renamed,
	unit_data_changed,
	city_transferred,
	ability_added,
	ability_removed,
	ability_used,
	unit_damaged,
	unit_turn_changed,
	turn_changed,
	unit_loaded,
	unit_unloaded,
	team_changed,
	objective_changed,
	unit_scheduled,
]


## Repeats what [param resolver] announces, for as long as it lives.
func relay(resolver: SpoilsCombatResolver) -> void:
	resolver.unit_captured.connect(_forward_event.bind(unit_captured))
	resolver.ransom_offered.connect(_forward_event.bind(ransom_offered))
	resolver.civilian_destroyed.connect(_forward_event.bind(civilian_destroyed))


## Forwards the events of [param game] that have a signal here, for as long as it lives.
func relay_game(game: GdGame) -> void:
	if not game.event_emitted.is_connected(_forward_game_event):
		game.event_emitted.connect(_forward_game_event)


func _forward_game_event(event: Dictionary) -> void:
	for bus_signal: Signal in _game_signals:
		if bus_signal.get_name() == event.type:
			_forward_event(event, bus_signal)


func _forward_event(event: Dictionary, bus_signal: Signal) -> void:
	GdGame.emit_copies(bus_signal, event)
