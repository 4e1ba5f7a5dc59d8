class_name UnitToken
extends Token
## A unit: a shield if it fights and a disc if it does not, with its captive beside it in chains.

const SHIELD := preload("res://demo/art/token_military.svg")
const DISC := preload("res://demo/art/token_civilian.svg")
const SPENT := Color(0.62, 0.62, 0.66)

var type := ""
var is_military := false
## The unit that holds it for ransom, or 0.
var captor_id := 0
## The unit that it is aboard, or 0.
var carrier_id := 0

@onready var _slot: Node2D = %Slot
@onready var _plate: Sprite2D = %Plate
@onready var _icon: Sprite2D = %Icon
@onready var _emblem: Sprite2D = %Emblem
@onready var _status: Sprite2D = %Status
@onready var _status_icon: Sprite2D = %StatusIcon
@onready var _rank: Sprite2D = %Rank
@onready var _captive: Node2D = %Captive
@onready var _captive_plate: Sprite2D = %CaptivePlate
@onready var _captive_icon: Sprite2D = %CaptiveIcon
@onready var _captive_count: Label = %CaptiveCount


func show_type(new_type: String, data: Dictionary) -> void:
	type = new_type
	is_military = data.archetype == "military"
	_plate.texture = SHIELD if is_military else DISC
	_icon.texture = Art.unit(type)


## Makes room for whatever shares its cell.
func take_slot(offset: Vector2, share: float) -> void:
	_slot.position = offset
	_slot.scale = Vector2.ONE * share


func show_captives(captives: Array) -> void:
	_captive.visible = not captives.is_empty()
	if _captive.visible:
		var first: Token = captives[0]
		_captive_plate.modulate = first._plate.modulate
		_captive_icon.texture = first._icon.texture
		_captive_count.text = str(captives.size()) if captives.size() > 1 else ""


## [param spent] dims it. [param icon_name] is one of the addon's icons, or empty for none.
func show_status(spent: bool, icon_name: String, veteran: bool) -> void:
	_slot.modulate = SPENT if spent else Color.WHITE
	_rank.visible = veteran
	_status.visible = not icon_name.is_empty()
	if _status.visible:
		_status_icon.texture = SpoilsStyle.icon(icon_name)


func _wear(clan: Clan) -> void:
	_plate.modulate = clan.color
	_emblem.texture = clan.emblem
	_emblem.modulate = clan.color
