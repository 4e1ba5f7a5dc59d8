//! Seeded random games, and exhaustive searches over them that share no rule with the library.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use spoils::map::{Grid, Map, Tile};
use spoils::{Cell, Id, PlayerId, Rng};

use super::{create_fixture, create_patch};
use crate::support::{BLUE, GREEN, GameFixture, RED};

const GRIDS: [Grid; 4] = [
    Grid::HexRows,
    Grid::HexColumns,
    Grid::Square8,
    Grid::Square4,
];
const ZONE_RULES: [&str; 3] = ["none", "stop_on_entry", "stop_between"];
/// Each grid with each zone rule, with and without classes and strict costs.
pub const COMBINATION_COUNT: u64 = 4 * 3 * 2 * 2;
const TERRAIN_MIXES: [&str; 4] = [".", "....hh~^", "...hhhh~", "......h^^^"];
const UNIT_TYPES: [&str; 6] = [
    "warrior", "warrior", "horseman", "archer", "worker", "galley",
];

/// A unit, or with the type `city` a city.
#[derive(Clone, Debug)]
pub struct Entity {
    pub id: Id,
    pub type_id: &'static str,
    pub owner: PlayerId,
    pub tile: Tile,
    pub movement: u32,
    pub moves_left: u32,
    pub ignores_zones: bool,
}

/// Red is active, at war with Blue, and at peace with Green.
pub struct Oracle {
    pub seed: u64,
    pub fixture: GameFixture,
    pub map: Map,
    pub entities: Vec<Entity>,
    symbols: BTreeMap<Tile, char>,
    zone_rule: &'static str,
    is_strict: bool,
    has_classes: bool,
    plains_cost: u32,
    attack_requires_movement: bool,
    rng: Rng,
}

fn choose_item<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.sample_range(0..=items.len() as u32 - 1) as usize]
}

impl Oracle {
    /// Each unit's owner is drawn from `owners`.
    pub fn new(seed: u64, owners: &[PlayerId]) -> Self {
        let mut rng = Rng::new(seed);
        let zone_rule = ZONE_RULES[(seed / 4 % 3) as usize];
        let (has_classes, is_strict) = (seed / 12 % 2 == 1, seed / 24 % 2 == 1);
        let plains_cost = choose_item(&mut rng, &[1, 1, 2]);
        let attack_requires_movement = choose_item(&mut rng, &[false, true]);
        let mut patch = create_patch(json!({
            "zone_of_control": zone_rule, "strict_move_cost": is_strict, "mission_patience_turns": 60,
            "attack_requires_movement": attack_requires_movement,
        }));
        patch["terrain"]["plains"]["move_cost"] = plains_cost.into();
        patch["terrain"]["hills"]["move_cost"] = 3.into();
        patch["units"]["archer"]["min_range"] = 2.into();
        if has_classes {
            patch["units"]["warrior"]["movement_class"] = "foot".into();
            patch["units"]["archer"]["movement_class"] = "wheels".into();
            patch["terrain"]["hills"]["move_cost"] =
                json!({"default": 3, "foot": 2, "wheels": null});
            patch["terrain"]["water"]["move_cost"] = json!({"foot": 4});
        }
        let mix = Vec::from_iter(choose_item(&mut rng, &TERRAIN_MIXES).chars());
        let (width, height) = (rng.sample_range(4..=10), rng.sample_range(1..=8));
        let mut generate_row =
            |_| String::from_iter((0..width).map(|_| choose_item(&mut rng, &mix)));
        let rows = Vec::from_iter((0..height).map(&mut generate_row));
        let row_slices = Vec::from_iter(rows.iter().map(String::as_str));
        let mut fixture = create_fixture(patch, GRIDS[(seed % 4) as usize], &row_slices);
        fixture.make_peace(RED, GREEN);
        let map = fixture
            .game
            .get_view()
            .get_board()
            .unwrap()
            .get_map()
            .clone();
        let get_symbol = |Cell(x, y)| rows[y as usize].as_bytes()[x as usize] as char;
        let symbols = (map.iter_tiles()).map(|tile| (tile, get_symbol(map.get_cell(tile))));
        let mut oracle = Self {
            seed,
            fixture,
            symbols: symbols.collect(),
            map,
            entities: Vec::new(),
            zone_rule,
            is_strict,
            has_classes,
            plains_cost,
            attack_requires_movement,
            rng,
        };
        oracle.try_add_entity("city", BLUE);
        for _ in 0..width * height / choose_item(&mut oracle.rng, &[2, 3, 6]) {
            let type_id = choose_item(&mut oracle.rng, &UNIT_TYPES);
            let owner = choose_item(&mut oracle.rng, owners);
            oracle.try_add_entity(type_id, owner);
        }
        oracle
    }

