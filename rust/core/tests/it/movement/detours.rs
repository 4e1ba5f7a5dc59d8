//! Paths and missions around friendly units that fill a corridor.

use serde_json::json;
use spoils::{Cell, Id};

use super::create_square_fixture;
use crate::support::{BLUE, GameFixture, RED, count_events};

/// Returns Red's warrior at (0, 0), and Blue's city at the end of a corridor that begins with
/// `blocker_count` of Red's units.
fn create_corridor(rows: &[&str], blocker_count: i32) -> (GameFixture, Id, Id) {
    let mut fixture = create_square_fixture(rows);
    let city = fixture.add_city(BLUE, rows[0].len() as i32 - 1, 0);
    let warrior = fixture.spawn_unit_at("warrior", RED, 0, 0);
    for x in 1..=blocker_count {
        fixture.spawn_unit_at("spearman", RED, x, 0);
    }
    (fixture, warrior, city)
}

#[test]
fn find_path_crosses_only_a_run_of_friends_that_one_move_can_clear() {
    for (rows, blocker_count, expected_length) in [
        (&[".......", ".^^^^^.", "......."][..], 1, 7),
        (&[".......", ".^^^^^.", "......."], 2, 11),
        (&["......."], 2, 0),
    ] {
        let (fixture, warrior, _) = create_corridor(rows, blocker_count);
        assert_eq!(
            fixture.game.get_view().find_path(warrior, Cell(6, 0)).len(),
            expected_length
        );
    }
}

#[test]
fn mission_takes_the_open_detour_around_friends() {
    for blocker_count in [2, 8] {
        let (mut fixture, warrior, city) = create_corridor(
            &["............", ".^^^^^^^^^^.", "............"],
            blocker_count,
        );
        fixture.submit_json(json!({"type": "attack_city", "unit_ids": [warrior], "city_id": city}));
        let events = Vec::from_iter((0..8).flat_map(|_| fixture.end_turns_until(RED)));
        assert_eq!(
            count_events(&events, "combat_resolved"),
            1,
            "{blocker_count}"
        );
    }
}
