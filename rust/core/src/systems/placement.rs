//! Chooses a tile for a unit that the rules recruit or displace. A region is a connected component
//! of the terrain that the unit can step onto.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Context, get_board_state};
use crate::combat::UnitStats;
use crate::event::{Destination, Event};
use crate::map::Tile;
use crate::rules::MovementProfile;
use crate::state::war::Unit;
use crate::view::BoardView;
use crate::{Id, Name, PlayerId};

/// The tiles on which one unit may be placed.
struct SiteSearch<'a> {
    view: BoardView<'a>,
    stats: &'a UnitStats<'a>,
    owner: PlayerId,
    profile: MovementProfile,
}

impl<'a> SiteSearch<'a> {
    fn new(view: BoardView<'a>, stats: &'a UnitStats<'a>, owner: PlayerId) -> Self {
        let profile = stats.get_step_profile(view.get_rules());
        Self {
            view,
            stats,
            owner,
            profile,
        }
    }

    fn is_legal(&self, tile: Tile) -> bool {
        (get_board_state(self.view).check_unit_site(self.stats, self.owner, tile)).is_ok()
    }

    /// In format 1, a unit was placed on the first legal tile, in any region.
    fn ignores_regions(&self) -> bool {
        self.view.get_state().is_format_1_playback
    }

    fn is_connected(&self, a: Tile, b: Tile) -> bool {
        self.view.get_map().is_connected(self.profile, a, b)
    }

    fn get_region_size(&self, tile: Tile) -> u32 {
        self.view.get_map().get_component_size(self.profile, tile)
    }

    /// Returns the first legal tile of `tiles` in the largest region, preferring the unit's domain.
    fn choose_tile(&self, tiles: impl Iterator<Item = Tile>) -> Option<Tile> {
        (tiles.filter(|&tile| self.is_legal(tile))).min_by_key(|&tile| {
            (
                Reverse(self.get_region_size(tile)),
                self.view.is_embarked(self.stats, tile),
            )
        })
    }

    /// Returns the best of the legal tiles that satisfy `predicate` and are nearest `center`.
    fn find_nearest_tile(&self, center: Tile, predicate: impl Fn(Tile) -> bool) -> Option<Tile> {
        let map = self.view.get_map();
        let nearest =
            map.find_nearest_tile(center, |tile| predicate(tile) && self.is_legal(tile))?;
        let tiles = map.iter_tiles_within(center, map.get_distance(center, nearest));
        self.choose_tile(tiles.filter(|&tile| predicate(tile)))
    }

    /// Returns the best of the legal tiles in the region of `entrance`, a neighbor of `center`,
    /// that are the fewest steps from `center`.
    fn search_region(&self, center: Tile, entrance: Tile) -> Option<Tile> {
        let map = self.view.get_map();
        let (mut frontier, mut visited) = (vec![center], FxHashSet::default());
        while !frontier.is_empty() {
            let neighbors = frontier.iter().flat_map(|&tile| map.iter_neighbors(tile));
            frontier = neighbors
                .filter(|&tile| self.is_connected(entrance, tile) && visited.insert(tile))
                .collect();
            frontier.sort_unstable();
            if let Some(tile) = self.choose_tile(frontier.iter().copied()) {
                return Some(tile);
            }
        }
        None
    }

    /// Returns one neighbor of `center` for each adjacent region of several tiles: that of `origin`
    /// first, then by descending size.
    fn list_entrances(&self, center: Tile, origin: Tile) -> SmallVec<Tile, 8> {
        let mut entrances = SmallVec::<Tile, 8>::new();
        for tile in self.view.get_map().iter_neighbors(center) {
            if self.get_region_size(tile) > 1
                && !entrances
                    .iter()
                    .any(|&other| self.is_connected(other, tile))
            {
                entrances.push(tile);
            }
        }
        entrances.sort_by_key(|&tile| {
            (
                !self.is_connected(tile, origin),
                Reverse(self.get_region_size(tile)),
            )
        });
        entrances
    }

    /// Returns `center` if it is legal. Otherwise returns the nearest legal tile in a region adjacent
    /// to it, else in that of `origin`, else in any region of several tiles, else anywhere.
    fn find_tile(&self, center: Tile, origin: Tile) -> Option<Tile> {
        let map = self.view.get_map();
        if self.ignores_regions() || self.is_legal(center) {
            return map.find_nearest_tile(center, |tile| self.is_legal(tile));
        }
        let can_move_on = |tile| self.get_region_size(tile) > 1;
        let mut entrances = self.list_entrances(center, origin).into_iter();
        (entrances.find_map(|entrance| self.search_region(center, entrance)))
            .or_else(|| {
                can_move_on(origin).then(|| {
                    self.find_nearest_tile(center, |tile| self.is_connected(origin, tile))
                })?
            })
            .or_else(|| self.find_nearest_tile(center, can_move_on))
            .or_else(|| self.find_nearest_tile(center, |_| true))
    }
}

