class_name TopBar
extends PanelContainer
## The viewer's clan and gold, the turn, and each clan's standing.

signal menu_pressed
signal ransoms_pressed

const SEAT := preload("seat_badge.tscn")

@onready var diplomacy_button: Button = %Diplomacy
@onready var chronicle_button: Button = %Chronicle
@onready var _ransoms: Button = %Ransoms
@onready var _own: Control = %Own
@onready var _emblem: TextureRect = %Emblem
@onready var _clan: Label = %Clan
@onready var _gold: Label = %Gold
@onready var _income: Label = %Income
@onready var _turn: Label = %Turn
@onready var _seats: Container = %Seats


func _ready() -> void:
	(%Menu as Button).pressed.connect(menu_pressed.emit)
	_ransoms.pressed.connect(ransoms_pressed.emit)


func show_game(game: GdGame, viewer_id: int) -> void:
	var viewer := game.get_player(viewer_id)
	_own.visible = viewer != null
	diplomacy_button.visible = viewer != null
	if viewer:
		Clans.of(viewer).mark(_emblem)
		_clan.text = viewer.name
		_gold.text = str(viewer.gold)
		_income.text = "+%d" % viewer.income
	_turn.text = "Turn %d" % game.turn
	var offers := game.ransom_queue.pending_offers_for(viewer_id).size()
	_ransoms.visible = offers > 0
	_ransoms.text = "%d held" % offers
	var ids := game.get_player_ids()
	while _seats.get_child_count() < ids.size():
		_seats.add_child(SEAT.instantiate())
	for index in ids.size():
		(_seats.get_child(index) as SeatBadge).show_player(game, game.get_player(ids[index]))
