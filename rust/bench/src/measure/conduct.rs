//! Watches a game for what makes an AI look foolish.

use std::collections::BTreeMap;

use spoils::event::MoveReason;
use spoils::{Cell, Event, Game, Id};

/// Rounds in a row that a city must be ringed and spared for it to count.
const IDLE_ROUNDS: u32 = 3;

#[derive(Debug, Default)]
pub struct Conduct {
    pub moves: u32,
    /// Times that a unit went there, back, there and back, with no fight in the game between.
    pub shuttles: u32,
    /// Times that a city had three attackers at its gates for three rounds, none of whom fought.
    pub idle_rings: u32,
    trails: BTreeMap<Id, Vec<Cell>>,
    spared_rounds: BTreeMap<Id, u32>,
}

impl Conduct {
    pub fn new_game(&mut self) {
        self.trails.clear();
        self.spared_rounds.clear();
    }

    /// `events` are those of one round, and `game` is as that round left it.
    pub fn watch(&mut self, game: &Game, events: &[Event]) {
        let mut fighters = Vec::new();
        for event in events {
            match *event {
                Event::CombatResolved(ref combat) => {
                    fighters.push(combat.attacker_id);
                    self.trails.clear();
                }
                Event::UnitMoved {
                    unit_id,
                    from,
                    cell,
                    reason: MoveReason::Move,
                    ..
                } => self.follow(unit_id, from, cell),
                _ => {}
            }
        }
        let (war, Ok(board)) = (game.get_view(), game.get_view().get_board()) else {
            return;
        };
        for city in war.iter_cities() {
            let gates = board
                .find_tile(city.id)
                .into_iter()
                .flat_map(|tile| board.get_map().iter_neighbors(tile));
            let ring = gates.filter_map(|tile| board.get_occupants(tile).get_military_id());
            let ring =
                Vec::from_iter(ring.filter(|&id| {
                    war.is_at_war(war.get_owner_id(id).unwrap_or_default(), city.owner)
                }));
            let idle = ring.len() >= 3 && !ring.iter().any(|id| fighters.contains(id));
            let rounds = self.spared_rounds.entry(city.id).or_default();
            *rounds = if idle { *rounds + 1 } else { 0 };
            self.idle_rings += u32::from(*rounds == IDLE_ROUNDS);
        }
    }

    fn follow(&mut self, unit_id: Id, from: Cell, to: Cell) {
        self.moves += 1;
        let trail = self.trails.entry(unit_id).or_insert_with(|| vec![from]);
        trail.push(to);
        if matches!(trail[..], [.., a, b, c, d, e] if a == c && c == e && b == d) {
            self.shuttles += 1;
            *trail = vec![to];
        }
    }
}
