//! One interface over the combat models.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::PlannedTrigger;
use super::custom::{merge_equal_outcomes, normalize_outcomes, sample_outcome};
use super::evaluator::FormulaEvaluator;
use super::triggers::{CombatTriggers, FiredTrigger};
use super::{
    CombatContext, HpDistribution, JointOutcome, Odds, Pair, RatioCombat, Side, Strength, Strike,
    StrikeSummary, StrikesCombat, StrikesSpec,
};
use crate::{Refusal, Rng};

/// The source of a combat's outcomes.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ModelType {
    #[default]
    Ratio,
    Strikes,
    /// The caller's `outcomes`.
    Custom,
}

/// A combat that is fully determined except for its random draws.
#[derive(Clone, Debug, PartialEq)]
pub struct PlannedCombat {
    hp: Pair<u32>,
    max_hp: Pair<u32>,
    model: Model,
    triggers: Option<Box<CombatTriggers>>,
}

#[derive(Clone, Debug, PartialEq)]
enum Model {
    Ratio(RatioCombat),
    Strikes(Box<StrikesCombat>),
    Custom(Vec<JointOutcome>),
}

/// The course and result of a combat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CombatResult {
    /// The rolls of the ratio model; 0 for a side that did not roll.
    pub rolls: Pair<u32>,
    /// 0 for a defeated side.
    pub hp_left: Pair<u32>,
    pub strikes: SmallVec<Strike, 2>,
    /// `hp_left` includes their effects, and `strikes` does not.
    pub(crate) fired_triggers: Vec<FiredTrigger>,
}

impl PlannedCombat {
    #[inline]
    pub(super) fn new(
        context: &CombatContext,
        strengths: &Pair<Strength>,
        can_counter: bool,
    ) -> Result<Self, Refusal> {
        let triggers = CombatTriggers::from_context(context);
        let model = if let Some(outcomes) = context.outcomes {
            Model::Custom(normalize_outcomes(context, outcomes)?)
        } else if let Some(model) = context.rules.get_strikes_model() {
            let evaluator = FormulaEvaluator::new(context, strengths);
            let spec = StrikesSpec {
                strikers: Pair::from_fn(|side| {
                    evaluator.create_striker(model, side, side == Side::Attacker || can_counter)
                }),
                is_weighted: model.is_weighted,
                hit_chance_scale: model.hit_chance_scale,
                has_defender_hp_floor: context.has_defender_hp_floor(),
            };
            let combat = match triggers.as_ref().filter(|triggers| triggers.changes_hp()) {
                Some(triggers) => StrikesCombat::with_adjusted_outcomes(spec, |hp, was_hit| {
                    triggers.resolve_triggers(hp, was_hit, drop)
                }),
                None => StrikesCombat::new(spec),
            };
            let combat = combat.map_err(|error| Refusal::CombatTooComplex {
                field: error.field,
                cause: error.cause,
            })?;
            Model::Strikes(Box::new(combat))
        } else {
            Model::Ratio(RatioCombat::new(context, strengths, can_counter))
        };
        Ok(Self {
            hp: Pair::from_fn(|side| context.sides[side].hp),
            max_hp: Pair::from_fn(|side| context.sides[side].stats.max_hp),
            model,
            triggers,
        })
    }

    pub fn get_model_type(&self) -> ModelType {
        match self.model {
            Model::Ratio(_) => ModelType::Ratio,
            Model::Strikes(_) => ModelType::Strikes,
            Model::Custom(_) => ModelType::Custom,
        }
    }

    pub fn as_ratio(&self) -> Option<&RatioCombat> {
        match &self.model {
            Model::Ratio(combat) => Some(combat),
            Model::Strikes(_) | Model::Custom(_) => None,
        }
    }

    pub fn get_hp(&self) -> Pair<u32> {
        self.hp
    }

    pub fn get_max_hp(&self) -> Pair<u32> {
        self.max_hp
    }

    /// Returns the `hit` and `kill` triggers that the combat may fire.
    pub(crate) fn get_triggers(&self) -> &[PlannedTrigger] {
        self.triggers
            .as_ref()
            .map_or(&[], |triggers| &triggers.triggers)
    }

    /// Returns each side's exact HP distribution.
    #[inline]
    pub fn compute_odds(&self) -> Odds {
        if self.find_pending_triggers().is_some() {
            return HpDistribution::from_outcomes(&self.list_outcomes());
        }
        match &self.model {
            Model::Ratio(combat) => combat.compute_odds(),
            Model::Strikes(combat) => HpDistribution::from_outcomes(combat.get_outcomes()),
            Model::Custom(outcomes) => HpDistribution::from_outcomes(outcomes),
        }
    }