/// Returns the tile of a new unit of `owner`: `city_tile` if it is legal, else an adjacent one.
pub(super) fn find_recruit_tile(
    view: BoardView,
    stats: &UnitStats,
    owner: PlayerId,
    city_tile: Tile,
) -> Option<Tile> {
    let search = SiteSearch::new(view, stats, owner);
    let mut neighbors = view.get_map().iter_neighbors(city_tile);
    if search.is_legal(city_tile) {
        Some(city_tile)
    } else if search.ignores_regions() {
        neighbors.find(|&tile| search.is_legal(tile))
    } else {
        search.choose_tile(neighbors)
    }
}

/// Returns the legal tile nearest `center` for a new unit of `owner`.
pub(super) fn find_arrival_tile(
    view: BoardView,
    stats: &UnitStats,
    owner: PlayerId,
    center: Tile,
) -> Option<Tile> {
    SiteSearch::new(view, stats, owner).find_tile(center, center)
}

/// Returns a legal tile near the owner's nearest city, or near the unit if it has no city.
pub(super) fn find_return_tile(view: BoardView, unit_id: Id) -> Option<Tile> {
    let (unit, start) = (view.expect_unit(unit_id), view.expect_tile(unit_id));
    let city_tiles = view
        .iter_cities_of(unit.owner)
        .map(|city| view.expect_tile(city.id));
    let nearest_city = city_tiles.min_by_key(|&tile| view.get_map().get_distance(start, tile));
    find_nearest_legal_tile(view, unit, nearest_city.unwrap_or(start))
}

/// Returns the legal tile nearest `center` among those from which `unit` can move on, if any.
pub(super) fn find_nearest_legal_tile(view: BoardView, unit: &Unit, center: Tile) -> Option<Tile> {
    let stats = view.get_unit_stats(unit);
    SiteSearch::new(view, &stats, unit.owner).find_tile(center, view.expect_tile(unit.id))
}

/// Returns whether a unit has a legal tile after becoming `edited`, counting the one that it vacates.
pub(super) fn has_tile_after_edit(view: BoardView, edited: &Unit) -> bool {
    let (before, tile) = (view.expect_unit(edited.id), view.expect_tile(edited.id));
    let stats = view.get_unit_stats(edited);
    let is_alone = view.get_occupants(tile).iter_ids().eq([edited.id]);
    let keeps_slot = before.owner == edited.owner
        && view.get_unit_stats(before).is_military() == stats.is_military();
    ((is_alone || keeps_slot) && get_board_state(view).can_occupy_terrain(&stats, tile))
        || find_nearest_legal_tile(view, edited, tile).is_some()
}

/// Places a unit that was freed, captured or retyped by the event at `event_index`.
pub(super) fn place_displaced_unit(
    context: &mut Context,
    unit_id: Id,
    destination: Destination,
    event_index: usize,
) {
    let Ok(&unit) = context.get_view().get_free_unit(unit_id) else {
        return;
    };
    context.expect_board_mut().remove_occupant(unit_id);

    let view = context.expect_board_view();
    let current_tile = view.expect_tile(unit_id);
    let tile = match destination {
        Destination::NearestOwnCity => find_return_tile(view, unit_id),
        Destination::NearestTile => find_nearest_legal_tile(view, &unit, current_tile),
    };
    let cell = view.get_map().get_cell(tile.unwrap_or(current_tile));
    context.sink.set_arrival_cell(event_index, cell);
    place_or_lose_unit(context, unit_id, tile);
}

/// Adds a unit that is not in the occupancy to `tile`, or removes it from the game if that is `None`.
pub(super) fn place_or_lose_unit(context: &mut Context, unit_id: Id, tile: Option<Tile>) {
    let (war, board) = context.state.split_mut();
    if let Some(tile) = tile {
        return board.add_occupant(war, unit_id, tile);
    }
    let (unit_type, owner) = war.delete_unit(unit_id);
    context.emit(Event::UnitLost {
        unit_id,
        unit_type,
        owner,
        cell: None,
        unit_name: Name::default(),
    });
    context.expect_board_mut().placements.remove(unit_id);
}