    pub fn sample_tile(&mut self) -> Tile {
        choose_item(&mut self.rng, &Vec::from_iter(self.map.iter_tiles()))
    }

    /// A unit's `moves_left` is independent of its `movement`, and may exceed it.
    fn try_add_entity(&mut self, type_id: &'static str, owner: PlayerId) {
        let tile = self.sample_tile();
        let (cell, ignores_zones) = (self.map.get_cell(tile), self.rng.sample_range(0..=5) == 0);
        let [moves_left, movement] =
            [(); 2].map(|()| choose_item(&mut self.rng, &[0, 1, 2, 2, 2, 3, 3, 4, 5, 7]));
        let command = match type_id {
            "city" => json!({"type": "add_city", "name": "Town", "owner": owner, "cell": cell}),
            _ => json!({
                "type": "spawn_custom_unit", "unit_type": type_id, "owner": owner, "cell": cell,
                "stats": {"movement": movement, "ignores_zone_of_control": u8::from(ignores_zones)},
            }),
        };
        if !try_submit(&mut self.fixture, command) {
            return;
        }
        let id = Id(self.entities.len() as u32 + 1);
        if type_id != "city" {
            (self.fixture).submit_json(
                json!({"type": "edit_unit_turn", "unit_id": id, "moves_left": moves_left}),
            );
        }
        self.entities.push(Entity {
            id,
            type_id,
            owner,
            tile,
            movement,
            moves_left,
            ignores_zones,
        });
    }

    pub fn list_units_of(&self, owner: PlayerId) -> Vec<Entity> {
        let entities = self.entities.iter().cloned();
        entities
            .filter(|entity| entity.owner == owner && entity.type_id != "city")
            .collect()
    }

    pub fn get_cost(&self, unit: &Entity, tile: Tile) -> Option<u32> {
        match (self.symbols[&tile], unit.type_id, self.has_classes) {
            ('~', "galley", _) => Some(1),
            (_, "galley", _) | ('h', "archer", true) => None,
            ('~', "warrior", true) => Some(4),
            ('h', "warrior", true) => Some(2),
            ('h', ..) => Some(3),
            ('.', ..) => Some(self.plains_cost),
            _ => None,
        }
        .filter(|&cost| !self.is_strict || cost <= unit.movement)
    }

    fn iter_others_at(&self, unit: &Entity, tile: Tile) -> impl Iterator<Item = &Entity> {
        let unit_id = unit.id;
        self.entities
            .iter()
            .filter(move |other| other.tile == tile && other.id != unit_id)
    }

    pub fn can_stop(&self, unit: &Entity, tile: Tile) -> bool {
        self.iter_others_at(unit, tile).all(|other| {
            let has_other_slot = other.type_id == "city"
                || (other.type_id == "worker") != (unit.type_id == "worker");
            other.owner == unit.owner && has_other_slot
        })
    }

    /// Returns the moves left after one step. The occupants of `goal` do not block it.
    pub fn take_step(
        &self,
        unit: &Entity,
        moves_left: u32,
        [from, to]: [Tile; 2],
        goal: Option<Tile>,
    ) -> Option<u32> {
        let cost = self.get_cost(unit, to)?;
        let is_blocked = Some(to) != goal
            && self
                .iter_others_at(unit, to)
                .any(|other| other.owner != unit.owner);
        if is_blocked
            || moves_left == 0
            || self.is_strict && cost > moves_left
            || self.map.get_distance(from, to) != 1
        {
            return None;
        }
        let is_halted = self.entities.iter().any(|other| {
            let is_adjacent = |tile| self.map.get_distance(other.tile, tile) == 1;
            let is_at_war = other.owner != unit.owner && [other.owner, unit.owner].contains(&BLUE);
            is_at_war
                && other.type_id != "worker"
                && !unit.ignores_zones
                && is_adjacent(to)
                && match self.zone_rule {
                    "stop_on_entry" => true,
                    "stop_between" => is_adjacent(from),
                    _ => false,
                }
        });
        Some(if is_halted {
            0
        } else {
            moves_left.saturating_sub(cost)
        })
    }

