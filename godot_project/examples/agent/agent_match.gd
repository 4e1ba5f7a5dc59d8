extends Control
## Two agents play a whole game through [code]observation_for[/code] and [code]submit_as[/code].

const Agent := preload("agent.gd")

const WANTED := {legal_commands = true, rules = true}
const MAP := Rect2i(0, 0, 10, 7)

var game: GdGame

var _agent := Agent.new()
var _entries_shown := 0


func _ready() -> void:
	game = _new_game()


## Lets the player who is up give one command.
func step() -> GdResult:
	var player_id := game.current_player_id
	var reply := _agent.choose(game.chronicle.observation_for(player_id, WANTED))
	%Command.text = "%s answers %s" % [game.get_player(player_id).name, reply]
	%Observation.text = game.chronicle.observation_for(player_id)
	var result := game.submit_as(player_id, JSON.parse_string(reply))
	_show_news()
	return result


func _on_timer_timeout() -> void:
	if not game.is_over() and not %Pause.button_pressed:
		step()


func _show_news() -> void:
	var count := game.chronicle.count_for(GdChronicle.SPECTATOR)
	for entry in game.chronicle.page_for(GdChronicle.SPECTATOR, _entries_shown, count):
		%News.add_text("Turn %d: %s\n" % [entry.turn, entry.text])
	_entries_shown = count


static func _new_game() -> GdGame:
	var fresh := GdGame.new()
	fresh.set_seed(7)
	var plains := PackedByteArray()
	plains.resize(MAP.get_area())
	fresh.set_map(GdGame.GRID_SQUARE_8, MAP, ["plains"], plains)
	var raiders := _add_agent(fresh, "Blackaxe", "Skullgate", Vector2i(0, 3))
	var traders := _add_agent(fresh, "Goldvein", "Mintholm", Vector2i(9, 3))
	for row in 5:
		fresh.spawn_unit("horseman" if row % 2 else "warrior", raiders.id, Vector2i(1, row + 1))
	fresh.spawn_unit("catapult", raiders.id, Vector2i(0, 2))
	fresh.spawn_unit("warrior", traders.id, Vector2i(8, 3))
	for cell: Vector2i in [Vector2i(3, 0), Vector2i(3, 6)]:
		fresh.spawn_unit("worker", traders.id, cell)
	traders.gold = fresh.ransom_price("worker")
	return fresh


static func _add_agent(to: GdGame, title: String, capital: String, cell: Vector2i) -> GdPlayer:
	var player := to.add_player(title)
	player.controller = GdPlayer.CONTROLLER_EXTERNAL
	to.add_city(capital, player.id, cell)
	return player
