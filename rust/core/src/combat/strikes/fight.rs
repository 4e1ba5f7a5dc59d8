//! The order of hit attempts and the effect of a hit, shared by the sampler and the distribution.

use std::iter::repeat_n;

use super::{
    ComplexityError, FightVariable, MAX_HIT_ATTEMPTS, MAX_ROLL_COUNT, Side, StrikerSpec,
    StrikesSpec,
};
use crate::formula::Formula;

/// An exact probability. `denominator` is positive and at least `numerator`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Chance {
    pub numerator: u64,
    pub denominator: u64,
}

impl Chance {
    fn new(numerator: i64, denominator: u64) -> Self {
        let denominator = denominator.max(1);
        Self {
            numerator: clamp_to_unsigned(numerator).min(denominator),
            denominator,
        }
    }

    pub(super) fn get_complement(self) -> Self {
        Self {
            numerator: self.denominator - self.numerator,
            ..self
        }
    }

    pub(super) fn get_probability(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

/// The values that change during a fight, indexed by [`Side`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FightState {
    pub hp: [u32; 2],
    /// Stays false unless a damage formula or a trigger reads it, so that equivalent states merge.
    pub was_hit: [bool; 2],
}

impl FightState {
    pub(super) fn is_terminal(self) -> bool {
        self.hp[0] == 0 || self.hp[1] == 0
    }
}

/// One side's parameters, clamped to their ranges.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Striker {
    pub strike_count: u32,
    pub hits_per_strike: u32,
    pub hit_chance: Chance,
    pub critical_chance: Chance,
    /// 1 if `damage` does not read the roll.
    pub roll_count: u32,
    pub damage: Formula<FightVariable>,
    roll_min: i64,
    drain_percent: u64,
    max_hp: u32,
}

impl Striker {
    fn new(spec: StrikerSpec, hit_chance_scale: u32) -> Result<Self, ComplexityError> {
        let mut striker = Self {
            strike_count: 0,
            hits_per_strike: 0,
            hit_chance: Chance::new(spec.hit_chance, hit_chance_scale.into()),
            critical_chance: Chance::new(spec.critical_percent, 100),
            roll_count: 1,
            damage: spec.damage,
            roll_min: spec.roll_min,
            drain_percent: clamp_to_unsigned(spec.drain_percent),
            max_hp: spec.max_hp,
        };
        if !spec.can_strike || spec.strike_count <= 0 || spec.hits_per_strike <= 0 {
            return Ok(striker);
        }
        striker.strike_count = check_count("strike_count", spec.strike_count)?;
        striker.hits_per_strike = check_count("hits_per_strike", spec.hits_per_strike)?;
        let roll_count = (i128::from(spec.roll_max) - i128::from(spec.roll_min)).max(0) + 1;
        if roll_count > MAX_ROLL_COUNT.into() {
            return Err(ComplexityError {
                field: "roll_max",
                cause: format!(
                    "`roll_min` to `roll_max` must span at most {MAX_ROLL_COUNT} values, got \
                     {roll_count}"
                ),
            });
        }
        if striker.reads_variable(FightVariable::Roll) {
            striker.roll_count = roll_count as u32;
        }
        Ok(striker)
    }

    /// Returns the number of hit attempts in a round in which this side strikes.
    pub(super) fn get_attempt_count(&self) -> u32 {
        self.strike_count * self.hits_per_strike
    }

    pub(super) fn reads_variable(&self, variable: FightVariable) -> bool {
        self.damage.iter_variables().any(|&other| other == variable)
    }

