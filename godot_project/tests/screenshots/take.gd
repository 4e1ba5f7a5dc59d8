extends SceneTree
## Renders the pictures of [code]shots.gd[/code]; [code]cargo xtask screenshots[/code] starts it.
## Its arguments, after [code]--[/code], are the folder to write to and part of a picture's name.

const UserDataGuard := preload("../runner/user_data_guard.gd")
const BACKGROUND := Color("11161d")
const CROP_MARGIN := 16
const SETTLE_SECONDS := 0.5


func _initialize() -> void:
	if not UserDataGuard.check_isolation():
		quit(1)
		return
	var arguments := OS.get_cmdline_user_args()
	var filter := arguments[1] if arguments.size() > 1 else ""
	# Loaded late, since a scene may name an autoload.
	await process_frame
	var script: GDScript = load("res://tests/screenshots/shots.gd")
	var titles: Array = script.SHOTS.keys().filter(
		func(title): return title.contains(filter) or not filter
	)
	if titles.is_empty():
		push_error('No picture matches "%s".' % filter)
	RenderingServer.set_default_clear_color(BACKGROUND)
	for title in titles:
		var image := await _render(script.new(), title)
		var path := arguments[0].path_join(title + ".png")
		if image.save_png(path) == OK:
			print(path)
	quit()


func _render(shots: Control, title: String) -> Image:
	root.content_scale_size = shots.SHOTS[title]
	root.size = shots.SHOTS[title]
	root.add_child(shots)
	shots.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	var subject: Control = await shots.call(title)
	await create_timer(SETTLE_SECONDS).timeout
	await RenderingServer.frame_post_draw
	var image := root.get_texture().get_image()
	if subject:
		var whole := Rect2i(Vector2i.ZERO, image.get_size())
		image = image.get_region(whole.intersection(subject.get_global_rect().grow(CROP_MARGIN)))
	image.convert(Image.FORMAT_RGB8)
	shots.free()
	return image
