class_name HoverCard
extends PanelContainer
## Says what is under the mouse and what a click would do, with the exact odds for an attack.

const GAP := Vector2(30, 26)
const MAX_TARGET_LINE_COUNT := 6

var _has_news := false
## Which way from the mouse the card stands: away from the selected unit, to leave its path clear.
var _side := Vector2.ONE

@onready var _title: Label = %Title
@onready var _ground: Label = %Ground
@onready var _strength: IconLine = %Strength
@onready var _dealt: IconLine = %Dealt
@onready var _taken: IconLine = %Taken
@onready var _action: IconLine = %Action


func _process(_delta: float) -> void:
	var covered := SpoilsModal.any_open() or get_viewport().gui_get_hovered_control() != null
	visible = _has_news and not covered
	reset_size()
	var corner := get_global_mouse_position() + GAP * _side + size * _side.minf(0)
	position = corner.clamp(Vector2.ZERO, get_viewport_rect().size - size)


## [param unit] is the one that a click would send, or null.
func show_intent(game: GdGame, intent: Intent, unit: GdMapUnit) -> void:
	var is_aiming := not intent.ability_preview.is_empty()
	var has_subject := intent.target_id != 0 or intent.kind == Intent.Kind.MOVE or is_aiming
	_has_news = intent.on_map and has_subject
	if not _has_news:
		return
	var offset := intent.cell - unit.cell if unit else Vector2i.ONE
	_side = Vector2(-1 if offset.x < 0 else 1, -1 if offset.y < 0 else 1)
	_title.text = _name_of(game, intent.target_id)
	_title.visible = intent.target_id != 0
	_ground.text = _describe_ground(game, intent.cell)
	for line: IconLine in [_strength, _dealt, _taken, _action]:
		line.say("")
	match intent.kind:
		Intent.Kind.ATTACK:
			_show_odds(intent.preview)
		Intent.Kind.USE_ABILITY:
			_show_ability_preview(game, intent.ability_preview)
		Intent.Kind.NOTHING when is_aiming:
			_action.say(intent.ability_preview.message, "info", &"muted")
		Intent.Kind.BESIEGE:
			_action.say("Click to march on it until it falls", "conquest", &"accent")
		Intent.Kind.SELECT when unit and intent.cell in game.reachable_cells(unit.id):
			_action.say("Right-click to move here", "movement", &"accent")
		Intent.Kind.SELECT when unit and unit.is_military and _is_enemy_unit(game, intent, unit):
			var check := game.combat.preview(unit.id, intent.target_id)
			var too_far := check.code == "out_of_range"
			_action.say("Out of reach this turn" if too_far else check.message, "info", &"muted")
		Intent.Kind.MOVE when intent.stop != intent.cell:
			_action.say("More than one turn away", "hourglass", &"muted")


func _show_odds(odds: GdCombatPreview) -> void:
	if odds.model != "ratio" or odds.defender_strength > 0:
		_strength.say(_describe_matchup(odds), "war")
		var dealt := _losses(odds.defender_hp, odds.defender_hp_odds, odds.defender_falls_chance)
		var taken := _losses(odds.attacker_hp, odds.attacker_hp_odds, odds.attacker_falls_chance)
		_dealt.say("They lose %s" % dealt, "attack", &"good")
		_taken.say("You lose %s" % taken, "hp", &"bad")
	else:
		_dealt.say("Defenseless", "attack", &"good")
	if not odds.capturable_ids.is_empty():
		var fate := "Posture: %s" % SpoilsWords.posture(odds.posture)
		if odds.posture_code == "cannot_capture":
			fate = "No prisoners can be taken from there"
		elif odds.posture == GdCombat.POSTURE_PROMPT:
			fate = "Click to capture, destroy or ransom"
		_action.say(fate, "capture", &"accent")


func _show_ability_preview(game: GdGame, preview: Dictionary) -> void:
	var lines := PackedStringArray()
	for target: Dictionary in preview.targets.slice(0, MAX_TARGET_LINE_COUNT):
		var line := _name_of(game, target.unit_id)
		if target.hp_after != target.hp_before:
			line += ", %d after" % target.hp_after
		if target.gold != 0:
			line += ", %+d gold" % target.gold
		lines.append(line)
	if preview.targets.size() > lines.size():
		lines.append("%d more" % (preview.targets.size() - lines.size()))
	_dealt.say("\n".join(lines), "hp")
	var ability_name := SpoilsWords.get_ability_name(game, preview.ability)
	_action.say("Click to use %s" % ability_name, "ability", &"accent")


func _describe_matchup(odds: GdCombatPreview) -> String:
	if odds.model == "ratio":
		var strengths := [odds.attacker_strength, odds.defender_strength].map(SpoilsWords.number)
		return "Strength %s against %s" % strengths
	var strikes := [odds.attacker_strikes, odds.defender_strikes].map(SpoilsWords.format_strikes)
	return (
		"Damage %s against %s"
		% strikes.map(func(text: String) -> String: return text if text else "none")
	)


## Such as "24-36 HP, 40% to fall".
func _losses(hp: int, hp_odds: Dictionary, falls_chance: float) -> String:
	var least := maxi(hp - hp_odds.keys().max(), 0)
	var most: int = hp - hp_odds.keys().min()
	if most <= 0:
		return "nothing"
	var words := "%s HP" % SpoilsWords.format_range(least, most)
	return words + (", %s to fall" % SpoilsWords.chance(falls_chance) if falls_chance > 0 else "")


func _is_enemy_unit(game: GdGame, intent: Intent, unit: GdMapUnit) -> bool:
	var target := game.get_unit(intent.target_id)
	return target != null and target.owner_id != unit.owner_id


func _name_of(game: GdGame, id: int) -> String:
	var unit := game.get_unit(id)
	if unit:
		return "%s %s · %d HP" % [game.get_player(unit.owner_id).name, unit.display_name, unit.hp]
	var city := game.get_city(id)
	return "%s · %d HP" % [city.name, city.hp] if city else ""


func _describe_ground(game: GdGame, cell: Vector2i) -> String:
	var terrain := game.get_terrain_type(game.terrain_at(cell))
	var facts := PackedStringArray(["%s %s" % [terrain.name, cell]])
	if terrain.move_cost is Dictionary:
		facts.append("moves vary by unit")
	elif terrain.move_cost > 1:
		facts.append("%d moves" % terrain.move_cost)
	if terrain.defense_percent is Dictionary:
		facts.append("defense varies by unit")
	elif terrain.defense_percent != 0:
		facts.append("%+d%% defense" % terrain.defense_percent)
	return " · ".join(facts)
