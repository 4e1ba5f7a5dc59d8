extends Control
## A small space game on [GdFleetCombat] alone. Take every star from the admiral.

const Admiral := preload("admiral.gd")
const Chart := preload("chart.gd")
const Galaxy := preload("galaxy.gd")
const ReportRow := preload("report_row.gd")
const REPORT_ROW := preload("report_row.tscn")

const RIVAL_NAME := "Admiral Krios"
const REPORTS_KEPT := 60

var galaxy: Galaxy

@onready var chart: Chart = %Chart
@onready var _reports: Control = %Reports


func _ready() -> void:
	new_game()


func new_game(map_seed := randi()) -> void:
	galaxy = Galaxy.new(map_seed)
	chart.galaxy = galaxy
	chart.selected = ""
	_keep_reports(0)
	_refresh()
	%EndTurn.grab_focus(true)


func end_turn() -> void:
	Admiral.give_orders(galaxy, Galaxy.RIVAL)
	var battle_sites: Array[String] = []
	for result in galaxy.end_turn():
		for battle: Dictionary in result.battles:
			_report_battle(battle)
			battle_sites.append(battle.star_id)
		if result.takeover:
			_report_takeover(result.takeover)
	chart.selected = ""
	chart.play_turn(battle_sites)
	_keep_reports(REPORTS_KEPT)
	%Scroll.scroll_vertical = 0
	_refresh()


func _report_battle(battle: Dictionary) -> void:
	var star_name: String = galaxy.stars[battle.star_id].name
	var style := GdFleetCombat.STYLE_BRIEF if %Brief.button_pressed else GdFleetCombat.STYLE_FULL
	# Godot's default font has no crossed swords.
	var text := GdFleetCombat.describe(
		battle, Galaxy.YOU, star_name, RIVAL_NAME, style, {icon = false}
	)
	var observation := GdFleetCombat.observe(battle, Galaxy.YOU)
	_add_report(battle, text, JSON.stringify(observation, " ", false))


func _report_takeover(takeover: Dictionary) -> void:
	var star_name: String = galaxy.stars[takeover.star_id].name
	_add_report(
		takeover, GdFleetCombat.describe_takeover(takeover, Galaxy.YOU, star_name, RIVAL_NAME), ""
	)


func _add_report(record: Dictionary, text: String, json: String) -> void:
	var row: ReportRow = REPORT_ROW.instantiate()
	_reports.add_child(row)
	_reports.move_child(row, 0)
	var heading := "Turn %d · %s" % [galaxy.turn - 1, galaxy.stars[record.star_id].name]
	row.show_report(heading, Chart.COLORS[record.control_after], text, json)


func _keep_reports(count: int) -> void:
	for row: Node in _reports.get_children().slice(count):
		row.free()


func _on_star_pressed(id: String) -> void:
	if chart.selected:
		galaxy.send(chart.selected, id, _ships_to_send())
		chart.selected = ""
	elif galaxy.stars[id].owner == Galaxy.YOU and galaxy.stars[id].ships > 0:
		chart.selected = id
	_refresh()


func _ships_to_send() -> int:
	return ceili(galaxy.stars[chart.selected].ships * %Share.value / 100.0)


func _refresh() -> void:
	var held := [
		galaxy.stars_of(Galaxy.YOU).size(), RIVAL_NAME, galaxy.stars_of(Galaxy.RIVAL).size()
	]
	%Turn.text = "Turn %d" % galaxy.turn
	%Score.text = "Stars: you %d, %s %d" % held
	%ShareLabel.text = "Send %d%%" % %Share.value
	%Hint.text = _hint()
	%NoReports.visible = _reports.get_child_count() == 0
	%EndTurn.disabled = galaxy.is_beaten(Galaxy.YOU) or galaxy.is_beaten(Galaxy.RIVAL)


func _hint() -> String:
	if galaxy.is_beaten(Galaxy.YOU):
		return "Your last ship is gone. %s wins." % RIVAL_NAME
	if galaxy.is_beaten(Galaxy.RIVAL):
		return "You win: the galaxy is yours."
	if chart.selected:
		return "Pick a target for your fleet of %d." % _ships_to_send()
	return "Pick a blue star to send a fleet from."
