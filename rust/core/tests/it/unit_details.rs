//! The names, stats and data of single units and cities.

use serde_json::json;
use spoils::rules::{BuiltInStat, RulesPatch};
use spoils::war::Posture;
use spoils::{Event, Id, Rules, Session};
use strum::VariantNames;

use crate::support::{BLUE, GameFixture, RED};

fn set_stat(fixture: &mut GameFixture, id: Id, stat: &str, value: Option<i32>) -> Vec<Event> {
    fixture.submit_json(json!({"type": "set_stat", "id": id, "stat": stat, "value": value}))
}

#[test]
fn override_applies_to_one_unit_until_cleared() {
    let mut fixture = GameFixture::from_rows(&["..."]);
    let (unit, other) = (
        fixture.spawn_unit_at("warrior", RED, 0, 0),
        fixture.spawn_unit_at("warrior", RED, 1, 0),
    );
    set_stat(&mut fixture, unit, "Max_HP", Some(40));
    set_stat(&mut fixture, unit, "movement", Some(1));
    set_stat(&mut fixture, unit, "income", Some(7));
    assert_eq!(
        (fixture.get_unit(unit).hp, fixture.get_moves_left(unit)),
        (40, 1)
    );
    assert_eq!(fixture.game.get_view().get_stat(other, "max_hp"), Ok(100));
    assert_eq!(fixture.game.get_view().get_income(RED), 7);
    set_stat(&mut fixture, unit, "max_hp", None);
    assert_eq!(
        (
            fixture.game.get_view().get_stat(unit, "max_hp"),
            fixture.get_unit(unit).hp
        ),
        (Ok(100), 40)
    );
}

#[test]
fn invalid_overrides_are_refused() {
    let mut fixture = GameFixture::without_map();
    let (unit, city) = (
        fixture.spawn_unit("warrior", RED),
        fixture.add_city(RED, 0, 0),
    );
    for (id, stat, value, expected) in [
        (unit, "atack", 1, "unknown_type"),
        (unit, "max_hp", 0, "bad_value"),
        (unit, "attack", -1, "bad_value"),
        (city, "movement", 1, "bad_value"),
        (Id(9), "attack", 1, "unknown_unit"),
    ] {
        assert_eq!(
            fixture.get_refusal_code(
                json!({"type": "set_stat", "id": id, "stat": stat, "value": value})
            ),
            expected
        );
    }
}

#[test]
fn override_ranges_equal_those_of_unit_types() {
    for name in BuiltInStat::VARIANTS.iter().filter(|name| {
        ![
            "ranged",
            "terrain_defense",
            "move_after_attack",
            "ignores_zone_of_control",
        ]
        .contains(name)
    }) {
        let (min, max) = name
            .parse::<BuiltInStat>()
            .unwrap()
            .get_valid_range()
            .into_inner();
        let is_accepted = |value: i32| {
            let mut unit = json!({"attack": 1, "defense": 1, "range": 20});
            unit[name] = value.into();
            Rules::from_patch(&RulesPatch(json!({"units": {"a": unit}}))).is_ok()
        };
        assert_eq!(
            [min - 1, min, max, max + 1].map(is_accepted),
            [false, true, true, false],
            "{name}"
        );
    }
}

#[test]
fn new_rules_must_keep_a_stat_in_use() {
    let mut fixture = GameFixture::without_map();
    let create_command = |stats| json!({"type": "set_rules", "rules": {"units": {"a": {"attack": 1, "defense": 1, "stats": stats}}}});
    fixture.submit_json(create_command(json!({"luck": 1})));
    let unit = fixture.spawn_unit("a", RED);
    set_stat(&mut fixture, unit, "luck", Some(-3));
    assert_eq!(
        fixture.get_refusal_code(create_command(json!({}))),
        "type_in_use"
    );
}

