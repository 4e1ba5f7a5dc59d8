//! Outcomes that the caller computed with its own formula.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CombatContext, JointOutcome, Pair};
use crate::refusal::require;
use crate::types::check_range;
use crate::{Refusal, Rng};

const MAX_OUTCOME_COUNT: usize = 10_000;
const MAX_WEIGHT: f64 = 1e18;

/// One possible result of an attack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeightedOutcome {
    /// Its relative probability. 1 if absent.
    #[serde(default = "get_default_weight")]
    pub weight: f64,
    pub attacker_hp: u32,
    pub defender_hp: u32,
}

fn get_default_weight() -> f64 {
    1.0
}

/// Validates `weighted`, and returns them merged, normalized and sorted.
pub(super) fn normalize_outcomes(
    context: &CombatContext,
    weighted: &[WeightedOutcome],
) -> Result<Vec<JointOutcome>, Refusal> {
    check_range("outcomes.size()", weighted.len(), 1..=MAX_OUTCOME_COUNT)?;
    let Pair { attacker, defender } = &context.sides;
    let mut outcomes = Vec::with_capacity(weighted.len());
    for outcome in weighted {
        let chance = check_range("weight", outcome.weight, 0.0..=MAX_WEIGHT)?;
        let attacker_hp = check_range(
            "attacker_hp",
            outcome.attacker_hp,
            0..=attacker.stats.max_hp,
        )?;
        let defender_hp = check_range(
            "defender_hp",
            outcome.defender_hp,
            0..=defender.stats.max_hp,
        )?;
        // A city falls only to an attacker that survives and can enter it.
        let has_hp_floor = context.has_defender_hp_floor() || defender.is_city && attacker_hp == 0;
        if chance > 0.0 {
            outcomes.push(JointOutcome {
                attacker_hp,
                defender_hp: defender_hp.max(has_hp_floor.into()),
                chance,
            });
        }
    }
    require!(
        !outcomes.is_empty(),
        Refusal::bad_value("weight", "above 0 in at least one outcome")
    );
    merge_equal_outcomes(&mut outcomes);
    let total_weight: f64 = outcomes.iter().map(|outcome| outcome.chance).sum();
    outcomes
        .iter_mut()
        .for_each(|outcome| outcome.chance /= total_weight);
    Ok(outcomes)
}

/// Sorts `outcomes` by HP, and sums the chances of equal ones.
pub(super) fn merge_equal_outcomes(outcomes: &mut Vec<JointOutcome>) {
    outcomes.sort_by_key(|outcome| (outcome.attacker_hp, outcome.defender_hp));
    outcomes.dedup_by(|next, kept| {
        let is_same = (next.attacker_hp, next.defender_hp) == (kept.attacker_hp, kept.defender_hp);
        kept.chance += if is_same { next.chance } else { 0.0 };
        is_same
    });
}

/// Draws no random number if there is one outcome.
pub(super) fn sample_outcome(outcomes: &[JointOutcome], rng: &mut Rng) -> Pair<u32> {
    let (last, earlier) = outcomes
        .split_last()
        .expect("validated outcomes are not empty");
    let mut chosen = last;
    if !earlier.is_empty() {
        let mut remainder = f64::from(rng.sample_range(0..=u32::MAX)) / (f64::from(u32::MAX) + 1.0);
        let is_chosen = |outcome: &&JointOutcome| {
            remainder -= outcome.chance;
            remainder < 0.0
        };
        chosen = earlier.iter().find(is_chosen).unwrap_or(last);
    }
    Pair {
        attacker: chosen.attacker_hp,
        defender: chosen.defender_hp,
    }
}
