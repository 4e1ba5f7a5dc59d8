@tool
class_name SpoilsStyle
extends Object
## Colours, sizes and icons that suit whichever theme a scene finds itself under.

const THEME_TYPE := &"Spoils"
const ON_DARK: Dictionary[StringName, Color] = {
	&"good": Color("8ed6a0"),
	&"bad": Color("ff978a"),
	&"accent": Color("e2b964"),
	&"warning": Color("ffc27a"),
	&"muted": Color("b4bac2"),
}
const ON_LIGHT: Dictionary[StringName, Color] = {
	&"good": Color("17602f"),
	&"bad": Color("a3231a"),
	&"accent": Color("70500a"),
	&"warning": Color("834300"),
	&"muted": Color("4d545c"),
}


## The colour of a [param tone]: text, good, bad, accent, warning or muted. A theme sets the last
## five under the type [code]Spoils[/code]; otherwise they are picked to go with its text.
static func color(control: Control, tone: StringName) -> Color:
	var text := control.get_theme_color(&"font_color", &"Label")
	if control.has_theme_color(tone, THEME_TYPE):
		return control.get_theme_color(tone, THEME_TYPE)
	return (ON_DARK if text.get_luminance() > 0.5 else ON_LIGHT).get(tone, text)


## The theme's font size, from which other sizes follow.
static func em(control: Control) -> float:
	return control.get_theme_font_size(&"font_size", &"Label")


## One of the addon's white icons, such as [code]"gold"[/code].
static func icon(icon_name: String) -> Texture2D:
	return load("res://addons/spoils/icons/%s.svg" % icon_name)


## The name of the icon for a unit with no art, or for its [param type] if the unit is gone.
static func unit_icon(game: GdGame, type: String, unit_id: int) -> String:
	var data := game.get_unit_type(type)
	if data.get("archetype") == "civilian":
		return "recruit"
	var unit := game.get_unit(unit_id)
	var attack_range: int = unit.range if unit else data.get("range", 1)
	return "range" if attack_range > 1 else "attack"


## Until its container has placed it, a wrapping label is a pixel wide and asks for a line a letter.
## A panel that is moved or sized in that frame would keep the height.
static func start_wide(label: Label) -> void:
	label.size.x = 4096


## Leaves [param count] instances of [param scene] in [param parent]. Those already there are
## kept, and so is the focus.
static func fit_rows(parent: Node, scene: PackedScene, count: int) -> Array[Node]:
	while parent.get_child_count() < count:
		parent.add_child(scene.instantiate())
	for spare: Node in parent.get_children().slice(count):
		parent.remove_child(spare)
		spare.queue_free()
	return parent.get_children()
