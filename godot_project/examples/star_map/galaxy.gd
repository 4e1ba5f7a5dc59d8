extends RefCounted
## The game's own state: stars, fleets and turns. Spoils only settles the battles.

const YOU := "p1"
const RIVAL := "p2"
const HOME_SHIPS := 12
## How far a fleet flies in a turn, on a chart that is 1 by 1.
const SPEED := 0.24
## Pairs of stars: two names, where the first is, and their output. The second mirrors it.
const CHART := [
	["Altair", "Zosma", Vector2(0.09, 0.78), 4],
	["Bellatrix", "Vega", Vector2(0.11, 0.42), 2],
	["Capella", "Tau Ceti", Vector2(0.33, 0.88), 1],
	["Deneb", "Sirius", Vector2(0.30, 0.58), 2],
	["Electra", "Rigel", Vector2(0.22, 0.13), 1],
	["Fomalhaut", "Mintaka", Vector2(0.45, 0.30), 3],
]

var turn := 1
## By id. Each is [code]{id, name, place, output, owner, ships}[/code].
var stars: Dictionary[String, Dictionary] = {}
## Each is [code]{owner, ships, from, to, turns_left}[/code].
var fleets: Array[Dictionary] = []


func _init(map_seed: int) -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = map_seed
	for row: Array in CHART:
		var output: int = row[3]
		var ships := output * 2 + dice.randi_range(-2, 2)
		_add_star(row[0], row[2], output, ships)
		_add_star(row[1], Vector2.ONE - row[2], output, ships)
	stars.A.merge({owner = YOU, ships = HOME_SHIPS}, true)
	stars.Z.merge({owner = RIVAL, ships = HOME_SHIPS}, true)


func stars_of(player: Variant) -> Array[Dictionary]:
	return stars.values().filter(func(star: Dictionary) -> bool: return star.owner == player)


func travel_turns(from: String, to: String) -> int:
	return ceili(stars[from].place.distance_to(stars[to].place) / SPEED)


func send(from: String, to: String, ships: int) -> void:
	var star := stars[from]
	ships = mini(ships, star.ships)
	if ships > 0 and from != to:
		star.ships -= ships
		var turns := travel_turns(from, to)
		fleets.append({owner = star.owner, ships = ships, from = from, to = to, turns_left = turns})


## Moves the fleets, and returns what [method GdFleetCombat.resolve] gave for each star.
func end_turn() -> Array[Dictionary]:
	var arrivals := _move_fleets()
	var results: Array[Dictionary] = []
	for star: Dictionary in stars.values():
		var result := GdFleetCombat.resolve(star, arrivals.get(star.id, []))
		star.owner = result.owner
		star.ships = result.ships + (star.output if star.owner else 0)
		results.append(result)
	turn += 1
	return results


## Whether [param player] has neither a star nor a fleet left.
func is_beaten(player: String) -> bool:
	var is_theirs := func(fleet: Dictionary) -> bool: return fleet.owner == player
	return stars_of(player).is_empty() and not fleets.any(is_theirs)


func _move_fleets() -> Dictionary:
	var arrivals := {}
	for fleet in fleets:
		fleet.turns_left -= 1
		if fleet.turns_left == 0:
			arrivals.get_or_add(fleet.to, []).append(fleet)
	fleets = fleets.filter(func(fleet: Dictionary) -> bool: return fleet.turns_left > 0)
	return arrivals


func _add_star(title: String, place: Vector2, output: int, ships: int) -> void:
	var id := title[0]
	stars[id] = {id = id, name = title, place = place, output = output, owner = null, ships = ships}
