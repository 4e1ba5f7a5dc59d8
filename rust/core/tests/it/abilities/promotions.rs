//! Promotions, XP, and changes of type.

use serde_json::{Value, json};
use spoils::Id;
use spoils::war::Posture;

use super::fixture::{AbilityFixture, NO_MAP, OPEN_MAP};
use crate::support::{BLUE, RED, count_events, get_single_event};

fn create_rules() -> Value {
    json!({
        "units": {"giant": {"attack": 10, "defense": 10, "max_hp": 200, "movement": 4, "attacks_per_turn": 2}},
        "abilities": {
            "drill": {"promotion": {}},
            "elite": {"promotion": {"requires": ["drill"]}},
            "lance": {"promotion": {"when": "unit.has_tag('mounted')"}},
            "might": {"promotion": {}, "effects": [{"stat": "max_hp", "add": 100}, {"stat": "attacks_per_turn", "add": 1}, {"stat": "movement", "add": 2}]},
            "status": {},
        },
    })
}

fn list_options(fixture: &AbilityFixture, unit_id: Id) -> Vec<&str> {
    let view = fixture.get_view();
    view.list_promotion_options(unit_id)
        .into_iter()
        .map(|index| view.get_rules().abilities.get_id(index).as_str())
        .collect()
}

#[test]
fn each_level_allows_one_promotion_whose_requirements_hold() {
    for rows in [OPEN_MAP, NO_MAP] {
        let mut fixture = AbilityFixture::new(create_rules(), rows);
        let [unit, rider] = [("warrior", 0), ("horseman", 1)]
            .map(|(unit_type, x)| fixture.spawn_unit_at(unit_type, RED, x, 0));
        let create_command =
            |ability| json!({"type": "promote_unit", "unit_id": unit, "ability": ability});
        assert_eq!(
            fixture.get_refusal_code(create_command("drill")),
            "no_promotion_pending"
        );
        fixture.set_xp(unit, 30);
        fixture.set_xp(rider, 10);
        assert_eq!(list_options(&fixture, unit), ["drill", "might"]);
        assert_eq!(list_options(&fixture, rider), ["drill", "lance", "might"]);
        for ability in ["elite", "lance", "status"] {
            assert_eq!(
                fixture.get_refusal_code(create_command(ability)),
                "promotion_unavailable"
            );
        }
        assert_eq!(
            get_single_event(&fixture.promote_unit(unit, "drill"), "ability_added")["reason"],
            "promotion"
        );
        assert_eq!(list_options(&fixture, unit), ["elite", "might"]);
        fixture.promote_unit(unit, "elite");
        assert_eq!(
            fixture.get_refusal_code(create_command("might")),
            "no_promotion_pending"
        );
    }
}

#[test]
fn promoting_or_changing_type_neither_heals_nor_grants_an_attack_or_a_move() {
    for change in [
        json!({"type": "promote_unit", "unit_id": 1, "ability": "might"}),
        json!({"type": "edit_unit", "unit_id": 1, "unit_type": "giant"}),
    ] {
        for (rows, has_attacked) in [(OPEN_MAP, false), (OPEN_MAP, true), (NO_MAP, false)] {
            let mut fixture = AbilityFixture::new(create_rules(), rows);
            let unit = fixture.spawn_unit_at("warrior", RED, 0, 0);
            let enemy = fixture.spawn_unit_at("warrior", BLUE, 1, 0);
            if has_attacked {
                fixture.attack_and_restore_hp(unit, enemy);
            }
            fixture.set_xp(unit, 10);
            fixture.set_hp(unit, 60);
            let cell_count = fixture.get_view().list_reachable_cells(unit).len();
            fixture.submit_json(change.clone());
            assert_eq!(
                (fixture.get_hp(unit), fixture.get_stat(unit, "max_hp")),
                (60, 200)
            );
            assert_eq!(
                fixture.get_attacks_left(unit),
                u32::from(!has_attacked),
                "{change}, {rows:?}"
            );
            assert_eq!(
                fixture.get_view().list_reachable_cells(unit).len(),
                cell_count
            );
            for _ in 0..3 {
                fixture.end_turn();
            }
            assert_eq!(fixture.get_attacks_left(unit), 2);
        }
    }
}

#[test]
fn changing_to_a_type_with_fewer_attacks_removes_the_excess() {
    for rows in [OPEN_MAP, NO_MAP] {
        let mut fixture = AbilityFixture::new(create_rules(), rows);
        let unit = fixture.spawn_unit_at("giant", RED, 0, 0);
        assert_eq!(fixture.get_attacks_left(unit), 2);
        fixture.submit_json(json!({"type": "edit_unit", "unit_id": unit, "unit_type": "warrior"}));
        assert_eq!(
            (fixture.get_hp(unit), fixture.get_attacks_left(unit)),
            (100, 1)
        );
    }
}

#[test]
fn empty_veteran_xp_disables_levels_and_promotions() {
    let mut rules = create_rules();
    rules["combat_balance"] = json!({"veteran_xp": []});
    let mut fixture = AbilityFixture::new(rules, NO_MAP);
    let [unit, enemy] = [RED, BLUE].map(|owner| fixture.spawn_unit("warrior", owner));
    fixture.set_xp(unit, 999);
    assert_eq!(
        fixture
            .preview_attack(unit, enemy)
            .plan
            .strengths
            .attacker
            .get_percent(),
        100
    );
    assert_eq!(
        count_events(
            &fixture.attack_target(unit, enemy, Posture::Default),
            "unit_promoted"
        ),
        0
    );
    assert!(list_options(&fixture, unit).is_empty());
}

#[test]
fn shot_at_a_city_at_its_hp_floor_earns_no_xp() {
    for model in [
        json!({"type": "ratio"}),
        json!({"type": "strikes", "damage": 5}),
    ] {
        for (city_hp, expected_xp) in [(2, 2), (1, 0)] {
            let mut fixture = AbilityFixture::new(
                json!({"combat_model": model, "combat_balance": {"xp_ranged_attack": 2}}),
                OPEN_MAP,
            );
            let archer = fixture.spawn_unit_at("archer", RED, 0, 0);
            let city = fixture.add_city(BLUE, 2, 0);
            fixture.submit_json(json!({"type": "edit_city", "city_id": city, "hp": city_hp}));
            fixture.attack_target(archer, city, Posture::Default);
            assert_eq!(fixture.get_unit(archer).xp, expected_xp, "{model}");
        }
    }
}
