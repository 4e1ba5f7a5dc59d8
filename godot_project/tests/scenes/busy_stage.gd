extends "stage.gd"
## A game that gives every scene plenty to show, under any names.

const NAMES: Array[String] = [
	"combat_preview",
	"combat_result",
	"ransom_offers",
	"diplomacy_panel",
	"unit_panel",
	"chronicle_panel",
]

var guard: GdMapUnit
var fight: GdResult


## [param label] names both players, the warrior and worker types and a modifier.
func _init(label := "") -> void:
	super(true)
	if label:
		var rules := game.get_rules()
		rules.units.warrior.name = label
		rules.units.worker.name = label
		game.set_rules(rules)
		me.name = label
		foe.name = label
	guard = escort()
	me.gold = game.ransom_price("worker")
	game.end_turn()
	for row in [3, 4, 5]:
		var prey := game.spawn_unit("founder" if row == 4 else "worker", me.id, Vector2i(4, row))
		var captor := game.spawn_unit("warrior", foe.id, Vector2i(3, row))
		fight = seize(prey, captor)
	game.end_turn()


## Opens a modal, or points the unit panel at a unit.
func fill(view: SpoilsView) -> SpoilsView:
	if view is SpoilsCombatPreview:
		view.open(warrior.id, guard.id, {attacker_modifiers = {me.name: -15}})
	elif view is SpoilsCombatResult:
		view.open(fight)
	elif view is SpoilsRansomOffers:
		view.open()
	elif view is SpoilsUnitPanel:
		view.unit_id = warrior.id
	return view
