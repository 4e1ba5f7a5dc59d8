//! Checks which rules and seed are in force after `set_rules`, `reset_rules` and scenarios.

use serde_json::{Value, json};
use spoils::save::Scenario;
use spoils::{Command, Rules, Session};

use crate::support::{
    GameFixture, RED, get_single_event, list_event_types, load_session, submit_json,
};

fn set_balance(session: &mut Session, balance: Value) {
    submit_json(
        session,
        json!({"type": "set_rules", "rules": {"combat_balance": balance}}),
    );
}

fn load_scenario(session: &mut Session, mut scenario: Value) {
    scenario["players"] = json!([{"name": "A"}, {"name": "B"}]);
    let scenario = Scenario::from_bytes("level.json", scenario.to_string().as_bytes());
    session.load_scenario(&scenario.unwrap()).unwrap();
}

#[test]
fn set_rules_overlays_the_current_rules_and_reset_rules_the_built_in_ones() {
    let mut session = Session::from(GameFixture::with_balance(json!({"meta": {"mod": 1}})).game);
    let mut expected = session.game().get_rules().to_patch();
    set_balance(&mut session, json!({"city_income": 77}));
    expected.0["combat_balance"]["city_income"] = json!(77);
    assert_eq!(session.game().get_rules().to_patch(), expected);

    submit_json(
        &mut session,
        json!({"type": "reset_rules", "rules": {"combat_balance": {"city_heal": 1}}}),
    );
    let mut expected = Rules::built_in().to_patch();
    expected.0["combat_balance"]["city_heal"] = json!(1);
    assert_eq!(session.game().get_rules().to_patch(), expected);

    assert_eq!(
        list_event_types(&submit_json(&mut session, json!({"type": "reset_rules"}))),
        ["rules_changed"]
    );
    assert_eq!(*session.game().get_rules(), Rules::built_in());
}

#[test]
fn reset_rules_is_refused_while_a_custom_type_is_in_use() {
    let mut fixture = GameFixture::without_map();
    fixture.spawn_unit("champion", RED);
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "reset_rules"})),
        "type_in_use"
    );
}

#[test]
fn rules_too_large_to_save_are_refused() {
    let rules = json!({"combat_balance": {"meta": {"text": "x".repeat(16_000_000)}}});
    assert_eq!(
        GameFixture::without_map().get_refusal_code(json!({"type": "set_rules", "rules": rules})),
        "bad_rules"
    );
}

#[test]
fn rules_and_seed_of_a_scenario_do_not_reach_the_next_one() {
    let mut session = Session::new(Rules::built_in(), 1);
    set_balance(&mut session, json!({"city_heal": 1}));
    session.submit(&Command::SetSeed { seed: 99 }).unwrap();
    let mut expected = session.clone();

    let rules = json!({"combat_balance": {"economy": false}});
    load_scenario(&mut session, json!({"seed": 7, "rules": rules}));
    set_balance(&mut session, json!({"unit_heal": 2}));
    let balance = &session.game().get_rules().balance;
    assert_eq!(
        (balance.city_heal, balance.economy, balance.unit_heal),
        (1, false, 2)
    );

    set_balance(&mut expected, json!({"unit_heal": 2}));
    load_scenario(&mut expected, json!({}));
    for mut session in [load_session(&session.save_text()), session] {
        load_scenario(&mut session, json!({}));
        assert_eq!(session.game().state_hash(), expected.game().state_hash());
    }
}

#[test]
fn lowering_max_hp_emits_an_event_for_each_affected_unit_and_city() {
    let mut fixture = GameFixture::from_rows(&["..."]);
    let city_id = fixture.add_city(RED, 0, 0);
    let unit_id = fixture.spawn_unit_at("warrior", RED, 1, 0);
    let unaffected = fixture.spawn_unit_at("warrior", RED, 2, 0);
    fixture.set_hp(unaffected, 5);
    let units = json!({"warrior": {"attack": 1, "defense": 1, "max_hp": 30}});
    let rules = json!({"units": units, "combat_balance": {"city_max_hp": 40}});
    let events = fixture.submit_json(json!({"type": "set_rules", "rules": rules}));

    assert_eq!(
        list_event_types(&events),
        ["rules_changed", "unit_changed", "city_changed"]
    );
    let (unit, city) = (
        get_single_event(&events, "unit_changed"),
        get_single_event(&events, "city_changed"),
    );
    assert_eq!(
        json!([
            unit["unit_id"],
            unit["hp_before"],
            unit["hp_after"],
            unit["cell"]
        ]),
        json!([unit_id, 100, 30, [1, 0]])
    );
    assert_eq!(
        json!([city["city_id"], city["hp_before"], city["hp_after"]]),
        json!([city_id, 140, 40])
    );
}

#[test]
fn lowering_movement_emits_unit_changed_with_the_remaining_moves() {
    let mut fixture = GameFixture::from_rows(&[".."]);
    let unit_id = fixture.spawn_unit_at("horseman", RED, 0, 0);
    fixture.spawn_unit_at("warrior", RED, 1, 0);
    let mut units = fixture.game.get_rules().to_patch().0["units"].take();
    units["horseman"]["movement"] = json!(1);
    let events = fixture.submit_json(json!({"type": "set_rules", "rules": {"units": units}}));
    let event = get_single_event(&events, "unit_changed");
    assert_eq!(
        json!([event["unit_id"], event["moves_left"]]),
        json!([unit_id, 1])
    );
    assert_eq!(fixture.get_moves_left(unit_id), 1);
}
