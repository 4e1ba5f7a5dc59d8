use super::*;

/// Returns a side that hits once for `damage`.
fn create_striker(hp: u32, damage: &str) -> StrikerSpec {
    let damage = Formula::compile(damage, |reference| {
        Ok(match reference.path[..] {
            ["roll"] => FightVariable::Roll,
            ["is_critical"] => FightVariable::IsCritical,
            ["defender", "hp"] => FightVariable::Hp(Side::Defender),
            ["defender", "was_hit"] => FightVariable::WasHit(Side::Defender),
            _ => return Err("unknown name".into()),
        })
    });
    StrikerSpec {
        hp,
        max_hp: hp,
        can_strike: true,
        strike_count: 1,
        hits_per_strike: 1,
        priority: 0,
        round_count: 1,
        weight: 1,
        hit_chance: 100,
        critical_percent: 0,
        roll_min: 0,
        roll_max: 0,
        drain_percent: 0,
        damage: damage.unwrap(),
    }
}

fn create_repeating_striker(
    hp: u32,
    damage: &str,
    strike_count: i64,
    hit_chance: i64,
) -> StrikerSpec {
    StrikerSpec {
        strike_count,
        hit_chance,
        ..create_striker(hp, damage)
    }
}

fn create_spec(attacker: StrikerSpec, defender: StrikerSpec) -> StrikesSpec {
    StrikesSpec {
        strikers: Pair { attacker, defender },
        is_weighted: false,
        hit_chance_scale: 100,
        has_defender_hp_floor: false,
    }
}

/// Asserts the number of outcomes, and the exact and sampled chance of each of `expected`.
#[track_caller]
fn assert_outcomes(spec: StrikesSpec, outcome_count: usize, expected: &[(u32, u32, f64)]) {
    const SAMPLE_COUNT: usize = 4000;
    let combat = StrikesCombat::new(spec).unwrap();
    let outcomes = combat.get_outcomes();
    assert_eq!(outcomes.len(), outcome_count);
    let mut rng = Rng::new(1);
    let samples: Vec<_> = (0..SAMPLE_COUNT)
        .map(|_| combat.sample_strikes(&mut rng).0)
        .collect();
    for &(attacker, defender, chance) in expected {
        let index = outcomes
            .binary_search_by_key(&(attacker, defender), |outcome| {
                (outcome.attacker_hp, outcome.defender_hp)
            })
            .unwrap();
        assert!(
            (outcomes[index].chance - chance).abs() < 1e-9,
            "{:?}",
            outcomes[index]
        );
        let match_count = samples
            .iter()
            .filter(|&&hp| hp == Pair { attacker, defender })
            .count();
        assert!((match_count as f64 / SAMPLE_COUNT as f64 - chance).abs() < 0.03);
    }
}

#[test]
fn higher_priority_strikes_first() {
    let mut spec = create_spec(
        create_repeating_striker(14, "9", 2, 60),
        create_repeating_striker(9, "7", 3, 60),
    );
    assert_outcomes(spec.clone(), 5, &[(0, 9, 0.10368), (14, 0, 0.696)]);
    spec.strikers.defender.priority = 1;
    assert_outcomes(spec, 5, &[(0, 9, 0.19008), (14, 0, 0.2784)]);
}

#[test]
fn drain_heals_a_share_of_the_removed_hp() {
    let attacker = StrikerSpec {
        max_hp: 18,
        drain_percent: 50,
        ..create_repeating_striker(10, "4", 3, 60)
    };
    let spec = create_spec(attacker, create_repeating_striker(11, "5", 4, 50));
    assert_outcomes(spec, 14, &[(0, 3, 0.135), (4, 3, 0.162), (15, 0, 0.054)]);
}

#[test]
fn damage_reads_was_hit() {
    let defender = create_repeating_striker(38, "5 if defender.was_hit else 9", 2, 60);
    let spec = create_spec(create_repeating_striker(14, "4", 2, 60), defender);
    assert_outcomes(
        spec,
        11,
        &[(0, 34, 0.0864), (4, 30, 0.1296), (5, 38, 0.0768)],
    );
}

#[test]
fn larger_round_count_applies_to_both_sides() {
    let attacker = StrikerSpec {
        round_count: 30,
        ..create_repeating_striker(34, "4", 4, 60)
    };
    let defender = StrikerSpec {
        priority: 1,
        ..create_repeating_striker(36, "7", 3, 70)
    };
    let expected = [
        (0, 20, 0.214835777269),
        (6, 0, 0.029604107828),
        (34, 36, 0.0),
    ];
    assert_outcomes(create_spec(attacker, defender), 59, &expected);
}