#[test]
fn ransom_uses_the_units_own_build_cost() {
    let mut fixture = GameFixture::without_map();
    let (warrior, worker) = (
        fixture.spawn_unit("warrior", RED),
        fixture.spawn_unit("worker", BLUE),
    );
    set_stat(&mut fixture, worker, "build_cost", Some(500));
    assert_eq!(fixture.demand_ransom(warrior, worker).price, 1_000);
}

#[test]
fn events_name_a_unit_that_dies() {
    let mut fixture = GameFixture::from_rows(&["..."]);
    let warrior = fixture.spawn_unit_at("warrior", RED, 0, 0);
    fixture.submit_json(json!({"type": "spawn_custom_unit", "unit_type": "warrior", "owner": BLUE, "cell": [1, 0], "name": "Ash {0}", "stats": {"max_hp": 1}}));
    let events = fixture.attack_target(warrior, Id(2), Posture::Default);
    assert_eq!(
        (
            &json!(events[0])["defender_name"],
            &json!(events[1])["unit_name"]
        ),
        (&json!("Ash {0}"), &json!("Ash {0}"))
    );
    assert_eq!(fixture.game.get_view().find_details(Id(2)), None);
}

#[test]
fn city_with_no_map_has_its_own_stats_and_is_conquered() {
    let mut fixture = GameFixture::without_map();
    let (warrior, city) = (
        fixture.spawn_unit("warrior", RED),
        fixture.add_city(BLUE, 0, 0),
    );
    set_stat(&mut fixture, city, "defense", Some(0));
    set_stat(&mut fixture, city, "max_hp", Some(8));
    assert_eq!(
        fixture.game.get_view().list_attackable_targets(warrior),
        [city]
    );
    fixture.attack_target(warrior, city, Posture::Default);
    let conquered = fixture.game.get_view().get_city(city).unwrap();
    assert!(conquered.owner == RED && conquered.hp <= 8);
    fixture.submit_json(json!({"type": "eliminate_player", "player_id": RED}));
    assert!(!fixture.has_entity(city));
}

#[test]
fn city_is_transferred_only_when_empty() {
    let mut fixture = GameFixture::from_rows(&["..."]);
    let (city, garrison) = (
        fixture.add_city(RED, 0, 0),
        fixture.spawn_unit_at("warrior", RED, 0, 0),
    );
    let transfer = json!({"type": "edit_city", "city_id": city, "owner": BLUE});
    assert_eq!(fixture.get_refusal_code(transfer.clone()), "occupied");
    fixture.move_unit(garrison, 1, 0);
    assert_eq!(
        Vec::from_iter(fixture.submit_json(transfer).iter().map(Event::get_type)),
        ["city_transferred"]
    );
    assert_eq!(
        fixture.game.get_view().list_attackable_targets(garrison),
        [city]
    );
}

#[test]
fn details_survive_a_save() {
    let mut fixture = GameFixture::without_map();
    let city = fixture.add_city(RED, 0, 0);
    set_stat(&mut fixture, city, "max_hp", Some(900));
    fixture.submit_json(json!({"type": "edit_city", "city_id": city, "hp": 900}));
    let data = json!({"id": 9_007_199_254_740_993_u64, "ratio": 3.0});
    fixture.submit_json(json!({"type": "spawn_custom_unit", "unit_type": "warrior", "owner": RED, "name": "Ash", "stats": {"max_hp": 300, "income": 1}, "data": data}));
    let mut loaded = Session::new(Rules::built_in(), 0);
    loaded
        .load_text(&Session::from(fixture.game.clone()).save_text())
        .unwrap();
    assert_eq!(loaded.game().state_hash(), fixture.game.state_hash());
    let view = loaded.game().get_view();
    assert_eq!(
        (
            view.get_unit(Id(2)).unwrap().hp,
            view.get_city(city).unwrap().hp
        ),
        (300, 900)
    );
    assert_eq!(view.find_details(Id(2)).unwrap().data, data.to_string());
}
