@tool
class_name SpoilsMedallion
extends Control
## The game's own art as it is, or else one of the addon's icons in a ring.

## The diameter, in multiples of the theme's font size.
@export var size_in_ems := 2.6

var _art: Texture2D
var _icon: Texture2D
var _tone := &"accent"


func _get_minimum_size() -> Vector2:
	return Vector2.ONE * roundf(size_in_ems * SpoilsStyle.em(self))


func _draw() -> void:
	var radius := minf(size.x, size.y) / 2 - 1
	var color := SpoilsStyle.color(self, _tone)
	draw_circle(size / 2, radius, Color(color, 0.12))
	draw_circle(size / 2, radius, Color(color, 0.7), false, 1.0, true)
	if _art:
		_draw_centered(_art, radius * 1.7, Color.WHITE)
	elif _icon:
		_draw_centered(_icon, radius * 1.15, color)


func show_icon(icon_name: String, tone := &"accent", art: Texture2D = null) -> void:
	_icon = SpoilsStyle.icon(icon_name)
	_tone = tone
	_art = art
	queue_redraw()


func _draw_centered(texture: Texture2D, side: float, tint: Color) -> void:
	var extent := texture.get_size() * side / maxi(texture.get_width(), texture.get_height())
	draw_texture_rect(texture, Rect2((size - extent) / 2, extent), false, tint)
