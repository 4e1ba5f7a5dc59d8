class_name Token
extends Node2D
## What units and cities share on the map. Its state is what the player has been shown so far,
## which trails the game's while events wait to be played.

var cell := Vector2i.ZERO
var owner_id := 0
## For a unit or city that was removed before its token was added, the highest HP shown so far.
var max_hp := 1
var hp := 1:
	set(value):
		hp = value
		max_hp = maxi(max_hp, hp)
		_health.share = float(hp) / max_hp

## The part that lunges, shakes and shrinks, while the token itself stays on its cell.
@onready var body: Node2D = %Body
@onready var _health: HealthBar = %Health


## [param player] is null for a neutral city.
func show_owner(player: GdPlayer) -> void:
	owner_id = player.id if player else 0
	_wear(Clans.of(player))


func _wear(_clan: Clan) -> void:
	pass
