//! Exact HP distributions.

use smallvec::SmallVec;

use super::ratio::DamageFunction;
use super::{JointOutcome, Pair, RatioCombat};

/// Holds the outcomes of the default roll range without allocating.
const INLINE_CAPACITY: usize = 16;

/// Both sides' exact HP distributions after a combat.
pub type Odds = Pair<HpDistribution>;

/// The relative probability of each HP value of one side. In the ratio model, a weight is a number
/// of roll pairs, so that sums are exact.
#[derive(Clone, Debug, PartialEq)]
pub struct HpDistribution {
    weights: SmallVec<(u32, f64), INLINE_CAPACITY>,
    total_weight: f64,
}

impl HpDistribution {
    /// Returns each side's marginal distribution.
    pub(super) fn from_outcomes(outcomes: &[JointOutcome]) -> Odds {
        let create_marginal = |get_hp: fn(&JointOutcome) -> u32| {
            let mut weights = SmallVec::from_iter(
                outcomes
                    .iter()
                    .map(|outcome| (get_hp(outcome), outcome.chance)),
            );
            weights.sort_by_key(|&(hp, _)| hp);
            weights.dedup_by(|next: &mut (u32, f64), kept| {
                kept.1 += if next.0 == kept.0 { next.1 } else { 0.0 };
                next.0 == kept.0
            });
            Self {
                total_weight: weights.iter().map(|&(_, weight)| weight).sum(),
                weights,
            }
        };
        Pair {
            attacker: create_marginal(|outcome| outcome.attacker_hp),
            defender: create_marginal(|outcome| outcome.defender_hp),
        }
    }

    /// Returns `(HP left, weight)` in ascending HP order.
    pub fn get_weights(&self) -> &[(u32, f64)] {
        &self.weights
    }

    /// Iterates over `(HP left, probability)` in ascending HP order.
    pub fn iter_chances(&self) -> impl Iterator<Item = (u32, f64)> {
        self.weights
            .iter()
            .map(|&(hp, weight)| (hp, weight / self.total_weight))
    }

    /// Returns the probability of 0 HP.
    pub fn falls_chance(&self) -> f64 {
        let lowest = self.iter_chances().next();
        lowest
            .filter(|&(hp, _)| hp == 0)
            .map_or(0.0, |(_, chance)| chance)
    }

    pub fn get_mean_hp(&self) -> f64 {
        let products = self
            .weights
            .iter()
            .map(|&(hp, weight)| f64::from(hp) * weight);
        products.sum::<f64>() / self.total_weight
    }

    /// `taken` and `dealt` are the ascending damages of each roll. `get_hp_left(taken, dealt)`
    /// depends on `dealt` only if `taken` is lethal.
    #[inline(always)]
    fn from_damages(
        hp: u32,
        taken: &[u32],
        dealt: &[u32],
        get_hp_left: impl Fn(u32, u32) -> u32,
    ) -> Self {
        let roll_count = dealt.len() as u32;
        let (non_lethal, lethal) = taken.split_at(taken.partition_point(|&damage| damage < hp));
        // Survival at 1 HP is monotonic: more likely with more damage dealt and less taken.
        let count_survivals = |&taken: &u32| {
            let descending = dealt.iter().rev();
            (descending.take_while(|&&dealt| get_hp_left(taken, dealt) > 0)).count() as u32
        };
        let survival_count: u32 = lethal
            .iter()
            .map(count_survivals)
            .take_while(|&count| count > 0)
            .sum();

        // Written through a slice, because each push would test whether the vector is inline.
        let mut weights = smallvec::from_elem((0, 0.0), non_lethal.len() + 2);
        let (slots, mut length): (&mut [(u32, f64)], _) = (&mut weights, 0);
        let mut add_count = |hp, count: u32| {
            if length > 0 && slots[length - 1].0 == hp {
                slots[length - 1].1 += f64::from(count);
            } else if count > 0 {
                slots[length] = (hp, count.into());
                length += 1;
            }
        };
        add_count(0, lethal.len() as u32 * roll_count - survival_count);
        add_count(1, survival_count);
        for &taken in non_lethal.iter().rev() {
            add_count(get_hp_left(taken, dealt[0]), roll_count);
        }
        weights.truncate(length);
        Self {
            weights,
            total_weight: (roll_count * roll_count).into(),
        }
    }
}

impl RatioCombat {
    /// Returns the distribution of [`RatioCombat::resolve_rolls`] over every pair of rolls.
    #[inline]
    pub fn compute_odds(&self) -> Odds {
        let (functions, hp) = (self.get_damage_functions(), self.get_hp());
        let list_damages = |function: DamageFunction| {
            let (min_roll, max_roll) = (*self.roll_range.start(), *self.roll_range.end());
            let mut damages: SmallVec<u32, INLINE_CAPACITY> =
                smallvec::from_elem(0, (max_roll - min_roll + 1) as usize);
            function.fill_damages(min_roll, &mut damages);
            damages
        };
        let (attacks, counters) = (
            list_damages(functions.attacker),
            list_damages(functions.defender),
        );
        let get_hp_left = |attacker, defender| self.get_hp_left(Pair { attacker, defender });
        Pair {
            attacker: HpDistribution::from_damages(
                hp.attacker,
                &counters,
                &attacks,
                |taken, dealt| get_hp_left(dealt, taken).attacker,
            ),
            defender: HpDistribution::from_damages(
                hp.defender,
                &attacks,
                &counters,
                |taken, dealt| get_hp_left(taken, dealt).defender,
            ),
        }
    }
}
