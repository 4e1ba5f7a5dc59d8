@tool
class_name SpoilsNameplate
extends HBoxContainer
## Who something is: a picture, a name, and a note beneath.

@onready var medallion: SpoilsMedallion = %Medallion
@onready var title: Label = %Name
@onready var note: SpoilsFact = %Note


func _ready() -> void:
	title.add_theme_stylebox_override(&"normal", StyleBoxEmpty.new())
	SpoilsStyle.start_wide(title)


func show_name(text: String, subtitle: String, icon_name: String, art: Texture2D = null) -> void:
	title.text = text
	note.say(subtitle, "", &"muted")
	medallion.show_icon(icon_name, &"accent", art)
