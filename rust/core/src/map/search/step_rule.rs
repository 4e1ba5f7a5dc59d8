//! The step rule: whether a unit can enter an adjacent tile, and how many moves that leaves.

use crate::map::{Map, Tile};
use crate::rules::MovementProfile;

/// How the occupants of the map restrict one unit.
pub(crate) trait Obstacles {
    /// Returns whether the unit can neither enter nor cross `tile`.
    fn is_blocked(&self, tile: Tile) -> bool;

    /// Returns whether the unit can end a move on `tile`. The result for its own tile is unused.
    fn can_stop(&self, tile: Tile) -> bool;

    /// Returns whether [`Obstacles::ends_move`] can be true for any step.
    fn has_zones(&self) -> bool;

    /// Returns whether a zone of control makes the step from `from` to `to` use all moves.
    fn ends_move(&self, from: Tile, to: Tile) -> bool;
}

/// Everything that determines where one unit can move.
#[derive(Clone, Copy)]
pub(crate) struct StepRule<'a, O> {
    pub map: &'a Map,
    pub profile: MovementProfile,
    pub start: Tile,
    /// The move points of the first turn. They may exceed `movement`.
    pub moves_left: u32,
    /// The move points of each later turn.
    pub movement: u32,
    /// Whether a step needs its whole cost. Otherwise one move point suffices.
    pub is_strict: bool,
    pub obstacles: O,
}

impl<O: Obstacles> StepRule<'_, O> {
    /// Returns the moves that remain of `moves_left` after the step from `from` to `to`, whose
    /// terrain costs `cost`, or `None` if they do not allow the step. `to` must not be blocked.
    #[inline(always)]
    pub(super) fn take_step(
        &self,
        moves_left: u32,
        from: Tile,
        to: Tile,
        cost: u32,
    ) -> Option<u32> {
        if moves_left < if self.is_strict { cost } else { 1 } {
            return None;
        }
        let ends_move = moves_left <= cost || self.obstacles.ends_move(from, to);
        Some(if ends_move { 0 } else { moves_left - cost })
    }

    /// Iterates over the tiles of `path` that the unit can enter in the first turn, each with the
    /// moves that remain there. `path` begins at `start`, and has no blocked tile.
    pub fn iter_first_turn(&self, path: &[Tile]) -> impl Iterator<Item = (Tile, u32)> {
        path.array_windows()
            .scan(self.moves_left, |moves_left, &[from, to]| {
                let cost = self.map.get_move_cost(self.profile, to)?;
                *moves_left = self.take_step(*moves_left, from, to, cost)?;
                Some((to, *moves_left))
            })
    }

    /// Returns whether the unit can follow `path` over any number of turns, ending each on a tile
    /// where it can stop. `path` begins at `start`, and has no blocked or impassable tile.
    pub fn is_walkable(&self, path: &[Tile]) -> bool {
        if self.movement > 0 && path[1..].iter().all(|&tile| self.obstacles.can_stop(tile)) {
            return true;
        }
        let mut steps = path.array_windows();
        let moves_at_end = steps.try_fold(self.moves_left, |mut moves_left, &[from, to]| {
            if from == self.start || self.obstacles.can_stop(from) {
                moves_left = moves_left.max(self.movement);
            }
            self.take_step(
                moves_left,
                from,
                to,
                self.map.get_move_cost(self.profile, to)?,
            )
        });
        moves_at_end.is_some()
    }

    /// Returns whether only terrain costs and blocked tiles limit the steps of one turn.
    #[inline]
    pub(super) fn is_unrestricted(&self) -> bool {
        !self.is_strict && !self.obstacles.has_zones()
    }
}
