//! The cells that a player's enemies can attack.

use rustc_hash::FxHashSet;

use super::{BoardView, View};
use crate::combat::DistanceSet;
use crate::map::Tile;
use crate::rules::StatBlock;
use crate::state::war::Unit;
use crate::{Cell, PlayerId};

impl View<'_> {
    /// Returns the cells that a unit at war with `player_id` has in range in its next turn, from its
    /// own cell or after a move, if no other unit moves. They are sorted by row, then by column.
    pub fn list_threatened_cells(self, player_id: PlayerId) -> Vec<Cell> {
        let Some(board) = self.find_board() else {
            return Vec::new();
        };
        let map = board.get_map();
        let enemies = self.iter_units().filter(|unit| {
            self.get_relations().can_attack(unit.owner, player_id) && self.is_deployed(unit.id)
        });
        let (mut origins, mut cells) = (FxHashSet::default(), Vec::new());
        let mut is_threatened = vec![false; map.get_tile_capacity()];
        // An ability can give a unit other ranges or attacks on another tile.
        let has_stat_effects = self.get_rules().get_compiled_abilities().has_stat_effects;
        for enemy in enemies {
            let own_distances = board.get_attack_distances(enemy, board.expect_tile(enemy.id));
            if own_distances.is_empty() && !has_stat_effects {
                continue;
            }
            for origin in board.list_next_attack_tiles(enemy) {
                let distances = match has_stat_effects {
                    true => board.get_attack_distances(enemy, origin),
                    false => own_distances,
                };
                if !origins.insert((origin, distances)) {
                    continue;
                }
                for tile in map.iter_tiles_within(origin, distances.get_max()) {
                    if !is_threatened[tile.to_index()]
                        && tile != origin
                        && distances.contains(map.get_distance(origin, tile))
                    {
                        is_threatened[tile.to_index()] = true;
                        cells.push(map.get_cell(tile));
                    }
                }
            }
        }
        cells.sort_unstable_by_key(|&Cell(x, y)| (y, x));
        cells
    }
}

impl BoardView<'_> {
    /// Returns the distances at which `unit` would have an attack from `origin`, whatever the target.
    fn get_attack_distances(self, unit: &Unit, origin: Tile) -> DistanceSet {
        let get_distances = |stats: &StatBlock| match stats.attack > 0 && stats.attacks_per_turn > 0
        {
            true => DistanceSet::from_range(stats.min_range, stats.range),
            false => DistanceSet::default(),
        };
        let relocation = Some((unit.id, origin));
        (self.list_relocated_weapons(unit, relocation).iter())
            .map(|(.., stats)| get_distances(stats))
            .reduce(DistanceSet::union)
            .unwrap_or_else(|| get_distances(&self.get_relocated_stats(unit, relocation)))
    }

    /// Returns the tiles from which `unit` could attack in a turn that it starts with all its moves.
    fn list_next_attack_tiles(self, unit: &Unit) -> Vec<Tile> {
        let mut rule = self.get_step_rule(unit);
        rule.moves_left = rule.movement;
        let needs_moves = self.get_rules().balance.attack_requires_movement;
        let reachable = rule.find_reachable_tiles(u32::MAX);
        let stops = reachable.iter().filter(|&(tile, cost)| {
            (cost < rule.movement || !needs_moves) && self.can_stop(unit, tile)
        });
        stops.map(|(tile, _)| tile).chain([rule.start]).collect()
    }
}
