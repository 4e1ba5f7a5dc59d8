//! Samples one fight.

use super::fight::{Chance, Fight, FightState, StrikeOrder};
use super::{Side, Strike};
use crate::combat::Pair;
use crate::types::Rng;

struct Sampler<'a> {
    fight: &'a Fight,
    rng: &'a mut Rng,
    state: FightState,
    strikes: Vec<Strike>,
}

pub(super) fn sample_strikes(fight: &Fight, rng: &mut Rng) -> (Pair<u32>, Vec<Strike>) {
    let mut sampler = Sampler {
        fight,
        rng,
        state: fight.initial_state,
        strikes: Vec::new(),
    };
    for _ in 0..fight.round_count {
        if sampler.state.is_terminal() {
            break;
        }
        match fight.order {
            StrikeOrder::Alternating { sides } => sampler.sample_round(sides),
            StrikeOrder::Weighted { attacker_chance } => {
                let is_attacker = sample_event(sampler.rng, attacker_chance);
                sampler.sample_round([if is_attacker {
                    Side::Attacker
                } else {
                    Side::Defender
                }]);
            }
        }
    }
    let [attacker, defender] = sampler.state.hp;
    (Pair { attacker, defender }, sampler.strikes)
}

impl Sampler<'_> {
    fn sample_round<const N: usize>(&mut self, sides: [Side; N]) {
        for side in self.fight.iter_attempts(sides) {
            if self.state.is_terminal() {
                break;
            }
            self.sample_attempt(side);
        }
    }

    fn sample_attempt(&mut self, side: Side) {
        let (striker, previous_state) = (self.fight.get_striker(side), self.state);
        let hit = sample_event(self.rng, striker.hit_chance);
        let critical = hit && sample_event(self.rng, striker.critical_chance);
        if hit {
            let roll_index = sample_index(self.rng, striker.roll_count.into()) as u32;
            let damage = striker.compute_damage(previous_state, roll_index, critical);
            self.state = self.fight.apply_hit(previous_state, side, damage);
        }
        let (striker_index, target_index) = (side as usize, 1 - side as usize);
        self.strikes.push(Strike {
            side,
            hit,
            critical,
            damage: previous_state.hp[target_index] - self.state.hp[target_index],
            healed: self.state.hp[striker_index] - previous_state.hp[striker_index],
        });
    }
}

fn sample_event(rng: &mut Rng, chance: Chance) -> bool {
    chance.numerator == chance.denominator
        || chance.numerator > 0 && sample_index(rng, chance.denominator) < chance.numerator
}

/// Returns a uniformly distributed integer below `count`, which must be positive.
fn sample_index(rng: &mut Rng, count: u64) -> u64 {
    let max_index = count - 1;
    match u32::try_from(max_index) {
        Ok(0) => 0,
        Ok(max_index) => rng.sample_range(0..=max_index).into(),
        Err(_) => loop {
            let high_bits = u64::from(rng.sample_range(0..=(max_index >> 32) as u32));
            let index = high_bits << 32 | u64::from(rng.sample_range(0..=u32::MAX));
            if index <= max_index {
                return index;
            }
        },
    }
}
