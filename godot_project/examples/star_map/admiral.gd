extends RefCounted
## A simple opponent: each star attacks the nearest one that it can beat, or reinforces the front.

const Galaxy := preload("galaxy.gd")

## How many of its nearest foreign stars a star will attack.
const REACH := 3
## A star with this many ships and nothing to beat sends them on.
const SURPLUS := 10


static func give_orders(galaxy: Galaxy, player: String) -> void:
	for base in galaxy.stars_of(player):
		var stars := _nearest_first(galaxy.stars.values(), base)
		var foreign := stars.filter(func(star: Dictionary) -> bool: return star.owner != player)
		for target: Dictionary in foreign.slice(0, REACH):
			var needed := _ships_to_take(galaxy, base, target)
			if needed > 0 and needed <= base.ships:
				galaxy.send(base.id, target.id, needed)
		if base.ships >= SURPLUS and not foreign.is_empty():
			var front: Dictionary = _nearest_first(galaxy.stars_of(player), foreign[0])[0]
			galaxy.send(base.id, front.id, base.ships)


static func _ships_to_take(galaxy: Galaxy, base: Dictionary, target: Dictionary) -> int:
	var defenders: int = target.ships
	if target.owner:
		defenders += target.output * galaxy.travel_turns(base.id, target.id)
	for fleet in galaxy.fleets:
		if fleet.to == target.id and fleet.owner == base.owner:
			defenders -= fleet.ships
	return defenders + 2


static func _nearest_first(stars: Array, origin: Dictionary) -> Array:
	var place: Vector2 = origin.place
	stars.sort_custom(
		func(a: Dictionary, b: Dictionary) -> bool:
			return place.distance_to(a.place) < place.distance_to(b.place)
	)
	return stars
