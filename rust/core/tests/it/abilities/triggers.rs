//! What triggers do to the game: credit, captives, elimination and chains.

use serde_json::json;
use spoils::war::Posture;

use super::fixture::{AbilityFixture, NO_MAP, OPEN_MAP};
use crate::support::{BLUE, GREEN, RED, count_events, create_abilities_json, get_single_event};

#[test]
fn area_kill_credits_its_source_frees_captives_and_eliminates_a_player() {
    let mut fixture = AbilityFixture::new(
        json!({"abilities": create_abilities_json(), "combat_balance": {"elimination": "last_unit"}}),
        OPEN_MAP,
    );
    let archer = fixture.spawn_holder("archer", RED, [0, 0], &["blast"]);
    let captive = fixture.spawn_unit_at("worker", RED, 3, 0);
    let target = fixture.spawn_unit_at("warrior", GREEN, 2, 0);
    let guard = fixture.spawn_unit_at("warrior", BLUE, 4, 0);
    fixture.end_turn();
    fixture.demand_ransom(guard, captive);
    fixture.end_turns_until(RED);
    fixture.set_hp(guard, 50);

    let events = fixture.attack_with_result(archer, target, [100, 90]);
    let kill = get_single_event(&events, "unit_killed");
    assert_eq!(
        json!([
            kill["unit_id"],
            kill["killer"],
            kill["killer_id"],
            kill["reason"]
        ]),
        json!([guard, RED, archer, "ability"])
    );
    assert_eq!(
        get_single_event(&events, "captive_freed")["unit_id"],
        json!(captive)
    );
    assert_eq!(
        get_single_event(&events, "player_eliminated")["player_id"],
        json!(BLUE)
    );
    assert_eq!(
        (
            fixture.get_hp(captive),
            fixture.get_hp(target),
            fixture.count_offers()
        ),
        (100, 90, 0)
    );
}

#[test]
fn timed_damage_is_credited_to_the_unit_that_added_it_and_fires_its_kill_trigger() {
    let mut abilities = create_abilities_json();
    abilities["bounty"] = json!({"triggers": [{"on": "kill", "gold": 7}]});
    for rows in [OPEN_MAP, NO_MAP] {
        let mut fixture = AbilityFixture::from_abilities(abilities.clone(), rows);
        let snake = fixture.spawn_holder("warrior", RED, [0, 0], &["venom", "bounty"]);
        let victim = fixture.spawn_unit_at("warrior", BLUE, 1, 0);
        fixture.attack_with_result(snake, victim, [100, 40]);
        assert_eq!(fixture.get_hp(victim), 25);
        let kill = get_single_event(&fixture.end_turn(), "unit_killed");
        assert_eq!(
            json!([kill["killer"], kill["killer_id"]]),
            json!([RED, snake])
        );
        assert_eq!(fixture.get_gold(RED), 7);
    }
}

#[test]
fn player_whose_last_unit_dies_at_its_turn_start_is_eliminated_and_skipped() {
    let mut fixture = AbilityFixture::new(
        json!({"abilities": create_abilities_json(), "combat_balance": {"elimination": "last_unit"}}),
        OPEN_MAP,
    );
    let [_, victim, _] = [(RED, 0), (BLUE, 2), (GREEN, 4)]
        .map(|(owner, x)| fixture.spawn_unit_at("warrior", owner, x, 0));
    fixture.set_hp(victim, 5);
    fixture.add_ability(victim, "poisoned", 2);
    let events = fixture.end_turn();
    let kill = get_single_event(&events, "unit_killed");
    assert_eq!(json!([kill["killer"], kill["killer_id"]]), json!([0, 0]));
    assert_eq!(
        get_single_event(&events, "player_eliminated")["player_id"],
        json!(BLUE)
    );
    assert_eq!(fixture.get_view().get_current_player_id(), GREEN);
}

