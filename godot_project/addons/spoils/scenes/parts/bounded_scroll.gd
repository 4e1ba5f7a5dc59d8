extends ScrollContainer
## Has the height of its only child, up to [member max_height], and scrolls beyond that.

## Whether it takes the focus while it overflows, so that keys and a gamepad can scroll text.
@export var focus_on_overflow := true

## In pixels.
var max_height := 0.0:
	set(value):
		max_height = value
		_update_height()

@onready var _content: Control = get_child(0)


func _ready() -> void:
	_content.minimum_size_changed.connect(_update_height)
	minimum_size_changed.connect(_update_height)
	_update_height()


# At either end the event is not accepted, so it moves the focus.
func _gui_input(event: InputEvent) -> void:
	var direction := (
		int(event.is_action_pressed(&"ui_down", true))
		- int(event.is_action_pressed(&"ui_up", true))
	)
	var previous_offset := scroll_vertical
	scroll_vertical += direction * int(size.y / 2)
	if scroll_vertical != previous_offset:
		accept_event()


func _update_height() -> void:
	if _content == null:
		return
	# The container's own minimum height is the margins of its theme.
	var content_height := _content.get_combined_minimum_size().y + get_minimum_size().y
	custom_minimum_size.y = minf(content_height, max_height)
	focus_mode = FOCUS_ALL if focus_on_overflow and content_height > max_height else FOCUS_NONE
