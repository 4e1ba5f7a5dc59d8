//! The ratio model: each side deals one roll of damage, scaled by the ratio of the strengths.

use std::ops::RangeInclusive;

use super::custom::merge_equal_outcomes;
use super::{CombatContext, CombatSide, JointOutcome, Pair, Side, Strength, StrikeSummary};
use crate::Rng;

const MAX_RATIO: u128 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Combatant {
    strength_hundredths: u32,
    hp: u32,
    max_hp: u32,
}

/// A combat under the ratio model, fully determined except for its rolls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatioCombat {
    combatants: Pair<Combatant>,
    can_counter: bool,
    /// The defender keeps at least 1 HP: it is a city that the attacker cannot enter.
    has_defender_hp_floor: bool,
    pub(super) roll_range: RangeInclusive<u32>,
}

/// The damage that one side deals, as a function of its roll.
#[derive(Clone, Copy)]
pub(super) enum DamageFunction {
    Constant(u32),
    Linear {
        numerator: u128,
        denominator: u128,
        max: u32,
    },
}

impl DamageFunction {
    fn get_damage(self, roll: u32) -> u32 {
        let mut damage = [0];
        self.fill_damages(roll, &mut damage);
        damage[0]
    }

    /// Writes the damage for `first_roll` and each following roll, rounded half up. `u128` division
    /// is slow, so each quotient is derived from the previous one.
    #[inline(always)]
    pub(super) fn fill_damages(self, first_roll: u32, damages: &mut [u32]) {
        let (numerator, denominator, max) = match self {
            Self::Constant(damage) => return damages.fill(damage),
            Self::Linear {
                numerator,
                denominator,
                max,
            } => (numerator, denominator, max),
        };
        let (step, divisor) = (2 * numerator, 2 * denominator);
        let divide = |value: u128| ((value / divisor) as u32, value % divisor);
        let (mut quotient, mut remainder) = divide(u128::from(first_roll) * step + denominator);
        let (quotient_step, remainder_step) = divide(step);
        let carry_threshold = divisor - remainder_step;
        for damage in damages {
            *damage = quotient.max(1).min(max);
            let (after_carry, is_below_threshold) = remainder.overflowing_sub(carry_threshold);
            remainder = if is_below_threshold {
                remainder + remainder_step
            } else {
                after_carry
            };
            quotient = quotient.wrapping_add(quotient_step + u32::from(!is_below_threshold));
        }
    }
}

impl Combatant {
    #[inline]
    fn new(side: &CombatSide, strength: &Strength) -> Self {
        Self {
            strength_hundredths: strength.get_total_hundredths(),
            hp: side.hp,
            max_hp: side.stats.max_hp,
        }
    }

    /// Multiplies the fraction by `1 - missing HP fraction / 3`.
    fn to_damage_function(
        self,
        (numerator, denominator): (u128, u128),
        max: u32,
    ) -> DamageFunction {
        DamageFunction::Linear {
            numerator: numerator * u128::from(2 * self.max_hp + self.hp),
            denominator: denominator * u128::from(3 * self.max_hp),
            max,
        }
    }
}

impl RatioCombat {
    #[inline]
    pub(super) fn new(
        context: &CombatContext,
        strengths: &Pair<Strength>,
        can_counter: bool,
    ) -> Self {
        Self {
            combatants: Pair {
                attacker: Combatant::new(&context.sides.attacker, &strengths.attacker),
                defender: Combatant::new(&context.sides.defender, &strengths.defender),
            },
            can_counter,
            has_defender_hp_floor: context.has_defender_hp_floor(),
            roll_range: context.rules.balance.damage_min..=context.rules.balance.damage_max,
        }
    }

    pub(super) fn get_hp(&self) -> Pair<u32> {
        Pair {
            attacker: self.combatants.attacker.hp,
            defender: self.combatants.defender.hp,
        }
    }

    /// Returns the damage that each side deals with `rolls`, not clamped to the target's HP.
    pub fn get_damage(&self, rolls: Pair<u32>) -> Pair<u32> {
        let functions = self.get_damage_functions();
        Pair {
            attacker: functions.attacker.get_damage(rolls.attacker),
            defender: functions.defender.get_damage(rolls.defender),
        }
    }

    /// Returns each side's HP after `rolls`.
    pub fn resolve_rolls(&self, rolls: Pair<u32>) -> Pair<u32> {
        self.get_hp_left(self.get_damage(rolls))
    }

