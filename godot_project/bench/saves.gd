extends "res://bench/topic.gd"
## Saving and loading, against Godot's `JSON`, which has only the text to deal with.


func measure() -> Dictionary:
	restart()
	var text: String = job.save
	var data: Dictionary = with_ints(JSON.parse_string(text))
	return {
		save = race(game.save_text, func() -> void: JSON.stringify(data, "", false), 1),
		load = race(restart, func() -> void: JSON.parse_string(text), 1),
		text = game.save_text(),
		peer_text = JSON.stringify(data, "", false),
	}
