//! Damage and odds of a standalone combat.

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde::Deserialize;
use serde_json::json;
use spoils::combat::{HpDistribution, Pair, RatioCombat, StandaloneCombat};
use spoils::event::Outcome;
use spoils::war::Posture;
use spoils::{PlayerId, Rng, Rules};

use crate::support::{GameFixture, create_rules};

type HpCounts = BTreeMap<u32, u32>;

/// Expected values, computed independently of this crate with exact fractions.
#[derive(Debug, Deserialize)]
struct ReferenceCase {
    attack: u32,
    defense: u32,
    attacker_percent: i32,
    defender_percent: i32,
    attacker_hp: u32,
    defender_hp: u32,
    dealt: [u32; 2],
    taken: [u32; 2],
    attacker_hp_in_169: HpCounts,
    defender_hp_in_169: HpCounts,
}

fn create_combat(attack: u32, defense: u32) -> StandaloneCombat {
    StandaloneCombat {
        attack,
        defense,
        ..StandaloneCombat::default()
    }
}

fn plan_combat(input: &StandaloneCombat) -> RatioCombat {
    input
        .plan_attack(&Rules::built_in())
        .map(|plan| plan.combat.as_ratio().unwrap().clone())
        .unwrap()
}

fn collect_counts(odds: &HpDistribution) -> HpCounts {
    odds.get_weights()
        .iter()
        .map(|&(hp, weight)| (hp, weight as u32))
        .collect()
}

fn create_equal_rolls(roll: u32) -> Pair<u32> {
    Pair {
        attacker: roll,
        defender: roll,
    }
}

#[test]
fn combat_matches_the_reference_cases() {
    let cases: Vec<ReferenceCase> =
        serde_json::from_str(include_str!("combat_reference_cases.json")).unwrap();
    assert_eq!(cases.len(), 12);
    for case in cases {
        let combat = plan_combat(&StandaloneCombat {
            attacker_modifiers: [("a".into(), case.attacker_percent)].into(),
            defender_modifiers: [("d".into(), case.defender_percent)].into(),
            attacker_hp: Some(case.attacker_hp),
            defender_hp: Some(case.defender_hp),
            ..create_combat(case.attack, case.defense)
        });
        let extremes = [24, 36].map(|roll| combat.get_damage(create_equal_rolls(roll)));
        assert_eq!(
            extremes.map(|damage| damage.attacker),
            case.dealt,
            "{case:?}"
        );
        assert_eq!(
            extremes.map(|damage| damage.defender),
            case.taken,
            "{case:?}"
        );
        assert_eq!(
            collect_counts(&combat.compute_odds().attacker),
            case.attacker_hp_in_169,
            "{case:?}"
        );
        assert_eq!(
            collect_counts(&combat.compute_odds().defender),
            case.defender_hp_in_169,
            "{case:?}"
        );
    }
}

#[test]
fn damage_rounds_half_up() {
    let input = StandaloneCombat {
        attacker_hp: Some(55),
        ..create_combat(2, 10)
    };
    assert_eq!(
        plan_combat(&input)
            .get_damage(create_equal_rolls(25))
            .attacker,
        3
    );
}

#[test]
fn mutual_kill_spares_the_less_damaged_unit_and_the_defender_on_a_tie() {
    let combat = plan_combat(&StandaloneCombat {
        attacker_hp: Some(5),
        defender_hp: Some(5),
        ..create_combat(10, 10)
    });
    let hp_left = |attacker, defender| combat.resolve_rolls(Pair { attacker, defender });
    assert_eq!(
        hp_left(36, 24),
        Pair {
            attacker: 1,
            defender: 0
        }
    );
    assert_eq!(
        hp_left(24, 36),
        Pair {
            attacker: 0,
            defender: 1
        }
    );
    assert_eq!(
        hp_left(30, 30),
        Pair {
            attacker: 0,
            defender: 1
        }
    );
}

#[test]
fn zero_defense_is_always_defeated_and_deals_no_damage() {
    let input = StandaloneCombat {
        attacker_hp: Some(1),
        defender_max_hp: Some(10_000),
        ..create_combat(1, 0)
    };
    let odds = plan_combat(&input).compute_odds();
    assert_eq!(
        (odds.attacker.get_weights(), odds.defender.get_weights()),
        (&[(1, 169.0)][..], &[(0, 169.0)][..])
    );
}

#[test]
fn ranged_attack_takes_no_counter_damage() {
    let odds = plan_combat(&StandaloneCombat {
        ranged: true,
        ..create_combat(1, 90)
    })
    .compute_odds();
    assert_eq!(odds.attacker.get_weights(), [(100, 169.0)]);
}

#[test]
fn strength_floor_is_listed_as_a_modifier() {
    let input = StandaloneCombat {
        attacker_modifiers: [("Cursed".into(), -200)].into(),
        ..create_combat(8, 8)
    };
    let strength = input
        .plan_attack(&Rules::built_in())
        .unwrap()
        .strengths
        .attacker;
    let rows: Vec<i32> = strength.modifiers.iter().map(|row| row.percent).collect();
    assert_eq!((rows, strength.get_total()), (vec![-200, 110], 0.8));
}

