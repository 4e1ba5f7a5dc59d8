//! Chronicle entries for abilities.

use serde_json::{Value, json};
use spoils::report::chronicle::{Entry, SPECTATOR, Severity};
use spoils::{PlayerId, Session};

use super::fixture::{AbilityFixture, NO_MAP};
use crate::support::{BLUE, GREEN, RED, end_turns, load_session, submit_json};

/// Creates a game with no map, Red's warrior (id 1) that has `abilities`, and Blue's warrior (2) and worker (3).
fn create_session(abilities: &[&str], combat_model: Value) -> Session {
    let rules = json!({
        "combat_model": combat_model,
        "combat_balance": {"xp_melee_attack": 0, "xp_melee_defense": 0},
        "abilities": {
            "bolt": {"name": "Bolt", "action": {"radius": 1, "damage": 60}},
            "cure": {"name": "Cure", "action": {"remove_ability": "poison"}},
            "drill": {"name": "Drill", "promotion": {}, "effects": [{"stat": "strength", "percent": 20}]},
            "poison": {"name": "Poison", "triggers": [{"on": "turn_start", "damage": 10}]},
            "venom": {"name": "Venom", "triggers": [{"on": "hit", "affects": "opponent", "damage": 15}, {"on": "hit", "affects": "opponent", "add_ability": "poison", "turns": 1}]},
            "blast": {"name": "Blast", "triggers": [{"on": "kill", "heal": 25}]},
        },
    });
    let mut fixture = AbilityFixture::new(rules, NO_MAP);
    fixture.spawn_holder("warrior", RED, [0, 0], abilities);
    fixture.spawn_unit("warrior", BLUE);
    fixture.spawn_unit("worker", BLUE);
    Session::from(fixture.game.clone())
}

fn create_ratio_session(abilities: &[&str]) -> Session {
    create_session(abilities, json!({"type": "ratio"}))
}

/// Returns the entries after a change of every ability's name and a round trip through a save.
fn list_entries(session: &Session, viewer: PlayerId) -> Vec<Entry> {
    let mut session = load_session(&session.save_text());
    let abilities = Value::from_iter(
        session
            .game()
            .get_rules()
            .abilities
            .get_ids()
            .iter()
            .map(|id| (id.as_str(), json!({"name": "Renamed"}))),
    );
    submit_json(
        &mut session,
        json!({"type": "set_rules", "rules": {"abilities": abilities}}),
    );
    let session = load_session(&session.save_text());
    session
        .get_chronicle()
        .iter_entries(session.game().get_view(), viewer, 0)
        .collect()
}

fn list_texts(session: &Session, viewer: PlayerId) -> Vec<String> {
    list_entries(session, viewer)
        .iter()
        .map(|entry| entry.text.to_string())
        .collect()
}

fn attack_with_result(
    session: &mut Session,
    attacker_hp: u32,
    defender_hp: u32,
) -> Vec<spoils::Event> {
    submit_json(
        session,
        json!({"type": "attack", "attacker_id": 1, "target_id": 2, "outcomes": [{"attacker_hp": attacker_hp, "defender_hp": defender_hp}]}),
    )
}

#[test]
fn action_has_one_entry_for_its_use_and_one_for_each_victim() {
    let mut session = create_ratio_session(&["bolt"]);
    submit_json(
        &mut session,
        json!({"type": "edit_unit", "unit_id": 3, "hp": 10}),
    );
    submit_json(
        &mut session,
        json!({"type": "use_ability", "unit_id": 1, "ability": "bolt", "target_ids": [2, 3]}),
    );
    submit_json(
        &mut session,
        json!({"type": "use_ability", "unit_id": 1, "ability": "bolt", "target_ids": [2]}),
    );
    assert_eq!(
        list_texts(&session, RED)[..2],
        [
            "Your warrior used Bolt, affecting 2 units.",
            "Blue's warrior took 60 damage from Bolt, leaving it with 40 HP. (Caused by you)",
        ]
    );
    assert_eq!(
        list_texts(&session, BLUE),
        [
            "Your warrior took 60 damage from Bolt, leaving it with 40 HP. (Caused by Red)",
            "Your worker was destroyed by Bolt. (Caused by Red)",
            "Your warrior was killed by Bolt. (Caused by Red)",
        ]
    );
    assert_eq!(
        Vec::from_iter(
            list_entries(&session, BLUE)
                .iter()
                .map(|entry| entry.severity)
        ),
        [Severity::Warning, Severity::Critical, Severity::Critical]
    );
    assert!(list_texts(&session, GREEN).is_empty());
}