    /// Returns the damage of a hit, not clamped to the target's HP.
    pub(super) fn compute_damage(
        &self,
        state: FightState,
        roll_index: u32,
        is_critical: bool,
    ) -> u32 {
        let damage = self.damage.evaluate(|variable| match *variable {
            FightVariable::Hp(side) => state.hp[side as usize].into(),
            FightVariable::WasHit(side) => state.was_hit[side as usize].into(),
            FightVariable::Roll => self.roll_min + i64::from(roll_index),
            FightVariable::IsCritical => is_critical.into(),
        });
        damage.clamp(0, u32::MAX.into()) as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum StrikeOrder {
    Alternating { sides: [Side; 2] },
    Weighted { attacker_chance: Chance },
}

/// A [`StrikesSpec`] that is within the limits on hit attempts and rolls.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fight {
    pub initial_state: FightState,
    pub order: StrikeOrder,
    pub round_count: u32,
    strikers: [Striker; 2],
    min_hp: [u32; 2],
    pub tracks_was_hit: [bool; 2],
}

impl Fight {
    pub(super) fn new(spec: StrikesSpec) -> Result<Self, ComplexityError> {
        let (mut attacker, mut defender) = (spec.strikers.attacker, spec.strikers.defender);
        let order = if spec.is_weighted {
            let total_weight =
                clamp_to_unsigned(attacker.weight) + clamp_to_unsigned(defender.weight);
            StrikeOrder::Weighted {
                attacker_chance: Chance::new(attacker.weight, total_weight),
            }
        } else if defender.priority > attacker.priority {
            StrikeOrder::Alternating {
                sides: [Side::Defender, Side::Attacker],
            }
        } else {
            StrikeOrder::Alternating {
                sides: [Side::Attacker, Side::Defender],
            }
        };
        let round_count = attacker.round_count.max(defender.round_count);
        for striker in [&mut attacker, &mut defender] {
            striker.can_strike &= round_count > 0 && (!spec.is_weighted || striker.weight > 0);
        }
        let initial_state = FightState {
            hp: [attacker.hp, defender.hp],
            was_hit: [false; 2],
        };
        let strikers = [
            Striker::new(attacker, spec.hit_chance_scale)?,
            Striker::new(defender, spec.hit_chance_scale)?,
        ];
        Ok(Self {
            initial_state,
            order,
            round_count: check_round_count(round_count, &strikers, spec.is_weighted)?,
            min_hp: [0, spec.has_defender_hp_floor.into()],
            tracks_was_hit: [Side::Attacker, Side::Defender].map(|side| {
                let variable = FightVariable::WasHit(side);
                strikers
                    .iter()
                    .any(|striker| striker.reads_variable(variable))
            }),
            strikers,
        })
    }

    pub(super) fn get_striker(&self, side: Side) -> &Striker {
        &self.strikers[side as usize]
    }

    /// Returns the side of each hit attempt in a round in which `sides` alternate.
    pub(super) fn iter_attempts<const N: usize>(
        &self,
        sides: [Side; N],
    ) -> impl Iterator<Item = Side> {
        let strike_counts = sides.map(|side| self.get_striker(side).strike_count);
        (0..strike_counts.into_iter().fold(0, u32::max)).flat_map(move |strike_index| {
            sides
                .into_iter()
                .filter(move |&side| strike_index < self.get_striker(side).strike_count)
                .flat_map(|side| repeat_n(side, self.get_striker(side).hits_per_strike as usize))
        })
    }

    /// Returns the state after `side` hits for `damage`. `state` must not be terminal.
    #[inline]
    pub(super) fn apply_hit(&self, mut state: FightState, side: Side, damage: u32) -> FightState {
        let (striker_index, target_index) = (side as usize, 1 - side as usize);
        let striker = self.get_striker(side);
        let removed_hp = damage.min(state.hp[target_index] - self.min_hp[target_index]);
        state.hp[target_index] -= removed_hp;
        state.was_hit[target_index] = self.tracks_was_hit[target_index];
        let drained_hp = striker.drain_percent.saturating_mul(removed_hp.into()) / 100;
        let missing_hp = striker.max_hp.saturating_sub(state.hp[striker_index]);
        state.hp[striker_index] += drained_hp.min(missing_hp.into()) as u32;
        state
    }
}

fn clamp_to_unsigned(value: i64) -> u64 {
    value.max(0).unsigned_abs()
}

/// Checks that `count`, the positive value of `field`, is at most [`MAX_HIT_ATTEMPTS`].
fn check_count(field: &'static str, count: i64) -> Result<u32, ComplexityError> {
    if count > MAX_HIT_ATTEMPTS {
        let cause = format!("`{field}` must be at most {MAX_HIT_ATTEMPTS}, got {count}");
        return Err(ComplexityError { field, cause });
    }
    Ok(count as u32)
}

/// Checks the total number of hit attempts. Returns the round count, or 0 if neither side strikes.
fn check_round_count(
    round_count: i64,
    strikers: &[Striker; 2],
    is_weighted: bool,
) -> Result<u32, ComplexityError> {
    let [first, second] = strikers.each_ref().map(Striker::get_attempt_count);
    let round_attempt_count = i64::from(if is_weighted {
        first.max(second)
    } else {
        first + second
    });
    if round_attempt_count == 0 {
        return Ok(0);
    }
    let checked_count = check_count("round_count", round_count)?;
    let attempt_count = round_count * round_attempt_count;
    if attempt_count > MAX_HIT_ATTEMPTS {
        let is_round_too_long = round_attempt_count > MAX_HIT_ATTEMPTS;
        return Err(ComplexityError {
            field: if is_round_too_long {
                "strike_count"
            } else {
                "round_count"
            },
            cause: format!(
                "a fight must have at most {MAX_HIT_ATTEMPTS} hit attempts (`round_count` x \
                 `strike_count` x `hits_per_strike`), got {attempt_count}"
            ),
        });
    }
    Ok(checked_count)
}
