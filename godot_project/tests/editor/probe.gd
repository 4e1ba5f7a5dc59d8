@tool
extends EditorPlugin
## Runs in another project's editor: prints what the Spoils dock says, and quits.


func _enter_tree() -> void:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	await get_tree().process_frame
	var dock := EditorInterface.get_base_control().find_child("Sides", true, false).owner
	for label in dock.find_children("*", "Label", true, false):
		print(label.text)
	get_tree().quit()
