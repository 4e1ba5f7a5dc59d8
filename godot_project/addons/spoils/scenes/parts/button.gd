extends Button
## A button whose white icon takes the colour and size of its text, so it shows on light themes.

const FONT_COLORS: Dictionary[StringName, StringName] = {
	&"icon_normal_color": &"font_color",
	&"icon_hover_color": &"font_hover_color",
	&"icon_focus_color": &"font_focus_color",
	&"icon_pressed_color": &"font_pressed_color",
	&"icon_hover_pressed_color": &"font_hover_pressed_color",
	&"icon_disabled_color": &"font_disabled_color",
}

var _matching := false


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED and not _matching:
		_match_text.call_deferred()


func _match_text() -> void:
	_matching = true
	begin_bulk_theme_override()
	for icon_color in FONT_COLORS:
		add_theme_color_override(icon_color, get_theme_color(FONT_COLORS[icon_color]))
	add_theme_constant_override(&"icon_max_width", get_theme_font_size(&"font_size") + 2)
	end_bulk_theme_override()
	_matching = false