#[test]
fn chain_of_kill_triggers_ends_at_the_depth_limit() {
    let abilities = json!({"chain": {"triggers": [{"on": "kill", "damage": 100, "radius": 1, "center": "opponent"}]}});
    let mut fixture = AbilityFixture::from_abilities(abilities, &[&".".repeat(20)]);
    let archer = fixture.spawn_holder("archer", RED, [0, 0], &["chain"]);
    let targets = Vec::from_iter((1..20).map(|x| fixture.spawn_unit_at("warrior", BLUE, x, 0)));
    let events = fixture.attack_with_result(archer, targets[0], [100, 0]);
    // The defender, then one unit at each depth from 0 to 8.
    assert_eq!(count_events(&events, "unit_killed"), 10);
    assert!(fixture.has_entity(targets[10]));
}

#[test]
fn triggers_that_add_and_remove_each_other_fire_once_a_turn() {
    let create_phase = |own, other| json!({"triggers": [{"on": "turn_start", "remove_ability": own, "add_ability": other}]});
    let mut fixture = AbilityFixture::from_abilities(
        json!({"day": create_phase("day", "night"), "night": create_phase("night", "day")}),
        NO_MAP,
    );
    let unit = fixture.spawn_holder("warrior", RED, [0, 0], &["day"]);
    for expected in ["night", "day", "night"] {
        fixture.end_turn();
        assert_eq!(fixture.list_abilities(unit), [expected]);
    }
}

#[test]
fn hit_triggers_run_before_kill_triggers_and_a_dead_holder_gets_no_kill() {
    for (attacker_hp, expected_hp, expected_gold) in [(90, 75, 10), (40, 0, 0)] {
        let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), NO_MAP);
        let attacker = fixture.spawn_holder("warrior", RED, [0, 0], &["reckless"]);
        let defender = fixture.spawn_unit("warrior", BLUE);
        let combat = get_single_event(
            &fixture.attack_with_result(attacker, defender, [attacker_hp, 0]),
            "combat_resolved",
        );
        assert_eq!(combat["attacker_hp_after"], expected_hp);
        assert_eq!(
            (fixture.has_entity(attacker), fixture.get_gold(RED)),
            (expected_hp > 0, expected_gold)
        );
    }
}

#[test]
fn kill_trigger_fires_for_a_destroyed_civilian_and_not_for_a_captured_one() {
    for (posture, expected_gold) in [
        (Posture::Destroy, 7),
        (Posture::Capture, 0),
        (Posture::Ransom, 0),
    ] {
        let mut fixture = AbilityFixture::from_abilities(
            json!({"bounty": {"triggers": [{"on": "kill", "gold": 7}]}}),
            NO_MAP,
        );
        let attacker = fixture.spawn_holder("warrior", RED, [0, 0], &["bounty"]);
        let worker = fixture.spawn_unit("worker", BLUE);
        fixture.attack_target(attacker, worker, posture);
        assert_eq!(fixture.get_gold(RED), expected_gold, "{posture:?}");
    }
}

#[test]
fn trigger_takes_at_most_the_gold_that_a_player_has_and_does_not_damage_a_city() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), NO_MAP);
    let snake = fixture.spawn_holder("warrior", RED, [0, 0], &["venom"]);
    let city = fixture.add_city(BLUE, 0, 0);
    fixture.set_gold(BLUE, 3);
    fixture.attack_with_result(snake, city, [100, 10]);
    assert_eq!(
        (
            fixture.get_view().get_city(city).unwrap().hp,
            fixture.get_gold(BLUE)
        ),
        (10, 0)
    );
}

#[test]
fn area_trigger_reaches_no_unit_without_a_map() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), NO_MAP);
    let attacker = fixture.spawn_holder("warrior", RED, [0, 0], &["blast"]);
    let [defender, bystander] = [(); 2].map(|()| fixture.spawn_unit("warrior", BLUE));
    fixture.attack_with_result(attacker, defender, [100, 0]);
    assert_eq!(fixture.get_hp(bystander), 100);
}