    /// A defender that does not counterattack draws no random number, and its roll is 0.
    pub(super) fn sample_rolls(&self, rng: &mut Rng) -> Pair<u32> {
        let attacker = rng.sample_range(self.roll_range.clone());
        let defender = if self.has_counterattack() {
            rng.sample_range(self.roll_range.clone())
        } else {
            0
        };
        Pair { attacker, defender }
    }

    fn has_counterattack(&self) -> bool {
        self.can_counter && self.combatants.defender.strength_hundredths > 0
    }

    pub(super) fn list_outcomes(&self) -> Vec<JointOutcome> {
        let damages = Vec::from_iter(
            self.roll_range
                .clone()
                .map(|roll| self.get_damage(Pair::from_fn(|_| roll))),
        );
        let mut outcomes = Vec::with_capacity(damages.len().pow(2));
        // Descending damage gives nearly ascending HP, which sorts fastest.
        for counter in damages.iter().rev() {
            for attack in damages.iter().rev() {
                let hp = self.get_hp_left(Pair {
                    attacker: attack.attacker,
                    defender: counter.defender,
                });
                outcomes.push(JointOutcome {
                    attacker_hp: hp.attacker,
                    defender_hp: hp.defender,
                    chance: 1.0,
                });
            }
        }
        merge_equal_outcomes(&mut outcomes);
        let total_count = damages.len().pow(2) as f64;
        outcomes
            .iter_mut()
            .for_each(|outcome| outcome.chance /= total_count);
        outcomes
    }

    pub(super) fn get_summaries(&self) -> Pair<StrikeSummary> {
        let [min, max] = [self.roll_range.start(), self.roll_range.end()]
            .map(|&roll| self.get_damage(Pair::from_fn(|_| roll)));
        Pair::from_fn(|side| match side {
            Side::Defender if !self.has_counterattack() => StrikeSummary::default(),
            _ => StrikeSummary {
                strike_count: 1,
                hits_per_strike: 1,
                round_count: 1,
                damage_min: min[side],
                damage_max: max[side],
                critical_damage: max[side],
                hit_chance: 1.0,
                critical_chance: 0.0,
            },
        })
    }

    pub fn can_defeat_defender(&self) -> bool {
        let best_rolls = Pair {
            attacker: *self.roll_range.end(),
            defender: *self.roll_range.start(),
        };
        self.resolve_rolls(best_rolls).defender == 0
    }

    pub(super) fn get_damage_functions(&self) -> Pair<DamageFunction> {
        let Pair { attacker, defender } = self.combatants;
        let max_damage = if self.has_defender_hp_floor {
            defender.hp - 1
        } else {
            u32::MAX
        };
        if defender.strength_hundredths == 0 {
            return Pair {
                attacker: DamageFunction::Constant(defender.hp.min(max_damage)),
                defender: DamageFunction::Constant(0),
            };
        }
        let (numerator, denominator) =
            get_attacker_factor(attacker.strength_hundredths, defender.strength_hundredths);
        Pair {
            attacker: attacker.to_damage_function((numerator, denominator), max_damage),
            defender: match self.can_counter {
                false => DamageFunction::Constant(0),
                true => defender.to_damage_function((denominator, numerator), u32::MAX),
            },
        }
    }

    /// If both sides would reach 0 HP, the one with the smaller overkill keeps 1; on a tie, the defender.
    pub(super) fn get_hp_left(&self, dealt: Pair<u32>) -> Pair<u32> {
        let attacker = self.combatants.attacker.hp as i32 - dealt.defender as i32;
        let defender = self.combatants.defender.hp as i32 - dealt.attacker as i32;
        let is_attacker_ahead = attacker > defender;
        Pair {
            attacker: attacker.max(i32::from(is_attacker_ahead && defender <= 0)) as u32,
            defender: defender.max(i32::from(!is_attacker_ahead && attacker <= 0)) as u32,
        }
    }
}

/// With r = stronger / weaker, the stronger side's factor is (((r + 3) / 4)^4 + 1) / 2, and the
/// weaker side's is its inverse. It is a fraction, because floats would misround some halves.
fn get_attacker_factor(attack: u32, defense: u32) -> (u128, u128) {
    let weaker = u128::from(attack.min(defense));
    let stronger = u128::from(attack.max(defense)).min(weaker * MAX_RATIO);
    let scale = (4 * weaker).pow(4);
    let (numerator, denominator) = ((stronger + 3 * weaker).pow(4) + scale, 2 * scale);
    if attack >= defense {
        (numerator, denominator)
    } else {
        (denominator, numerator)
    }
}
