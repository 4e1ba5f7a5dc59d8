extends PanelContainer
## One side of a finished fight: the HP that it lost and the XP that it gained.

@onready var nameplate: SpoilsNameplate = %Nameplate
@onready var _bar: SpoilsHpBar = %Bar
@onready var _hp: SpoilsFact = %Hp
@onready var _xp: SpoilsFact = %Xp


func show_figures(hp_before: int, hp_after: int, max_hp: int, xp_gained: int) -> void:
	var figures := {hp = hp_after, lost = hp_before - hp_after, xp = xp_gained}
	var words := tr("{hp} HP left, lost {lost}") if figures.lost > 0 else tr("{hp} HP, unharmed")
	if hp_after > hp_before:
		figures["gained"] = hp_after - hp_before
		words = tr("{hp} HP, gained {gained}")
	_hp.say(GdText.fill(words, figures), "hp" if hp_after > 0 else "killed", &"muted")
	_xp.say(GdText.fill(tr("+{xp} XP"), figures) if xp_gained > 0 else "", "xp", &"accent")
	_bar.show_hp(hp_before, max_hp, hp_after)
	_bar.accessibility_name = _hp.text
