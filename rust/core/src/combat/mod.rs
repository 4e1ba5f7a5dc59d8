//! The arithmetic of one attack. A game and a [`StandaloneCombat`] use the same path:
//! a context gives modifiers and an [`AttackPlan`], which is previewed or rolled.

mod ability_estimate;
mod context;
mod custom;
mod distribution;
mod effects;
mod evaluator;
mod model;
mod modifiers;
mod overrides;
mod plan;
mod ratio;
mod reach;
mod side;
mod standalone;
mod stats;
mod strength_estimate;
mod strikes;
mod triggers;
mod weapons;

use std::ops::{Index, IndexMut};

use serde::Serialize;

pub(crate) use ability_estimate::get_duration_weight;
pub(crate) use context::{CallerModifiers, CombatContext};
pub use custom::WeightedOutcome;
pub use distribution::{HpDistribution, Odds};
pub(crate) use effects::{ActiveAbilities, Adjustments};
pub(crate) use evaluator::FormulaEvaluator;
pub(crate) use model::derive_strikes;
pub use model::{CombatResult, ModelType, PlannedCombat};
pub use modifiers::{Modifier, ModifierSource, Strength};
pub(crate) use plan::get_combat_xp;
pub use plan::{AttackPlan, AttackSummary, Preview};
pub use ratio::RatioCombat;
pub(crate) use reach::{AttackReach, DistanceSet};
pub(crate) use side::CombatSide;
pub use standalone::{StandaloneCombat, StandaloneResult};
pub use stats::UnitStats;
pub(crate) use strength_estimate::MAX_OPPONENT_COUNT;
pub(crate) use strikes::{FightVariable, StrikerSpec, StrikesSpec};
pub use strikes::{JointOutcome, Side, Strike, StrikeSummary, StrikesCombat};
pub(crate) use triggers::{FiredTrigger, ImpactAmounts, PlannedTrigger};

/// One value for each side of a combat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pair<T> {
    pub attacker: T,
    pub defender: T,
}

impl<T> Pair<T> {
    #[inline]
    pub fn from_fn(mut create: impl FnMut(Side) -> T) -> Self {
        Self {
            attacker: create(Side::Attacker),
            defender: create(Side::Defender),
        }
    }
}

impl<T> Index<Side> for Pair<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        match side {
            Side::Attacker => &self.attacker,
            Side::Defender => &self.defender,
        }
    }
}

impl<T> IndexMut<Side> for Pair<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Attacker => &mut self.attacker,
            Side::Defender => &mut self.defender,
        }
    }
}
