@tool
extends EditorPlugin
## Opens the help page of each native class, and prints its text.

## Registered as internal, so the editor has no help page for them.
const INTERNAL_CLASSES: Array[String] = ["SpoilsTranslationProxy"]


func _ready() -> void:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	for type in ClassDB.get_class_list():
		if (
			ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION
			and type not in INTERNAL_CLASSES
		):
			print("PAGE ", JSON.stringify({name = type, text = await _text_of(type)}))
	get_tree().quit()


func _text_of(type: String) -> String:
	var editor := EditorInterface.get_script_editor()
	editor.goto_help("class_name:" + type)
	var help := editor.find_children(type, "EditorHelp", true, false)[0]
	var label: RichTextLabel = help.find_children("", "RichTextLabel", false, false)[0]
	# The editor lays out each page on a worker thread, which must not outlast the page's frame.
	label.threaded = false
	await get_tree().process_frame
	return label.get_parsed_text()
