class_name ChoiceDialog
extends SpoilsModal
## A message and a few answers. It borrows the frame, focus and stacking of the addon's dialogs.

@onready var _message: Label = %Message
@onready var _table: GridContainer = %Table
@onready var _answers: Container = %Answers


## [param answers] maps each button's label to what it does once the dialog has closed.
## The first is the default.
func ask(title: String, icon_name: String, message: String, answers: Dictionary) -> void:
	_set_title(title, icon_name)
	_message.text = message
	_message.visible = not message.is_empty()
	_table.hide()
	for old in _answers.get_children():
		_answers.remove_child(old)
		old.queue_free()
	for label: String in answers:
		var button := Button.new()
		button.text = label
		button.pressed.connect(_answer.bind(answers[label]))
		_answers.add_child(button)
	_first_focus().theme_type_variation = &"SpoilsPrimaryButton"
	_present()
	_first_focus().grab_focus()


## Adds two columns under the message that was just asked.
func tabulate(rows: Dictionary) -> void:
	for old in _table.get_children():
		old.free()
	for heading: String in rows:
		var left := Label.new()
		left.text = heading
		left.theme_type_variation = &"SpoilsMuted"
		var right := Label.new()
		right.text = str(rows[heading])
		_table.add_child(left)
		_table.add_child(right)
	_table.show()


func warn(title: String, message: String) -> void:
	ask(title, "warning", message, {"OK": close})


func _first_focus() -> Control:
	return _answers.get_child(0)


func _answer(action: Callable) -> void:
	close()
	action.call()
