//! An invalid save is refused with its cause, and leaves the running game unchanged.

use serde_json::{Value, json};
use spoils::{Refusal, Session};

use crate::support::{BLUE, GREEN, GameFixture, RED, load_session};

/// Creates city 1 and units 2 (a guard), 3 (its captive), 4 (with an order and an undo entry) and 5.
fn create_running_session() -> Session {
    let mut fixture = GameFixture::from_rows(&["......", "....^."]);
    fixture.add_city(BLUE, 5, 0);
    let guard = fixture.spawn_unit_at("warrior", RED, 0, 0);
    let captive = fixture.spawn_unit_at("worker", BLUE, 1, 0);
    let mover = fixture.spawn_unit_at("warrior", RED, 2, 1);
    fixture.spawn_unit_at("warrior", GREEN, 5, 1);
    fixture.demand_ransom(guard, captive);
    fixture.submit_json(json!({"type": "auto_engage", "unit_id": mover}));
    fixture.move_unit(mover, 3, 1);
    fixture.game.into()
}

fn get_load_refusal(text: &str) -> Refusal {
    let mut session = create_running_session();
    let before = session.save_text();
    let refusal = session.load_text(text).unwrap_err();
    assert_eq!(session.save_text(), before);
    refusal
}

fn assert_refused(text: &str, cause: &str) {
    let refusal = get_load_refusal(text);
    assert_eq!(refusal.get_code(), "bad_save", "{refusal}");
    assert!(refusal.to_string().contains(cause), "{cause}: {refusal}");
}

fn edit_save(changes: &[(&str, Value)]) -> String {
    let mut save: Value = serde_json::from_str(&create_running_session().save_text()).unwrap();
    for (pointer, value) in changes {
        *save.pointer_mut(pointer).expect(pointer) = value.clone();
    }
    save.to_string()
}

#[test]
fn well_formed_but_inconsistent_save_is_refused() {
    let conduct = json!({"unit_id": 9, "from_player_id": 1, "until_turn": 2});
    let cases = [
        ("/offers", json!([]), "no offer holds"),
        ("/units/2/piece/cell", json!([1, 0]), "another of its kind"),
        ("/units/3/piece/cell", json!([3, 1]), "with another player"),
        ("/units/3/piece/cell", json!([4, 1]), "cannot enter"),
        ("/units/3/piece/cell", json!([9, 9]), "not on the map"),
        (
            "/units/1/piece/cell",
            json!([2, 0]),
            "on the cell of unit 2",
        ),
        ("/units/3/piece", json!(null), "unit 5 has no cell"),
        (
            "/units/3/piece/moves_left",
            json!(101),
            "more than 100 moves",
        ),
        ("/units/3/id", json!(4), "twice or out of order"),
        ("/units/0/id", json!(1), "both a unit and a city"),
        (
            "/units/3/hp",
            json!(0),
            "unit 5: `hp` must be from 1 to 100, got 0",
        ),
        ("/units/3/xp", json!(u32::MAX), "unit 5: `xp`"),
        ("/units/3/owner", json!(4), "no player 4"),
        ("/units/3/first_owner", json!(0), "`first_owner` 0"),
        ("/units/3/type", json!("dragon"), "no unit type"),
        ("/cities/0/cell", json!([4, 1]), "cannot hold a city"),
        ("/cities/0/hp", json!(99_999), "city 1: `hp`"),
        (
            "/players/0/name",
            json!("a".repeat(201)),
            "player 1: `name`",
        ),
        ("/cities/0/name", json!(""), "city 1: `name`"),
        ("/offers/0/owner", json!(3), "player 3 has no unit 3"),
        (
            "/offers/0/captor_unit_id",
            json!(5),
            "player 1 has no unit 5",
        ),
        ("/offers/0/expires_turn", json!(0), "`expires_turn`"),
        ("/offers/0/price", json!(u64::MAX), "price"),
        ("/last_offer_id", json!(0), "offer 1: `id`"),
        ("/last_offer_id", json!(u32::MAX), "`last_offer_id`"),
        ("/last_id", json!(4), "unit 5: `id`"),
        ("/turn", json!(u32::MAX), "`turn` must be"),
        ("/over", json!(true), "3 of 3 players left"),
        (
            "/current_player_id",
            json!(0),
            "`current_player_id` cannot be 0",
        ),
        ("/players/2/eliminated", json!(true), "not in the game"),
        ("/players/2/id", json!(7), "`id` must be 3"),
        ("/players/0/gold", json!(u64::MAX), "gold"),
        ("/players/0/at_peace_with", json!([2]), "not the reverse"),
        (
            "/players/0/at_peace_with",
            json!([65]),
            "`at_peace_with` has 65",
        ),
        ("/players/0/postures", json!({"1": "ransom"}), "posture"),
        ("/players/0/personality", json!("saint"), "no personality"),
        ("/safe_conducts", json!([conduct]), "safe conduct"),
        ("/undo/0/0", json!(5), "undo"),
        ("/undo/0/1/cell", json!([5, 1]), "undo"),
        (
            "/orders",
            json!({"3": {"order": "auto_engage", "posture": "default"}}),
            "has an order",
        ),
    ];
    for (pointer, value, cause) in cases {
        assert_refused(
            &edit_save(&[(&format!("/position{pointer}"), value)]),
            cause,
        );
    }
    assert_refused(&edit_save(&[("/map", json!(null))]), "no map");
    assert_refused(&edit_save(&[("/map/rows/0", json!("?"))]), "legend");
    let invalid_max_hp = ("/rules/units/warrior/max_hp", json!(0));
    assert_refused(&edit_save(&[invalid_max_hp]), "max_hp");
}

