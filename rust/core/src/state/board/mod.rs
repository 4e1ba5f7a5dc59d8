//! The state that only a game with a map has: positions, standing orders and the undo stack.

mod occupancy;
mod orders;
mod placement;
mod unit_placement;

use std::collections::VecDeque;
use std::sync::Arc;

use occupancy::Occupancy;
pub use occupancy::Occupants;
pub(crate) use occupancy::Slot;
pub(crate) use orders::Squads;
pub use orders::{Member, Mission, Order, SQUAD_SIZES, Squad};
use rustc_hash::FxHashMap;
pub(crate) use unit_placement::AttackState;
pub use unit_placement::UnitPlacement;

use super::IdMap;
use crate::map::{Map, Tile};
pub use crate::types::{MemberStatus, MissionState, SquadState};
use crate::{Cell, Id, Refusal};

/// Its hash maps are for lookup only. Iteration order comes from the war's id maps.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub map: Arc<Map>,
    pub occupancy: Occupancy,
    /// One per unit. A carried unit's is on its holder's tile, and is not in `occupancy`.
    pub placements: IdMap<UnitPlacement>,
    pub city_tiles: IdMap<Tile>,
    pub orders: FxHashMap<Id, Order>,
    pub squads: Squads,
    /// The placement before each move that can be undone, oldest first.
    pub undo_stack: VecDeque<(Id, UnitPlacement)>,
}

impl Board {
    pub fn new(map: Arc<Map>) -> Self {
        Self {
            occupancy: Occupancy::new(map.get_tile_capacity()),
            map,
            placements: IdMap::default(),
            city_tiles: IdMap::default(),
            orders: FxHashMap::default(),
            squads: Squads::default(),
            undo_stack: VecDeque::new(),
        }
    }

    pub fn get_tile_at(&self, cell: Cell) -> Result<Tile, Refusal> {
        match self.map.get_tile(cell) {
            Some(tile) => Ok(tile),
            None => Err(Refusal::OffMap { cell }),
        }
    }

    /// Returns the tile of a unit or city.
    #[inline]
    pub fn find_tile(&self, id: Id) -> Option<Tile> {
        let unit_tile = self.placements.get(id).map(|placement| placement.tile);
        unit_tile.or_else(|| self.city_tiles.get(id).copied())
    }

    /// Returns the cell of a unit or city.
    pub fn find_cell(&self, id: Id) -> Option<Cell> {
        self.find_tile(id).map(|tile| self.map.get_cell(tile))
    }

    /// Returns the tile of a unit or city that is known to exist.
    #[inline]
    pub fn get_tile(&self, id: Id) -> Tile {
        self.find_tile(id).expect("every unit and city has a tile")
    }

    /// Returns the cell of a unit or city that is known to exist.
    pub fn get_cell(&self, id: Id) -> Cell {
        self.map.get_cell(self.get_tile(id))
    }
}
