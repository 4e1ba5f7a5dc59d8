//! The exact joint distribution of a fight, computed one hit attempt at a time.

use smallvec::SmallVec;

use super::fight::{Fight, FightState, StrikeOrder, Striker};
use super::state_table::StateTable;
use super::{ComplexityError, FightVariable, JointOutcome, Side};

/// The maximum number of states after any hit attempt, terminal states included.
const MAX_STATE_COUNT: usize = 50_000;

/// The maximum work for one fight. Executing one formula instruction is one operation.
const MAX_OPERATION_COUNT: usize = 5_000_000;

/// The number of operations that one update of a [`StateTable`] counts as.
const TRANSITION_COST: usize = 4;

pub(super) fn compute_outcomes(
    fight: &Fight,
    get_final_hp: impl Fn(FightState) -> [u32; 2],
) -> Result<Vec<JointOutcome>, ComplexityError> {
    let mut solver = Solver {
        fight,
        damage_tables: [Side::Attacker, Side::Defender]
            .map(|side| DamageTable::new(fight.get_striker(side))),
        terminal_states: StateTable::new(),
        source_entries: SmallVec::new(),
        operation_count: 0,
    };
    let mut states = StateTable::new();
    solver.add_state(&mut states, fight.initial_state, 1.0);
    let mut scratch_tables = Default::default();
    for _ in 0..fight.round_count {
        if states.get_entries().is_empty() {
            break;
        }
        match fight.order {
            StrikeOrder::Alternating { sides } => solver.apply_round(&mut states, sides)?,
            StrikeOrder::Weighted { attacker_chance } => {
                let chances = [attacker_chance, attacker_chance.get_complement()];
                let probabilities = chances.map(|chance| chance.get_probability());
                solver.apply_weighted_round(&mut states, &mut scratch_tables, probabilities)?;
            }
        }
    }
    Ok(merge_outcomes(
        &solver.terminal_states,
        &states,
        get_final_hp,
    ))
}

/// Returns the distribution of HP over the states of both tables.
fn merge_outcomes(
    first: &StateTable,
    second: &StateTable,
    get_final_hp: impl Fn(FightState) -> [u32; 2],
) -> Vec<JointOutcome> {
    let mut outcomes: Vec<_> = (first.get_entries().iter().chain(second.get_entries()))
        .map(|&(state, chance)| {
            let [attacker_hp, defender_hp] = get_final_hp(state);
            JointOutcome {
                attacker_hp,
                defender_hp,
                chance: chance.min(1.0),
            }
        })
        .collect();
    let get_key = |outcome: &JointOutcome| {
        u64::from(outcome.attacker_hp) << 32 | u64::from(outcome.defender_hp)
    };
    outcomes.sort_by_key(get_key);
    outcomes.dedup_by(|duplicate, retained| {
        let is_duplicate = get_key(duplicate) == get_key(retained);
        if is_duplicate {
            retained.chance = (retained.chance + duplicate.chance).min(1.0);
        }
        is_duplicate
    });
    if let [outcome] = &mut outcomes[..] {
        outcome.chance = 1.0;
    }
    outcomes
}

/// The probability that one side's hit attempt hits for each distinct damage.
struct DamageTable {
    entries: SmallVec<(u32, f64), 4>,
    depends_on_state: bool,
    /// The probability of hitting with one given roll, indexed by `is_critical`.
    roll_probabilities: [f64; 2],
    miss_probability: f64,
}

impl DamageTable {
    fn new(striker: &Striker) -> Self {
        let roll_probability = striker.hit_chance.get_probability() / f64::from(striker.roll_count);
        let roll_probabilities = if striker.reads_variable(FightVariable::IsCritical) {
            [
                striker.critical_chance.get_complement(),
                striker.critical_chance,
            ]
            .map(|chance| roll_probability * chance.get_probability())
        } else {
            [roll_probability, 0.0]
        };
        Self {
            entries: SmallVec::new(),
            depends_on_state: striker.damage.iter_variables().any(|variable| {
                matches!(variable, FightVariable::Hp(_) | FightVariable::WasHit(_))
            }),
            roll_probabilities,
            miss_probability: striker.hit_chance.get_complement().get_probability(),
        }
    }

