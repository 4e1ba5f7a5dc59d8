extends SpoilsTest
## Random commands through GDScript. Any panic would be logged, and fail the test.

const Games := preload("games.gd")
const ABILITIES := {
	blast = {action = {range = 3, radius = 1, damage = 60, cooldown = 1}},
	frail = {effects = [{stat = "max_hp", percent = -50}], promotion = {}},
	poisoned = {triggers = [{on = "turn_start", damage = 40}]},
}

var random := RandomNumberGenerator.new()
var hostile := [
	null,
	true,
	0,
	-1,
	9,
	1 << 32,
	-9223372036854775807,
	0.5,
	1e300,
	NAN,
	INF,
	"",
	"ransom",
	"x".repeat(5000),
	&"warrior",
	[],
	[1, [2]],
	{},
	{1: 2},
	Vector2i.MAX,
	Vector2(0.5, 1),
	Color.RED,
	PackedByteArray([1, 2]),
	RefCounted.new(),
	Callable(),
]


func test_no_command_breaks_the_game_and_a_refusal_changes_nothing() -> void:
	random.seed = 1
	var game := Games.mid_ransom()
	var reader := GdGame.new()
	var codes := {}
	var commands := Games.size(1500, 50_000)
	for number in commands:
		if number % 300 == 0 or game.winner_id:
			game = Games.mid_ransom()
			assert_true(game.set_rules({abilities = ABILITIES}).ok)
		var before := game.state_hash()
		var command := _command(game)
		var result := (
			game.submit(command)
			if number % 2
			else game.submit_as(random.randi_range(0, 3), command)
		)
		codes[result.code] = codes.get(result.code, 0) + 1
		if result.ok:
			# Loading checks every invariant.
			assert_eq(reader.load_text(game.save_text()).message, "", str(command))
		else:
			assert_eq(game.state_hash(), before, str(command))
	print("     %d commands, %d of them accepted" % [commands, codes.get("", 0)])
	for code in ["", "bad_command", "not_yours", "not_allowed", "unknown_unit"]:
		assert_has(codes, code)


func _command(game: GdGame) -> Dictionary:
	var options := Array(game.legal_commands(game.current_player_id))
	if options.is_empty() or random.randi_range(0, 3) == 0:
		var id := random.randi_range(1, 14)
		var cell := Vector2i(random.randi_range(-1, 9), random.randi_range(-1, 6))
		options = [
			{type = "end_turn"},
			{type = "edit_unit", unit_id = id, owner = 2, hp = 1},
			{type = "place_unit", unit_id = id, cell = cell},
			{type = "spawn_unit", unit_type = "worker", owner = 1, cell = cell},
			{type = "resolve_defeat", attacker_id = 2, target_id = id, posture = "ransom"},
			{type = "attack", attacker_id = id, target_id = 6, attacker_modifiers = {Omen = 50}},
			{type = "edit_player", player_id = 2, gold = 500},
			{type = "edit_player", player_id = 1, recruitable_types = ["warrior"]},
			{type = "add_ability", unit_id = id, ability = _pick(ABILITIES.keys()), turns = 2},
			{type = "add_ability", player_id = 1, ability = _pick(ABILITIES.keys())},
			{type = "remove_ability", unit_id = id, ability = _pick(ABILITIES.keys())},
			{type = "use_ability", unit_id = id, ability = "blast", cell = cell},
			{type = "promote_unit", unit_id = id, ability = "frail"},
			{type = "edit_unit_turn", unit_id = id, moves_left = 3, attacks_left = 2},
			{type = "set_turn", turn = game.turn + 1},
		]
	var command: Dictionary = _pick(options)
	if random.randi_range(0, 2) == 0:
		command[_pick(command.keys())] = _pick(hostile)
	return command


func _pick(options: Array) -> Variant:
	return options[random.randi_range(0, options.size() - 1)]
