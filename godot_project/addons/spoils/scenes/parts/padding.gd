@tool
extends Container
## Keeps its content off the edge of the parent panel, under a theme whose panels have no margins.

## The least distance from the edge, counting the panel's own margins.
@export var least := Vector2(12, 10)


func _notification(what: int) -> void:
	if what == NOTIFICATION_SORT_CHILDREN:
		var missing := _missing()
		for child: Control in get_children():
			fit_child_in_rect(child, Rect2(missing, size - missing * 2))


func _get_minimum_size() -> Vector2:
	var largest := Vector2.ZERO
	for child: Control in get_children():
		largest = largest.max(child.get_combined_minimum_size())
	return largest + _missing() * 2


func _missing() -> Vector2:
	var panel := get_parent_control()
	var margins := panel.get_theme_stylebox(&"panel").get_offset() if panel else Vector2.ZERO
	return (least - margins).maxf(0)
