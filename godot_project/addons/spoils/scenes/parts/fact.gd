@tool
class_name SpoilsFact
extends HBoxContainer
## One line of plain text, with an icon and a tone that say the same thing.

## Whether the text is set smaller, as a note.
@export var small := false:
	set(value):
		if value != small:
			small = value
			_restyle()
## Whether long text wraps. Turn it off in a row that sizes itself by its contents.
@export var wraps := true:
	set(value):
		if value != wraps:
			wraps = value
			_restyle()

## What it says.
var text: String:
	get:
		return _label.text

var _tone := &"text"

@onready var _icon: TextureRect = %Icon
@onready var _label: Label = %Text


func _ready() -> void:
	_label.add_theme_stylebox_override(&"normal", StyleBoxEmpty.new())
	SpoilsStyle.start_wide(_label)
	theme_changed.connect(_restyle, CONNECT_DEFERRED)
	_restyle()


## Fills [param parent] with one line for each [code][text, icon, tone][/code] of [param facts].
static func list(parent: Control, facts: Array[Array], as_notes := false) -> void:
	var scene: PackedScene = load("res://addons/spoils/scenes/parts/fact.tscn")
	var rows := SpoilsStyle.fit_rows(parent, scene, facts.size())
	for index in rows.size():
		rows[index].small = as_notes
		rows[index].say.callv(facts[index])
	parent.visible = not facts.is_empty()


## Shows the translated [param words], or hides the line if there are none.
func say(words: String, icon_name := "", tone := &"text") -> void:
	visible = not words.is_empty()
	_label.text = words
	_icon.visible = not icon_name.is_empty()
	_icon.texture = SpoilsStyle.icon(icon_name) if _icon.visible else null
	if tone != _tone:
		_tone = tone
		_restyle()


func _restyle() -> void:
	if _label == null:
		return
	var font_size := roundi(SpoilsStyle.em(self) * (0.875 if small else 1.0))
	var line_height := _label.get_theme_font(&"font").get_height(font_size)
	_label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART if wraps else TextServer.AUTOWRAP_OFF
	_label.add_theme_font_size_override(&"font_size", font_size)
	_label.add_theme_color_override(&"font_color", SpoilsStyle.color(self, _tone))
	_icon.self_modulate = SpoilsStyle.color(self, &"accent" if _tone == &"text" else _tone)
	_icon.custom_minimum_size = Vector2(font_size + 2, line_height)
