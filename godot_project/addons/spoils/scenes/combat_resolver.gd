@icon("../icons/classes/combat_resolver.svg")
class_name SpoilsCombatResolver
extends SpoilsView
## Runs a player's attack from click to result: the preview when it is called for, the command,
## your animation, and the result.
##
## It needs no scene: add the node under your HUD, set [member game], and call [method engage].
## Each listener of its signals gets its own copy of the events.

## A unit changed hands, by anyone's attack or order, or through an unpaid ransom.
signal unit_captured(event: Dictionary)
## A unit was seized for ransom, by anyone.
signal ransom_offered(event: Dictionary)
## A capturable unit was destroyed, by anyone.
signal civilian_destroyed(event: Dictionary)
## An [method engage] is over and its dialogs are closed. [param events] is empty if the attack was
## cancelled or refused. It never comes before [method engage] returns, so it can be awaited.
signal finished(events: Array[Dictionary])

## After which attacks the result opens.
enum ShowResult {
	ALWAYS,
	SPOILS,  ## Only after a capture, a ransom demand, a civilian's destruction or a conquest.
	NEVER,
}
enum Step { IDLE, CHOOSING, SENT, ANIMATING, SHOWING }

const SPOILS_EVENTS: Array[String] = [
	"unit_captured", "unit_ransom_offered", "civilian_destroyed", "city_conquered"
]

## Whether the preview also opens when there is nothing to choose.
@export var preview_every_attack := false
## After which attacks the result opens.
@export var show_result := ShowResult.ALWAYS
## Replace it with your own copy to customise the preview.
@export var preview_scene: PackedScene = preload("combat_preview.tscn")
## Replace it with your own copy to customise the result.
@export var result_scene: PackedScene = preload("combat_result.tscn")

## Awaited between the attack and its result, as [code]func(events: Array[Dictionary])[/code].
var animate: Callable
## The preview dialog, once this node is ready.
var preview: SpoilsCombatPreview
## The result dialog, once this node is ready.
var result: SpoilsCombatResult

var _step := Step.IDLE
var _attacker_id := 0
var _events: Array[Dictionary] = []
# Rises with each attack, so that an answer or animation that outlived its own is ignored.
var _engagement := 0


# It has no layout, and must not take the clicks meant for what is behind it.
func _enter_tree() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE


func _ready() -> void:
	preview = preview_scene.instantiate()
	result = result_scene.instantiate()
	preview.submit = _attack
	preview.confirmed.connect(func(_command: Dictionary) -> void: _step = Step.SENT)
	preview.closed.connect(_finish_at.bind(Step.CHOOSING))
	result.closed.connect(_finish_at.bind(Step.SHOWING))
	add_child(preview)
	add_child(result)


## Attacks, with the [param options] of [method GdCombat.attack]. The preview opens first if the
## posture or several usable weapons leave a choice, or if a unit could be taken while the
## attacker's owner has [member GdPlayer.new_player_capture_prompt] on. An engagement under way is
## dropped.
func engage(attacker_id: int, target_id: int, options := {}) -> void:
	if game == null or not is_node_ready():
		push_error("Spoils: add the resolver to the tree and set its game before engage().")
		return
	cancel()
	_attacker_id = attacker_id
	var command := SpoilsCombatPreview.attack_command(attacker_id, target_id, options)
	var odds := game.combat.preview(attacker_id, target_id, options)
	if odds.code in ["bad_command", "bad_value"]:
		push_error("Spoils: engage(): " + odds.message)
	if not odds.ok:
		_step = Step.SENT
		refused.emit(game.check(command))
		_finish_at(Step.SENT)
	elif preview_every_attack or _asks_first(odds) or _has_weapon_choice(target_id, options):
		_step = Step.CHOOSING
		preview.open(attacker_id, target_id, options)
	else:
		_attack(command)


## Whether an engagement is under way.
func is_busy() -> bool:
	return _step != Step.IDLE


## Closes the dialogs and stops waiting for an answer. It takes no attack back.
func cancel() -> void:
	if is_busy():
		_finish_at(_step)
		preview.close()
		result.close()


func _render() -> void:
	for dialog: SpoilsView in [preview, result]:
		dialog.game = game
		dialog.viewer_id = viewer_id
		if dialog.portrait != portrait:
			dialog.portrait = portrait


func _on_game_changed() -> void:
	cancel()


func _on_viewer_changed() -> void:
	cancel()


func _on_event(event: Dictionary) -> void:
	if _step == Step.SENT:
		_collect(event)
	match event.type:
		"unit_captured":
			GdGame.emit_copies(unit_captured, event)
		"unit_ransom_offered":
			GdGame.emit_copies(ransom_offered, event)
		"civilian_destroyed":
			GdGame.emit_copies(civilian_destroyed, event)


func _asks_first(odds: GdCombatPreview) -> bool:
	var player := game.get_player(game.get_unit(_attacker_id).owner_id)
	var prompts := player.default_posture == GdCombat.POSTURE_PROMPT
	return not odds.posture_code.is_empty() or (prompts and not odds.capturable_ids.is_empty())


func _has_weapon_choice(target_id: int, options: Dictionary) -> bool:
	if options.get("weapon"):
		return false
	return (
		(
			SpoilsCombatPreview
			. WeaponChoice
			. preview_weapons(game, _attacker_id, target_id, options)
			. size()
		)
		> 1
	)


func _attack(command: Dictionary) -> void:
	_step = Step.SENT
	var engagement := _engagement
	var answer := await send(command)
	if engagement != _engagement or answer == null:
		return
	if answer.ok:
		_conclude(engagement)
	else:
		_finish_at(Step.SENT)


# The fight is heard rather than read from the answer, which a networked game may never give.
func _collect(event: Dictionary) -> void:
	if not _events.is_empty():
		_events.append(event)
	elif event.type == "combat_resolved" and event.attacker_id == _attacker_id:
		_events.append(event)
		_conclude.call_deferred(_engagement)
	elif event.type == "turn_started":
		_finish_at(Step.SENT)


func _conclude(engagement: int) -> void:
	if engagement != _engagement or _step != Step.SENT or _events.is_empty():
		return
	_step = Step.ANIMATING
	if animate.is_valid():
		await animate.call(_events)
	if engagement != _engagement:
		return
	var spoils := _events.any(func(event: Dictionary) -> bool: return event.type in SPOILS_EVENTS)
	if show_result == ShowResult.ALWAYS or (show_result == ShowResult.SPOILS and spoils):
		_step = Step.SHOWING
		result.open(_events)
	else:
		_finish_at(Step.ANIMATING)


func _finish_at(step: Step) -> void:
	if _step == step:
		GdGame.emit_copies.call_deferred(finished, _events)
		_step = Step.IDLE
		_events = []
		_engagement += 1