    /// Computes the entries for `state`, and returns the number of operations.
    fn compute_entries(&mut self, striker: &Striker, state: FightState) -> usize {
        self.entries.clear();
        for (is_critical, probability) in [false, true].into_iter().zip(self.roll_probabilities) {
            if probability > 0.0 {
                self.entries
                    .extend((0..striker.roll_count).map(|roll_index| {
                        (
                            striker.compute_damage(state, roll_index, is_critical),
                            probability,
                        )
                    }));
            }
        }
        let evaluation_count = self.entries.len();
        self.entries.sort_by_key(|entry| entry.0);
        self.entries.dedup_by(|duplicate, retained| {
            let is_duplicate = duplicate.0 == retained.0;
            if is_duplicate {
                retained.1 += duplicate.1;
            }
            is_duplicate
        });
        evaluation_count * (striker.damage.get_instruction_count() + TRANSITION_COST)
    }
}

struct Solver<'a> {
    fight: &'a Fight,
    /// Indexed by [`Side`].
    damage_tables: [DamageTable; 2],
    terminal_states: StateTable,
    /// The states before the current hit attempt.
    source_entries: SmallVec<(FightState, f64), 16>,
    operation_count: usize,
}

impl Solver<'_> {
    /// `probabilities` are those of each [`Side`] winning the round.
    fn apply_weighted_round(
        &mut self,
        states: &mut StateTable,
        [branch_states, next_states]: &mut [StateTable; 2],
        probabilities: [f64; 2],
    ) -> Result<(), ComplexityError> {
        next_states.clear_entries();
        for side in [Side::Attacker, Side::Defender] {
            let side_probability = probabilities[side as usize];
            if side_probability > 0.0 {
                branch_states.clear_entries();
                self.add_states(branch_states, states, side_probability)?;
                self.apply_round(branch_states, [side])?;
                self.add_states(next_states, branch_states, 1.0)?;
            }
        }
        std::mem::swap(states, next_states);
        Ok(())
    }

    fn apply_round<const N: usize>(
        &mut self,
        states: &mut StateTable,
        sides: [Side; N],
    ) -> Result<(), ComplexityError> {
        (self.fight.iter_attempts(sides)).try_for_each(|side| self.apply_attempt(states, side))
    }

    fn apply_attempt(
        &mut self,
        states: &mut StateTable,
        side: Side,
    ) -> Result<(), ComplexityError> {
        let side_index = side as usize;
        self.source_entries.clear();
        self.source_entries.extend(states.get_entries());
        // A miss leaves the state unchanged.
        states.scale_probabilities(self.damage_tables[side_index].miss_probability);
        for source_index in 0..self.source_entries.len() {
            let (state, probability) = self.source_entries[source_index];
            let table = &mut self.damage_tables[side_index];
            if table.depends_on_state || table.entries.is_empty() {
                self.operation_count += table.compute_entries(self.fight.get_striker(side), state);
            }
            for damage_index in 0..table.entries.len() {
                let (damage, hit_probability) =
                    self.damage_tables[side_index].entries[damage_index];
                let next_state = self.fight.apply_hit(state, side, damage);
                self.add_state(states, next_state, probability * hit_probability);
            }
            self.operation_count += 1;
            self.check_limits(states)?;
        }
        Ok(())
    }

    /// Adds the states of `source` to `states`, with their probabilities multiplied by `factor`.
    fn add_states(
        &mut self,
        states: &mut StateTable,
        source: &StateTable,
        factor: f64,
    ) -> Result<(), ComplexityError> {
        for &(state, probability) in source.get_entries() {
            self.add_state(states, state, probability * factor);
        }
        self.check_limits(states)
    }

    /// Adds `state` to `states`, or to `terminal_states` if it ends the fight.
    #[inline]
    fn add_state(&mut self, states: &mut StateTable, state: FightState, probability: f64) {
        self.operation_count += TRANSITION_COST;
        let table = if state.is_terminal() {
            &mut self.terminal_states
        } else {
            states
        };
        table.add_probability(state, probability);
    }

    #[inline]
    fn check_limits(&self, states: &StateTable) -> Result<(), ComplexityError> {
        let state_count = states.get_entries().len() + self.terminal_states.get_entries().len();
        if state_count > MAX_STATE_COUNT {
            Err(create_limit_error(MAX_STATE_COUNT, "states"))
        } else if self.operation_count > MAX_OPERATION_COUNT {
            Err(create_limit_error(MAX_OPERATION_COUNT, "operations"))
        } else {
            Ok(())
        }
    }
}

#[cold]
fn create_limit_error(limit: usize, quantity: &str) -> ComplexityError {
    ComplexityError {
        field: "states",
        cause: format!(
            "the exact odds need more than {limit} {quantity}; reduce the HP, the range of \
             `roll` or the number of hit attempts"
        ),
    }
}
