//! Small, seeded versions of `cargo xtask bench ai`.

use spoils::event::MoveReason;
use spoils::war::Posture;
use spoils::{Cell, Command, Event, Id, PlayerId, Rules};
use spoils_bench::games::{PERSONALITIES, duel, siege, skirmish};
use spoils_bench::landscape::Landscape;
use spoils_bench::measure::{Conduct, against_baseline, league, sieges, skirmishes};

#[test]
fn a_duel_is_the_same_for_both_sides() {
    for seed in 0..16 {
        let game = duel(&Rules::built_in(), ["", ""], seed);
        let (war, board) = (game.get_view(), game.get_view().get_board().unwrap());
        let walks = |own: u32, other: u32| {
            let city = war.iter_cities_of(PlayerId(other)).next().unwrap();
            let walk = |unit: &spoils::war::Unit| {
                let [goal, from] = [city.id, unit.id].map(|id| board.find_tile(id).unwrap());
                board
                    .get_map()
                    .get_cost_to_goal(
                        game.get_rules().get_movement_profile(unit.type_index),
                        goal,
                        from,
                    )
                    .unwrap()
            };
            Vec::from_iter(war.iter_units_of(PlayerId(own)).map(walk))
        };
        assert_eq!(walks(1, 2), walks(2, 1), "seed {seed}");
    }
}

#[test]
fn the_skirmish_shows_all_three_fates() {
    let seen = skirmishes(&skirmish(&Rules::built_in()), 0..20);
    assert!(seen.all_three.percent() >= 90.0, "{seen:?}");
}

#[test]
fn five_warriors_take_a_city_and_every_order_ends() {
    for as_squad in [false, true] {
        let sieges = sieges(&Rules::built_in(), as_squad, 0..100);
        assert!(sieges.taken.hits >= 99, "{}", sieges.taken);
        assert_eq!(
            (sieges.ended.hits, sieges.ended_when_walled_in.hits),
            (100, 100)
        );
        assert_eq!((sieges.conduct.shuttles, sieges.conduct.idle_rings), (0, 0));
    }
}

#[test]
fn duels_end_and_each_personality_keeps_its_character() {
    let league = league(&Rules::built_in(), &Landscape::BATTLEFIELDS, 0..8);
    let spoils = &league.spoils;
    assert!(league.ended.percent() >= 95.0, "{}", league.ended);
    for count in [spoils.paid, spoils.lapsed] {
        assert!(spoils.of_offers(count).percent() >= 15.0, "{spoils:?}");
    }
    for (posture, keenest) in
        Posture::DECISIVE
            .into_iter()
            .zip(["expansionist", "raider", "merchant"])
    {
        let share = |name| spoils.share(name, posture).percent();
        let mut others = PERSONALITIES.into_iter().filter(|&name| name != keenest);
        assert!(
            others.all(|name| share(name) < share(keenest)),
            "{spoils:?}"
        );
    }
    // Wider than the benchmark's 35 to 65, since each plays only 64 games here.
    for (name, wins) in &league.wins {
        assert!(
            (25.0..=75.0).contains(&wins.percent()),
            "{name} wins {wins}"
        );
    }
}

#[test]
fn the_ai_beats_the_baseline() {
    let wins = PERSONALITIES.map(|name| against_baseline(&Rules::built_in(), name, 0..8).percent());
    assert!(wins.iter().sum::<f64>() / 5.0 >= 85.0, "{wins:?}");
}

#[test]
fn the_watch_sees_a_shuttle_and_an_idle_ring() {
    let (mut game, unit_ids, city_id) = siege(&Rules::built_in(), 0);
    let board = game.get_view().get_board().unwrap();
    let gates = board
        .get_map()
        .iter_neighbors(board.find_tile(city_id).unwrap());
    for (unit_id, cell) in Vec::from_iter(
        unit_ids
            .into_iter()
            .zip(gates.map(|tile| board.get_map().get_cell(tile))),
    ) {
        game.submit(&Command::PlaceUnit { unit_id, cell }).ok();
    }
    let mut conduct = Conduct::default();
    for (from, to) in [(0, 1), (1, 0), (0, 1), (1, 0)] {
        let step = Event::UnitMoved {
            unit_id: Id(9),
            owner: PlayerId(1),
            from: Cell(from, 0),
            cell: Cell(to, 0),
            path: Default::default(),
            moves_left: 0,
            reason: MoveReason::Move,
        };
        conduct.watch(&game, &[step]);
    }
    assert_eq!((conduct.shuttles, conduct.idle_rings), (1, 1));
}
