extends Control
## Two copies of this scene play each other on one machine, at random, beside an AI.
##
## Run it twice, and press Host in one and Join in the other. From a terminal, pass
## [code]-- --host[/code] and [code]-- --join[/code]; [code]--port=0[/code] finds a free port, and
## [code]--tamper[/code] has this copy change its game behind the other's back.

const Lockstep := preload("lockstep.gd")

const ADDRESS := "127.0.0.1"
const SCENARIO := "res://examples/lockstep/duel.json"
const LAST_TURN := 30

var _port := 24817
var _commands := 0

@onready var _lockstep: Lockstep = $Lockstep
@onready var _buttons: Control = %Buttons
@onready var _log: RichTextLabel = %Log


func _ready() -> void:
	_lockstep.seated.connect(_play)
	_lockstep.applied.connect(_on_applied)
	_lockstep.refused.connect(_finish)
	_lockstep.diverged.connect(_on_diverged)
	multiplayer.connection_failed.connect(_finish.bind("No host answered"))
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)
	var arguments := OS.get_cmdline_user_args()
	for argument in arguments:
		if argument.begins_with("--port="):
			_port = argument.get_slice("=", 1).to_int()
	if "--host" in arguments:
		_host()
	elif "--join" in arguments:
		_join()


func _host() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(ADDRESS)
	if _connect_through(peer, peer.create_server(_port, 1)):
		multiplayer.peer_connected.connect(_start)
		_say("Hosting on port %d" % peer.host.get_local_port())


func _join() -> void:
	var peer := ENetMultiplayerPeer.new()
	if _connect_through(peer, peer.create_client(ADDRESS, _port)):
		_say("Joining port %d" % _port)


func _connect_through(peer: MultiplayerPeer, error: Error) -> bool:
	if error != OK:
		_finish("Cannot use port %d: %s" % [_port, error_string(error)])
		return false
	multiplayer.multiplayer_peer = peer
	_buttons.hide()
	return true


func _start(guest: int) -> void:
	var result := _lockstep.game.load_scenario(SCENARIO)
	if not result.ok:
		_finish(result.message)
		return
	_lockstep.seat(guest, 2)
	_lockstep.seat(Lockstep.HOST, 1)


func _play() -> void:
	var game := _lockstep.game
	if game.turn > LAST_TURN or _is_decided():
		_finish("Finished after %d commands with hash %s" % [_commands, game.state_hash()])
	elif game.current_player_id == _lockstep.player_id:
		var commands := game.legal_commands(_lockstep.player_id)
		var attacks := commands.filter(func(it: Dictionary) -> bool: return it.type == "attack")
		_lockstep.submit.call_deferred((attacks if attacks else commands).pick_random())


func _is_decided() -> bool:
	return _lockstep.game.get_player(1).eliminated or _lockstep.game.get_player(2).eliminated


func _on_applied(result: GdResult) -> void:
	_commands += 1
	for event in result.events:
		if event.type == "turn_started" and event.player_id == 1:
			_say("Turn %d: %s" % [event.turn, _lockstep.game.state_hash()])
	if _commands == 5 and "--tamper" in OS.get_cmdline_user_args():
		_lockstep.game.get_player(_lockstep.player_id).gold += 1
	_play()


func _on_diverged(_peer_id: int, _command: Dictionary) -> void:
	_lockstep.diverged.disconnect(_on_diverged)
	_lockstep.applied.disconnect(_on_applied)
	_finish("Diverged after %d commands" % _commands)


## The guest leaves first, so that the host's last command reaches it.
func _finish(outcome: String) -> void:
	_say(outcome)
	if multiplayer.get_peers().is_empty():
		_quit_if_headless()
	elif not multiplayer.is_server():
		var peer := multiplayer.multiplayer_peer as ENetMultiplayerPeer
		peer.get_peer(Lockstep.HOST).peer_disconnect_later()


func _on_peer_disconnected(_peer_id: int) -> void:
	_say("Disconnected")
	_quit_if_headless()


func _quit_if_headless() -> void:
	if DisplayServer.get_name() == "headless":
		get_tree().quit()


func _say(line: String) -> void:
	print(line)
	_log.add_text(line + "\n")