#[test]
fn maximum_rule_values_do_not_overflow() {
    let tags: Vec<String> = (0..8).map(|tag| format!("t{tag}")).collect();
    let bonus_vs: BTreeMap<_, _> = tags.iter().map(|tag| (tag, 500)).collect();
    let titan = json!({"attack": 1000, "defense": 1000, "max_hp": 10_000, "tags": tags, "bonus_vs": bonus_vs});
    let mut fixture = GameFixture::without_map();
    fixture.submit_json(json!({"type": "set_rules", "rules": {
        "combat_balance": {
            "damage_min": 990, "damage_max": 1000, "veteran_percent": 100, "veteran_xp": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
            "flanking_percent": 100, "fortify_percent_per_turn": 500, "fortify_percent_max": 500,
        },
        "terrain": {"plains": {"defense_percent": 500}, "hills": {}, "mountain": {}, "water": {}},
        "units": {"titan": titan},
    }}));
    let mut fixture = fixture.with_map(&[".."]);
    let defender = fixture.spawn_unit_at("titan", PlayerId(1), 0, 0);
    let attacker = fixture.spawn_unit_at("titan", PlayerId(2), 1, 0);
    for unit_id in [attacker, defender] {
        fixture.submit_json(json!({"type": "edit_unit", "unit_id": unit_id, "xp": 10}));
    }
    fixture.submit_json(json!({"type": "fortify", "unit_id": defender}));
    fixture.end_turn();
    let max_modifiers = json!({"Most": 3000});
    let events = fixture.submit_json(json!({
        "type": "attack", "attacker_id": attacker, "target_id": defender,
        "attacker_modifiers": max_modifiers, "defender_modifiers": max_modifiers,
    }));
    let summary = spoils::event::AttackSummary::from_events(&events).unwrap();
    // 81,000 against 91,000 is a factor of 1.0647.
    assert!((930..=939).contains(&summary.damage_dealt), "{summary:?}");
    assert!((1054..=1065).contains(&summary.damage_taken), "{summary:?}");
}

#[test]
fn out_of_range_error_names_the_field() {
    let get_error_message = |input: StandaloneCombat| {
        input
            .plan_attack(&Rules::built_in())
            .map(|plan| plan.combat.as_ratio().unwrap().clone())
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        get_error_message(create_combat(0, 5)),
        "`attack` must be from 1 to 1000, got 0."
    );
    let wounded = StandaloneCombat {
        defender_hp: Some(101),
        ..create_combat(5, 5)
    };
    assert_eq!(
        get_error_message(wounded),
        "`defender_hp` must be from 1 to 100, got 101."
    );
    let with_invalid_modifier = StandaloneCombat {
        attacker_modifiers: [("Blessed".into(), i32::MIN)].into(),
        ..create_combat(5, 5)
    };
    assert!(get_error_message(with_invalid_modifier).starts_with("`attacker_modifiers` must be"));
}

#[test]
fn standalone_outcome_follows_the_posture() {
    let resolve = |defender_capturable, posture| {
        let input = StandaloneCombat {
            defender_capturable,
            posture,
            build_cost: 30,
            ..create_combat(10, 0)
        };
        let result = input.resolve_attack(&Rules::built_in(), &mut Rng::new(1));
        result.map(|result| {
            (
                result.summary.outcome,
                result.xp_gained.attacker,
                result.summary.ransom_price,
            )
        })
    };
    assert_eq!(
        resolve(true, Posture::Capture),
        Ok((Outcome::Captured, 0, 0))
    );
    assert_eq!(
        resolve(true, Posture::Destroy),
        Ok((Outcome::Destroyed, 5, 0))
    );
    assert_eq!(
        resolve(true, Posture::Ransom),
        Ok((Outcome::RansomOffered, 0, 60))
    );
    assert_eq!(resolve(false, Posture::Ransom), Ok((Outcome::Killed, 5, 0)));
    assert_eq!(
        resolve(true, Posture::Prompt),
        Err(spoils::Refusal::NeedsPosture)
    );
}

#[test]
fn rng_is_uniform_and_resumes_from_its_state() {
    let mut rng = Rng::new(5);
    let mut counts = BTreeMap::new();
    for _ in 0..130_000 {
        *counts.entry(rng.sample_range(24..=36)).or_insert(0) += 1;
    }
    assert_eq!(
        Vec::from_iter(counts.keys().copied()),
        Vec::from_iter(24..=36)
    );
    assert!(
        counts.values().all(|count| (9_600..10_400).contains(count)),
        "{counts:?}"
    );
    assert_eq!(Rng::from_state(rng.get_seed(), rng.get_draw_count()), rng);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn odds_equal_the_results_of_all_rolls(
        (attack, defense) in (1..30u32, 0..30u32),
        (attacker_hp, defender_hp) in (1..=60u32, 1..=60u32),
        (damage_min, spread) in (1..40u32, 0..25u32),
        ranged: bool,
    ) {
        let roll_range = damage_min..=damage_min + spread;
        let rules = create_rules(json!({"damage_min": roll_range.start(), "damage_max": roll_range.end()}));
        let input = StandaloneCombat {
            attacker_hp: Some(attacker_hp), defender_hp: Some(defender_hp), ranged, ..create_combat(attack, defense)
        };
        let combat = input.plan_attack(&rules).map(|plan| plan.combat.as_ratio().unwrap().clone()).unwrap();
        let mut counts = Pair::<HpCounts>::default();
        for attacker in roll_range.clone() {
            for defender in roll_range.clone() {
                let left = combat.resolve_rolls(Pair { attacker, defender });
                prop_assert!(left.attacker > 0 || left.defender > 0);
                *counts.attacker.entry(left.attacker).or_default() += 1;
                *counts.defender.entry(left.defender).or_default() += 1;
            }
        }
        prop_assert_eq!(combat.can_defeat_defender(), counts.defender.contains_key(&0));
        prop_assert_eq!(collect_counts(&combat.compute_odds().attacker), counts.attacker);
        prop_assert_eq!(collect_counts(&combat.compute_odds().defender), counts.defender);
    }
}
