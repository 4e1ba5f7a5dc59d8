class_name SavesDialog
extends SpoilsModal
## The save slots, to write or to load.

signal saved(slot: SaveSlot)
signal loaded(game: GdGame)

@onready var _slots: Container = %Slots
@onready var _problem: Label = %Problem


func _ready() -> void:
	(%Cancel as Button).pressed.connect(close)


func open_to_save(played: GdGame) -> void:
	_list("Save game", SaveSlot.TITLES.slice(1), _save.bind(played))


func open_to_load() -> void:
	_list("Load game", SaveSlot.TITLES, _load)


func _list(title: String, slot_titles: Array, action: Callable) -> void:
	for old in _slots.get_children():
		old.free()
	for slot_title: String in slot_titles:
		var slot := SaveSlot.new(slot_title)
		var button := Button.new()
		button.disabled = action == _load and not slot.exists()
		button.focus_mode = FOCUS_NONE if button.disabled else FOCUS_ALL
		button.text = _describe(slot)
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
		button.pressed.connect(func() -> void: action.call(slot))
		_slots.add_child(button)
	_set_title(title, "save")
	_problem.hide()
	_present()


func _describe(slot: SaveSlot) -> String:
	if not slot.exists():
		return "%s\nEmpty" % slot.title
	var local_time: int = slot.saved_at() + Time.get_time_zone_from_system().bias * 60
	var heading := (
		"%s · %s" % [slot.title, Time.get_datetime_string_from_unix_time(local_time, true)]
	)
	var held := slot.read()
	if held == null:
		return "%s\nCannot be read" % heading
	var names := held.get_player_ids().map(func(id: int) -> String: return held.get_player(id).name)
	return "%s\nTurn %d: %s" % [heading, held.turn, ", ".join(names)]


func _save(slot: SaveSlot, played: GdGame) -> void:
	if slot.write(played):
		close()
		saved.emit(slot)
	else:
		_show_problem(slot)


func _load(slot: SaveSlot) -> void:
	var held := slot.read()
	if held:
		close()
		loaded.emit(held)
	else:
		_show_problem(slot)


func _show_problem(slot: SaveSlot) -> void:
	_problem.text = slot.problem
	_problem.show()
