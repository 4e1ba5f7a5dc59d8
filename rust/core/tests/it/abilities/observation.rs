//! Abilities and turn control in an observation.

use serde_json::{Value, json};
use spoils::report::observation::Options;
use spoils::{PlayerId, Session};

use super::fixture::{AbilityFixture, NO_MAP, OPEN_MAP};
use crate::support::{BLUE, RED, create_abilities_json};

fn get_observation(fixture: &AbilityFixture, viewer: PlayerId) -> Value {
    let options = Options {
        legal_commands: true,
        rules: true,
        map: false,
    };
    serde_json::from_str(
        &Session::from(fixture.game.clone())
            .get_observation(viewer, options)
            .unwrap()
            .to_json(),
    )
    .unwrap()
}

#[test]
fn unit_has_its_abilities_and_only_its_owner_sees_attacks_and_promotions() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), OPEN_MAP);
    let hero = fixture.spawn_holder("warrior", RED, [0, 0], &["blitz", "fireball"]);
    fixture.spawn_holder("champion", BLUE, [1, 1], &["banner"]);
    fixture.add_ability(hero, "tough", 3);
    fixture.set_xp(hero, 10);
    fixture.use_ability(hero, "fireball", [2, 2]);
    let mut expected = json!({
        "id": 1, "type": "warrior", "owner": "opp", "player_id": 1, "hp": 100, "cell": [0, 0], "level": 1,
        "abilities": ["blitz", "fireball", "tough"], "auras": ["banner"], "turns_left": {"tough": 3}, "cooldowns": {"fireball": 2},
        "effective_stats": {"attacks_per_turn": 2, "income": 1, "max_hp": 150, "movement": 1},
    });
    assert_eq!(get_observation(&fixture, BLUE)["units"][0], expected);
    let private = json!({"owner": "me", "moves_left": 0, "attacks_left": 1, "pending_promotions": 1, "promotion_options": ["drill", "raider"]});
    let fields = expected.as_object_mut().unwrap();
    fields.remove("player_id");
    fields.extend(private.as_object().unwrap().clone());
    assert_eq!(get_observation(&fixture, RED)["units"][0], expected);
}

#[test]
fn changed_weapon_stats_are_listed_by_weapon() {
    let rules = json!({
        "abilities": {"sharp": {"effects": [{"stat": "attack", "percent": 50}]}},
        "units": {"ranger": {"defense": 5, "abilities": ["sharp"], "weapons": {"bow": {"attack": 4, "range": 2}, "axe": {"attack": 8}}}},
    });
    let mut fixture = AbilityFixture::new(rules, NO_MAP);
    fixture.spawn_unit("ranger", RED);
    assert_eq!(
        get_observation(&fixture, RED)["units"][0],
        json!({"id": 1, "type": "ranger", "owner": "me", "hp": 100, "abilities": ["sharp"], "effective_weapons": {"axe": {"attack": 12}, "bow": {"attack": 6}}})
    );
}

#[test]
fn every_legal_command_is_accepted_and_each_action_has_its_result() {
    for rows in [OPEN_MAP, NO_MAP] {
        let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), rows);
        let healer = fixture.spawn_holder("warrior", RED, [0, 0], &["heal"]);
        fixture.set_hp(healer, 50);
        fixture.set_xp(healer, 10);
        let observation = get_observation(&fixture, RED);
        let commands = observation["legal_commands"].as_array().unwrap();
        for command in commands {
            Session::from(fixture.game.clone())
                .submit_as(RED, &serde_json::from_value(command.clone()).unwrap())
                .unwrap();
        }
        for expected in ["use_ability", "promote_unit", "end_unit_turn"] {
            assert!(
                commands.iter().any(|command| command["type"] == expected),
                "{expected}"
            );
        }
        assert_eq!(
            observation["action_results"][0]["hp_after"],
            json!({"1": 80})
        );
    }
}

#[test]
fn rules_have_descriptions_and_the_turn_rules_that_differ() {
    let rules = json!({
        "combat_balance": {"attack_requires_movement": false, "advance_on_kill": false},
        "abilities": {"swift": {"name": "Swift", "meta": {"icon": "boot"}, "promotion": {"when": "unit.level > 1"}, "effects": [{"stat": "movement", "add": 1}]}},
        "units": {"scout": {"attack": 1, "defense": 1, "abilities": ["swift"], "attacks_per_turn": 2}},
        "terrain": {"hills": {"abilities": ["swift"]}},
    });
    let mut fixture = AbilityFixture::new(rules, OPEN_MAP);
    fixture.submit_json(json!({"type": "edit_player", "player_id": RED, "recruitable_types": []}));
    let observation = get_observation(&fixture, RED);
    let rules = &observation["rules"];
    assert_eq!(
        rules["abilities"],
        json!({"swift": {"name": "Swift", "description": ["+1 movement"], "promotion": {"when": "unit.level > 1"}}})
    );
    assert_eq!(
        [
            "attack_requires_movement",
            "advance_on_kill",
            "capture_ends_turn"
        ]
        .map(|key| rules.get(key)),
        [Some(&json!(false)), Some(&json!(false)), None]
    );
    assert_eq!(
        json!([
            rules["units"]["scout"]["abilities"],
            rules["units"]["scout"]["attacks_per_turn"],
            rules["terrain"]["hills"]["abilities"]
        ]),
        json!([["swift"], 2, ["swift"]])
    );
    assert_eq!(observation["recruitable_types"], json!([]));
}

#[test]
fn rules_that_use_none_of_it_add_no_key() {
    for rows in [OPEN_MAP, NO_MAP] {
        let mut fixture = AbilityFixture::new(json!({}), rows);
        let veteran = fixture.spawn_unit_at("warrior", RED, 0, 0);
        fixture.spawn_unit_at("tower", RED, 1, 0);
        fixture.set_xp(veteran, 10);
        let text = get_observation(&fixture, RED).to_string();
        for key in [
            "abilities",
            "attacks_",
            "promotion",
            "effective",
            "advance_on_kill",
            "recruitable",
            "action_results",
        ] {
            assert!(!text.contains(key), "{key}");
        }
    }
}
