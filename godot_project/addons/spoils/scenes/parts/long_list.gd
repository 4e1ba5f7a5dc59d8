extends HBoxContainer
## A list of any length whose rows differ in height. Only those near the view exist.
##
## The bar counts rows, not pixels, so nothing out of view is ever measured: at 30% of the bar,
## the spot 30% through the list is put 30% down the view. Both ends then come out flush.

## A row was made. Connect its signals.
signal row_added(row: Control)
## The [param rows] must now show the items from [param first] on.
signal rows_needed(first: int, rows: Array[Node])

const LEAST_ROW_EMS := 3.0
const WHEEL_ROWS := 1.0
const RING_MARGIN := 4.0

## Its script has [code]focus_stops()[/code].
@export var row_scene: PackedScene

var _count := 0
var _first := 0

@onready var bar: VScrollBar = $Bar
@onready var rows: VBoxContainer = $Window/Rows
@onready var _window: Control = $Window


func _ready() -> void:
	bar.value_changed.connect(_fill.unbind(1))
	_window.resized.connect(_fill)
	rows.sort_children.connect(_place, CONNECT_DEFERRED)
	rows.child_entered_tree.connect(_adopt)


func _gui_input(event: InputEvent) -> void:
	var wheel := event as InputEventMouseButton
	if wheel and wheel.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		var notches := (wheel.factor if wheel.factor else 1.0) * int(wheel.pressed)
		_scroll(notches * WHEEL_ROWS * (-1 if wheel.button_index == MOUSE_BUTTON_WHEEL_UP else 1))
	elif event is InputEventPanGesture:
		_scroll(event.delta.y * WHEEL_ROWS)
	elif event is InputEventScreenDrag:
		_scroll(-event.relative.y / _window.size.y * _rows_in_view())


## Sets the length. If the view is not at the top, it stays with its items though
## [param added_on_top] new ones came.
func show_items(count: int, added_on_top := 0) -> void:
	var spot := _share() * _count
	_count = count
	bar.set_block_signals(true)
	bar.max_value = count + _rows_in_view()
	bar.page = _rows_in_view()
	bar.value = spot + added_on_top if spot > 0 else 0.0
	bar.set_block_signals(false)
	_first += added_on_top
	_fill()


## Brings the item at [param index] wholly into view.
func scroll_to(index: int) -> void:
	bar.value = index + float(index) / maxi(_count - 1, 1)


func _scroll(by_rows: float) -> void:
	accept_event()
	bar.value += by_rows


func _share() -> float:
	return clampf(bar.value / maxi(_count, 1), 0, 1)


func _rows_in_view() -> int:
	return maxi(ceili(_window.size.y / (LEAST_ROW_EMS * SpoilsStyle.em(self))), 1)


func _fill() -> void:
	var kept := mini(_count, _rows_in_view() + 4)
	var first := clampi(floori(bar.value - _share() * _rows_in_view()) - 2, 0, _count - kept)
	# Rows that stay in view keep their item, and with it their shaped text and the focus.
	var shift := first - _first
	if absi(shift) < rows.get_child_count():
		for step in absi(shift):
			rows.move_child(rows.get_child(0 if shift > 0 else -1), -1 if shift > 0 else 0)
	_first = first
	rows_needed.emit(first, SpoilsStyle.fit_rows(rows, row_scene, kept))
	_link_focus()
	rows.queue_sort()


func _place() -> void:
	var height := rows.get_combined_minimum_size().y
	var view := _window.size.y - RING_MARGIN * 2
	var top := 0.0
	bar.visible = height > view or rows.get_child_count() < _count
	if bar.visible and _count > 0:
		var index := clampi(floori(bar.value) - _first, 0, rows.get_child_count() - 1)
		var row: Control = rows.get_child(index)
		top = _share() * view - row.position.y - (bar.value - _first - index) * row.size.y
	rows.offset_top = roundf(clampf(top, minf(view - height, 0), 0)) + RING_MARGIN
	rows.offset_bottom = rows.offset_top + height


func _adopt(row: Control) -> void:
	await row.ready
	for stop: Control in row.focus_stops():
		stop.focus_entered.connect(_reveal.bind(row), CONNECT_DEFERRED)
		stop.gui_input.connect(_on_row_input.bind(row))
	row_added.emit(row)


# Left to itself, the focus would jump to whatever lies nearest to a row that is clipped.
func _link_focus() -> void:
	var all := rows.get_children()
	for index in all.size():
		for stop: Control in all[index].focus_stops():
			stop.focus_neighbor_top = _path_to_row(stop, index - 1)
			stop.focus_neighbor_bottom = _path_to_row(stop, index + 1)


func _path_to_row(from: Control, index: int) -> NodePath:
	if index < 0 or index >= rows.get_child_count():
		return ^""
	return from.get_path_to(rows.get_child(index).focus_stops()[0])


func _reveal(row: Control) -> void:
	var by_mouse := Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
	if not (by_mouse or _window.get_global_rect().encloses(row.get_global_rect())):
		scroll_to(_first + row.get_index())


func _on_row_input(event: InputEvent, row: Control) -> void:
	var jumps: Dictionary[StringName, int] = {
		&"ui_page_up": -_rows_in_view(),
		&"ui_page_down": _rows_in_view(),
		&"ui_home": -_count,
		&"ui_end": _count,
	}
	for action in jumps:
		if event.is_action_pressed(action, true):
			accept_event()
			var index := clampi(_first + row.get_index() + jumps[action], 0, _count - 1)
			scroll_to(index)
			rows.get_child(index - _first).focus_stops()[0].grab_focus()
