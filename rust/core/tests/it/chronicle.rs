//! The text of chronicle entries for each viewer.

use serde_json::json;
use spoils::report::chronicle::{Filter, Kind, SPECTATOR, Severity};
use spoils::{Event, PlayerId, Session};

use crate::support::{
    BLACKAXE, GOLDVEIN, IRONHOLD, create_encounter, end_turns, load_session, resolve_defeat,
    spawn_unit, submit_json,
};

fn list_entry_texts(session: &Session, viewer: PlayerId) -> Vec<String> {
    let entries = session
        .get_chronicle()
        .iter_entries(session.game().get_view(), viewer, 0);
    entries.map(|entry| entry.text.to_string()).collect()
}

/// Returns the text of one entry for Ironhold, Goldvein and a spectator.
fn get_text_per_viewer(session: &Session, index_from_end: usize) -> [String; 3] {
    [IRONHOLD, GOLDVEIN, SPECTATOR].map(|viewer| {
        list_entry_texts(session, viewer)
            .into_iter()
            .nth_back(index_from_end)
            .unwrap()
    })
}

fn create_ransom_session() -> Session {
    let mut session = create_encounter("worker", false);
    resolve_defeat(&mut session, 1, 2, "ransom");
    session
}

#[test]
fn capture_entry_uses_the_previous_owner_and_is_visible_only_to_participants() {
    let mut session = create_encounter("dwarf_founder", true);
    spawn_unit(&mut session, "warrior", GOLDVEIN, 7);
    resolve_defeat(&mut session, 1, 2, "capture");
    assert_eq!(
        get_text_per_viewer(&session, 1)[0],
        "Your warrior attacked and overpowered Goldvein's dwarf founder at (1, 0)."
    );
    assert_eq!(
        get_text_per_viewer(&session, 0),
        [
            "Your warrior captured Goldvein's dwarf founder at (1, 0). It now serves you!",
            "Ironhold's warrior captured your dwarf founder at (1, 0). It now serves Ironhold!",
            "Ironhold's warrior captured Goldvein's dwarf founder at (1, 0). It now serves Ironhold!",
        ]
    );
    assert!(list_entry_texts(&session, BLACKAXE).is_empty());
}

#[test]
fn combat_entry_has_viewer_relative_losses_and_details() {
    let mut session = create_encounter("warrior", true);
    let events = submit_json(
        &mut session,
        json!({"type": "attack", "attacker_id": 1, "target_id": 2, "attacker_modifiers": {"Mud": -50}}),
    );
    let Event::CombatResolved(combat) = &events[0] else {
        panic!("{events:?}")
    };
    let (dealt, taken, hp_left) = (
        combat.get_damage_dealt(),
        combat.get_damage_taken(),
        combat.defender_hp_after,
    );
    assert_eq!(
        get_text_per_viewer(&session, 0),
        [
            format!(
                "Your warrior attacked Goldvein's warrior at (1, 0), leaving it with {hp_left} HP. (You lost {taken} HP, they lost {dealt})"
            ),
            format!(
                "Ironhold's warrior attacked your warrior at (1, 0), leaving it with {hp_left} HP. (You lost {dealt} HP, they lost {taken})"
            ),
            format!(
                "Ironhold's warrior attacked Goldvein's warrior at (1, 0), leaving it with {hp_left} HP. (The attacker lost {taken} HP, the defender {dealt})"
            ),
        ]
    );
    let entry = session
        .get_chronicle()
        .iter_entries(session.game().get_view(), GOLDVEIN, 0)
        .next()
        .unwrap();
    let details: Vec<String> = entry
        .format_details()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        details[1..3],
        [
            "  Mud: -50%".to_owned(),
            format!("  Rolled {}", combat.attacker_roll)
        ]
    );
    assert_eq!(details[6], "  Hills: +25%");
    assert_eq!(details[8], format!("  HP 100, then {hp_left}"));
    assert_eq!(
        (entry.severity, entry.cell),
        (Severity::Warning, combat.cell)
    );
}

#[test]
fn death_produces_one_entry() {
    let mut session = create_encounter("spearman", false);
    spawn_unit(&mut session, "horseman", IRONHOLD, 0);
    submit_json(
        &mut session,
        json!({"type": "edit_unit", "unit_id": 3, "hp": 1}),
    );
    submit_json(
        &mut session,
        json!({"type": "attack", "attacker_id": 3, "target_id": 2}),
    );
    resolve_defeat(&mut session, 1, 2, "destroy");
    let texts = list_entry_texts(&session, GOLDVEIN);
    assert!(
        texts[0].starts_with("Ironhold's horseman attacked your spearman and died. (You lost ")
    );
    assert_eq!(
        texts[1..],
        ["Ironhold's warrior attacked and killed your spearman."]
    );
    let first = session
        .get_chronicle()
        .iter_entries(session.game().get_view(), GOLDVEIN, 0)
        .next()
        .unwrap();
    assert!(
        first
            .format_details()
            .iter()
            .any(|line| line.to_string().starts_with("  Against mounted: +"))
    );
}

