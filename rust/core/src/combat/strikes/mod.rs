//! The strikes model: a fight is a sequence of hit attempts.

mod distribution;
mod fight;
mod sampler;
mod state_table;
#[cfg(test)]
mod tests;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Pair;
use crate::formula::Formula;
use crate::types::{MAX_HIT_ATTEMPTS, MAX_ROLL_COUNT, Rng};
use fight::Fight;

/// A side of a combat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Attacker,
    Defender,
}

impl Side {
    #[inline]
    pub fn get_opposite(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

/// A value that changes during a fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FightVariable {
    Hp(Side),
    WasHit(Side),
    Roll,
    IsCritical,
}

/// The values of the model's formulas for one side, before clamping.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StrikerSpec {
    pub hp: u32,
    pub max_hp: u32,
    /// If false, the side never strikes, and the weighted rounds that it wins do nothing.
    pub can_strike: bool,
    pub strike_count: i64,
    pub hits_per_strike: i64,
    pub priority: i64,
    pub round_count: i64,
    pub weight: i64,
    pub hit_chance: i64,
    pub critical_percent: i64,
    pub roll_min: i64,
    pub roll_max: i64,
    pub drain_percent: i64,
    pub damage: Formula<FightVariable>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StrikesSpec {
    pub strikers: Pair<StrikerSpec>,
    pub is_weighted: bool,
    pub hit_chance_scale: u32,
    /// Whether the defender keeps at least 1 HP.
    pub has_defender_hp_floor: bool,
}

/// A fight whose exact distribution is too expensive to compute.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ComplexityError {
    /// The model field that exceeds its limit, or `"states"`.
    pub field: &'static str,
    /// Names the value and the limit.
    pub cause: String,
}

/// The HP of both sides after a fight, and its probability.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct JointOutcome {
    pub attacker_hp: u32,
    pub defender_hp: u32,
    pub chance: f64,
}

/// One hit attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Strike {
    /// The side that struck.
    pub side: Side,
    pub hit: bool,
    pub critical: bool,
    /// The HP removed from the target.
    pub damage: u32,
    /// The HP that the striker drained.
    pub healed: u32,
}

/// One side's strikes at the starting HP, with damage not clamped to the target's HP. All zero for
/// a side that cannot strike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct StrikeSummary {
    pub strike_count: u32,
    pub hits_per_strike: u32,
    pub round_count: u32,
    /// The minimum damage of a hit that is not critical.
    pub damage_min: u32,
    /// The maximum damage of a hit that is not critical.
    pub damage_max: u32,
    /// The maximum damage of a critical hit.
    pub critical_damage: u32,
    pub hit_chance: f64,
    /// The probability that a hit is critical.
    pub critical_chance: f64,
}

/// A fight under the strikes model, with its exact distribution.
#[derive(Clone, Debug, PartialEq)]
pub struct StrikesCombat {
    fight: Fight,
    outcomes: Vec<JointOutcome>,
}

impl StrikesCombat {
    /// Computes the exact distribution, within the limits on hit attempts, rolls, states and work.
    pub(crate) fn new(spec: StrikesSpec) -> Result<Self, ComplexityError> {
        let fight = Fight::new(spec)?;
        let outcomes = distribution::compute_outcomes(&fight, |state| state.hp)?;
        Ok(Self { fight, outcomes })
    }

    /// As [`Self::new`], with outcomes that `adjust_hp` derives from the final HP and whether each side was hit.
    pub(super) fn with_adjusted_outcomes(
        spec: StrikesSpec,
        adjust_hp: impl Fn(Pair<u32>, Pair<bool>) -> Pair<u32>,
    ) -> Result<Self, ComplexityError> {
        let mut fight = Fight::new(spec)?;
        fight.tracks_was_hit = [true; 2];
        let outcomes = distribution::compute_outcomes(&fight, |state| {
            let hp = adjust_hp(
                Pair::from_fn(|side| state.hp[side as usize]),
                Pair::from_fn(|side| state.was_hit[side as usize]),
            );
            [hp.attacker, hp.defender]
        })?;
        Ok(Self { fight, outcomes })
    }

    /// Returns exactly the possible outcomes, sorted by `attacker_hp`, then `defender_hp`.
    pub fn get_outcomes(&self) -> &[JointOutcome] {
        &self.outcomes
    }

    /// Returns the HP left and every hit attempt. Draws no random number for a certain event.
    pub fn sample_strikes(&self, rng: &mut Rng) -> (Pair<u32>, Vec<Strike>) {
        sampler::sample_strikes(&self.fight, rng)
    }

    pub fn get_summaries(&self) -> Pair<StrikeSummary> {
        Pair {
            attacker: self.summarize_side(Side::Attacker),
            defender: self.summarize_side(Side::Defender),
        }
    }

    fn summarize_side(&self, side: Side) -> StrikeSummary {
        let striker = self.fight.get_striker(side);
        if striker.get_attempt_count() == 0 {
            return StrikeSummary::default();
        }
        let iter_damages = |is_critical| {
            (0..striker.roll_count).map(move |roll_index| {
                striker.compute_damage(self.fight.initial_state, roll_index, is_critical)
            })
        };
        let (damage_min, damage_max) = iter_damages(false)
            .fold((u32::MAX, 0), |(min, max), damage| {
                (min.min(damage), max.max(damage))
            });
        StrikeSummary {
            strike_count: striker.strike_count,
            hits_per_strike: striker.hits_per_strike,
            round_count: self.fight.round_count,
            damage_min,
            damage_max,
            critical_damage: iter_damages(true).fold(0, u32::max),
            hit_chance: striker.hit_chance.get_probability(),
            critical_chance: striker.critical_chance.get_probability(),
        }
    }
}
