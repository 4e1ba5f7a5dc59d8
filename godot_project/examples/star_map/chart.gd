extends Control
## Draws the galaxy. Each star is also a button, so the mouse, keys and a pad all reach it.

signal star_pressed(id: String)

const Galaxy := preload("galaxy.gd")

const COLORS := {Galaxy.YOU: Color("5cc8ff"), Galaxy.RIVAL: Color("ff7a66"), null: Color("b9b4a5")}
const SPACE := Color("0a0d1a")
const DUST_COUNT := 220
const BUTTON_SIZE := Vector2(64, 64)

var galaxy: Galaxy:
	set = _set_galaxy
## The star that the next fleet leaves from, or empty.
var selected := ""
var buttons: Dictionary[String, Button] = {}

## The share of the last move that is still to be shown.
var _lag := 0.0
var _battle_sites: Array[String] = []


func _process(delta: float) -> void:
	_lag = move_toward(_lag, 0.0, delta * 1.6)
	queue_redraw()


func _draw() -> void:
	_draw_space()
	if not galaxy:
		return
	for fleet in galaxy.fleets:
		_draw_fleet(fleet)
	for star: Dictionary in galaxy.stars.values():
		_draw_star(star)


## Glides the fleets on, and flashes the stars in [param battle_sites].
func play_turn(battle_sites: Array[String]) -> void:
	_battle_sites = battle_sites
	_lag = 1.0


func _set_galaxy(value: Galaxy) -> void:
	galaxy = value
	for star: Dictionary in galaxy.stars.values():
		if not buttons.has(star.id):
			buttons[star.id] = _add_button(star)


func _add_button(star: Dictionary) -> Button:
	var button := Button.new()
	button.flat = true
	button.tooltip_text = "%s: +%d a turn" % [star.name, star.output]
	button.pressed.connect(star_pressed.emit.bind(star.id))
	add_child(button)
	for side: Side in [SIDE_RIGHT, SIDE_BOTTOM, SIDE_LEFT, SIDE_TOP]:
		var reach := BUTTON_SIZE[side % 2] / 2
		button.set_anchor_and_offset(
			side, star.place[side % 2], reach if side > SIDE_TOP else -reach
		)
	return button


func _point(id: String) -> Vector2:
	return galaxy.stars[id].place * size


func _draw_space() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), SPACE)
	var dice := RandomNumberGenerator.new()
	dice.seed = DUST_COUNT
	for speck in DUST_COUNT:
		var point := Vector2(dice.randf(), dice.randf()) * size
		draw_circle(point, dice.randf_range(0.5, 1.3), Color(0.8, 0.85, 1, dice.randf() * 0.5))


func _draw_star(star: Dictionary) -> void:
	var point := _point(star.id)
	var color: Color = COLORS[star.owner]
	var radius: float = 12 + 2 * star.output
	for ring in 12:
		draw_circle(point, radius + ring * 1.8, Color(color, 0.035 if star.owner else 0.012))
	draw_circle(point, radius, color, true, -1, true)
	_write(str(star.ships), point + Vector2(0, 6), 16, SPACE)
	_write("%s  +%d" % [star.name, star.output], point + Vector2(0, radius + 24), 14, color)
	if star.id in _battle_sites and _lag > 0:
		draw_circle(point, radius + (1 - _lag) * 44, Color(Color.GOLD, _lag), false, 3, true)
	if star.id == selected:
		draw_circle(point, radius + 6, Color.WHITE, false, 2, true)
	elif selected and (buttons[star.id].is_hovered() or buttons[star.id].has_focus()):
		_draw_course(star.id)


func _draw_course(to: String) -> void:
	var start := _point(selected).move_toward(_point(to), 28)
	var end := _point(to).move_toward(start, 28)
	var turns := galaxy.travel_turns(selected, to)
	draw_dashed_line(start, end, Color.WHITE, 1.5, 6, true, true)
	var label := "1 turn" if turns == 1 else "%d turns" % turns
	_write(label, (start + end) / 2 + Vector2(0, -12), 14, Color.WHITE)


func _draw_fleet(fleet: Dictionary) -> void:
	var color: Color = COLORS[fleet.owner]
	var start := _point(fleet.from).move_toward(_point(fleet.to), 36)
	var end := _point(fleet.to)
	var left: float = (fleet.turns_left + _lag * _lag) / galaxy.travel_turns(fleet.from, fleet.to)
	var point := end.lerp(start, minf(left, 1.0))
	var ahead := start.direction_to(end) * 9
	var wing := ahead.orthogonal() * 0.8
	draw_dashed_line(point, end, Color(color, 0.35), 1, 5, true, true)
	draw_colored_polygon(
		[point + ahead, point - ahead + wing, point - ahead / 2, point - ahead - wing], color
	)
	_write(str(fleet.ships), point + wing * 2.4 + Vector2(0, 5), 14, color)


func _write(text: String, centre: Vector2, font_size: int, color: Color) -> void:
	var start := centre - Vector2(100, 0)
	draw_string(
		get_theme_default_font(), start, text, HORIZONTAL_ALIGNMENT_CENTER, 200, font_size, color
	)
