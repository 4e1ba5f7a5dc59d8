class_name SpoilsModal
extends SpoilsView
## A dialog that blocks input to everything behind it, and restores the focus when it closes.
##
## One that opens over another hides it until it closes. Escape, or B on a pad, closes it. It works
## while the tree is paused, and yields to an overlay in front of it, such as a pause menu.

## The dialog opened.
signal opened
## The dialog closed, for whatever reason.
signal closed

const Overlay := preload("overlay.gd")
const SCREEN_MARGIN := 12.0
const GUI_ACTIONS: Array[StringName] = [
	&"ui_accept", &"ui_left", &"ui_right", &"ui_up", &"ui_down", &"ui_focus_next", &"ui_focus_prev"
]
# A group and not a static variable, whose script Godot can report as a leak on exit.
const OPEN_GROUP := &"spoils_open_modals"

## The width, in multiples of the theme's font size. It shrinks to fit the viewport.
@export var width_in_ems := 36.0
## Drawn over the game, behind the dialog.
@export var dim_color := Color(0, 0, 0, 0.55)
## Turn it off in a dialog of your own that borrows this frame and shows no game.
@export var needs_game := true
## Input actions that still reach the game, such as the one that opens its pause menu.
@export var passthrough_actions: Array[StringName] = []

var _is_open := false
var _depth := 0
var _focus_before: WeakRef = weakref(null)
var _last_inner_focus: WeakRef = weakref(null)
# The overlay to which the dialog has yielded the focus.
var _focused_overlay: WeakRef = weakref(null)

@onready var _frame: PanelContainer = %Frame
@onready var _scroll: ScrollContainer = %Scroll
@onready var _content: Control = %Content
@onready var _badge: SpoilsMedallion = %Badge
@onready var _title: Label = %Title


## Whether any Spoils dialog is open. Ask before polling [Input] for your own controls.
static func any_open() -> bool:
	return (Engine.get_main_loop() as SceneTree).get_first_node_in_group(OPEN_GROUP) != null


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			for changed: Signal in [resized, theme_changed, _content.minimum_size_changed]:
				changed.connect(_fit, CONNECT_DEFERRED)
			_frame.minimum_size_changed.connect(_fit, CONNECT_DEFERRED)
			_frame.item_rect_changed.connect(queue_redraw)
			SpoilsStyle.start_wide(_title)
			visible = false
			_take_over()
		NOTIFICATION_ENTER_TREE:
			for viewport in _get_focus_viewports():
				viewport.gui_focus_changed.connect(_on_focus_changed)
			_take_over.call_deferred()
		NOTIFICATION_EXIT_TREE:
			for viewport in _get_focus_viewports():
				viewport.gui_focus_changed.disconnect(_on_focus_changed)
			_hand_back()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), dim_color)
	# Godot's default panel is see-through, which would put the game behind the text.
	var panel := _frame.get_theme_stylebox(&"panel") as StyleBoxFlat
	if panel and panel.bg_color.a < 1.0:
		var backing: StyleBoxFlat = panel.duplicate()
		backing.bg_color = SpoilsStyle.color(self, &"text").inverted().lerp(Color.GRAY, 0.35)
		backing.bg_color.a = 1.0
		draw_style_box(backing, _frame.get_rect())


func _input(event: InputEvent) -> void:
	if event is InputEventMouse or not _should_intercept(event):
		return
	if _find_active_overlay():
		# A pause menu that takes no focus must not let Enter press a button hidden behind it.
		if _holds_focus() and GUI_ACTIONS.any(event.is_action):
			accept_event()
	elif event.is_action_pressed(&"ui_cancel") or SpoilsPad.stands_in_for(event, &"ui_cancel"):
		accept_event()
		if event.is_pressed():
			close()
	elif SpoilsPad.stands_in_for(event, &"ui_accept"):
		super(event)
	elif _is_hotkey(event):
		accept_event()


# Godot lets the mouse through a top-level control, whatever its filter.
func _gui_input(event: InputEvent) -> void:
	accept_event()
	if event is InputEventMouseButton and event.is_pressed() and not _holds_focus():
		_restore_inner_focus()


