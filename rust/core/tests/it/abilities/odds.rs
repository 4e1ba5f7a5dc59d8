//! Sampled combats against the exact odds, with triggers that change HP.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use spoils::war::Posture;
use spoils::{Command, Event};

use super::fixture::{AbilityFixture, NO_MAP};
use crate::support::{BLUE, RED};

const SAMPLE_COUNT: u32 = 3_000;

fn assert_samples_match_the_odds(combat_model: Value) {
    let rules = json!({
        "combat_model": combat_model,
        "combat_balance": {"damage_min": 20, "damage_max": 26},
        "abilities": {
            "vampire": {"triggers": [{"on": "kill", "heal": 40}, {"on": "hit", "affects": "opponent", "damage": 6}]},
            "thorns": {"triggers": [{"on": "hit", "affects": "opponent", "damage": 3}]},
        },
    });
    let mut fixture = AbilityFixture::new(rules, NO_MAP);
    let attacker = fixture.spawn_holder("warrior", RED, [0, 0], &["vampire"]);
    let defender = fixture.spawn_holder("warrior", BLUE, [0, 0], &["thorns"]);
    fixture.set_hp(attacker, 30);
    fixture.set_hp(defender, 26);
    let preview = fixture.preview_attack(attacker, defender);
    let outcomes = preview.plan.combat.list_outcomes();

    let mut counts = BTreeMap::new();
    for seed in 0..SAMPLE_COUNT {
        let mut sample = fixture.clone();
        sample.submit_command(Command::SetSeed { seed: seed.into() });
        let Event::CombatResolved(combat) =
            &sample.attack_target(attacker, defender, Posture::Default)[0]
        else {
            panic!("the first event must be `combat_resolved`")
        };
        let hp =
            [attacker, defender].map(|id| sample.get_view().get_unit(id).map_or(0, |unit| unit.hp));
        assert_eq!(hp, [combat.attacker_hp_after, combat.defender_hp_after]);
        *counts.entry(hp).or_insert(0) += 1;
    }
    for outcome in &outcomes {
        let count = counts
            .remove(&[outcome.attacker_hp, outcome.defender_hp])
            .unwrap_or(0);
        let mean = outcome.chance * f64::from(SAMPLE_COUNT);
        assert!(
            (f64::from(count) - mean).abs() <= 4.5 * mean.sqrt() + 1.0,
            "{outcome:?}: {count} samples"
        );
    }
    assert!(
        counts.is_empty(),
        "results with no predicted chance: {counts:?}"
    );

    let kills = Vec::from_iter(outcomes.iter().filter(|outcome| outcome.defender_hp == 0));
    let kill_chance: f64 = kills.iter().map(|outcome| outcome.chance).sum();
    assert!((preview.odds.defender.falls_chance() - kill_chance).abs() < 1e-9);
    assert!((0.05..0.95).contains(&kill_chance), "{kill_chance}");
    assert!(
        kills.iter().any(|outcome| outcome.attacker_hp > 30),
        "{kills:?}"
    );
}

#[test]
fn ratio_samples_match_the_odds() {
    assert_samples_match_the_odds(json!({"type": "ratio"}));
}

#[test]
fn strikes_samples_match_the_odds() {
    assert_samples_match_the_odds(
        json!({"type": "strikes", "strike_count": 2, "hit_chance": 60, "roll_min": 9, "roll_max": 14, "damage": "roll"}),
    );
}

#[test]
fn hit_for_zero_damage_fires_the_trigger_once_and_a_miss_does_not() {
    let rules = json!({
        "combat_model": {"type": "strikes", "strike_count": 2, "hit_chance": 50, "damage": 0},
        "abilities": {"venom": {"triggers": [{"on": "hit", "affects": "opponent", "damage": 6}]}},
    });
    let mut fixture = AbilityFixture::new(rules, NO_MAP);
    let attacker = fixture.spawn_holder("warrior", RED, [0, 0], &["venom"]);
    let defender = fixture.spawn_unit("warrior", BLUE);
    let outcomes = fixture
        .preview_attack(attacker, defender)
        .plan
        .combat
        .list_outcomes();
    assert_eq!(
        Vec::from_iter(
            outcomes
                .iter()
                .map(|outcome| (outcome.defender_hp, outcome.chance))
        ),
        [(94, 0.75), (100, 0.25)]
    );
}
