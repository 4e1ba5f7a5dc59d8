//! `GdCombatPreview`: the predicted outcome of an attack. Each field is converted only when it is read.

use godot::prelude::*;
use serde::Serialize;
use spoils::combat::{AttackPlan, HpDistribution, Modifier, Preview, Strength};
use spoils::{Id, Refusal};

use super::declaration::declare_class;
use super::result::{get_refusal_code, get_refusal_message};
use crate::convert::{to_array, to_dictionaries, to_dictionary, to_id_array, to_signed_gold};
use crate::engine::translation::Translator;

declare_class! {
    /// The exact odds of an attack, from `GdCombat.preview`.
    ///
    /// Creating one uses no random numbers and changes nothing, and it does not reflect later
    /// changes to the game. If the attack is impossible, `ok` is false and the other fields are 0
    /// or empty.
    #[class(tool, no_init, base = RefCounted)]
    pub struct GdCombatPreview {
        preview: Result<Preview, Refusal>,
    }

    read_only(this) {
        /// Whether the attack is possible, given a suitable posture: see `posture_code`.
        ok: bool = this.preview.is_ok();
        /// The refusal code, such as `"out_of_range"`; empty when `ok`.
        code: GString = get_refusal_code(&this.preview);
        /// The refusal as display text; empty when `ok`.
        message: GString = get_refusal_message(&this.preview);
        /// The unit that would attack.
        attacker_id: u32 = this.read_plan(|plan| plan.attacker_id.0);
        /// The unit or city that would defend. On a map it may be the target's escort or city.
        defender_id: u32 = this.read_plan(|plan| plan.defender_id.0);
        /// Whether the attack is ranged, so that the attacker never advances. By default the ratio
        /// model has no counterattack against it.
        ranged: bool = this.read_plan(AttackPlan::is_ranged);
        /// The combat model: `"ratio"`, `"strikes"`, or `"custom"` for the `outcomes` option.
        model: GString = this.read_plan(|plan| <&str>::from(plan.combat.get_model_type()).into());
        /// The id of the attacker's weapon; empty if it uses none.
        attacker_weapon: GString = this.read_plan(|plan| plan.weapons.attacker.as_str().into());
        /// The id of the weapon with which the defender counterattacks; empty if it uses none.
        defender_weapon: GString = this.read_plan(|plan| plan.weapons.defender.as_str().into());
        /// The attacker's strikes at the starting HP: `strike_count`, `hits_per_strike`,
        /// `round_count`, `damage_min`, `damage_max`, `critical_damage`, and, from 0 to 1,
        /// `hit_chance` and `critical_chance`. All are 0 for the `"custom"` model.
        attacker_strikes: VarDictionary = this.read_plan(|plan| to_dictionary(&plan.combat.get_summaries().attacker));
        /// The defender's strikes, as `attacker_strikes`. All are 0 if it does not counterattack.
        defender_strikes: VarDictionary = this.read_plan(|plan| to_dictionary(&plan.combat.get_summaries().defender));

        /// The attacker's `attack` before modifiers.
        attacker_base: u32 = this.read_plan(|plan| plan.strengths.attacker.base);
        /// The defender's `defense` before modifiers.
        defender_base: u32 = this.read_plan(|plan| plan.strengths.defender.base);
        /// Percentages by English label, such as `{"Flanking": 10}`.
        attacker_modifiers: VarDictionary = this.read_plan(|plan| sum_modifiers_by_label(&plan.strengths.attacker));
        /// Percentages by English label, such as `{"Hills": 25}`.
        defender_modifiers: VarDictionary = this.read_plan(|plan| sum_modifiers_by_label(&plan.strengths.defender));
        /// The attacker's modifiers for display, each `{label, percent, source, name}`, with the
        /// label in the current language.
        attacker_rows: Array<VarDictionary> = this.read_plan(|plan| to_modifier_rows(&plan.strengths.attacker));
        /// The defender's modifiers for display, as `attacker_rows`.
        defender_rows: Array<VarDictionary> = this.read_plan(|plan| to_modifier_rows(&plan.strengths.defender));
        /// `attacker_base` times 100% plus the sum of `attacker_modifiers`.
        attacker_strength: f64 = this.read_plan(|plan| plan.strengths.attacker.get_total());
        /// `defender_base` times 100% plus the sum of `defender_modifiers`.
        defender_strength: f64 = this.read_plan(|plan| plan.strengths.defender.get_total());

        /// The attacker's HP before the fight.
        attacker_hp: u32 = this.read_plan(|plan| plan.combat.get_hp().attacker);
        /// The defender's HP before the fight.
        defender_hp: u32 = this.read_plan(|plan| plan.combat.get_hp().defender);
        /// The attacker's maximum HP.
        attacker_max_hp: u32 = this.read_plan(|plan| plan.combat.get_max_hp().attacker);
        /// The defender's maximum HP.
        defender_max_hp: u32 = this.read_plan(|plan| plan.combat.get_max_hp().defender);
        /// The probability, from 0 to 1, that the attacker dies.
        attacker_falls_chance: f64 = this.read_preview(|preview| preview.odds.attacker.falls_chance());
        /// The probability, from 0 to 1, that the defender is defeated.
        defender_falls_chance: f64 = this.read_preview(|preview| preview.odds.defender.falls_chance());
        /// `{remaining HP: probability}` in ascending order of HP, where 0 is defeat. The
        /// probabilities sum to 1.
        attacker_hp_odds: VarDictionary = this.read_preview(|preview| to_probabilities(&preview.odds.attacker));
        /// `{remaining HP: probability}` in ascending order of HP, where 0 is defeat. The
        /// probabilities sum to 1.
        defender_hp_odds: VarDictionary = this.read_preview(|preview| to_probabilities(&preview.odds.defender));
        /// The joint distribution: every possible `{attacker_hp, defender_hp, chance}`, sorted by
        /// `attacker_hp`, then `defender_hp`. Each read builds a new Array.
        outcomes: Array<VarDictionary> = this.read_plan(|plan| to_dictionaries(plan.combat.list_outcomes()));

        /// Whether the defender itself can be captured.
        defender_capturable: bool = this.read_plan(AttackPlan::is_defender_capturable);
        /// The units to which the posture applies if the defender is defeated: the defender, or the
        /// civilians that it escorts.
        capturable_ids: Array<i64> = this.read_plan(list_capturable_ids);
        /// The effective posture: one of `GdCombat.POSTURE_*`.
        posture: i64 = this.read_plan(|plan| plan.posture as i64);
        /// Where `posture` comes from: `"choice"` (this attack's option), `"unit"` (its override),
        /// `"relation"` (its owner's posture toward the other player) or `"default"`.
        posture_source: GString = this.read_plan(|plan| <&str>::from(plan.posture_source).into());
        /// The refusal code for the attack under the current posture: `"needs_posture"` or
        /// `"cannot_capture"`. Empty if it would be accepted.
        posture_code: GString = this.read_plan(|plan| get_refusal_code(&plan.check_posture()));
        /// The `GdCombat.POSTURE_*` values to offer the player; empty if nothing can be captured.
        allowed_postures: Array<i64> = this.read_plan(list_allowed_postures);
        /// The gold that Ransom would demand for all of `capturable_ids`.
        ransom_price: i64 = this.read_preview(|preview| to_signed_gold(preview.ransom_price));
    }
}

