class_name CityPanel
extends PanelContainer
## The selected city: recruits for the player's own, and the order to attack for an enemy's.

const RECRUITS: Array[String] = [
	"warrior", "spearman", "archer", "horseman", "catapult", "galley", "worker", "founder"
]

var _commander: Commander
var _army: Array[int] = []

@onready var _emblem: TextureRect = %Emblem
@onready var _name: Label = %Name
@onready var _facts: Label = %Facts
@onready var _recruiting: Control = %Recruiting
@onready var _recruits: Container = %Recruits
@onready var _march: Button = %March


func _ready() -> void:
	_march.pressed.connect(func() -> void: _commander.besiege(_army, _commander.selected_id))
	for type in RECRUITS:
		var button := Button.new()
		button.name = type
		button.icon = Art.unit(type)
		button.alignment = HORIZONTAL_ALIGNMENT_LEFT
		button.focus_mode = FOCUS_NONE
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		button.add_theme_constant_override(&"icon_max_width", 26)
		button.add_theme_font_size_override(&"font_size", 14)
		button.pressed.connect(func() -> void: _commander.send(_recruit(type)))
		_recruits.add_child(button)


func show_city(game: GdGame, commander: Commander) -> void:
	_commander = commander
	var city := game.get_city(commander.selected_id)
	visible = city != null
	if city == null:
		return
	var holder := game.get_player(city.owner_id)
	Clans.of(holder).mark(_emblem)
	_name.text = city.name
	var owner_name := holder.name if holder else Clans.NEUTRAL.title
	_facts.text = "%s · %d/%d HP" % [owner_name, city.hp, city.max_hp]
	_recruiting.visible = holder != null and holder.id == commander.player_id
	for button: Button in _recruits.get_children():
		_show_recruit(game, button, button.name)
	_army = commander.idle_ids().filter(_can_march.bind(game))
	_march.visible = commander.is_free() and not _recruiting.visible
	_march.disabled = _army.is_empty()
	_march.text = "Send all idle soldiers (%d)" % _army.size()


func _show_recruit(game: GdGame, button: Button, type: String) -> void:
	var data := game.get_unit_type(type)
	var check := game.check(_recruit(type))
	button.visible = game.recruit_cost(type) >= 0
	if button.visible:
		button.text = "%s  %d" % [data.name, game.recruit_cost(type)]
		button.disabled = not check.ok
		button.tooltip_text = ("%s\n%s" % [_describe(data), check.message]).strip_edges()


func _describe(data: Dictionary) -> String:
	if data.founds_city:
		return "Founds a city"
	if data.archetype == "civilian":
		return "Earns %d gold a turn" % data.income
	var words := "Attack {attack}, defense {defense}, range {range}, moves {movement}".format(data)
	for tag: String in data.bonus_vs:
		words += "\n%+d%% against %s" % [data.bonus_vs[tag], tag]
	return words


func _recruit(type: String) -> Dictionary:
	return {type = "recruit", city_id = _commander.selected_id, unit_type = type}


func _can_march(unit_id: int, game: GdGame) -> bool:
	var order := {type = "attack_city", unit_ids = [unit_id], city_id = _commander.selected_id}
	return game.check(order).ok
