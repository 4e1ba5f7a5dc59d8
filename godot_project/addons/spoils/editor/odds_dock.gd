@tool
extends ScrollContainer
## The editor dock: one fight's odds and each personality's scores, under the rules in a folder.

## The user entered another rules folder.
signal folder_chosen(folder: String)

const Matchup := preload("matchup.gd")
const MOST_PROBLEMS_LISTED := 50
const SCORES: Dictionary[int, String] = {
	GdCombat.POSTURE_CAPTURE: "capture",
	GdCombat.POSTURE_DESTROY: "destroy",
	GdCombat.POSTURE_RANSOM: "ransom",
}

## Where the rules are.
var folder := "res://addons/spoils/data"

# Holds the last rules that loaded, so that a slip in a file does not blank the dock.
var _game: GdGame
var _fingerprint := 0
# Has the same rules and no map. The controls take their limits from its units, one per type.
var _sample_game: GdGame
var _sample_units: Dictionary[String, GdMapUnit] = {}

@onready var _folder: LineEdit = %Folder
@onready var _terrain: OptionButton = %Terrain
@onready var _weapon: OptionButton = %Weapon
@onready var _distance: SpinBox = %Distance
@onready var _types: Array[OptionButton] = [%AttackerType, %DefenderType]
@onready var _hp: Array[SpinBox] = [%AttackerHp, %DefenderHp]
@onready var _gold: Array[SpinBox] = [%AttackerGold, %DefenderGold]
@onready var _cards: Array[SpoilsFighterCard] = [%Attacker, %Defender]


func _init() -> void:
	set_translation_domain(SpoilsWords.DOMAIN)


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	_game = GdGame.new()
	_folder.text = folder
	_folder.text_submitted.connect(_choose_folder.unbind(1))
	_folder.focus_exited.connect(_choose_folder)
	for picker: OptionButton in _types + [_terrain, _weapon]:
		picker.item_selected.connect(_show_fight.unbind(1))
	for spinner: SpinBox in _hp + _gold + [_distance]:
		spinner.value_changed.connect(_show_fight.unbind(1))
	# The editor only notices outside edits when it regains the focus.
	(%Watch as Timer).timeout.connect(_reload_if_changed)
	(%Watch as Timer).start()
	_reload()


func _choose_folder() -> void:
	if _folder.text != folder:
		folder = _folder.text
		folder_chosen.emit(folder)
		_reload()


func _reload_if_changed() -> void:
	if is_visible_in_tree() and _fingerprint != _read_fingerprint():
		_reload()


func _read_fingerprint() -> int:
	var scratch_game := GdGame.new()
	var result := scratch_game.load_rules(folder)
	return hash([scratch_game.get_rules(), result.problems, result.skipped_files])


func _reload() -> void:
	_fingerprint = _read_fingerprint()
	_show_problems(_game.load_rules(folder))
	_sample_game = GdGame.new()
	_sample_game.set_rules(_game.get_rules())
	_sample_game.add_player("Sample")
	_sample_units.clear()
	_offer(_types[0], _game.get_unit_type_ids(), _game.get_unit_type, "warrior")
	_offer(_types[1], _game.get_unit_type_ids(), _game.get_unit_type, "worker")
	_offer(_terrain, _game.get_terrain_ids(), _game.get_terrain_type, "plains")
	_show_fight()


func _show_problems(result: GdResult) -> void:
	var problems := result.problems
	var lines: Array[Array] = []
	for problem: Dictionary in problems.slice(0, MOST_PROBLEMS_LISTED):
		var place: String = problem.file + (":%d" % problem.line if problem.line > 0 else "")
		var parts := [place, problem.field, problem.message].filter(len)
		lines.append([": ".join(parts), "critical", &"bad"])
	for skipped: Dictionary in result.skipped_files.slice(0, MOST_PROBLEMS_LISTED):
		lines.append([": ".join([skipped.file, skipped.message]), "info", &"muted"])
	SpoilsFact.list(%Problems, lines, true)
	var status: SpoilsFact = %Status
	if result.ok:
		status.say(tr("The rules are valid."), "check", &"good")
		return
	var words := tr_n(
		"{count} error. The last valid rules are shown.",
		"{count} errors. The last valid rules are shown.",
		problems.size()
	)
	words = GdText.fill(words, {count = problems.size()}) if problems else result.message
	status.say(words, "warning", &"warning")


func _offer(picker: OptionButton, ids: Array[String], look_up: Callable, usual: String) -> void:
	var chosen: String = picker.get_selected_metadata() if picker.selected >= 0 else usual
	picker.clear()
	for id in ids:
		picker.add_item(GdText.term(look_up.call(id).name))
		picker.set_item_metadata(picker.item_count - 1, id)
	picker.select(maxi(ids.find(chosen), 0))


