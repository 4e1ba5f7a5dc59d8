class_name SeatRow
extends HBoxContainer
## One seat of the set-up: its clan, and whether a person or the AI plays it.

signal clan_picked(clan: Clan)

var player: GdPlayer

@onready var _emblem: TextureRect = %Emblem
@onready var _clan: OptionButton = %Clan
@onready var _controller: OptionButton = %Controller
@onready var _blurb: Label = %Blurb


func _ready() -> void:
	for clan in Clans.ALL:
		_clan.add_item(clan.title)
	_clan.item_selected.connect(func(index: int) -> void: clan_picked.emit(Clans.ALL[index]))
	_controller.item_selected.connect(func(index: int) -> void: set_human(index == 0))


func set_human(human: bool) -> void:
	player.controller = GdPlayer.CONTROLLER_HUMAN if human else GdPlayer.CONTROLLER_AI
	refresh()


func refresh() -> void:
	var clan := Clans.of(player)
	var human := player.controller == GdPlayer.CONTROLLER_HUMAN
	clan.mark(_emblem)
	_clan.select(Clans.ALL.find(clan))
	_controller.select(0 if human else 1)
	_blurb.text = "You choose the fate of your prisoners." if human else clan.blurb
