//! Checks what the chronicle stores, and that its size is bounded.

use serde_json::{Value, json};
use spoils::report::chronicle::{Filter, SPECTATOR};
use spoils::save::{Replay, SaveOptions};
use spoils::{Attack, Command, Id, Session};

use crate::support::{
    BLUE, GOLDVEIN, GameFixture, RED, create_encounter, end_turns, load_session, resolve_defeat,
    spawn_unit, submit_json,
};

fn list_entries(session: &Session) -> Vec<(u64, String)> {
    let entries = session
        .get_chronicle()
        .iter_entries(session.game().get_view(), SPECTATOR, 0);
    let entries = Vec::from_iter(entries.map(|entry| (entry.id, entry.text.to_string())));
    let count = session
        .get_chronicle()
        .count_entries(SPECTATOR, &Filter::default());
    assert_eq!(count, entries.len());
    entries
}

/// Adds two entries: a combat and a capture.
fn capture_worker(session: &mut Session) {
    spawn_unit(session, "worker", GOLDVEIN, 0);
    let worker = session.game().get_view().iter_units().last().unwrap().id;
    resolve_defeat(session, 1, worker.0, "capture");
}

fn create_siege() -> (Session, [Value; 2], [Id; 3]) {
    let mut fixture = GameFixture::from_rows(&[&".".repeat(30)]);
    let city_id = fixture.add_city(RED, 29, 0);
    let unit_ids = [0, 1, 2].map(|x| fixture.spawn_unit_at("warrior", BLUE, x, 0));
    let orders = ["attack_city", "form_squad"]
        .map(|name| json!({"type": name, "unit_ids": unit_ids, "city_id": city_id}));
    (fixture.game.into(), orders, unit_ids)
}

fn cancel_orders(session: &mut Session, unit_ids: [Id; 3]) {
    for unit_id in unit_ids {
        session.submit(&Command::CancelOrder { unit_id }).unwrap();
    }
}

#[test]
fn limit_evicts_the_oldest_entries_and_keeps_the_text_of_the_rest() {
    let mut unlimited = create_encounter("worker", false);
    let mut limited = unlimited.clone();
    limited.set_max_chronicle_entries(3);
    for _ in 0..5 {
        capture_worker(&mut unlimited);
        capture_worker(&mut limited);
        let all = list_entries(&unlimited);
        assert_eq!(list_entries(&limited), all[all.len().saturating_sub(3)..]);
    }
    let restored = load_session(&limited.save_text());
    assert_eq!(restored.get_chronicle().get_max_entries(), 3);
    assert_eq!(list_entries(&restored), list_entries(&limited));
    limited.set_max_chronicle_entries(0);
    assert_eq!(list_entries(&limited), []);
}

#[test]
fn save_can_omit_the_entries_and_ids_continue() {
    let mut session = create_encounter("worker", false);
    capture_worker(&mut session);
    let mut restored = load_session(&session.save_text_with(SaveOptions { chronicle: false }));
    assert_eq!(restored.game().state_hash(), session.game().state_hash());
    assert_eq!(list_entries(&restored), []);
    capture_worker(&mut restored);
    assert_eq!(list_entries(&restored)[0].0, 3);
}

/// Runs `combat_count` combats whose entries take 51 kB each.
fn run_maximum_size_combats(combat_count: usize, is_recorded: bool) -> Session {
    let mut fixture = GameFixture::without_map();
    let (archer, target) = (
        fixture.spawn_unit("archer", RED),
        fixture.spawn_unit("champion", BLUE),
    );
    let mut attack = Attack::new(archer, target);
    let rows = (0..32).map(|index| (format!("{index:02}{}", "🐉".repeat(198)).into(), 1));
    attack.attacker_modifiers = rows.collect();
    attack.defender_modifiers = attack.attacker_modifiers.clone();
    let mut session = Session::from(fixture.game);
    if is_recorded {
        session.start_recording();
    }
    for _ in 0..combat_count {
        session.submit(&Command::Attack(attack.clone())).unwrap();
        submit_json(
            &mut session,
            json!({"type": "edit_unit", "unit_id": target, "hp": 100}),
        );
    }
    session
}

#[test]
fn replay_history_has_no_byte_limit() {
    let session = run_maximum_size_combats(1_700, true);
    let replay = Replay::from_text(&session.replay_text().unwrap()).unwrap();
    let history = replay.read_history().unwrap().unwrap();
    let combats = history
        .iter_entries(SPECTATOR)
        .filter(|entry| entry.get_breakdown().is_some());
    assert_eq!(combats.count(), 1_700);
}

#[test]
fn entries_of_the_maximum_size_never_make_a_save_unloadable() {
    // Without the size limit, these entries would take 270 MB.
    let session = run_maximum_size_combats(4_000, false);
    let count_entries = |session: &Session| {
        session
            .get_chronicle()
            .count_entries(SPECTATOR, &Filter::default())
    };
    assert!((1_000..2_000).contains(&count_entries(&session)));
    assert_eq!(
        count_entries(&load_session(&session.save_text())),
        count_entries(&session)
    );
}

#[test]
fn orders_that_never_ran_leave_no_entries() {
    let (mut session, orders, unit_ids) = create_siege();
    for order in [0, 0, 1, 1, 0, 1].map(|index| &orders[index]) {
        submit_json(&mut session, order.clone());
        let expected_count = usize::from(order["type"] == "form_squad");
        assert_eq!(list_entries(&session).len(), expected_count, "{order}");
        let mut restored = load_session(&session.save_text());
        cancel_orders(&mut restored, unit_ids);
        assert_eq!(list_entries(&restored), []);
    }
}

#[test]
fn cancelling_an_order_that_has_run_is_recorded() {
    for (order_index, expected_count) in [(0, 3), (1, 1)] {
        let (mut session, orders, unit_ids) = create_siege();
        submit_json(&mut session, orders[order_index].clone());
        end_turns(&mut session, 2);
        let count_before = list_entries(&session).len();
        cancel_orders(&mut session, unit_ids);
        assert_eq!(list_entries(&session).len(), count_before + expected_count);
    }
}

#[test]
fn removing_or_renaming_a_unit_type_does_not_change_old_entries() {
    let mut session = create_encounter("worker", false);
    let mut units = session.game().get_rules().to_patch().0["units"].take();
    units["warrior"]["name"] = json!("King Olaf");
    units["worker"]["name"] = json!("AT-AT");
    submit_json(
        &mut session,
        json!({"type": "set_rules", "rules": {"units": units}}),
    );
    resolve_defeat(&mut session, 1, 2, "destroy");
    let before = list_entries(&session);
    assert_eq!(
        before[1].1,
        "Ironhold's King Olaf destroyed Goldvein's AT-AT."
    );

    let units = json!({"warrior": {"attack": 1, "defense": 1}});
    submit_json(
        &mut session,
        json!({"type": "set_rules", "rules": {"units": units}}),
    );
    assert_eq!(list_entries(&load_session(&session.save_text())), before);
}
