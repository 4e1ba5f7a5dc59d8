//! A replay that version 0.1.0 recorded keeps the results that placement and missions gave then.

use spoils::save::Replay;
use spoils::{Cell, Id};

#[test]
fn format_1_replay_keeps_stranded_units_and_a_waiting_mission() {
    let mut replay = Replay::from_text(include_str!("format_1_replay.json")).unwrap();
    replay.by_ref().for_each(|events| drop(events.unwrap()));
    let view = replay.session().game().get_view();
    let (besieger, ransomed_worker, recruited_galley) = (Id(4), Id(5), Id(11));
    assert_eq!(
        [besieger, ransomed_worker, recruited_galley].map(|id| view.find_cell(id)),
        [Cell(0, 0), Cell(2, 2), Cell(4, 8)].map(Some)
    );
}
