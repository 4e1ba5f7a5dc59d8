//! Five warriors against an undefended city, under standing orders alone.

use std::ops::Range;
use std::sync::Arc;

use spoils::war::Posture;
use spoils::{Command, Event, Game, Id, PlayerId, Rules};

use super::{Conduct, Share};
use crate::games::siege;

/// No route on these maps takes this long to walk.
const ROUND_LIMIT: u32 = 500;

#[derive(Debug, Default)]
pub struct Sieges {
    pub taken: Share,
    /// The games in which every order came to an end.
    pub ended: Share,
    /// The same, with the city walled in by mountains.
    pub ended_when_walled_in: Share,
    pub conduct: Conduct,
}

pub fn sieges(rules: &Arc<Rules>, as_squad: bool, seeds: Range<u64>) -> Sieges {
    let mut results = Sieges::default();
    for seed in seeds {
        let (mut game, unit_ids, city_id) = siege(rules, seed);
        let (ids, posture) = (unit_ids.clone(), Posture::Default);
        let order = match as_squad {
            true => Command::FormSquad {
                unit_ids,
                city_id,
                posture,
            },
            false => Command::AttackCity {
                unit_ids,
                city_id,
                posture,
            },
        };
        game.submit(&order).expect("the city is an enemy's");
        let mut walled = walled_in(game.clone(), city_id);

        results
            .ended
            .count(play_out(&mut game, &ids, &mut results.conduct));
        results
            .taken
            .count(game.get_view().get_owner_id(city_id) == Ok(PlayerId(1)));
        let ended = play_out(&mut walled, &ids, &mut results.conduct);
        results.ended_when_walled_in.count(ended);
    }
    results
}

fn walled_in(mut game: Game, city_id: Id) -> Game {
    let board = game.get_view().get_board().expect("a siege has a map");
    let gates = board
        .find_tile(city_id)
        .into_iter()
        .flat_map(|tile| board.get_map().iter_neighbors(tile));
    for cell in Vec::from_iter(gates.map(|tile| board.get_map().get_cell(tile))) {
        let terrain = "mountain".into();
        game.submit(&Command::SetTerrain { cell, terrain })
            .expect("nobody starts at the gates");
    }
    game
}

/// Returns whether every order ended.
fn play_out(game: &mut Game, unit_ids: &[Id], conduct: &mut Conduct) -> bool {
    let has_orders = |game: &Game| {
        (game.get_view().get_board())
            .is_ok_and(|board| unit_ids.iter().any(|&id| board.find_order(id).is_some()))
    };
    conduct.new_game();
    while has_orders(game)
        && game.get_view().get_turn() <= ROUND_LIMIT
        && !game.get_view().is_over()
    {
        let seats = (0..2).filter_map(|_| game.submit(&Command::EndTurn { run_ai: false }).ok());
        let events: Vec<Event> = seats.flatten().collect();
        conduct.watch(game, &events);
    }
    !has_orders(game)
}
