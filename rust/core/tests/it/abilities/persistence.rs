//! Abilities and turn state in saves, replays, scenarios and rule changes.

use serde_json::{Value, json};
use spoils::save::{Replay, Scenario};
use spoils::war::AbilityHolder;
use spoils::{Id, Rules, Session};

use super::fixture::{AbilityFixture, NO_MAP, OPEN_MAP, merge_rules};
use crate::support::{
    BLUE, RED, create_abilities_json, create_scenario_session, get_single_event, load_session,
    submit_json,
};

#[test]
fn game_continues_identically_after_each_save_and_in_a_replay() {
    for rows in [OPEN_MAP, NO_MAP] {
        let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), rows);
        let hero = fixture.spawn_holder(
            "archer",
            RED,
            [0, 0],
            &["venom", "fireball", "blitz", "raider", "tough"],
        );
        let enemy = fixture.spawn_unit_at("champion", BLUE, 2, 0);
        let (target_field, target) = if rows.is_empty() {
            ("target_ids", json!([enemy]))
        } else {
            ("cell", json!([2, 0]))
        };
        let commands = [
            json!({"type": "edit_unit", "unit_id": hero, "xp": 10}),
            json!({"type": "promote_unit", "unit_id": hero, "ability": "drill"}),
            json!({"type": "add_ability", "player_id": BLUE, "ability": "banner", "turns": 2}),
            json!({"type": "edit_player", "player_id": RED, "recruitable_types": ["worker"]}),
            json!({"type": "use_ability", "unit_id": hero, "ability": "fireball", target_field: target}),
            json!({"type": "attack", "attacker_id": hero, "target_id": enemy}),
            json!({"type": "edit_unit_turn", "unit_id": hero, "attacks_left": 5}),
            json!({"type": "end_unit_turn", "unit_id": hero}),
            json!({"type": "set_turn", "turn": 5}),
        ];
        let mut session = Session::from(fixture.game.clone());
        session.start_recording();
        let mut events = Vec::new();
        for command in commands
            .into_iter()
            .chain(vec![json!({"type": "end_turn"}); 6])
        {
            let mut reloaded = load_session(&session.save_text());
            let expected = submit_json(&mut session, command.clone());
            assert_eq!(submit_json(&mut reloaded, command), expected);
            assert_eq!(reloaded.save_text(), session.save_text());
            events.extend(expected);
        }
        assert_eq!(
            get_single_event(&events, "unit_killed")["killer_id"],
            json!(hero)
        );
        let mut replay = Replay::from_text(&session.replay_text().unwrap()).unwrap();
        assert_eq!(
            Vec::from_iter(replay.by_ref().flat_map(Result::unwrap)),
            events
        );
        assert_eq!(replay.session().save_text(), session.save_text());
    }
}

#[test]
fn scenario_gives_abilities_to_players_and_units_with_their_full_allowance() {
    let session = create_scenario_session(json!({
        "rules": merge_rules(json!({"abilities": create_abilities_json()})),
        "map": {"grid": "square4", "legend": {".": "plains"}, "rows": ["...."]},
        "players": [
            {"name": "Red", "abilities": ["tough"], "recruitable_types": ["worker"], "units": [{"type": "warrior", "cell": [0, 0], "abilities": ["blitz", "raider"]}]},
            {"name": "Blue", "units": [{"type": "warrior", "cell": [3, 0]}]},
        ],
    }));
    let view = session.game().get_view();
    let unit = view.get_unit(Id(1)).unwrap();
    assert_eq!(
        (
            unit.hp,
            view.get_attacks_left(unit),
            view.get_board()
                .unwrap()
                .find_placement(unit.id)
                .unwrap()
                .moves_left
        ),
        (150, 2, 3)
    );
    assert_eq!(Vec::from_iter(view.iter_recruitable_types(RED)), ["worker"]);
    let sources = view
        .list_ability_statuses(AbilityHolder::Unit(unit.id))
        .into_iter()
        .map(|status| status.source);
    assert_eq!(
        json!(Vec::from_iter(sources)),
        json!(["unit", "unit", "player"])
    );
}

#[test]
fn scenario_with_an_unknown_ability_names_the_file_line_and_field() {
    let text = "{\"rules\": {\"abilities\": {\"drill\": {}}},\n\"players\": [{\"name\": \"Red\", \"units\": [\n{\"type\": \"warrior\", \"abilities\": [\"dril\"]}]}]}";
    let scenario = Scenario::from_bytes("battle.json", text.as_bytes()).unwrap();
    let message = scenario
        .start(Rules::built_in(), 1)
        .err()
        .unwrap()
        .to_string();
    assert!(
        message.contains("battle.json:3: players[0].units[0]") && message.contains("\"drill\""),
        "{message}"
    );
}

fn create_rule_change(abilities: Value) -> Value {
    json!({"type": "set_rules", "rules": {"abilities": abilities}})
}

#[test]
fn rule_change_keeps_held_abilities_durations_and_cooldowns_by_id() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), OPEN_MAP);
    let mage = fixture.spawn_holder("warrior", RED, [0, 0], &["fireball"]);
    fixture.add_ability(mage, "venom", 3);
    fixture.use_ability(mage, "fireball", [1, 0]);
    let list_statuses = |fixture: &AbilityFixture| {
        fixture
            .get_view()
            .list_ability_statuses(AbilityHolder::Unit(mage))
    };
    let expected = list_statuses(&fixture);
    let mut abilities = create_abilities_json();
    abilities["aardvark"] = json!({});
    fixture.submit_json(create_rule_change(abilities));
    assert_eq!(list_statuses(&fixture), expected);
    assert_eq!((expected[0].cooldown, expected[1].turns_left), (2, 3));
    assert_eq!(
        fixture.get_refusal_code(create_rule_change(json!({"venom": {}}))),
        "type_in_use"
    );
}

#[test]
fn rule_change_clamps_hp_moves_and_attacks() {
    let effects = ["max_hp", "movement", "attacks_per_turn"]
        .map(|stat| json!({"stat": stat, "percent": 100}));
    let mut fixture =
        AbilityFixture::from_abilities(json!({"giant": {"effects": effects}}), OPEN_MAP);
    let unit = fixture.spawn_holder("warrior", RED, [0, 0], &["giant"]);
    let get_state = |fixture: &AbilityFixture| {
        (
            fixture.get_hp(unit),
            fixture.get_moves_left(unit),
            fixture.get_attacks_left(unit),
        )
    };
    assert_eq!(get_state(&fixture), (200, 4, 2));
    fixture.submit_json(create_rule_change(json!({"giant": {}})));
    assert_eq!(get_state(&fixture), (100, 2, 1));
}
