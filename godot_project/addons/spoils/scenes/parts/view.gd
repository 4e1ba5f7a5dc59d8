class_name SpoilsView
extends Control
## What every Spoils scene shares: a game, a viewer, and one door for commands.
##
## Set the properties in any order, before or after the scene enters the tree. The scene follows
## the game's signals by itself.

## A command that this scene sent was refused.
signal refused(result: GdResult)

## The player whose side the scene takes.
@export var viewer_id := 0:
	set(value):
		if value != viewer_id:
			viewer_id = value
			_on_viewer_changed()
			refresh()

## The game to show.
var game: GdGame:
	set(value):
		if value == game:
			return
		if game:
			game.event_emitted.disconnect(_hear)
			game.state_loaded.disconnect(_start_over)
		game = value
		if game:
			game.event_emitted.connect(_hear)
			game.state_loaded.connect(_start_over)
		_start_over()

## Receives every command, as [code]func(command: Dictionary)[/code], in place of
## [method GdGame.submit]. It may return a result, await one, or return nothing.
var submit: Callable

## Supplies your art, as [code]func(type: String, owner_id: int) -> Texture2D[/code]. The type is a
## unit type, [code]"city"[/code], or empty for the player's emblem. Null keeps the plain icon.
var portrait: Callable:
	set(value):
		portrait = value
		refresh()

var _refresh_queued := false


func _init() -> void:
	set_translation_domain(SpoilsWords.DOMAIN)


func _enter_tree() -> void:
	if get_child_count() == 0:
		var scene: String = get_script().resource_path.get_basename() + ".tscn"
		push_error("Spoils: %s has no layout. Instantiate %s, not its class." % [name, scene])


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY:
		refresh()
	elif what == NOTIFICATION_TRANSLATION_CHANGED:
		_queue_refresh()


func _input(event: InputEvent) -> void:
	if SpoilsPad.stands_in_for(event, &"ui_accept") and _holds_focus():
		SpoilsPad.press_accept(get_viewport(), event.is_pressed())


## Reads the game again. Only a change that raises no event needs it.
func refresh() -> void:
	_refresh_queued = false
	if is_node_ready():
		_render()


## Passes [param command] to [member submit]. Returns its result, or null if the answer will only
## come as events.
func send(command: Dictionary) -> GdResult:
	var door: Callable = game.submit if submit.is_null() else submit
	var answer: Variant = await door.call(command)
	var result: GdResult = answer if answer is GdResult else null
	if result and not result.ok:
		refused.emit(result)
	_queue_refresh()
	return result


## The game's art for [param type], or null.
func art_for(type: String, owner_id: int) -> Texture2D:
	return portrait.call(type, owner_id) if portrait.is_valid() else null


## Names [param unit] on [param plate], with its owner and its picture.
func show_unit(plate: SpoilsNameplate, unit: GdMapUnit) -> void:
	show_recorded_unit(plate, unit.id, unit.type, unit.name, unit.owner_id)


## As [method show_unit], from the fields of an event or offer. The unit may no longer exist.
func show_recorded_unit(
	plate: SpoilsNameplate, unit_id: int, type: String, unit_name: String, owner_id: int
) -> void:
	var title := SpoilsWords.get_unit_name(game, type, unit_name)
	var icon := SpoilsStyle.unit_icon(game, type, unit_id)
	plate.show_name(title, SpoilsWords.player(game, owner_id), icon, art_for(type, owner_id))


## Names a city on [param plate], with its owner and its picture. [param owner_id] is 0 if it is
## neutral.
func show_city(plate: SpoilsNameplate, city_name: String, owner_id: int) -> void:
	var art := art_for("city", owner_id)
	var owner_name := SpoilsWords.player(game, owner_id) if owner_id != 0 else tr("Neutral")
	plate.show_name(city_name, owner_name, "city", art)


## Fills the nodes in. The game may be null, and any id stale.
func _render() -> void:
	pass


func _on_event(_event: Dictionary) -> void:
	pass


## The game was replaced or loaded, so ids from before mean nothing.
func _on_game_changed() -> void:
	pass


func _on_viewer_changed() -> void:
	pass


func _viewer() -> GdPlayer:
	return game.get_player(viewer_id) if game else null


func _holds_focus() -> bool:
	var focused := get_viewport().gui_get_focus_owner()
	return focused != null and is_ancestor_of(focused)


func _hear(event: Dictionary) -> void:
	_on_event(event)
	_queue_refresh()


func _start_over() -> void:
	_on_game_changed()
	refresh()


# An AI round raises hundreds of events in one frame.
func _queue_refresh() -> void:
	if not _refresh_queued:
		_refresh_queued = true
		refresh.call_deferred()