    /// Returns the joint distribution, sorted by the attacker's and then the defender's HP.
    pub fn list_outcomes(&self) -> Vec<JointOutcome> {
        let mut outcomes = match &self.model {
            Model::Ratio(combat) => combat.list_outcomes(),
            Model::Strikes(combat) => combat.get_outcomes().to_vec(),
            Model::Custom(outcomes) => outcomes.clone(),
        };
        if let Some(triggers) = self.find_pending_triggers() {
            for outcome in &mut outcomes {
                let hp = Pair {
                    attacker: outcome.attacker_hp,
                    defender: outcome.defender_hp,
                };
                let hp = triggers.resolve_triggers(hp, self.infer_hits(hp), drop);
                (outcome.attacker_hp, outcome.defender_hp) = (hp.attacker, hp.defender);
            }
            merge_equal_outcomes(&mut outcomes);
        }
        outcomes
    }

    /// Returns the triggers if they change HP and the model's own outcomes lack that change.
    #[inline]
    fn find_pending_triggers(&self) -> Option<&CombatTriggers> {
        self.triggers
            .as_deref()
            .filter(|triggers| !matches!(self.model, Model::Strikes(_)) && triggers.changes_hp())
    }

    /// Outside the strikes model, a side was hit if it lost HP.
    fn infer_hits(&self, hp_left: Pair<u32>) -> Pair<bool> {
        Pair::from_fn(|side| hp_left[side] < self.hp[side])
    }

    /// Describes each side's strikes. Every field is 0 for the caller's `outcomes`.
    pub fn get_summaries(&self) -> Pair<StrikeSummary> {
        match &self.model {
            Model::Ratio(combat) => combat.get_summaries(),
            Model::Strikes(combat) => combat.get_summaries(),
            Model::Custom(_) => Pair::default(),
        }
    }

    pub fn can_defeat_defender(&self) -> bool {
        let has_defeat =
            |outcomes: &[JointOutcome]| outcomes.iter().any(|outcome| outcome.defender_hp == 0);
        if self.find_pending_triggers().is_some() {
            return has_defeat(&self.list_outcomes());
        }
        match &self.model {
            Model::Ratio(combat) => combat.can_defeat_defender(),
            Model::Strikes(combat) => has_defeat(combat.get_outcomes()),
            Model::Custom(outcomes) => has_defeat(outcomes),
        }
    }

    pub fn sample_result(&self, rng: &mut Rng) -> CombatResult {
        match &self.model {
            Model::Ratio(combat) => {
                let rolls = combat.sample_rolls(rng);
                self.create_exchange(rolls, combat.resolve_rolls(rolls))
            }
            Model::Strikes(combat) => {
                let (hp_left, strikes) = combat.sample_strikes(rng);
                let was_hit = Pair::from_fn(|side| {
                    strikes
                        .iter()
                        .any(|strike| strike.hit && strike.side != side)
                });
                self.create_result(Pair::default(), hp_left, strikes.into(), was_hit)
            }
            Model::Custom(outcomes) => {
                self.create_exchange(Pair::default(), sample_outcome(outcomes, rng))
            }
        }
    }

    /// Returns the result in which the defender is defeated with no rolls and deals no damage.
    pub(crate) fn force_defeat(&self) -> CombatResult {
        self.create_exchange(
            Pair::default(),
            Pair {
                defender: 0,
                ..self.hp
            },
        )
    }

    fn create_exchange(&self, rolls: Pair<u32>, hp_left: Pair<u32>) -> CombatResult {
        self.create_result(
            rolls,
            hp_left,
            derive_strikes(self.hp, hp_left, rolls),
            self.infer_hits(hp_left),
        )
    }

    #[inline]
    fn create_result(
        &self,
        rolls: Pair<u32>,
        hp_left: Pair<u32>,
        strikes: SmallVec<Strike, 2>,
        was_hit: Pair<bool>,
    ) -> CombatResult {
        let mut fired_triggers = Vec::new();
        let hp_left = self.triggers.as_ref().map_or(hp_left, |triggers| {
            triggers.resolve_triggers(hp_left, was_hit, |fired| fired_triggers.push(fired))
        });
        CombatResult {
            rolls,
            hp_left,
            strikes,
            fired_triggers,
        }
    }
}

/// Describes a change of HP as the attacker's strike, and the defender's if it had any effect.
#[inline]
pub(crate) fn derive_strikes(
    hp: Pair<u32>,
    hp_left: Pair<u32>,
    rolls: Pair<u32>,
) -> SmallVec<Strike, 2> {
    let create_strike = |side, target| {
        let damage = hp[target].saturating_sub(hp_left[target]);
        let healed = hp_left[side].saturating_sub(hp[side]);
        Strike {
            side,
            hit: damage > 0 || rolls[side] > 0,
            critical: false,
            damage,
            healed,
        }
    };
    let mut strikes = SmallVec::from([create_strike(Side::Attacker, Side::Defender)]);
    let counter = create_strike(Side::Defender, Side::Attacker);
    strikes.extend((counter.hit || counter.healed > 0).then_some(counter));
    strikes
}
