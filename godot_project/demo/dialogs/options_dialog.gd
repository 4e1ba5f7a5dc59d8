class_name OptionsDialog
extends SpoilsModal
## The options. Each switch reads and writes [code]Settings[/code] by itself.

@onready var _tabs: TabContainer = %Tabs
@onready var _problem: Label = %Problem


func _ready() -> void:
	_set_title("Options", "menu")
	(%Done as Button).pressed.connect(close)
	Settings.failed.connect(_show_problem)


func open() -> void:
	_show_problem("")
	_present()


func _first_focus() -> Control:
	return _tabs.get_tab_bar()


func _show_problem(message: String) -> void:
	_problem.text = message
	_problem.visible = not message.is_empty()
