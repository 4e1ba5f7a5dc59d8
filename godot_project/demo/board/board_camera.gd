class_name BoardCamera
extends Camera2D
## Pans and zooms, and never loses the map.

const MIN_ZOOM := 0.3
const MAX_ZOOM := 1.2
## Below this, tokens are too small to play with.
const PLAYING_ZOOM := 0.5
const KEY_PAN_PIXELS_PER_SECOND := 700.0
const KEY_ZOOM_PER_SECOND := 2.5
const GLIDE_SECONDS := 0.3
## What is nearer than this to the edge of the screen, in pixels, counts as out of view.
const EDGE := 60.0

var _map := Rect2()
var _glide: Tween


func _process(delta: float) -> void:
	if SpoilsModal.any_open():
		return
	var heading := Input.get_vector(&"pan_left", &"pan_right", &"pan_up", &"pan_down")
	if heading and get_viewport().gui_get_focus_owner() == null:
		pan(heading * KEY_PAN_PIXELS_PER_SECOND * delta)
	var closer := Input.get_axis(&"zoom_out", &"zoom_in")
	if closer:
		zoom_at(get_viewport_rect().get_center(), KEY_ZOOM_PER_SECOND ** (closer * delta))


## Shows all of [param map], below the top bar.
func frame(map: Rect2) -> void:
	_map = map
	var fit := (get_viewport_rect().size - Vector2(0, EDGE)) / map.size
	zoom = Vector2.ONE * clampf(minf(fit.x, fit.y), MIN_ZOOM, MAX_ZOOM)
	_go_to(map.get_center() - Vector2(0, EDGE / 2) / zoom)


func pan(pixels: Vector2) -> void:
	_go_to(position + pixels / zoom)


## Zooms so that what is at [param screen_point] stays there.
func zoom_at(screen_point: Vector2, factor: float) -> void:
	var from_center := screen_point - get_viewport_rect().get_center()
	var anchor := position + from_center / zoom
	zoom = (zoom * factor).clampf(MIN_ZOOM, MAX_ZOOM)
	_go_to(anchor - from_center / zoom)


func sees(point: Vector2) -> bool:
	return get_viewport_rect().grow(-EDGE).has_point(get_canvas_transform() * point)


func reveal(point: Vector2) -> void:
	if not sees(point):
		glide_to(point)


## Zooms in on [param point] if the whole map is too small to play on, or else just reveals it.
func close_in_on(point: Vector2) -> void:
	if zoom.x < PLAYING_ZOOM:
		zoom = Vector2.ONE * PLAYING_ZOOM
		_go_to(point.lerp(_map.get_center(), 0.3))
	reveal(point)


func glide_to(point: Vector2) -> void:
	_go_to(position)
	_glide = create_tween().set_trans(Tween.TRANS_SINE)
	_glide.tween_property(self, ^"position", point, GLIDE_SECONDS)


func is_gliding() -> bool:
	return _glide != null and _glide.is_running()


func _go_to(point: Vector2) -> void:
	if _glide:
		_glide.kill()
	position = point.clamp(_map.position, _map.end)
	force_update_scroll()
