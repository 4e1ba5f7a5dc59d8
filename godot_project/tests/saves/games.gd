## Games to save, and how much of each long check to run.

const DUEL := "res://examples/lockstep/duel.json"
const PERSONALITIES := ["raider", "merchant", "expansionist", "guardian", "warlord"]


## [code]cargo xtask soak[/code] asks for the full size.
static func size(quick: int, full: int) -> int:
	return full if OS.has_environment("SPOILS_SOAK") else quick


static func get_fixture_path(file: String) -> String:
	var directory := "../tests/compatibility/format_1/ransom_and_siege"
	return ProjectSettings.globalize_path("res://").path_join(directory).path_join(file)


## The duel, with Goldvein's worker held to ransom.
static func mid_ransom() -> GdGame:
	var game := GdGame.new()
	game.set_seed(7)
	game.load_scenario(DUEL)
	game.combat.attack(2, 8, {posture = GdCombat.POSTURE_RANSOM})
	return game


## Five clans on [param side] x [param side] hexes, with a city each.
static func crowded(units: int, side: int) -> GdGame:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var cells := PackedByteArray()
	for cell in side * side:
		cells.append(random.randi_range(0, 2))
	var game := GdGame.new()
	game.set_seed(1)
	game.set_map(
		GdGame.GRID_HEX_ROWS, Rect2i(0, 0, side, side), ["plains", "forest", "hills"], cells
	)
	for personality in PERSONALITIES:
		game.add_player(personality.capitalize(), personality)
	for index in units + 5:
		var place: int = index * side * side / (units + 5)
		var cell := Vector2i(place % side, place / side)
		if index < 5:
			game.add_city("Town %d" % index, index + 1, cell)
		else:
			game.spawn_unit(["warrior", "archer", "worker"][index % 3], index % 5 + 1, cell)
	return game
