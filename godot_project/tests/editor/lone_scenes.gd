extends SceneTree
## Runs in another project: shows each scene by itself, and prints its name and what it says.

const BusyStage := preload("../scenes/busy_stage.gd")


func _initialize() -> void:
	await process_frame
	var stage := BusyStage.new()
	for scene in BusyStage.NAMES:
		var view := stage.view(scene)
		root.add_child(view)
		stage.fill(view)
		await process_frame
		var labels := view.find_children("*", "Label", true, false)
		if (
			view.visible
			and labels.any(func(it): return "Warrior" in it.text or "Goldvein" in it.text)
		):
			print(scene, " is showing")
		view.free()
	quit()
