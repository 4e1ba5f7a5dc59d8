//! The `move` order.

use serde_json::{Value, json};
use spoils::save::Replay;
use spoils::{Command, Event, Id, Session};

use super::create_square_fixture;
use crate::support::{
    BLUE, GameFixture, RED, count_events, get_single_event, load_session, submit_json,
};

fn create_order(unit_id: Id, x: i32) -> Value {
    json!({"type": "order_move", "unit_id": unit_id, "cell": [x, 0]})
}

/// Returns a game in which Red's worker at (0, 0) is ordered to (6, 0).
fn create_ordered_worker() -> (GameFixture, Id) {
    let mut fixture = create_square_fixture(&["......."]);
    let worker = fixture.spawn_unit_at("worker", RED, 0, 0);
    let given = get_single_event(&fixture.submit_json(create_order(worker, 6)), "order_given");
    assert_eq!(
        [&given["order"], &given["destination"]],
        [&json!("move"), &json!([6, 0])]
    );
    (fixture, worker)
}

fn play_rounds(fixture: &mut GameFixture, round_count: u32) -> Vec<Event> {
    (0..round_count)
        .flat_map(|_| fixture.end_turns_until(RED))
        .collect()
}

#[test]
fn order_moves_at_turn_end_and_ends_on_arrival() {
    let (mut fixture, worker) = create_ordered_worker();
    assert_eq!(fixture.get_cell(worker), (0, 0));
    let events = play_rounds(&mut fixture, 3);
    assert_eq!(count_events(&events, "unit_moved"), 3);
    assert_eq!(get_single_event(&events, "order_ended")["reason"], "done");
    assert_eq!(
        (fixture.get_cell(worker), fixture.has_order(worker)),
        ((6, 0), false)
    );
}

#[test]
fn blocked_order_approaches_then_waits_then_times_out() {
    for blocker_x in [4, 6] {
        let (mut fixture, worker) = create_ordered_worker();
        let blocker = fixture.spawn_unit_at("warrior", BLUE, blocker_x, 0);
        play_rounds(&mut fixture, 9 + blocker_x as u32 / 2);
        assert_eq!(
            (fixture.get_cell(worker), fixture.has_order(worker)),
            ((blocker_x - 1, 0), true)
        );

        let mut cleared = fixture.clone();
        cleared.submit_command(Command::RemoveUnit { unit_id: blocker });
        assert_eq!(
            get_single_event(&play_rounds(&mut cleared, 2), "order_ended")["reason"],
            "done"
        );
        assert_eq!(
            get_single_event(&play_rounds(&mut fixture, 1), "order_ended")["reason"],
            "blocked"
        );
    }
}

#[test]
fn order_ends_when_the_terrain_or_the_map_removes_its_route() {
    let small_map = json!({"grid": "square4", "legend": {".": "plains"}, "rows": [".."]});
    for change in [
        json!({"type": "set_terrain", "cell": [3, 0], "terrain": "water"}),
        json!({"type": "set_map", "map": small_map}),
    ] {
        let mut session = Session::from(create_ordered_worker().0.game);
        submit_json(&mut session, change);
        let events = submit_json(&mut session, json!({"type": "end_turn"}));
        assert_eq!(
            get_single_event(&events, "order_ended")["reason"],
            "no_route"
        );
        let entries = session
            .get_chronicle()
            .iter_entries(session.game().get_view(), RED, 0);
        assert_eq!(
            entries.last().unwrap().text.to_string(),
            "Your move order was called off: the route is blocked."
        );
    }
}

#[test]
fn order_without_a_terrain_route_is_refused() {
    let mut fixture = create_square_fixture(&["...^."]);
    let (warrior, tower) = (
        fixture.spawn_unit_at("warrior", RED, 0, 0),
        fixture.spawn_unit_at("tower", RED, 1, 0),
    );
    for (unit_id, x, expected) in [
        (warrior, 3, "impassable"),
        (warrior, 4, "no_route"),
        (warrior, 5, "off_map"),
        (tower, 2, "no_route"),
    ] {
        assert_eq!(fixture.get_refusal_code(create_order(unit_id, x)), expected);
    }
    let command = serde_json::from_value(create_order(warrior, 2)).unwrap();
    assert_eq!(
        [RED, BLUE].map(|id| fixture.game.get_view().is_legal(id, &command)),
        [true, false]
    );
    let mut mapless = GameFixture::without_map();
    let warrior = mapless.spawn_unit("warrior", RED);
    assert_eq!(mapless.get_refusal_code(create_order(warrior, 1)), "no_map");
}

#[test]
fn order_continues_identically_after_a_save_and_in_a_replay() {
    let (mut fixture, _) = create_ordered_worker();
    fixture.spawn_unit_at("warrior", BLUE, 4, 0);
    play_rounds(&mut fixture, 5);
    let mut session = Session::from(fixture.game);
    let mut loaded = load_session(&session.save_text());
    session.start_recording();
    let mut all_events = Vec::new();
    for _ in 0..30 {
        let [events, loaded_events] = [&mut session, &mut loaded]
            .map(|session| submit_json(session, json!({"type": "end_turn"})));
        assert_eq!(events, loaded_events);
        all_events.extend(events);
    }
    assert_eq!(
        get_single_event(&all_events, "order_ended")["reason"],
        "blocked"
    );
    let replay = Replay::from_text(&session.replay_text().unwrap()).unwrap();
    assert!(replay.flat_map(Result::unwrap).eq(all_events));
}

#[test]
fn observation_shows_the_destination_only_to_the_owner() {
    let session = Session::from(create_ordered_worker().0.game);
    for (viewer, expected) in [(RED, json!(["move", [6, 0]])), (BLUE, json!([null, null]))] {
        let observation = json!(session.get_observation(viewer, Default::default()).unwrap());
        let unit = &observation["units"][0];
        assert_eq!(json!([unit["order"], unit["destination"]]), expected);
    }
}
