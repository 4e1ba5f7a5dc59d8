@tool
class_name SpoilsHpBar
extends Control
## HP as a bar: solid for what is sure to be left, pale for what may be, hatched for what is lost.

var _max_hp := 1
var _hp := 0
var _least := 0
var _most := 0


func _get_minimum_size() -> Vector2:
	return Vector2(0, _thickness())


func _draw() -> void:
	_draw_bar(size.y - _thickness())


## Shows [param hp] changing to a value from [param least] to [param most]. Drain can raise it.
func show_hp(hp: int, max_hp: int, least := hp, most := least) -> void:
	_hp = maxi(hp, most)
	_max_hp = maxi(max_hp, maxi(_hp, 1))
	_least = least
	_most = most
	queue_redraw()


func _thickness() -> float:
	return roundf(SpoilsStyle.em(self) * 0.55)


func _x_of(hp: int) -> float:
	return roundf(size.x * hp / _max_hp)


func _draw_bar(top: float) -> void:
	var good := SpoilsStyle.color(self, &"good")
	var bad := SpoilsStyle.color(self, &"bad")
	var height := _thickness()
	var spans: Array[Array] = [
		[0, _least, good],
		[_least, _most, Color(good, 0.45)],
		[_most, _hp, Color(bad, 0.2)],
		[_hp, _max_hp, Color(SpoilsStyle.color(self, &"text"), 0.12)],
	]
	for span in spans:
		draw_rect(Rect2(_x_of(span[0]), top, _x_of(span[1]) - _x_of(span[0]), height), span[2])
	var slant := height / 2
	for x: int in range(_x_of(_most) + 1, _x_of(_hp) - slant, maxf(height * 0.7, 2)):
		draw_line(Vector2(x, top + height - 1), Vector2(x + slant, top + 1), bad, 0.7, true)
