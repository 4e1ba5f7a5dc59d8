extends MarginContainer
## One entry of the chronicle. Pressing it goes to its cell, or with none opens its details.

## The player asked to see this cell.
signal located(cell: Vector2i)
## The player opened or closed this entry's details.
signal toggled(entry_id: int)

const ICONS: Dictionary[String, String] = {
	"fight": "attack",
	"capture": "capture",
	"ransom": "ransom",
	"city": "city",
	"mission": "squad",
	"diplomacy": "peace",
	"economy": "gold",
}

var entry := {}

var _expanded := false

@onready var locate: Button = %Locate
@onready var expand: Button = %Expand
@onready var _heading: SpoilsFact = %Heading
@onready var _cell: SpoilsFact = %Cell
@onready var _text: SpoilsFact = %Text
@onready var _details: SpoilsFact = %Details


func _ready() -> void:
	locate.pressed.connect(_on_pressed)
	expand.pressed.connect(_toggle)
	locate.focus_neighbor_right = locate.get_path_to(expand)
	expand.focus_neighbor_left = expand.get_path_to(locate)
	for changed: Signal in [locate.mouse_entered, locate.mouse_exited]:
		changed.connect(queue_redraw)


func _draw() -> void:
	if locate.is_hovered():
		draw_rect(Rect2(Vector2.ZERO, size), Color(SpoilsStyle.color(self, &"text"), 0.07))


func show_entry(shown: Dictionary, expanded: bool) -> void:
	if shown == entry and expanded == _expanded:
		return
	entry = shown
	_expanded = expanded
	var turn := GdText.fill(tr("Turn {turn}"), entry)
	match entry.severity:
		"critical":
			_heading.say(turn + " · " + tr("Critical"), "critical", &"bad")
		"warning":
			_heading.say(turn + " · " + tr("Warning"), "warning", &"warning")
		_:
			_heading.say(turn, ICONS.get(entry.kind, "info"), &"muted")
	var has_cell: bool = entry.cell != null
	_cell.say("%d, %d" % [entry.cell.x, entry.cell.y] if has_cell else "", "locate", &"muted")
	_text.say(entry.text)
	_details.say("\n".join(entry.details) if expanded else "", "", &"muted")
	expand.visible = not entry.details.is_empty()
	expand.icon = SpoilsStyle.icon("collapse" if expanded else "expand")
	expand.accessibility_name = tr("Hide details") if expanded else tr("Details")
	locate.accessibility_name = _heading.text + ". " + entry.text
	locate.mouse_default_cursor_shape = CURSOR_POINTING_HAND if has_cell else CURSOR_ARROW


## The controls that take the focus, the main one first.
func focus_stops() -> Array[Control]:
	return [locate, expand]


func _on_pressed() -> void:
	if entry.cell != null:
		located.emit(entry.cell)
	else:
		_toggle()


func _toggle() -> void:
	toggled.emit(entry.id)
