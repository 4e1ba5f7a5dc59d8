extends PanelContainer
## One report: the player's words on the left, the agent's JSON on the right.


func show_report(heading: String, color: Color, text: String, json: String) -> void:
	%Heading.text = heading
	%Heading.add_theme_color_override(&"font_color", color)
	%Text.text = text
	%Json.text = json
	%Json.visible = not json.is_empty()
