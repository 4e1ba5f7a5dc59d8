//! Properties of seeded random models.

use std::collections::BTreeMap;

use serde_json::json;
use spoils::combat::{JointOutcome, Side};
use spoils::{Attack, Command, Event, Refusal};

use super::model_generator::ModelGenerator;
use super::{create_duel, preview_outcomes};
use crate::support::GameFixture;

fn generate_duel(seed: u64, is_extreme: bool) -> (GameFixture, Attack) {
    let mut generator = ModelGenerator::new(seed, is_extreme);
    let (attacker, defender) = (generator.generate_side(), generator.generate_side());
    create_duel(&generator.generate_model(), [&attacker, &defender])
}

fn get_hp(outcome: &JointOutcome) -> [u32; 2] {
    [outcome.attacker_hp, outcome.defender_hp]
}

/// Attacks in a copy of the game and returns the HP left. Asserts that the event's strikes add up
/// to its HP changes, and that the units have those HP.
fn sample_attack(fixture: &GameFixture, attack: &Attack, seed: u64) -> [u32; 2] {
    let mut game = fixture.game.clone();
    game.submit(&serde_json::from_value(json!({"type": "set_seed", "seed": seed})).unwrap())
        .unwrap();
    let events = game.submit(&Command::Attack(attack.clone())).unwrap();
    let Event::CombatResolved(combat) = &events[0] else {
        panic!("expected combat_resolved, got {events:?}");
    };
    let mut hp = [combat.attacker_hp_before, combat.defender_hp_before];
    for strike in &combat.strikes {
        assert!(!hp.contains(&0), "strike after a defeat: {combat:?}");
        assert!(strike.hit || (strike.critical, strike.damage, strike.healed) == (false, 0, 0));
        let striker_index = usize::from(strike.side == Side::Defender);
        hp[striker_index] += strike.healed;
        hp[1 - striker_index] -= strike.damage;
    }
    assert_eq!(hp, [combat.attacker_hp_after, combat.defender_hp_after]);
    let get_unit_hp = |id| game.get_view().get_unit(id).map_or(0, |unit| unit.hp);
    assert_eq!(
        [combat.attacker_id, combat.defender_id].map(get_unit_hp),
        hp
    );
    game.check_invariants().unwrap();
    hp
}

#[track_caller]
fn assert_distribution(outcomes: &[JointOutcome], seed: u64) {
    let total: f64 = outcomes.iter().map(|outcome| outcome.chance).sum();
    assert!((total - 1.0).abs() < 1e-9, "seed {seed}: total {total}");
    assert!(
        outcomes
            .iter()
            .all(|outcome| outcome.chance > 0.0 && outcome.chance <= 1.0),
        "seed {seed}"
    );
    assert!(
        outcomes.is_sorted_by(|left, right| get_hp(left) < get_hp(right)),
        "seed {seed}"
    );
}

#[test]
fn sampled_attacks_follow_the_previewed_distribution() {
    const SAMPLE_COUNT: u32 = 1000;
    let mut outcome_count = 0;
    for seed in 0..60 {
        let (fixture, attack) = generate_duel(seed, false);
        let outcomes = preview_outcomes(&fixture, &attack).unwrap();
        assert_distribution(&outcomes, seed);
        outcome_count += outcomes.len();
        let mut counts: BTreeMap<_, _> = outcomes
            .iter()
            .map(|outcome| (get_hp(outcome), 0.0))
            .collect();
        for sample_seed in 0..SAMPLE_COUNT {
            let hp = sample_attack(&fixture, &attack, seed << 16 | u64::from(sample_seed));
            *counts
                .get_mut(&hp)
                .unwrap_or_else(|| panic!("seed {seed}: {hp:?} was not previewed")) += 1.0;
        }
        // The Kolmogorov-Smirnov bound for a false failure rate of about 1e-5 per model.
        let max_distance = 2.5 / f64::from(SAMPLE_COUNT).sqrt();
        let mut distance = 0.0;
        for outcome in &outcomes {
            distance += counts[&get_hp(outcome)] / f64::from(SAMPLE_COUNT) - outcome.chance;
            assert!(
                distance.abs() < max_distance,
                "seed {seed}: {distance} at {outcome:?}"
            );
        }
    }
    assert!(
        outcome_count > 600,
        "the models are trivial: {outcome_count} outcomes"
    );
}

#[test]
fn extreme_formulas_give_a_distribution_or_a_refusal() {
    let (mut accepted_count, mut refused_count) = (0, 0);
    for seed in 0..300 {
        let (mut fixture, attack) = generate_duel(seed, true);
        match preview_outcomes(&fixture, &attack) {
            Ok(outcomes) => {
                accepted_count += 1;
                assert_distribution(&outcomes, seed);
                let hp = sample_attack(&fixture, &attack, seed);
                assert!(
                    outcomes.iter().any(|outcome| get_hp(outcome) == hp),
                    "seed {seed}"
                );
            }
            Err(refusal) => {
                refused_count += 1;
                assert!(
                    matches!(refusal, Refusal::CombatTooComplex { .. }),
                    "seed {seed}: {refusal}"
                );
                let command = serde_json::to_value(Command::Attack(attack)).unwrap();
                assert_eq!(fixture.get_refusal_code(command), refusal.get_code());
            }
        }
    }
    assert!(
        accepted_count > 100 && refused_count > 20,
        "{accepted_count} accepted, {refused_count} refused"
    );
}