#[test]
fn weighted_order_depends_on_the_ratio_of_weights() {
    for weight in [10, i64::MAX / 2] {
        let create_side = |weight| StrikerSpec {
            weight,
            round_count: 1000,
            ..create_striker(10, "1")
        };
        let mut spec = create_spec(create_side(weight), create_side(2 * weight));
        spec.is_weighted = true;
        assert_outcomes(spec, 20, &[(0, 6, 0.153076467776), (1, 0, 0.021418106602)]);
    }
}

#[test]
fn damage_reads_roll_and_current_hp() {
    let create_side = |damage| StrikerSpec {
        roll_max: 9,
        ..create_striker(100, damage)
    };
    let spec = create_spec(
        create_side("((9450 + 100 * roll) * 1000 + 5000) / 100000"),
        create_side("((500 + 100 * roll) * ((defender.hp + 9) / 10) * 100 + 5000) / 100000"),
    );
    assert_outcomes(spec, 13, &[(99, 1, 0.05), (100, 0, 0.4), (100, 6, 0.05)]);
}

#[test]
fn critical_is_rolled_after_a_hit() {
    let attacker = StrikerSpec {
        critical_percent: 14,
        ..create_repeating_striker(16, "27 if is_critical else 9", 2, 10_000)
    };
    let mut spec = create_spec(attacker, create_repeating_striker(20, "9", 1, 3403));
    spec.hit_chance_scale = 10_000;
    assert_outcomes(spec.clone(), 4, &[(7, 0, 0.04097212), (16, 2, 0.48791412)]);
    let expected = StrikeSummary {
        strike_count: 2,
        hits_per_strike: 1,
        round_count: 1,
        damage_min: 9,
        damage_max: 9,
        critical_damage: 27,
        hit_chance: 1.0,
        critical_chance: 0.14,
    };
    assert_eq!(
        StrikesCombat::new(spec).unwrap().get_summaries().attacker,
        expected
    );
}

#[test]
fn certain_fight_alternates_whole_strikes_and_draws_no_random_number() {
    let attacker = StrikerSpec {
        hits_per_strike: 2,
        ..create_repeating_striker(9, "4", 2, 100)
    };
    let mut spec = create_spec(attacker, create_striker(10, "2"));
    spec.has_defender_hp_floor = true;
    let (combat, mut rng) = (StrikesCombat::new(spec).unwrap(), Rng::new(1));
    let (_, strikes) = combat.sample_strikes(&mut rng);
    let damages: Vec<_> = strikes.iter().map(|strike| strike.damage).collect();
    assert_eq!((damages, rng.get_draw_count()), (vec![4, 4, 2, 1, 0], 0));
    let expected = JointOutcome {
        attacker_hp: 7,
        defender_hp: 1,
        chance: 1.0,
    };
    assert_eq!(combat.get_outcomes(), [expected]);
}

#[test]
fn weighted_round_does_nothing_if_its_winner_cannot_strike() {
    let defender = StrikerSpec {
        can_strike: false,
        weight: 3,
        ..create_striker(5, "1")
    };
    let mut spec = create_spec(create_striker(5, "1"), defender);
    spec.is_weighted = true;
    assert_outcomes(spec.clone(), 2, &[(5, 4, 0.25), (5, 5, 0.75)]);
    spec.strikers.attacker.weight = 0;
    spec.strikers.defender = StrikerSpec {
        weight: -1,
        ..create_striker(5, "1")
    };
    assert_outcomes(spec, 1, &[(5, 5, 1.0)]);
}

#[test]
fn fight_over_a_limit_is_refused_by_field() {
    let base = create_striker(1_000_000, "roll");
    for (striker, field, cause) in [
        (
            StrikerSpec {
                strike_count: i64::MAX,
                ..base.clone()
            },
            "strike_count",
            "at most 10000",
        ),
        (
            StrikerSpec {
                round_count: 5001,
                ..base.clone()
            },
            "round_count",
            "got 10002",
        ),
        (
            StrikerSpec {
                roll_max: 1000,
                ..base.clone()
            },
            "roll_max",
            "got 1001",
        ),
        (
            StrikerSpec {
                roll_max: 999,
                ..base.clone()
            },
            "states",
            "50000 states",
        ),
        (
            StrikerSpec {
                roll_max: 1,
                round_count: 200,
                ..base
            },
            "states",
            "operations",
        ),
    ] {
        let error = StrikesCombat::new(create_spec(striker.clone(), striker)).unwrap_err();
        assert_eq!(error.field, field);
        assert!(error.cause.contains(cause), "{}", error.cause);
    }
}
