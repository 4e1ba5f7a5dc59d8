extends Node
## Keeps one GdGame the same on every peer by sending only commands.
##
## The host puts all commands in one order. Each peer carries them out for itself, the AI's turns
## included, and checks its hash against the host's. Add this node at the same path on every peer.

## The game has arrived, and [member player_id] is set.
signal seated
## A command was carried out here, and the hashes agree.
signal applied(result: GdResult)
## This peer's own command was refused.
signal refused(message: String)
## A peer's game differs from the host's. That peer and the host both hear it.
signal diverged(peer_id: int, command: Dictionary)

const HOST := MultiplayerPeer.TARGET_PEER_SERVER

var game := GdGame.new()
## The player that this peer plays; 0 until it is seated.
var player_id := 0

## On the host: each peer's player id.
var _seats: Dictionary[int, int] = {}


## On the host: gives a peer a player, and the game as it stands. It also mends a divergence.
func seat(peer_id: int, as_player_id: int) -> void:
	_seats[peer_id] = as_player_id
	_take_seat.rpc_id(peer_id, as_player_id, game.save_text())


## Asks for a command. It takes effect when [signal applied] is emitted.
func submit(command: Dictionary) -> void:
	_request.rpc_id(HOST, command)


@rpc("authority", "call_local", "reliable")
func _take_seat(as_player_id: int, save: String) -> void:
	var result := game.load_text(save)
	if not result.ok:
		refused.emit(result.message)
		return
	player_id = as_player_id
	seated.emit()


@rpc("any_peer", "call_local", "reliable")
func _request(command: Dictionary) -> void:
	var sender := multiplayer.get_remote_sender_id()
	if not multiplayer.is_server() or sender not in _seats:
		return
	var result := game.submit_as(_seats[sender], command)
	if not result.ok:
		_refuse.rpc_id(sender, result.message)
		return
	var state_hash := game.state_hash()
	for peer_id in multiplayer.get_peers():
		if peer_id in _seats:
			_apply.rpc_id(peer_id, _seats[sender], command, state_hash)
	applied.emit(result)


@rpc("authority", "call_local", "reliable")
func _refuse(message: String) -> void:
	refused.emit(message)


@rpc("authority", "reliable")
func _apply(by_player_id: int, command: Dictionary, hosts_hash: String) -> void:
	var result := game.submit_as(by_player_id, command)
	if game.state_hash() == hosts_hash:
		applied.emit(result)
	else:
		_report_divergence.rpc_id(HOST, command)
		diverged.emit(multiplayer.get_unique_id(), command)


@rpc("any_peer", "reliable")
func _report_divergence(command: Dictionary) -> void:
	diverged.emit(multiplayer.get_remote_sender_id(), command)
