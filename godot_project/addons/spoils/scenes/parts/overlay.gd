extends Object
## Queries about overlays: the game's own controls that are in front of a dialog.
##
## An overlay is a [CanvasLayer], or a root control in the dialog's own canvas layer.


## Returns the control that has the focus in the viewport of [param dialog], or else in its window.
static func get_focus_owner(dialog: Control) -> Control:
	var focus_owner := dialog.get_viewport().gui_get_focus_owner()
	return focus_owner if focus_owner else dialog.get_window().gui_get_focus_owner()


## Returns the overlay that contains [param control], or null if it is not in front of
## [param dialog]. The order is that of Godot's mouse picking: by layer, then by tree position.
static func find_containing(control: Control, dialog: Control) -> Node:
	if control == null or control == dialog or dialog.is_ancestor_of(control):
		return null
	var root_control := _get_root_control(control)
	var layer := control.get_canvas_layer_node()
	var is_in_front := root_control.is_greater_than(dialog)
	if control.get_viewport() != dialog.get_viewport():
		is_in_front = control.get_viewport() == dialog.get_window()
	elif _get_layer_index(control) != _get_layer_index(dialog):
		is_in_front = _get_layer_index(control) > _get_layer_index(dialog)
	if not is_in_front:
		return null
	if layer and layer != dialog.get_canvas_layer_node():
		return layer
	return root_control


## Returns an overlay that covers [param dialog] and has a button that works while the tree is
## paused. Returns null if there is none, or if the tree is not paused.
static func find_pause_menu(dialog: Control) -> Node:
	if dialog.get_tree().paused:
		for button: BaseButton in _find_active_controls(dialog.get_viewport(), "BaseButton"):
			var overlay := find_containing(button, dialog)
			if overlay and covers_dialog(overlay, dialog):
				return overlay
	return null


## Returns whether a control of [param overlay] receives the mouse at the centre of [param dialog].
static func covers_dialog(overlay: Node, dialog: Control) -> bool:
	var center := dialog.get_global_transform_with_canvas() * (dialog.size / 2)
	for control: Control in _find_active_controls(overlay, "Control"):
		var rect := control.get_global_transform_with_canvas() * Rect2(Vector2.ZERO, control.size)
		if control.mouse_filter != Control.MOUSE_FILTER_IGNORE and rect.has_point(center):
			return true
	return false


## Returns whether [param event] is the shortcut of an enabled button of [param overlay].
static func has_shortcut(overlay: Node, event: InputEvent) -> bool:
	for button: BaseButton in _find_active_controls(overlay, "BaseButton"):
		if not button.disabled and button.shortcut and button.shortcut.matches_event(event):
			return true
	return false


## Passes [param event] to the unhandled-input callbacks in [param overlay], in Godot's order.
static func forward_unhandled_input(overlay: Node, event: InputEvent) -> void:
	var viewport := overlay.get_viewport()
	var nodes := _find_nodes(overlay, "Node")
	nodes.reverse()
	for callback: String in ["_unhandled_key_input", "_unhandled_input"]:
		if callback == "_unhandled_key_input" and event is not InputEventKey:
			continue
		for node in nodes:
			if viewport.is_input_handled():
				return
			var is_enabled: bool = node.can_process() and node.call("is_processing" + callback)
			if is_enabled and node.get_viewport() == viewport and node.has_method(callback):
				node.call(callback, event)


static func _find_nodes(root: Node, type: String) -> Array[Node]:
	var nodes := root.find_children("*", type, true, false)
	if root.is_class(type):
		nodes.push_front(root)
	return nodes


static func _find_active_controls(root: Node, type: String) -> Array[Node]:
	var is_active := func(control: Control) -> bool:
		return control.is_visible_in_tree() and control.can_process()
	return _find_nodes(root, type).filter(is_active)


static func _get_root_control(control: Control) -> Control:
	var root_control := control
	var item: CanvasItem = control
	while not item.top_level and item.get_parent() is CanvasItem:
		item = item.get_parent()
		if item is Control:
			root_control = item
	return root_control


static func _get_layer_index(control: Control) -> int:
	var layer := control.get_canvas_layer_node()
	return layer.layer if layer else 0