    /// Returns the most moves left on each tile where a turn that begins on one of `starts` can end.
    pub fn explore_turn(
        &self,
        unit: &Entity,
        starts: impl IntoIterator<Item = Tile>,
        moves: u32,
        goal: Option<Tile>,
    ) -> BTreeMap<Tile, u32> {
        let mut pending = Vec::from_iter(starts.into_iter().map(|tile| (tile, moves)));
        let mut states = BTreeSet::new();
        while let Some((tile, moves_left)) = pending.pop() {
            if states.insert((tile, moves_left)) {
                let step_to =
                    |next| Some((next, self.take_step(unit, moves_left, [tile, next], goal)?));
                pending.extend(self.map.iter_neighbors(tile).filter_map(step_to));
            }
        }
        // The states are sorted, so the last one of each tile has the most moves.
        states
            .into_iter()
            .filter(|&(tile, _)| Some(tile) == goal || self.can_stop(unit, tile))
            .collect()
    }

    /// Returns the fewest turns to `goal`, and the most moves left in that turn.
    pub fn find_earliest_arrival(&self, unit: &Entity, goal: Tile) -> Option<(u32, u32)> {
        let (mut turn_count, mut stops) = (
            1,
            self.explore_turn(unit, [unit.tile], unit.moves_left, Some(goal)),
        );
        while !stops.contains_key(&goal) {
            let next_stops =
                self.explore_turn(unit, stops.keys().copied(), unit.movement, Some(goal));
            if next_stops.len() == stops.len() {
                return None;
            }
            (turn_count, stops) = (turn_count + 1, next_stops);
        }
        Some((turn_count, stops[&goal]))
    }

    /// Returns the lowest cost of a walk to `goal` that takes only the steps for which `is_allowed` holds.
    pub fn find_lowest_cost(
        &self,
        unit: &Entity,
        goal: Tile,
        is_allowed: impl Fn([Tile; 2]) -> bool,
    ) -> Option<u32> {
        let mut open_set = BTreeSet::from([(0, unit.tile, unit.moves_left)]);
        let mut settled = BTreeSet::new();
        loop {
            let (cost, tile, moves_left) = open_set.pop_first()?;
            if tile == goal {
                return Some(cost);
            }
            if !settled.insert((tile, moves_left)) {
                continue;
            }
            if self.can_stop(unit, tile) {
                open_set.insert((cost, tile, unit.movement));
            }
            for next in self
                .map
                .iter_neighbors(tile)
                .filter(|&next| is_allowed([tile, next]))
            {
                if let Some(moves_left) = self.take_step(unit, moves_left, [tile, next], Some(goal))
                {
                    open_set.insert((cost + self.get_cost(unit, next).unwrap(), next, moves_left));
                }
            }
        }
    }

    /// Returns the tiles that the units of `owner` could attack in a new turn.
    pub fn list_attackable_tiles(&self, owner: PlayerId) -> BTreeSet<Tile> {
        let mut tiles = BTreeSet::new();
        for unit in self
            .list_units_of(owner)
            .iter()
            .filter(|unit| unit.type_id != "worker")
        {
            let range = if unit.type_id == "archer" { 2 } else { 1 };
            for (origin, moves_left) in self.explore_turn(unit, [unit.tile], unit.movement, None) {
                if moves_left > 0 || origin == unit.tile || !self.attack_requires_movement {
                    tiles.extend(
                        self.map
                            .iter_tiles()
                            .filter(|&tile| self.map.get_distance(origin, tile) == range),
                    );
                }
            }
        }
        tiles
    }
}

/// Returns whether `command` was accepted.
pub fn try_submit(fixture: &mut GameFixture, command: Value) -> bool {
    fixture
        .game
        .submit(&serde_json::from_value(command).unwrap())
        .is_ok()
}
