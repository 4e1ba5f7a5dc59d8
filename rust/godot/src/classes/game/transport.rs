//! Loading and unloading cargo.

use godot::prelude::*;
use spoils::Command;

use super::GdGame;
use crate::classes::access::GameAccess;
use crate::classes::result::GdResult;
use crate::convert::{parse_id, to_cell};

#[godot_api(secondary)]
impl GdGame {
    /// Puts a unit aboard a carrier of the same owner that has free `capacity`. On a map the carrier
    /// must be on the same or an adjacent cell, and loading needs a movement point and ends the
    /// unit's turn and its standing order.
    #[func]
    fn load_unit(&self, unit_id: i64, carrier_id: i64) -> Gd<GdResult> {
        self.run_command(|| {
            Ok(Command::LoadUnit {
                unit_id: parse_id("unit_id", unit_id)?,
                carrier_id: parse_id("carrier_id", carrier_id)?,
            })
        })
    }

    /// Puts cargo on its carrier's cell or an adjacent one, where it can act next turn. With no
    /// map, `cell` is ignored.
    #[func]
    fn unload_unit(
        &self,
        unit_id: i64,
        #[opt(default = Vector2i::ZERO)] cell: Vector2i,
    ) -> Gd<GdResult> {
        let cell = to_cell(cell);
        self.run_command(|| {
            parse_id("unit_id", unit_id).map(|unit_id| Command::UnloadUnit { unit_id, cell })
        })
    }
}
