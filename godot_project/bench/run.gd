extends SceneTree
## Does one job for `cargo xtask bench`, and prints the answer as JSON.


func _initialize() -> void:
	quit()
	var arguments := OS.get_cmdline_user_args()
	var topic: GDScript = load("res://bench/%s.gd" % arguments[0])
	var measurement: RefCounted = topic.new()
	measurement.job = JSON.parse_string(FileAccess.get_file_as_string(arguments[1]))
	print(JSON.stringify(measurement.measure()))
