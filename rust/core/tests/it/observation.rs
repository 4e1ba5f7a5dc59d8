//! The observation that an agent receives.

use serde_json::{Value, json};
use spoils::report::observation::Options;
use spoils::{PlayerId, Session};

use crate::support::{
    BLACKAXE, GOLDVEIN, IRONHOLD, create_encounter, create_scenario_session, end_turns,
    resolve_defeat, spawn_unit, submit_json,
};

const ALL_OPTIONS: Options = Options {
    legal_commands: true,
    map: true,
    rules: true,
};

fn get_observation_json(session: &Session, viewer: PlayerId, options: Options) -> Value {
    serde_json::to_value(session.get_observation(viewer, options).unwrap()).unwrap()
}

fn list_observed_event_types(session: &Session, viewer: PlayerId) -> Vec<Value> {
    let observation = get_observation_json(session, viewer, Options::default());
    observation["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(|event| event["type"].clone())
        .collect()
}

#[test]
fn observation_has_the_captive_and_offer_relative_to_the_viewer() {
    let mut session = create_encounter("worker", true);
    resolve_defeat(&mut session, 1, 2, "ransom");
    end_turns(&mut session, 1);
    let price = session
        .game()
        .get_view()
        .iter_offers()
        .next()
        .unwrap()
        .price;
    assert_eq!(
        get_observation_json(&session, GOLDVEIN, Options::default()),
        json!({
            "turn": 1, "my_turn": true, "player_id": 2, "gold": 0,
            "opponents": [
                {"player_id": 1, "name": "Ironhold", "at_war": true},
                {"player_id": 3, "name": "Blackaxe", "at_war": true},
            ],
            "units": [
                {"id": 1, "type": "warrior", "owner": "opp", "player_id": 1, "hp": 100, "cell": [1, 0]},
                {"id": 2, "type": "worker", "owner": "me", "hp": 100, "cell": [1, 0], "moves_left": 0, "held_by": 1},
            ],
            "cities": [],
            "offers": [
                {"offer_id": 1, "unit_id": 2, "unit_type": "worker", "price": price, "turns_left": 3, "affordable": false},
            ],
            "events": [
                {"turn": 1, "type": "combat_resolved", "by": "opp", "to": "me",
                 "text": "Ironhold's warrior attacked and overpowered your worker at (1, 0)."},
                {"turn": 1, "type": "unit_ransom_offered", "by": "opp", "to": "me",
                 "text": format!("Ironhold's warrior seized your worker at (1, 0). Ironhold demands {price} gold for it. (The offer lapses in turn 4)")},
            ],
        })
    );
    assert!(list_observed_event_types(&session, BLACKAXE).is_empty());
}

#[test]
fn observed_events_start_at_the_last_turn_end_and_include_standing_orders() {
    let mut session = create_encounter("warrior", true);
    submit_json(
        &mut session,
        json!({"type": "queue_attack", "unit_id": 1, "target_id": 2}),
    );
    assert_eq!(
        get_observation_json(&session, GOLDVEIN, Options::default())["my_turn"],
        false
    );
    end_turns(&mut session, 3);
    assert_eq!(
        list_observed_event_types(&session, IRONHOLD),
        ["combat_resolved"]
    );
    assert!(list_observed_event_types(&session, GOLDVEIN).is_empty());
    assert_eq!(
        get_observation_json(&session, IRONHOLD, Options::default())["my_turn"],
        true
    );
    end_turns(&mut session, 1);
    assert!(list_observed_event_types(&session, IRONHOLD).is_empty());
}

#[test]
fn observed_events_last_through_the_next_round_without_a_map() {
    let mut session = create_encounter("worker", false);
    resolve_defeat(&mut session, 1, 2, "destroy");
    end_turns(&mut session, 1);
    assert_eq!(
        list_observed_event_types(&session, GOLDVEIN),
        ["combat_resolved", "civilian_destroyed"]
    );
    end_turns(&mut session, 1);
    assert!(list_observed_event_types(&session, GOLDVEIN).is_empty());
    assert_eq!(
        get_observation_json(&session, GOLDVEIN, ALL_OPTIONS).get("map"),
        None
    );
}

#[test]
fn every_observed_legal_command_is_accepted() {
    let create_session = || {
        let mut session = create_encounter("worker", true);
        spawn_unit(&mut session, "founder", IRONHOLD, 5);
        session
    };
    let observation = get_observation_json(&create_session(), IRONHOLD, ALL_OPTIONS);
    let commands = observation["legal_commands"].as_array().unwrap();
    assert!(commands.contains(
        &json!({"type": "attack", "attacker_id": 1, "target_id": 2, "posture": "ransom"})
    ));
    for command in commands {
        create_session()
            .submit_as(IRONHOLD, &serde_json::from_value(command.clone()).unwrap())
            .unwrap();
    }
    assert_eq!(
        observation["odds"],
        json!([{"attacker_id": 1, "target_id": 2, "win": 100, "die": 0, "my_hp": 100, "opp_hp": 0}])
    );
    assert_eq!(observation["map"]["rows"][0].as_str().unwrap().len(), 8);
    assert_eq!(
        observation["rules"]["terrain"]["hills"]["defense_percent"],
        25
    );
}

#[test]
fn observation_reports_game_over_and_refuses_an_unknown_player() {
    let mut session = create_encounter("worker", false);
    for loser in [GOLDVEIN, BLACKAXE] {
        submit_json(
            &mut session,
            json!({"type": "eliminate_player", "player_id": loser}),
        );
    }
    let get_end_state = |viewer| {
        let observation = get_observation_json(&session, viewer, ALL_OPTIONS);
        json!(["game_over", "winner", "eliminated", "legal_commands"].map(|key| &observation[key]))
    };
    assert_eq!(get_end_state(IRONHOLD), json!([true, "me", null, []]));
    assert_eq!(get_end_state(GOLDVEIN), json!([true, "opp", true, []]));
    assert_eq!(
        session
            .get_observation(PlayerId(9), ALL_OPTIONS)
            .unwrap_err()
            .get_code(),
        "unknown_player"
    );
}

/// Creates a game with no map whose rules use every optional combat field.
fn create_strikes_session() -> Session {
    let weapons = json!({
        "axe": {"name": "Axe", "attack": 30, "tags": ["blade"], "meta": {"icon": "secret"}},
        "dart": {"attack": 5, "stats": {"luck": 2}},
        "sling": {"attack": 9, "range": 3, "min_range": 2},
    });
    let units = json!({
        "hero": {"defense": {"default": 3, "city": 8}, "weapons": weapons, "stats": {"luck": {"blade": 1}}},
        "mortar": {
            "attack": 7, "defense": 1, "range": 4, "min_range": 2, "ranged": true, "counter_range": 0,
            "terrain_defense": false, "heal": 5, "can_target": "opponent.is_city",
        },
    });
    create_scenario_session(json!({
        "rules": {
            "combat_model": {"type": "strikes", "damage": "unit.attack"},
            "units": units,
            "terrain": {"bog": {"tags": ["wet"], "stats": {"luck": -1}}},
            "ai_personalities": {},
        },
        "players": [
            {"name": "Ironhold", "units": [{"type": "hero", "name": "Olaf", "data": {"plan": "secret"}}]},
            {
                "name": "Goldvein",
                "cities": [{"name": "Mint", "stats": {"max_hp": 50, "attack": 2}}],
                "units": [{"type": "hero", "stats": {"max_hp": 30}, "data": {"plan": "secret"}}],
            },
        ],
    }))
}

#[test]
fn observation_has_own_names_and_stats_but_no_custom_data() {
    let observation = get_observation_json(&create_strikes_session(), IRONHOLD, ALL_OPTIONS);
    assert_eq!(
        observation["units"],
        json!([
            {"id": 1, "type": "hero", "name": "Olaf", "owner": "me", "hp": 100},
            {"id": 3, "type": "hero", "owner": "opp", "hp": 30, "stats": {"max_hp": 30}},
        ])
    );
    assert_eq!(
        observation["cities"],
        json!([{"id": 2, "name": "Mint", "owner": "opp", "hp": 50, "stats": {"attack": 2, "max_hp": 50}}])
    );
    assert!(!observation.to_string().contains("secret"));
}

#[test]
fn observed_odds_have_one_row_per_usable_weapon() {
    let observation = get_observation_json(&create_strikes_session(), IRONHOLD, ALL_OPTIONS);
    assert_eq!(
        observation["odds"],
        json!([
            {"attacker_id": 1, "target_id": 2, "weapon": "axe", "win": 0, "die": 0, "my_hp": 98, "opp_hp": 20},
            {"attacker_id": 1, "target_id": 2, "weapon": "dart", "win": 0, "die": 0, "my_hp": 98, "opp_hp": 45},
            {"attacker_id": 1, "target_id": 3, "weapon": "axe", "opp_weapon": "axe", "win": 100, "die": 0, "my_hp": 100, "opp_hp": 0},
            {"attacker_id": 1, "target_id": 3, "weapon": "dart", "opp_weapon": "axe", "win": 0, "die": 0, "my_hp": 70, "opp_hp": 25},
        ])
    );
}

#[test]
fn observed_rules_have_the_optional_combat_fields_that_are_set() {
    let rules = &get_observation_json(&create_strikes_session(), IRONHOLD, ALL_OPTIONS)["rules"];
    assert_eq!(
        rules["units"],
        json!({
            "hero": {
                "attack": 0, "defense": {"default": 3, "city": 8}, "range": 1, "movement": 2, "max_hp": 100,
                "domain": "land", "stats": {"luck": {"blade": 1}},
                "weapons": {
                    "axe": {"attack": 30, "tags": ["blade"]},
                    "dart": {"attack": 5, "stats": {"luck": 2}},
                    "sling": {"attack": 9, "range": 3, "min_range": 2},
                },
            },
            "mortar": {
                "attack": 7, "defense": 1, "range": 4, "min_range": 2, "ranged": true, "counter_range": 0,
                "terrain_defense": false, "heal": 5, "can_target": "opponent.is_city", "movement": 2,
                "max_hp": 100, "domain": "land",
            },
        })
    );
    assert_eq!(
        rules["terrain"]["bog"],
        json!({"move_cost": 1, "domains": ["land"], "tags": ["wet"], "stats": {"luck": -1}})
    );
    let model = &rules["combat_model"];
    assert_eq!(
        [&model["type"], &model["damage"]],
        ["strikes", "unit.attack"]
    );
}

#[test]
fn observed_rules_omit_the_optional_combat_fields_that_are_not_set() {
    let rules = json!({"units": {"serf": {"attack": 1, "defense": 2}}, "terrain": {"bog": {}}, "ai_personalities": {}});
    let session =
        create_scenario_session(json!({"rules": rules, "players": [{"name": "Ironhold"}]}));
    assert_eq!(
        get_observation_json(&session, IRONHOLD, ALL_OPTIONS)["rules"],
        json!({
            "units": {"serf": {"attack": 1, "defense": 2, "range": 1, "movement": 2, "max_hp": 100, "domain": "land"}},
            "terrain": {"bog": {"move_cost": 1, "domains": ["land"]}},
        })
    );
}
