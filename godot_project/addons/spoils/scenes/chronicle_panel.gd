@icon("../icons/classes/chronicle_panel.svg")
class_name SpoilsChroniclePanel
extends SpoilsView
## The viewer's chronicle, newest first, with filters. Viewer 0 reads everyone's.

## The player pressed an entry that happened on [param cell]. Move your camera there.
signal cell_selected(cell: Vector2i)

const Row := preload("parts/chronicle_row.gd")
const LongList := preload("parts/long_list.gd")
const SEVERITIES: Array[String] = ["info", "warning", "critical"]
const KINDS: Array[String] = [
	"all", "fight", "capture", "ransom", "city", "mission", "diplomacy", "economy"
]

## Entries less severe than this are left out.
@export_enum("info", "warning", "critical") var least_severity := "info":
	set(value):
		least_severity = value
		_rewind()
		refresh()

## The one kind of entry to list, or all.
@export_enum("all", "fight", "capture", "ransom", "city", "mission", "diplomacy", "economy")
var kind := "all":
	set(value):
		kind = value
		_rewind()
		refresh()

var _count := 0
var _rewound := true
var _expanded: Dictionary[int, bool] = {}

@onready var _severity: SpoilsPicker = %Severity
@onready var _kind: SpoilsPicker = %Kind
@onready var _total: SpoilsFact = %Count
@onready var _empty: SpoilsFact = %Empty
@onready var _list: LongList = %List


func _ready() -> void:
	_severity.picked.connect(func(index: int) -> void: least_severity = SEVERITIES[index])
	_kind.picked.connect(func(index: int) -> void: kind = KINDS[index])
	_list.row_added.connect(_on_row_added)
	_list.rows_needed.connect(_fill_rows)


func _on_game_changed() -> void:
	_expanded.clear()
	_rewind()


func _on_viewer_changed() -> void:
	_rewind()


func _render() -> void:
	_show_filters()
	var before := _count
	_count = game.chronicle.count_for(viewer_id, _filter()) if game else 0
	var total := tr_n("{count} entry", "{count} entries", _count)
	_total.say(GdText.fill(total, {count = _count}), "", &"muted")
	var filters := kind != KINDS[0] or least_severity != SEVERITIES[0]
	var nothing := tr("No entry matches these filters.") if filters else tr("No news yet.")
	_empty.say(nothing if _count == 0 else "", "info", &"muted")
	if _rewound:
		_list.bar.set_value_no_signal(0)
	_list.show_items(_count, 0 if _rewound else _count - before)
	_rewound = false


func _rewind() -> void:
	_rewound = true


func _filter() -> Dictionary:
	var filter := {"severities": SEVERITIES.slice(maxi(SEVERITIES.find(least_severity), 0))}
	if kind != KINDS[0]:
		filter["kinds"] = [kind]
	return filter


func _show_filters() -> void:
	var severities: Dictionary[int, String] = {
		0: tr("All news"), 1: tr("Warnings and worse"), 2: tr("Critical only")
	}
	var kinds: Dictionary[int, String] = {
		0: tr("All kinds"),
		1: tr("Fights"),
		2: tr("Captures"),
		3: tr("Ransoms"),
		4: tr("Cities"),
		5: tr("Missions"),
		6: tr("Diplomacy"),
		7: tr("Economy"),
	}
	_severity.show_choices(severities, SEVERITIES.find(least_severity))
	_severity.accessibility_name = tr("Filter by severity")
	_kind.show_choices(kinds, KINDS.find(kind))
	_kind.accessibility_name = tr("Filter by kind")


func _fill_rows(first: int, rows: Array[Node]) -> void:
	if rows.is_empty():
		return
	var start := _count - first - rows.size()
	var entries := game.chronicle.page_for(viewer_id, start, rows.size(), _filter())
	entries.reverse()
	for index in entries.size():
		(rows[index] as Row).show_entry(entries[index], entries[index].id in _expanded)


func _on_row_added(row: Row) -> void:
	row.located.connect(cell_selected.emit)
	row.toggled.connect(_toggle)


func _toggle(entry_id: int) -> void:
	if not _expanded.erase(entry_id):
		_expanded[entry_id] = true
	refresh()