# Receives the keys and buttons that the focused control did not handle.
func _shortcut_input(event: InputEvent) -> void:
	if not (event.is_pressed() and _should_intercept(event)):
		return
	var overlay := _find_active_overlay()
	if overlay:
		_restrict_to_overlay(overlay, event)
		return
	accept_event()
	# Past the last button, up and down scroll.
	var is_down := event.is_action(&"ui_down")
	if is_down or event.is_action(&"ui_up"):
		_scroll.scroll_vertical += int(_scroll.size.y / (4 if is_down else -4))


# Sticks and triggers skip _shortcut_input.
func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventJoypadMotion and event.is_pressed() and _should_intercept(event):
		if _find_active_overlay() == null:
			accept_event()


func is_open() -> bool:
	return _is_open


## Closes the dialog, if it is open.
func close() -> void:
	if _is_open:
		_is_open = false
		_hand_back()
		closed.emit()


## The control that takes the focus when the dialog opens.
func _first_focus() -> Control:
	return find_next_valid_focus()


func _present() -> void:
	if needs_game and game == null:
		push_error("Spoils: set the game of %s before opening it." % name)
		return
	var was_open := _is_open
	_is_open = true
	refresh()
	_take_over()
	if _is_open and not was_open:
		opened.emit()


func _on_game_changed() -> void:
	close()


func _on_viewer_changed() -> void:
	close()


func _set_title(text: String, icon_name: String, tone := &"accent") -> void:
	_badge.show_icon(icon_name, tone)
	_title.text = text
	_frame.accessibility_name = text


func _take_over() -> void:
	if not (_is_open and is_node_ready() and is_inside_tree()) or is_in_group(OPEN_GROUP):
		return
	var focus_owner := Overlay.get_focus_owner(self)
	_focus_before = weakref(focus_owner)
	_last_inner_focus = weakref(null)
	_focused_overlay = weakref(null)
	var covered := _top_modal()
	if covered:
		covered.hide()
	_depth = covered._depth + 1 if covered else 0
	add_to_group(OPEN_GROUP)
	_scroll.scroll_vertical = 0
	show()
	_fit()
	var overlay := Overlay.find_containing(focus_owner, self)
	if overlay and _is_menu(overlay, focus_owner):
		_yield_focus(overlay, focus_owner)
	else:
		_focus_inside()


func _hand_back() -> void:
	if not is_in_group(OPEN_GROUP):
		return
	var was_on_top := _top_modal() == self
	remove_from_group(OPEN_GROUP)
	hide()
	if not was_on_top:
		_top_modal()._inherit_focus_from(self)
		return
	var uncovered := _top_modal()
	if uncovered:
		uncovered.show()
	if _get_focused_overlay() == null:
		_focused_overlay = weakref(null)
		if not _try_grab_focus(_focus_before) and uncovered:
			uncovered._focus_inside()


func _inherit_focus_from(gone: Control) -> void:
	var before: Control = _focus_before.get_ref()
	if before == null or gone.is_ancestor_of(before):
		_focus_before = gone._focus_before


func _top_modal() -> Control:
	var top: Control = null
	for modal: Control in get_tree().get_nodes_in_group(OPEN_GROUP):
		if modal.get_viewport() == get_viewport() and (top == null or modal._depth > top._depth):
			top = modal
	return top


func _focus_inside() -> void:
	if is_visible_in_tree() and _get_focused_overlay() == null:
		_first_focus().grab_focus()


func _restore_inner_focus() -> void:
	_focused_overlay = weakref(null)
	if is_visible_in_tree() and not _try_grab_focus(_last_inner_focus):
		_focus_inside()


func _try_grab_focus(reference: WeakRef) -> bool:
	var control: Control = reference.get_ref()
	var can_focus := control and control.is_visible_in_tree() and control.focus_mode != FOCUS_NONE
	if can_focus:
		control.grab_focus()
	return can_focus


func _get_focus_viewports() -> Array[Viewport]:
	if get_viewport() == get_window():
		return [get_viewport()]
	return [get_viewport(), get_window()]


