class_name HintCard
extends PanelContainer
## Shows one of the [Coach]'s hints.

signal dismissed

@onready var _text: Label = %Text


func _ready() -> void:
	(%Dismiss as Button).pressed.connect(dismissed.emit)


## An empty [param text] hides the card.
func show_hint(text: String) -> void:
	_text.text = text
	visible = not text.is_empty()
