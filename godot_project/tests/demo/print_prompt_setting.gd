extends SceneTree
## Prints the setting as a new run of the demo finds it.


func _process(_delta: float) -> bool:
	print("prompt: ", root.get_node("Settings").is_on("new_player_capture_prompt"))
	return true
