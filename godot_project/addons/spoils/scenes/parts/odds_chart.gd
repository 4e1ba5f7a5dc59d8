@tool
class_name SpoilsOddsChart
extends SpoilsHpBar
## The chance of each amount of HP being left, as columns that stand on the HP bar.

var _odds := {}


func _get_minimum_size() -> Vector2:
	return Vector2(0, roundf(SpoilsStyle.em(self) * 3.6))


func _draw() -> void:
	var font := get_theme_font(&"font", &"Label")
	var font_size := roundi(SpoilsStyle.em(self) * 0.75)
	var bar_top := size.y - font.get_height(font_size) - _thickness()
	_draw_bar(bar_top)
	_draw_columns(bar_top - 2)
	var baseline := Vector2(0, size.y - font.get_descent(font_size))
	var ticks: Dictionary[HorizontalAlignment, String] = {
		HORIZONTAL_ALIGNMENT_LEFT: "0",
		HORIZONTAL_ALIGNMENT_CENTER: SpoilsWords.number(_max_hp / 2.0),
		HORIZONTAL_ALIGNMENT_RIGHT: str(_max_hp),
	}
	var muted := SpoilsStyle.color(self, &"muted")
	for side in ticks:
		draw_string(font, baseline, ticks[side], side, size.x, font_size, muted)


func _get_tooltip(at_position: Vector2) -> String:
	var nearest := _least
	for hp: int in _odds:
		if absf(_x_of(hp) - at_position.x) < absf(_x_of(nearest) - at_position.x):
			nearest = hp
	var chance := SpoilsWords.chance(_odds.get(nearest, 0.0))
	return GdText.fill(tr("{hp} HP left: {chance}"), {hp = nearest, chance = chance})


## [param odds] is a preview's [code]{hp left: chance}[/code].
func show_odds(hp: int, max_hp: int, odds: Dictionary) -> void:
	_odds = odds
	show_hp(hp, max_hp, odds.keys().min(), odds.keys().max())


func _draw_columns(ground: float) -> void:
	if _odds.is_empty():
		return
	var likeliest: float = _odds.values().max()
	var thin := maxf(floorf(size.x / _max_hp) - 1, 2)
	for hp: int in _odds:
		var width := maxf(thin, _thickness()) if hp == 0 or _odds.size() == 1 else thin
		var height := maxf(roundf(ground * _odds[hp] / likeliest), 2)
		var left := clampf(_x_of(hp) - width, 0, size.x - width)
		var color := SpoilsStyle.color(self, &"bad" if hp == 0 else &"accent")
		draw_rect(Rect2(left, ground - height, width, height), color)
