class_name SpoilsPicker
extends OptionButton
## A dropdown of ids that a pad can work.

## The player chose the item with this id.
signal picked(id: int)


func _ready() -> void:
	item_selected.connect(_on_item_selected)
	get_popup().window_input.connect(_on_popup_input)


## Lists the translated [param labels] by id and selects [param id]. An open list stays open.
func show_choices(labels: Dictionary[int, String], id: int) -> void:
	item_count = labels.size()
	var ids := labels.keys()
	for index in ids.size():
		set_item_id(index, ids[index])
		set_item_text(index, labels[ids[index]])
	select(ids.find(id))


func _on_item_selected(index: int) -> void:
	picked.emit(get_item_id(index))


func _on_popup_input(event: InputEvent) -> void:
	var accepts := SpoilsPad.stands_in_for(event, &"ui_accept")
	if event.is_pressed() and (accepts or SpoilsPad.stands_in_for(event, &"ui_cancel")):
		var index := get_popup().get_focused_item()
		get_popup().hide()
		if accepts and index >= 0:
			get_popup().index_pressed.emit(index)