impl GdCombatPreview {
    pub fn from_preview(preview: Result<Preview, Refusal>) -> Gd<Self> {
        Gd::from_object(Self::new(preview))
    }

    fn read_preview<T: Default>(&self, read: impl FnOnce(&Preview) -> T) -> T {
        self.preview.as_ref().map(read).unwrap_or_default()
    }

    fn read_plan<T: Default>(&self, read: impl FnOnce(&AttackPlan) -> T) -> T {
        self.read_preview(|preview| read(&preview.plan))
    }
}

/// Modifiers with the same label are summed, so that the Dictionary adds up to the total modifier.
fn sum_modifiers_by_label(strength: &Strength) -> VarDictionary {
    let mut rows = VarDictionary::new();
    for modifier in &strength.modifiers {
        let label = GString::from(&modifier.get_label().to_string());
        let subtotal = rows.get(&label).map_or(0, |percent| percent.to::<i32>());
        rows.set(&label, subtotal + modifier.percent);
    }
    rows
}

fn to_modifier_rows(strength: &Strength) -> Array<VarDictionary> {
    #[derive(Serialize)]
    struct ModifierRow<'a> {
        label: String,
        #[serde(flatten)]
        modifier: &'a Modifier,
    }
    let translator = Translator::for_current_locale();
    let to_row = |modifier| ModifierRow {
        modifier,
        label: modifier.get_label().render_text(&translator),
    };
    to_dictionaries(strength.modifiers.iter().map(to_row))
}

fn to_probabilities(odds: &HpDistribution) -> VarDictionary {
    let mut probabilities = VarDictionary::new();
    for (hp, probability) in odds.iter_chances() {
        probabilities.set(hp, probability);
    }
    probabilities
}

/// In a preview from `preview_numbers` the defender has no id.
fn list_capturable_ids(plan: &AttackPlan) -> Array<i64> {
    to_id_array(
        plan.capturable_ids
            .iter()
            .copied()
            .filter(|&id| id != Id::NONE),
    )
}

fn list_allowed_postures(plan: &AttackPlan) -> Array<i64> {
    to_array(
        plan.get_allowed_postures()
            .iter()
            .map(|&posture| posture as i64),
    )
}