# Being top level keeps Tab and the arrows inside. This handles scripts, and clicks on overlays.
func _on_focus_changed(control: Control) -> void:
	if not _is_open and _focused_overlay.get_ref() == null:
		return
	var overlay := Overlay.find_containing(control, self)
	if overlay and _can_take_focus(overlay, control):
		_yield_focus(overlay, control)
		return
	_focused_overlay = weakref(null)
	if is_ancestor_of(control):
		_last_inner_focus = weakref(control)
	elif _is_open and is_visible_in_tree():
		_focus_before = weakref(control)
		_reclaim_focus.call_deferred()


## In the dialog's own canvas layer, a control that only follows it in the tree is part of the
## game's HUD, so a script cannot give it the focus.
func _can_take_focus(overlay: Node, control: Control) -> bool:
	var hovered := get_viewport().gui_get_hovered_control()
	return (
		overlay is CanvasLayer
		or overlay == _focused_overlay.get_ref()
		or control.get_viewport() != get_viewport()
		or Overlay.find_containing(hovered, self) == overlay
		or _is_menu(overlay, control)
	)


## Returns whether [param overlay] is a menu, which keeps the focus when a dialog opens behind it.
func _is_menu(overlay: Node, focus_owner: Control) -> bool:
	return (get_tree().paused and focus_owner.can_process()) or Overlay.covers_dialog(overlay, self)


func _yield_focus(overlay: Node, focus_owner: Control) -> void:
	_focused_overlay = weakref(overlay)
	if not focus_owner.focus_exited.is_connected(_on_overlay_focus_exited):
		focus_owner.focus_exited.connect(
			_on_overlay_focus_exited, CONNECT_DEFERRED | CONNECT_ONE_SHOT
		)


# The viewport emits no signal when the focus moves to no control, as when an overlay is hidden.
func _on_overlay_focus_exited() -> void:
	if not is_inside_tree() or Overlay.get_focus_owner(self):
		return
	if _is_open:
		_restore_inner_focus()
	else:
		_focused_overlay = weakref(null)
		_try_grab_focus(_focus_before)


func _reclaim_focus() -> void:
	if is_visible_in_tree() and _get_focused_overlay() == null and not _holds_focus():
		_restore_inner_focus()


func _get_focused_overlay() -> Node:
	var overlay: Node = _focused_overlay.get_ref()
	return overlay if overlay and Overlay.get_focus_owner(self) else null


## Returns the overlay that receives keys and pad buttons in place of the dialog, or null.
func _find_active_overlay() -> Node:
	var overlay := _get_focused_overlay()
	return overlay if overlay else Overlay.find_pause_menu(self)


func _should_intercept(event: InputEvent) -> bool:
	return is_visible_in_tree() and not passthrough_actions.any(event.is_action)


## Delivers [param event] to [param overlay] but not to the game behind the dialog. Cancel is not
## restricted, since any script may close the overlay with it, and a pause already stops the game.
func _restrict_to_overlay(overlay: Node, event: InputEvent) -> void:
	var is_cancel := event.is_action(&"ui_cancel") or SpoilsPad.stands_in_for(event, &"ui_cancel")
	if is_cancel or get_tree().paused or overlay.get_viewport() != get_viewport():
		return
	if not Overlay.has_shortcut(overlay, event):
		var viewport := get_viewport()
		Overlay.forward_unhandled_input(overlay, event)
		viewport.set_input_as_handled()


func _is_hotkey(event: InputEvent) -> bool:
	var is_button := event is InputEventKey or event is InputEventJoypadButton
	var is_typing := get_viewport().gui_get_focus_owner() is LineEdit
	return is_button and event.is_pressed() and not (is_typing or GUI_ACTIONS.any(event.is_action))


func _fit() -> void:
	var room := size - Vector2.ONE * SCREEN_MARGIN * 2
	var around := _frame.get_combined_minimum_size().y - _scroll.get_combined_minimum_size().y
	var wanted := _content.get_combined_minimum_size().y
	_frame.custom_minimum_size.x = clampf(room.x, 0, width_in_ems * SpoilsStyle.em(self))
	_scroll.custom_minimum_size.y = clampf(room.y - around, 0, wanted)
	# A minimum that changes and changes back within a frame signals nothing.
	(_frame.get_parent() as Container).queue_sort()
