class_name Highlights
extends Node2D
## Draws the selection, its reach and targets, and the path under the mouse.

const FILL := preload("res://demo/art/hex_fill.svg")
const OUTLINE := preload("res://demo/art/hex_outline.svg")
const SELECTED := Color("ffd977")
const TARGET := Color("ff5a48")
const AIM := Color("c9a2ff")
const SHADOW := Color(0, 0, 0, 0.45)

@export var terrain: TileMapLayer

var _selected: Array[Vector2i] = []
var _reach: Array[Vector2i] = []
var _targets: Array[Vector2i] = []
var _aim_cells: Array[Vector2i] = []
var _intent := Intent.new()


func _draw() -> void:
	for cell in _reach:
		_stamp(FILL, cell, Color(1, 1, 1, 0.17), 0.93)
		_stamp(OUTLINE, cell, Color(1, 1, 1, 0.4))
	for cell in _targets:
		_stamp(FILL, cell, Color(TARGET, 0.4), 0.93)
		_stamp(OUTLINE, cell, TARGET)
	for cell in _aim_cells:
		_stamp(FILL, cell, Color(AIM, 0.45), 0.93)
		_stamp(OUTLINE, cell, AIM)
	for cell in _selected:
		_stamp(FILL, cell, Color(SELECTED, 0.35), 0.93)
		_stamp(OUTLINE, cell, SELECTED)
	if _intent.on_map:
		_stamp(OUTLINE, _intent.cell, Color.WHITE)
		_draw_path()


func show_selection(
	selected: Array[Vector2i], reach: Array[Vector2i], targets: Array[Vector2i]
) -> void:
	_selected = selected
	_reach = reach
	_targets = targets
	queue_redraw()


## [param cells] are the valid targets of the action that is being aimed.
func show_aim_cells(cells: Array[Vector2i]) -> void:
	_aim_cells = cells
	queue_redraw()


func show_intent(intent: Intent) -> void:
	_intent = intent
	queue_redraw()


## This turn's steps are a line, and those of later turns are dots.
func _draw_path() -> void:
	var steps_now := _intent.path.find(_intent.stop)
	for step in range(1, _intent.path.size()):
		if step <= steps_now:
			_draw_step(_intent.path[step - 1], _intent.path[step], Color.WHITE)
		else:
			_draw_dot(_intent.path[step], 7, Color(1, 1, 1, 0.85))
	if _intent.kind == Intent.Kind.ATTACK:
		_draw_step(_intent.stop, _intent.cell, TARGET)
	if steps_now > 0:
		_draw_dot(_intent.stop, 15, Color.WHITE)


func _draw_step(from: Vector2i, to: Vector2i, color: Color) -> void:
	draw_line(terrain.map_to_local(from), terrain.map_to_local(to), SHADOW, 13, true)
	draw_line(terrain.map_to_local(from), terrain.map_to_local(to), color, 7, true)


func _draw_dot(cell: Vector2i, radius: float, color: Color) -> void:
	draw_circle(terrain.map_to_local(cell), radius + 3, SHADOW, true, -1, true)
	draw_circle(terrain.map_to_local(cell), radius, color, true, -1, true)


func _stamp(texture: Texture2D, cell: Vector2i, color: Color, share := 1.0) -> void:
	var size := Vector2(terrain.tile_set.tile_size) * share
	draw_texture_rect(texture, Rect2(terrain.map_to_local(cell) - size / 2, size), false, color)