func _show_fight() -> void:
	var sides: Array[Dictionary] = [_read_side(0), _read_side(1)]
	var rules := _game.get_rules()
	var attacker := _get_sample_unit(sides[0].type)
	var weapon := _read_weapon(attacker)
	var distance := _read_distance(attacker, weapon, rules.combat_model.type)
	var terrain: String = _terrain.get_selected_metadata()
	var matchup := Matchup.new(rules, terrain, sides, distance, weapon.id)
	(%Obstacle as SpoilsFact).say(matchup.obstacle, "info", &"warning")
	(%Fight as Control).visible = matchup.obstacle.is_empty()
	if not matchup.obstacle.is_empty():
		return
	var roles: Array[String] = [tr("Attacker"), tr("Defender")]
	for index in 2:
		var type: String = sides[index].type
		var side := "defender" if index else "attacker"
		var icon := SpoilsStyle.unit_icon(_sample_game, type, _get_sample_unit(type).id)
		var weapon_name := SpoilsWords.get_weapon_name(
			_game, type, matchup.preview.get(side + "_weapon")
		)
		_cards[index].nameplate.show_name(_types[index].text, roles[index], icon)
		_cards[index].show_side(matchup.preview, side, weapon_name)
	(%Choices as Control).visible = matchup.preview.defender_capturable
	_show_scores(matchup.scores())


func _read_side(index: int) -> Dictionary:
	var type: String = _types[index].get_selected_metadata()
	var hp := _hp[index]
	var was_unhurt := hp.value == hp.max_value
	hp.set_block_signals(true)
	hp.max_value = _get_sample_unit(type).max_hp
	hp.value = hp.max_value if was_unhurt else hp.value
	hp.set_block_signals(false)
	return {"type": type, "hp": int(hp.value), "gold": int(_gold[index].value)}


func _get_sample_unit(type: String) -> GdMapUnit:
	if type not in _sample_units:
		_sample_units[type] = _sample_game.spawn_unit(type, _sample_game.get_player_ids()[0])
	return _sample_units[type]


## Lists the weapons of [param attacker] and returns the selected one. For the automatic choice,
## [code]id[/code] is empty and the ranges are the unit's.
func _read_weapon(attacker: GdMapUnit) -> Dictionary:
	var selected_id: String = _weapon.get_selected_metadata() if _weapon.selected >= 0 else ""
	var weapons: Array[Dictionary] = [
		{id = "", min_range = attacker.min_range, range = attacker.range}
	]
	weapons.append_array(attacker.get_weapons())
	_weapon.clear()
	for weapon in weapons:
		var weapon_name := SpoilsWords.get_weapon_name(_game, attacker.type, weapon.id)
		_weapon.add_item(tr("Best") if weapon_name.is_empty() else weapon_name)
		_weapon.set_item_metadata(_weapon.item_count - 1, weapon.id)
		if weapon.id == selected_id:
			_weapon.select(_weapon.item_count - 1)
	_set_row_visible(_weapon, weapons.size() > 1)
	return weapons[_weapon.selected]


## Limits the distance to the ranges of [param weapon], and returns it.
func _read_distance(attacker: GdMapUnit, weapon: Dictionary, model: String) -> int:
	var is_adjustable := model != "ratio" or _weapon.visible or attacker.min_range > 1
	# An ability's condition may read the distance.
	is_adjustable = is_adjustable or not _game.get_ability_ids().is_empty()
	_distance.set_block_signals(true)
	_distance.min_value = weapon.min_range
	_distance.max_value = weapon.range if is_adjustable else weapon.min_range
	_distance.set_block_signals(false)
	_set_row_visible(_distance, _distance.max_value > 1)
	return int(_distance.value)


## [param control] is in the middle column of the grid.
func _set_row_visible(control: Control, is_row_visible: bool) -> void:
	for offset: int in [-1, 0, 1]:
		(control.get_parent().get_child(control.get_index() + offset) as Control).visible = is_row_visible


func _show_scores(rows: Array[Dictionary]) -> void:
	var cells: Array[Array] = [[" "]]
	for posture in SCORES:
		cells.append([SpoilsWords.posture(posture), "", &"muted"])
	for row in rows:
		cells.append([row.name])
		for posture in SCORES:
			var score := str(roundi(row[SCORES[posture]])) if posture in row.allowed else "-"
			cells.append([score, "check", &"good"] if posture == row.best else [score])
	SpoilsFact.list(%Scores, cells, true)
	for cell: SpoilsFact in %Scores.get_children():
		cell.wraps = cell.get_index() % (1 + SCORES.size()) == 0
		cell.size_flags_horizontal = SIZE_EXPAND_FILL if cell.wraps else SIZE_SHRINK_END
