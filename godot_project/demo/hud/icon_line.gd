class_name IconLine
extends HBoxContainer
## One of the addon's icons and a line of text, in one of the theme's tones.

@onready var label: Label = %Text
@onready var _icon: TextureRect = %Icon


## An empty [param text] hides the line.
func say(text: String, icon_name := "info", tone := &"text") -> void:
	visible = not text.is_empty()
	label.text = text
	label.add_theme_color_override(&"font_color", SpoilsStyle.color(self, tone))
	_icon.texture = SpoilsStyle.icon(icon_name)
	_icon.self_modulate = SpoilsStyle.color(self, tone)
