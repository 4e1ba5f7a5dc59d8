use rustc_hash::FxHashMap;

use crate::combat::UnitStats;
use crate::map::Tile;
use crate::{Id, PlayerId};

/// The city and units on one tile, excluding captives and cargo. They have one owner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Occupants([Id; 3]);

/// A tile holds one occupant per slot. They defend it in this order.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    City,
    Military,
    Civilian,
}

/// Maps tiles to occupants. One byte per tile keeps searches in cache and clones cheap.
#[derive(Clone, Debug)]
pub(crate) struct Occupancy {
    /// The owner's id plus 1, or 0 for an empty tile.
    owners: Vec<u8>,
    occupants: FxHashMap<Tile, Occupants>,
}

impl Slot {
    pub fn from_stats(stats: &UnitStats) -> Self {
        if stats.is_military() {
            Self::Military
        } else {
            Self::Civilian
        }
    }
}

impl Occupants {
    pub fn get_city_id(self) -> Option<Id> {
        self.get_id(Slot::City)
    }

    pub fn get_military_id(self) -> Option<Id> {
        self.get_id(Slot::Military)
    }

    pub fn get_civilian_id(self) -> Option<Id> {
        self.get_id(Slot::Civilian)
    }

    /// Iterates over the city, the military unit and the civilian, in that order.
    pub fn iter_ids(self) -> impl Iterator<Item = Id> {
        self.0.into_iter().filter(|&id| id != Id::NONE)
    }

    pub fn iter_unit_ids(self) -> impl Iterator<Item = Id> {
        self.get_military_id()
            .into_iter()
            .chain(self.get_civilian_id())
    }

    pub(crate) fn get_id(self, slot: Slot) -> Option<Id> {
        let id = self.0[slot as usize];
        (id != Id::NONE).then_some(id)
    }
}

impl Occupancy {
    pub(super) fn new(tile_capacity: usize) -> Self {
        Self {
            owners: vec![0; tile_capacity],
            occupants: FxHashMap::default(),
        }
    }

    /// Returns the owner of the occupants of `tile`. It is [`PlayerId::NONE`] for a neutral city.
    #[inline]
    pub fn get_owner(&self, tile: Tile) -> Option<PlayerId> {
        let owner = self.owners[tile.to_index()].checked_sub(1)?;
        Some(PlayerId(owner.into()))
    }

    #[inline]
    pub fn get_occupants(&self, tile: Tile) -> Occupants {
        self.get_owner(tile)
            .map_or_else(Occupants::default, |_| self.occupants[&tile])
    }

    /// Returns whether the occupants of `tile` belong to a player other than `player_id`.
    #[inline]
    pub fn has_other_owner(&self, tile: Tile, player_id: PlayerId) -> bool {
        self.get_owner(tile).is_some_and(|owner| owner != player_id)
    }

    pub fn count_occupants(&self) -> usize {
        self.occupants
            .values()
            .map(|occupants| occupants.iter_ids().count())
            .sum()
    }

    pub(super) fn insert(&mut self, tile: Tile, slot: Slot, id: Id, owner: PlayerId) {
        self.occupants.entry(tile).or_default().0[slot as usize] = id;
        self.owners[tile.to_index()] = owner.0 as u8 + 1;
    }

    /// Does nothing if `id` is not on `tile`.
    pub(super) fn remove(&mut self, tile: Tile, id: Id) {
        let Some(occupants) = self.occupants.get_mut(&tile) else {
            return;
        };
        occupants.0 = occupants
            .0
            .map(|other| if other == id { Id::NONE } else { other });
        if *occupants == Occupants::default() {
            self.occupants.remove(&tile);
            self.owners[tile.to_index()] = 0;
        }
    }
}