#[test]
fn ransom_offer_and_payment_have_entries() {
    let mut session = create_ransom_session();
    let price = session
        .game()
        .get_view()
        .iter_offers()
        .next()
        .unwrap()
        .price;
    assert_eq!(
        get_text_per_viewer(&session, 0)[..2],
        [
            format!(
                "Your warrior seized Goldvein's worker. You demand {price} gold for it. (The offer lapses in turn 4)"
            ),
            format!(
                "Ironhold's warrior seized your worker. Ironhold demands {price} gold for it. (The offer lapses in turn 4)"
            ),
        ]
    );
    submit_json(
        &mut session,
        json!({"type": "edit_player", "player_id": GOLDVEIN, "gold": price}),
    );
    submit_json(
        &mut session,
        json!({"type": "accept_ransom", "offer_id": 1}),
    );
    assert_eq!(
        get_text_per_viewer(&session, 0),
        [
            format!("Goldvein paid you {price} gold to free their worker."),
            format!("You paid Ironhold {price} gold to free your worker."),
            format!("Goldvein paid Ironhold {price} gold to free their worker."),
        ]
    );
}

#[test]
fn unpaid_ransom_has_an_entry_for_both_players() {
    let endings = [
        (
            json!({"type": "refuse_ransom", "offer_id": 1}),
            "Goldvein refused to pay you",
            "You refused to pay Ironhold",
        ),
        (
            json!({"type": "remove_unit", "unit_id": 1}),
            "Goldvein's worker escaped from you",
            "Your worker escaped from Ironhold",
        ),
        (
            json!({"type": "remove_unit", "unit_id": 2}),
            "for Goldvein's worker no longer",
            "for your worker no longer",
        ),
        (
            json!({"type": "eliminate_player", "player_id": GOLDVEIN}),
            "Nobody is left to pay",
            "You are out of the game.",
        ),
    ];
    for (command, captor_text, owner_text) in endings {
        let mut session = create_ransom_session();
        submit_json(&mut session, command);
        for (viewer, expected) in [(IRONHOLD, captor_text), (GOLDVEIN, owner_text)] {
            let texts = list_entry_texts(&session, viewer).join("\n");
            assert!(texts.contains(expected), "{texts}");
        }
    }
}

#[test]
fn expiry_entry_has_the_turn_that_just_started() {
    let mut session = create_ransom_session();
    end_turns(&mut session, 3);
    let entries: Vec<_> = session
        .get_chronicle()
        .iter_entries(session.game().get_view(), GOLDVEIN, 2)
        .collect();
    assert_eq!(
        entries.iter().map(|entry| entry.turn).collect::<Vec<_>>(),
        [4, 4]
    );
    assert!(
        entries[0]
            .text
            .to_string()
            .starts_with("Time ran out to pay")
    );
    assert_eq!(
        entries[1].text.to_string(),
        "Your worker now serves Ironhold!"
    );
}

#[test]
fn conquest_and_elimination_are_public_but_combat_is_private() {
    let mut session = create_encounter("warrior", true);
    submit_json(
        &mut session,
        json!({"type": "add_city", "name": "Mint", "owner": GOLDVEIN, "cell": [1, 0]}),
    );
    spawn_unit(&mut session, "worker", GOLDVEIN, 1);
    resolve_defeat(&mut session, 1, 3, "destroy");
    assert_eq!(
        list_entry_texts(&session, BLACKAXE),
        [
            "Ironhold's warrior conquered Goldvein's city Mint at (1, 0). Ironhold now holds Mint!",
            "Goldvein is out of the game.",
        ]
    );
    assert_eq!(
        list_entry_texts(&session, GOLDVEIN)[..4],
        [
            "Ironhold's warrior stormed your city Mint at (1, 0).",
            "Ironhold's warrior conquered your city Mint at (1, 0). Ironhold now holds Mint!",
            "Ironhold's warrior overran and killed your warrior at (1, 0).",
            "Ironhold's warrior destroyed your worker at (1, 0).",
        ]
    );
    submit_json(
        &mut session,
        json!({"type": "eliminate_player", "player_id": BLACKAXE}),
    );
    assert_eq!(
        get_text_per_viewer(&session, 0),
        [
            "You won the war!",
            "Ironhold won the war!",
            "Ironhold won the war!"
        ]
    );
}

