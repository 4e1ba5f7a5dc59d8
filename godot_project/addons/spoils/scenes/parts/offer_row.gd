extends PanelContainer
## One ransom offer, with its three answers.

## The player pressed Accept, Refuse or Defer.
signal answered(offer_id: int, state: State)

enum State { OPEN, DEFERRED, ACCEPTING, REFUSING, PAID, LOST, GONE }

var offer_id := 0

@onready var nameplate: SpoilsNameplate = %Nameplate
@onready var accept: Button = %Accept
@onready var refuse: Button = %Refuse
@onready var defer: Button = %Defer
@onready var _price: SpoilsFact = %Price
@onready var _deadline: SpoilsFact = %Deadline
@onready var _status: SpoilsFact = %Status


func _ready() -> void:
	accept.pressed.connect(_answer.bind(State.ACCEPTING))
	refuse.pressed.connect(_answer.bind(State.REFUSING))
	defer.pressed.connect(_answer.bind(State.DEFERRED))


## [param obstacle] is why the offer cannot be accepted, or empty.
func show_offer(offer: Dictionary, state: State, obstacle: String) -> void:
	offer_id = offer.id
	var answerable := state == State.OPEN or state == State.DEFERRED
	var turns: int = offer.turns_left
	var deadline := tr_n("{count} turn left", "{count} turns left", turns)
	deadline = GdText.fill(deadline, {count = turns}) if turns > 1 else tr("Last chance")
	_price.say(GdText.fill(tr("{price} gold"), offer), "gold", &"accent")
	_deadline.say(deadline, "hourglass", &"muted" if turns > 1 else &"warning")
	_show_status(state, obstacle, turns)

	accept.disabled = not (answerable and obstacle.is_empty())
	accept.tooltip_text = obstacle if answerable else ""
	accept.accessibility_description = accept.tooltip_text
	refuse.disabled = not answerable
	defer.disabled = state != State.OPEN
	for button: Button in [accept, refuse, defer]:
		var parts := [tr(button.text), nameplate.title.text, _price.text]
		button.accessibility_name = ", ".join(parts)


func _show_status(state: State, obstacle: String, turns: int) -> void:
	match state:
		State.OPEN:
			_status.say(obstacle, "warning", &"warning")
		State.DEFERRED when turns > 1:
			_status.say(tr("Deferred until your next turn."), "hourglass", &"muted")
		State.DEFERRED:
			_status.say(tr("Deferred. It expires before your next turn."), "warning", &"warning")
		State.ACCEPTING, State.REFUSING:
			_status.say(tr("Your answer is on its way."), "hourglass", &"muted")
		State.PAID:
			_status.say(tr("Paid. The unit is yours again."), "freed", &"good")
		State.LOST:
			_status.say(tr("Unpaid. The captor keeps the unit."), "capture", &"bad")
		State.GONE:
			_status.say(tr("This offer no longer stands."), "info", &"muted")


func _answer(state: State) -> void:
	answered.emit(offer_id, state)
