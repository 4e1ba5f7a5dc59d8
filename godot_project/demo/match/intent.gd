class_name Intent
extends RefCounted
## What a click on a cell would do. The hover shows it and the click carries it out, so the two
## always agree. Every question of what is allowed goes to the game.

enum Kind { NOTHING, SELECT, MOVE, ATTACK, BESIEGE, USE_ABILITY }

var kind := Kind.NOTHING
var cell := Vector2i.ZERO
var on_map := false
## The unit or city that would defend the cell, or 0.
var target_id := 0
## The whole way, which may take several turns.
var path: Array[Vector2i] = []
## Where the unit would stand after this click.
var stop := Vector2i.ZERO
## The odds, for an attack.
var preview: GdCombatPreview
## The result of [method GdGame.preview_ability] while an action is aimed; otherwise empty.
var ability_preview := {}


## [param unit] is the player's unit that is ready for orders, or null. With [param insist], a cell
## that would be selected is walked to instead.
static func of(game: GdGame, unit: GdMapUnit, at: Vector2i, insist := false) -> Intent:
	var intent := _create(game, at)
	if unit and (intent._plan_attack(game, unit) or intent._plan_siege(game, unit)):
		return intent
	if intent.target_id != 0 and not insist:
		intent.kind = Kind.SELECT
	elif unit and intent._plan_walk(game, unit):
		intent.kind = Kind.MOVE
	return intent


## Returns the intent for the cell [param at] while [param unit] aims the action [param ability_id].
static func from_ability(game: GdGame, unit: GdMapUnit, ability_id: String, at: Vector2i) -> Intent:
	var intent := _create(game, at)
	if intent.on_map:
		intent.ability_preview = game.preview_ability(unit.id, ability_id, at)
		intent.kind = Kind.USE_ABILITY if intent.ability_preview.ok else Kind.NOTHING
	return intent


static func _create(game: GdGame, at: Vector2i) -> Intent:
	var intent := new()
	intent.cell = at
	intent.on_map = not game.terrain_at(at).is_empty()
	intent.target_id = game.defender_at(at)
	return intent


## Of the cells that the unit could strike from, takes the one with the highest score.
func _plan_attack(game: GdGame, unit: GdMapUnit) -> bool:
	for from in game.attack_cells(unit.id, target_id):
		var odds := game.combat.preview_from(unit.id, from, target_id)
		if preview == null or _score_attack(odds) > _score_attack(preview):
			kind = Kind.ATTACK
			preview = odds
			stop = from
	if kind == Kind.ATTACK and stop != unit.cell:
		path = game.find_path(unit.id, stop)
	return kind == Kind.ATTACK


## Returns the attacker's strength in the ratio model, and otherwise its expected lead in HP.
func _score_attack(odds: GdCombatPreview) -> float:
	if odds.model == "ratio":
		return odds.attacker_strength
	var lead := 0.0
	for outcome in odds.outcomes:
		lead += outcome.chance * (outcome.attacker_hp - outcome.defender_hp)
	return lead


func _plan_siege(game: GdGame, unit: GdMapUnit) -> bool:
	if game.check({type = "attack_city", unit_ids = [unit.id], city_id = target_id}).ok:
		kind = Kind.BESIEGE
		_plan_walk(game, unit)
	return kind == Kind.BESIEGE


func _plan_walk(game: GdGame, unit: GdMapUnit) -> bool:
	var reach := game.reachable_cells(unit.id)
	path = game.find_path(unit.id, cell)
	stop = unit.cell
	for step in path:
		if step in reach:
			stop = step
	return stop != unit.cell