#[test]
fn kill_with_no_source_has_no_acting_player() {
    let mut session = create_ratio_session(&["poison"]);
    submit_json(
        &mut session,
        json!({"type": "edit_unit", "unit_id": 1, "hp": 10, "name": "Sir Bors"}),
    );
    end_turns(&mut session, 1);
    assert_eq!(
        list_texts(&session, RED),
        ["Sir Bors was killed by Poison."]
    );
    assert_eq!(
        list_texts(&session, SPECTATOR),
        ["Red's Sir Bors was killed by Poison."]
    );
    let entry = &list_entries(&session, RED)[0];
    assert_eq!(
        (entry.by, entry.to, entry.event.get_type()),
        (None, Some(RED), "unit_killed")
    );
}

#[test]
fn status_effect_is_reported_from_the_hit_until_it_expires() {
    let mut session = create_ratio_session(&["venom"]);
    submit_json(
        &mut session,
        json!({"type": "edit_unit", "unit_id": 2, "name": "Sir Bors"}),
    );
    let events = attack_with_result(&mut session, 100, 90);
    end_turns(&mut session, 1);
    assert_eq!(
        list_texts(&session, BLUE),
        [
            "Red's warrior attacked Sir Bors, leaving it with 75 HP. Venom dealt 15 damage to your unit. (You lost 25 HP)",
            "Sir Bors gained Poison for 1 turn. (Caused by Red)",
            "Sir Bors took 10 damage from Poison, leaving it with 65 HP. (Caused by Red)",
            "Poison wore off for Sir Bors.",
        ]
    );
    assert!(list_texts(&session, RED)[0].contains("Venom dealt 15 damage to their unit."));
    assert_eq!(list_entries(&session, RED)[0].event, events[0]);
}

#[test]
fn healing_by_a_trigger_is_in_the_combat_text() {
    let mut session = create_ratio_session(&["blast"]);
    attack_with_result(&mut session, 60, 0);
    assert_eq!(
        list_texts(&session, SPECTATOR),
        [
            "Red's warrior attacked and killed Blue's warrior. Blast healed the attacker for 25 HP. (The attacker lost 15 HP, the defender 100)"
        ]
    );
}

#[test]
fn details_list_ability_rows_and_triggers_under_both_models() {
    for model in [
        json!({"type": "ratio"}),
        json!({"type": "strikes", "damage": 0}),
    ] {
        let mut session = create_session(&["venom", "drill"], model);
        submit_json(
            &mut session,
            json!({"type": "attack", "attacker_id": 1, "target_id": 2}),
        );
        let entry = &list_entries(&session, RED)[0];
        let details = Vec::from_iter(entry.format_details().iter().map(ToString::to_string));
        assert_eq!(details[1], "  Drill: +20%");
        assert_eq!(
            details[details.len() - 3..],
            [
                "Triggers",
                "  Attacker: Venom dealt 15 damage to the defender.",
                "  Attacker: Venom was triggered."
            ]
        );
        assert!(!entry.text.to_string().contains("Neither side was hurt"));
    }
}

#[test]
fn promotions_cures_and_timed_abilities_have_entries_and_permanent_set_up_has_none() {
    let mut session = create_ratio_session(&["cure"]);
    for command in [
        json!({"type": "edit_unit", "unit_id": 1, "xp": 10}),
        json!({"type": "promote_unit", "unit_id": 1, "ability": "drill"}),
        json!({"type": "add_ability", "unit_id": 1, "ability": "poison"}),
        json!({"type": "use_ability", "unit_id": 1, "ability": "cure"}),
        json!({"type": "remove_ability", "unit_id": 1, "ability": "cure"}),
        json!({"type": "add_ability", "player_id": RED, "ability": "venom", "turns": 2}),
    ] {
        submit_json(&mut session, command);
    }
    end_turns(&mut session, 2);
    assert_eq!(
        list_texts(&session, RED),
        [
            "Your warrior earned the promotion Drill.",
            "Your warrior used Cure, affecting 1 unit.",
            "Your warrior lost Poison.",
            "Your units gained Venom for 2 turns.",
            "Venom wore off for your units.",
        ]
    );
    assert_eq!(
        list_texts(&session, SPECTATOR)[3..],
        [
            "Red's units gained Venom for 2 turns.",
            "Venom wore off for Red's units."
        ]
    );
    assert!(list_texts(&session, BLUE).is_empty());
}
