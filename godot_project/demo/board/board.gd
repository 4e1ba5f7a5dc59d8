class_name Board
extends Node2D
## The map and all that stands on it. It turns the mouse into cells, and decides nothing.

signal cell_hovered(cell: Vector2i)
## [param secondary] is true for the right button.
signal cell_clicked(cell: Vector2i, secondary: bool)

## A press that travels further than this, in pixels, is a drag and not a click.
const DRAG_THRESHOLD := 8.0
const WHEEL_STEP := 1.12

var hovered_cell := Vector2i.MIN

var _pressed_at := Vector2.INF
var _dragging := false

@onready var terrain: TerrainLayer = %Terrain
@onready var highlights: Highlights = %Highlights
@onready var tokens: Tokens = %Tokens
@onready var camera: BoardCamera = %Camera


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		_on_button(event)
	elif event is InputEventMouseMotion:
		_on_motion(event)
	elif event is InputEventMagnifyGesture:
		camera.zoom_at(event.position, event.factor)
	elif event is InputEventPanGesture:
		camera.pan(event.delta * DRAG_THRESHOLD)


func show_game(game: GdGame) -> void:
	terrain.paint(game)
	tokens.show_game(game)
	camera.frame(terrain.bounds(game.get_map_rect()))


## Where the centre of [param cell] is in the viewport.
func screen_point(cell: Vector2i) -> Vector2:
	return get_canvas_transform() * terrain.map_to_local(cell)


## Brings [param cell] into view, if it is not.
func reveal(cell: Vector2i) -> void:
	camera.reveal(terrain.map_to_local(cell))


func _on_button(event: InputEventMouseButton) -> void:
	match event.button_index:
		MOUSE_BUTTON_WHEEL_UP when event.pressed:
			camera.zoom_at(event.position, WHEEL_STEP)
		MOUSE_BUTTON_WHEEL_DOWN when event.pressed:
			camera.zoom_at(event.position, 1 / WHEEL_STEP)
		MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, MOUSE_BUTTON_MIDDLE:
			var clicked := not (event.pressed or _dragging) and _pressed_at.is_finite()
			_pressed_at = event.position if event.pressed else Vector2.INF
			_dragging = false
			if clicked and event.button_index != MOUSE_BUTTON_MIDDLE:
				get_viewport().gui_release_focus()
				cell_clicked.emit(
					_cell_at(event.position), event.button_index == MOUSE_BUTTON_RIGHT
				)


func _on_motion(event: InputEventMouseMotion) -> void:
	if event.button_mask != 0 and _pressed_at.is_finite():
		_dragging = _dragging or event.position.distance_to(_pressed_at) > DRAG_THRESHOLD
		if _dragging:
			camera.pan(-event.relative)
	var cell := _cell_at(event.position)
	if cell != hovered_cell:
		hovered_cell = cell
		cell_hovered.emit(cell)


func _cell_at(screen: Vector2) -> Vector2i:
	return terrain.local_to_map(get_canvas_transform().affine_inverse() * screen)
