class_name Clans
extends Object
## Every clan. A player's personality names its clan, so a save needs nothing more.

const ALL: Array[Clan] = [
	preload("player.tres"),
	preload("merchant.tres"),
	preload("raider.tres"),
	preload("expansionist.tres"),
	preload("guardian.tres"),
	preload("warlord.tres"),
]
const NEUTRAL: Clan = preload("neutral.tres")


## [param player] is null for the owner of a neutral city.
static func of(player: GdPlayer) -> Clan:
	if player == null:
		return NEUTRAL
	for clan in ALL:
		if clan.personality == player.personality:
			return clan
	return ALL[0]