#[test]
fn peace_entry_names_the_other_player_and_cancels_a_queued_attack() {
    let mut session = create_encounter("warrior", true);
    submit_json(
        &mut session,
        json!({"type": "queue_attack", "unit_id": 1, "target_id": 2}),
    );
    submit_json(
        &mut session,
        json!({"type": "set_at_war", "player_id": IRONHOLD, "other_player_id": GOLDVEIN, "at_war": false}),
    );
    assert_eq!(
        get_text_per_viewer(&session, 0),
        [
            "You made peace with Goldvein.",
            "You made peace with Ironhold.",
            "Ironhold made peace with Goldvein."
        ]
    );
    end_turns(&mut session, 1);
    assert!(
        list_entry_texts(&session, IRONHOLD)[1].starts_with("Your queued attack was called off")
    );
    assert_eq!(list_entry_texts(&session, GOLDVEIN).len(), 1);
}

#[test]
fn mission_and_squad_entries_are_visible_only_to_the_owner() {
    let mut session = create_encounter("worker", true);
    submit_json(
        &mut session,
        json!({"type": "add_city", "name": "Mint", "owner": GOLDVEIN, "cell": [7, 0]}),
    );
    for x in 2..5 {
        spawn_unit(&mut session, "warrior", IRONHOLD, x);
    }
    submit_json(
        &mut session,
        json!({"type": "attack_city", "unit_ids": [1], "city_id": 3}),
    );
    submit_json(
        &mut session,
        json!({"type": "form_squad", "unit_ids": [4, 5, 6], "city_id": 3}),
    );
    submit_json(&mut session, json!({"type": "remove_unit", "unit_id": 1}));
    submit_json(&mut session, json!({"type": "remove_unit", "unit_id": 4}));
    submit_json(
        &mut session,
        json!({"type": "set_at_war", "player_id": IRONHOLD, "other_player_id": GOLDVEIN, "at_war": false}),
    );
    end_turns(&mut session, 1);
    assert_eq!(
        list_entry_texts(&session, IRONHOLD),
        [
            "Your squad of 3 units is assembling against Mint.",
            "Your warrior failed in its mission against Mint: it was lost.",
            "You made peace with Goldvein.",
            "Your squad failed in its mission against Mint: the city is no longer an enemy's. (1 unit lost)",
        ]
    );
    assert_eq!(
        list_entry_texts(&session, GOLDVEIN),
        ["You made peace with Ironhold."]
    );
}

#[test]
fn player_names_are_not_interpreted() {
    let mut session = create_encounter("worker", false);
    let name = "[b]{target}%s";
    submit_json(
        &mut session,
        json!({"type": "edit_player", "player_id": IRONHOLD, "name": name}),
    );
    resolve_defeat(&mut session, 1, 2, "capture");
    assert_eq!(
        get_text_per_viewer(&session, 0)[1],
        format!("{name}'s warrior captured your worker. It now serves {name}!")
    );
}

#[test]
fn pages_match_the_filtered_entries_as_the_chronicle_grows() {
    let mut session = create_encounter("warrior", false);
    let filters = [
        Filter::default(),
        Filter {
            severities: Some(vec![Severity::Critical]),
            ..Filter::default()
        },
        Filter {
            kinds: Some(vec![Kind::Ransom, Kind::Capture]),
            since_turn: 3,
            ..Filter::default()
        },
        Filter {
            kinds: Some(vec![]),
            ..Filter::default()
        },
    ];
    for round in 0..12 {
        spawn_unit(&mut session, "worker", [GOLDVEIN, BLACKAXE][round % 2], 0);
        resolve_defeat(
            &mut session,
            1,
            round as u32 + 3,
            ["capture", "ransom", "destroy"][round % 3],
        );
        end_turns(&mut session, 1);
        let (chronicle, view) = (session.get_chronicle(), session.game().get_view());
        for viewer in [SPECTATOR, IRONHOLD, GOLDVEIN, BLACKAXE] {
            for filter in &filters {
                let expected: Vec<u64> = chronicle
                    .iter_entries(view, viewer, filter.since_turn)
                    .filter(|entry| {
                        filter
                            .kinds
                            .as_ref()
                            .is_none_or(|kinds| kinds.contains(&entry.kind))
                    })
                    .filter(|entry| {
                        filter
                            .severities
                            .as_ref()
                            .is_none_or(|list| list.contains(&entry.severity))
                    })
                    .map(|entry| entry.id)
                    .collect();
                assert_eq!(chronicle.count_entries(viewer, filter), expected.len());
                let page = chronicle
                    .get_page(view, viewer, filter, 2, 5)
                    .map(|entry| entry.id);
                assert!(page.eq(expected.into_iter().skip(2).take(5)));
            }
        }
    }
    // Six workers were lost, and one ransom offer has expired into a capture.
    assert_eq!(
        session.get_chronicle().count_entries(GOLDVEIN, &filters[1]),
        7
    );
}

#[test]
fn entries_are_identical_after_load() {
    let session = create_ransom_session();
    let copy = load_session(&session.save_text());
    assert_eq!(
        list_entry_texts(&copy, GOLDVEIN),
        list_entry_texts(&session, GOLDVEIN)
    );
}
