extends PanelContainer
## Another player: war or peace, the captives on each side, and the viewer's posture.

## The viewer chose a posture toward this player.
signal posture_picked(player_id: int, posture: int)

var player_id := 0

@onready var posture: SpoilsPicker = %Posture
@onready var _nameplate: SpoilsNameplate = %Nameplate
@onready var _captives: Control = %Captives


func _ready() -> void:
	posture.picked.connect(func(value: int) -> void: posture_picked.emit(player_id, value))


func show_player(viewer: GdPlayer, other: GdPlayer, at_war: bool, emblem: Texture2D) -> void:
	player_id = other.id
	_nameplate.show_name(other.name, "", "crown", emblem)
	if other.eliminated:
		_nameplate.note.say(tr("Eliminated"), "killed", &"muted")
	elif at_war:
		_nameplate.note.say(tr("At war"), "war", &"bad")
	else:
		_nameplate.note.say(tr("At peace"), "peace", &"good")

	var fallback := {posture = SpoilsWords.posture(viewer.default_posture)}
	var choices := SpoilsWords.posture_choices(GdText.fill(tr("Default ({posture})"), fallback))
	posture.show_choices(choices, viewer.get_civilian_posture(other.id))
	posture.visible = not other.eliminated
	posture.disabled = viewer.eliminated
	posture.accessibility_name = GdText.fill(tr("Posture toward {name}"), {name = other.name})


func show_captives(they_hold: int, you_hold: int) -> void:
	var facts: Array[Array] = []
	if they_hold > 0:
		var words := tr_n("They hold {count} captive", "They hold {count} captives", they_hold)
		facts.append([GdText.fill(words, {count = they_hold}), "captive", &"warning"])
	if you_hold > 0:
		var words := tr_n("You hold {count} captive", "You hold {count} captives", you_hold)
		facts.append([GdText.fill(words, {count = you_hold}), "ransom", &"muted"])
	SpoilsFact.list(_captives, facts, true)