#[test]
fn damaged_chronicle_entry_is_refused() {
    let mut session = create_running_session();
    let save: Value = serde_json::from_str(&session.save_text()).unwrap();
    for command in [
        json!({"type": "place_unit", "unit_id": 5, "cell": [2, 1]}),
        json!({"type": "attack", "attacker_id": 4, "target_id": 5}),
    ] {
        session
            .submit(&spoils::json::from_value(command).unwrap())
            .unwrap();
    }
    let chronicle =
        serde_json::from_str::<Value>(&session.save_text()).unwrap()["chronicle"].take();
    let entry = chronicle["entries"][0].as_str().unwrap();
    for (entries, cause) in [
        (
            json!([&entry[..entry.len() / 8 * 4]]),
            "entries[0]: the entry is damaged",
        ),
        (json!(["not base64"]), "entries[0]"),
        (
            json!([entry, entry]),
            "entries[1]: id 1 or turn 1 is out of order",
        ),
        (json!(["A".repeat(2 << 20)]), "at most 1048576 characters"),
    ] {
        let mut damaged = save.clone();
        damaged["chronicle"] = json!({"last_id": 9, "entries": entries});
        assert_refused(&damaged.to_string(), cause);
    }
}

#[test]
fn damaged_format_1_event_is_refused() {
    let text = include_str!("../../../../tests/compatibility/format_1/no_map/save.json");
    let tag = r#""type":"combat_resolved","#;
    for (damaged, cause) in [
        (format!(r#"{tag}"luck":1,"#), "luck"),
        (format!(r#""luck":1,{tag}"#), "luck"),
        (format!(r#"{tag}"ranged":false,"#), "ranged"),
        (r#""type":"picnic","#.into(), "picnic"),
        (String::new(), "type"),
    ] {
        assert_refused(&text.replace(tag, &damaged), cause);
    }
}

#[test]
fn unreadable_ai_memory_is_discarded() {
    let session = load_session(&edit_save(&[("/ai_memory", json!({"planner": "other"}))]));
    assert_eq!(session.save_text(), create_running_session().save_text());
}

#[test]
fn edited_save_is_refused_unless_its_hash_is_null() {
    let gold_edit = ("/position/players/0/gold", json!(500));
    assert_refused(
        &edit_save(std::slice::from_ref(&gold_edit)),
        "damaged or edited",
    );
    let session = load_session(&edit_save(&[gold_edit, ("/hash", json!(null))]));
    assert_eq!(session.game().get_view().get_player(RED).unwrap().gold, 500);
}

#[test]
fn truncated_save_is_refused() {
    let text = create_running_session().save_text();
    assert_refused("", "is empty");
    for length in (1..text.len()).step_by(97) {
        assert_refused(&text[..length], "truncated");
    }
}

#[test]
fn newer_version_is_reported_before_other_errors() {
    let newer = Refusal::NewerSave { version: 3 };
    assert_eq!(
        get_load_refusal(&edit_save(&[("/version", json!(3))])),
        newer
    );
    let reshaped = r#"{"armies": [], "format": "spoils_save", "version": 3.0}"#;
    assert_eq!(get_load_refusal(reshaped), newer);
}

#[test]
fn other_file_format_is_reported() {
    assert_refused(r#"{"players": []}"#, "not a Spoils save");
    let mut session = create_running_session();
    session.start_recording();
    assert_refused(&session.replay_text().unwrap(), "a replay, not a save");
}

#[test]
fn save_that_exceeds_a_limit_is_refused() {
    let edit_raw_json =
        |pointer, raw: String| edit_save(&[(pointer, json!("@"))]).replace("\"@\"", &raw);
    let deep = format!("{}{}", "[".repeat(5000), "]".repeat(5000));
    assert_refused(
        &edit_raw_json("/rules/units/warrior", deep),
        "nested deeper",
    );
    let wide = format!("[\"{}\"]", "p".repeat(1025));
    assert_refused(
        &edit_raw_json("/map/rows", wide),
        "the limit is 1024 x 1024",
    );
    let too_many_values = format!("[{}\"\"]", "\"\",".repeat(8_000_000));
    assert_refused(
        &edit_raw_json("/map/rows", too_many_values),
        "the limit of 8000000 values",
    );

    let save: Value = serde_json::from_str(&create_running_session().save_text()).unwrap();
    let players = json!(vec![&save["position"]["players"][0]; 65]);
    let with_too_many_players = edit_save(&[("/position/players", players)]);
    assert_refused(&with_too_many_players, "65 players, and the limit is 64");
}
