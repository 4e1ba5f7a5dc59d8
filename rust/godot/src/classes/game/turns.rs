//! Players' commands, and the queries that a user interface makes before them.

use godot::prelude::*;
use serde::Deserialize;
use spoils::war::Posture;
use spoils::{Cell, Command};

use super::GdGame;
use crate::classes::access::GameAccess;
use crate::classes::result::GdResult;
use crate::convert::{
    Options, parse_id, parse_options, parse_player_id, parse_posture, parse_unsigned, to_cell,
    to_cell_array, to_id_array, to_name,
};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct TurnOptions {
    run_ai: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GuardOptions {
    cell: Option<Cell>,
    posture: Posture,
}

#[godot_api(secondary)]
impl GdGame {
    /// Moves a unit along the cheapest path to a cell that it can reach this turn.
    #[func]
    fn move_unit(&self, unit_id: i64, cell: Vector2i) -> Gd<GdResult> {
        let cell = to_cell(cell);
        self.run_command(|| {
            parse_id("unit_id", unit_id).map(|unit_id| Command::MoveUnit { unit_id, cell })
        })
    }

    /// Undoes the last move, if only moves without side effects have happened since.
    #[func]
    fn undo_move(&self) -> Gd<GdResult> {
        self.run_command(|| Ok(Command::Undo {}))
    }

    /// Whether `undo_move` has a move to undo.
    #[func]
    fn can_undo(&self) -> bool {
        self.read_view(|view| view.check_command(&Command::Undo {}).is_ok())
    }

    /// The cheapest path to `cell` that the unit can walk over any number of turns, including both
    /// endpoints; empty if there is none. Other teams' units block the path, but `cell` itself
    /// may be occupied. For the fewest turns, use `plan_route`.
    #[func]
    fn find_path(&self, unit_id: i64, cell: Vector2i) -> Array<Vector2i> {
        self.run_query("find_path", |view| {
            let unit_id = parse_id("unit_id", unit_id)?;
            Ok(to_cell_array(view.find_path(unit_id, to_cell(cell))))
        })
    }

    /// The route that reaches `cell` in the fewest turns, if no other unit moves: `cells`, including
    /// both endpoints; `stops`, the cell on which each turn ends; and `turn_count`, which is 1 for
    /// arrival this turn. With no route, both arrays are empty and `turn_count` is 0. `cell` itself
    /// may be occupied. Outside its owner's turn, the unit's next turn is the first.
    #[func]
    fn plan_route(&self, unit_id: i64, cell: Vector2i) -> VarDictionary {
        self.run_query("plan_route", |view| {
            let route = view.plan_route(parse_id("unit_id", unit_id)?, to_cell(cell));
            Ok(vdict! {
                "cells" => &to_cell_array(route.cells),
                "stops" => &to_cell_array(route.stops),
                "turn_count" => route.turn_count,
            })
        })
    }

    /// The cells that the units at war with `player_id` have in range in their next turn, after
    /// any move that leaves them an attack, if no other unit moves. Sorted by row, then by column.
    #[func]
    fn get_threatened_cells(&self, player_id: i64) -> Array<Vector2i> {
        self.run_query("get_threatened_cells", |view| {
            let player_id = parse_player_id("player_id", player_id)?;
            Ok(to_cell_array(view.list_threatened_cells(player_id)))
        })
    }

    /// The cells on which the unit could end a move with its remaining movement points.
    #[func]
    fn reachable_cells(&self, unit_id: i64) -> Array<Vector2i> {
        self.run_query("reachable_cells", |view| {
            let unit_id = parse_id("unit_id", unit_id)?;
            Ok(to_cell_array(view.list_reachable_cells(unit_id)))
        })
    }

    /// The ids of the units and cities that the unit could attack now: one defender per cell.
    #[func]
    fn attackable_targets(&self, unit_id: i64) -> Array<i64> {
        self.run_query("attackable_targets", |view| {
            let unit_id = parse_id("unit_id", unit_id)?;
            Ok(to_id_array(view.list_attackable_targets(unit_id)))
        })
    }

    /// The cells from which the unit could still attack `target_id` this turn, the cheapest to
    /// reach first. Its own cell is one of them if it need not move. Use it for click-to-attack.
    #[func]
    fn attack_cells(&self, unit_id: i64, target_id: i64) -> Array<Vector2i> {
        self.run_query("attack_cells", |view| {
            let (unit, target) = (
                parse_id("unit_id", unit_id)?,
                parse_id("target_id", target_id)?,
            );
            Ok(to_cell_array(view.list_attack_cells(unit, target)))
        })
    }

    /// Ends a military unit's turn and fortifies it, until it moves or attacks.
    #[func]
    fn fortify(&self, unit_id: i64) -> Gd<GdResult> {
        self.run_command(|| {
            parse_id("unit_id", unit_id).map(|unit_id| Command::Fortify { unit_id })
        })
    }

    /// Ends a unit's turn without fortifying it. If it has neither moved nor attacked, it still
    /// heals as its next turn starts.
    #[func]
    fn end_unit_turn(&self, unit_id: i64) -> Gd<GdResult> {
        self.run_command(|| {
            parse_id("unit_id", unit_id).map(|unit_id| Command::EndUnitTurn { unit_id })
        })
    }

    /// Orders one attack on a target in range, to be made as the owner's turn ends. It does not
    /// attack if the target has by then moved, died, changed owner or become a captive. `posture`,
    /// a `GdCombat.POSTURE_*`, is for this order only.
    #[func]
    fn queue_attack(
        &self,
        unit_id: i64,
        target_id: i64,
        #[opt(default = 0)] posture: i64,
    ) -> Gd<GdResult> {
        self.run_command(|| {
            Ok(Command::QueueAttack {
                unit_id: parse_id("unit_id", unit_id)?,
                target_id: parse_id("target_id", target_id)?,
                posture: parse_posture(posture)?,
            })
        })
    }

    /// Orders a unit to attack the best target in range as each of its owner's turns ends.
    /// `posture`, a `GdCombat.POSTURE_*`, is for this order only.
    #[func]
    fn auto_engage(&self, unit_id: i64, #[opt(default = 0)] posture: i64) -> Gd<GdResult> {
        self.run_command(|| {
            Ok(Command::AutoEngage {
                unit_id: parse_id("unit_id", unit_id)?,
                posture: parse_posture(posture)?,
            })
        })
    }

    /// Orders a unit to follow `plan_route` to `cell` as each of its owner's turns ends. The order
    /// ends with `order_ended`, whose `reason` is `"done"` on arrival, `"no_route"` if the terrain
    /// allows no route, or `"blocked"` after `mission_patience_turns` turns behind other units.
    #[func]
    fn order_move(&self, unit_id: i64, cell: Vector2i) -> Gd<GdResult> {
        let cell = to_cell(cell);
        self.run_command(|| {
            parse_id("unit_id", unit_id).map(|unit_id| Command::OrderMove { unit_id, cell })
        })
    }

    /// Orders a unit to guard a cell: as each of its owner's turns ends, it makes its best attack from
    /// within `radius` of the cell, and otherwise returns there. At 0 it holds its position.
    /// `options` may set `cell`, which defaults to the unit's, and `posture`, a `GdCombat.POSTURE_*`
    /// for this order only.
    #[func]
    fn order_guard(
        &self,
        unit_id: i64,
        #[opt(default = 0)] radius: i64,
        #[opt(default = Options::none())] options: Options,
    ) -> Gd<GdResult> {
        self.run_command(|| {
            let GuardOptions { cell, posture } = parse_options(&options)?;
            Ok(Command::OrderGuard {
                unit_id: parse_id("unit_id", unit_id)?,
                radius: parse_unsigned("radius", radius)?,
                cell,
                posture,
            })
        })
    }

    /// Cancels a unit's standing order.
    #[func]
    fn cancel_order(&self, unit_id: i64) -> Gd<GdResult> {
        self.run_command(|| {
            parse_id("unit_id", unit_id).map(|unit_id| Command::CancelOrder { unit_id })
        })
    }

    /// Buys a unit for `recruit_cost(unit_type)`. It appears in or beside the city, and can act
    /// next turn. The type must be one of its owner's `GdPlayer.recruitable_types`.
    #[func]
    fn recruit(&self, city_id: i64, unit_type: GString) -> Gd<GdResult> {
        let unit_type = to_name(&unit_type);
        self.run_command(|| {
            parse_id("city_id", city_id).map(|city_id| Command::Recruit { city_id, unit_type })
        })
    }

    /// Turns a founder into a city on its cell. With no `name`, it is named after its owner.
    #[func]
    fn found_city(&self, unit_id: i64, #[opt(default = "")] name: GString) -> Gd<GdResult> {
        let name = (!name.is_empty()).then(|| to_name(&name));
        self.run_command(|| {
            parse_id("unit_id", unit_id).map(|unit_id| Command::FoundCity { unit_id, name })
        })
    }

    /// Runs the current player's standing orders and passes the turn. AI players then play until a
    /// non-AI player is active, for one round at most; the option `{run_ai = false}` leaves them to
    /// `step_ai`. If an AI is already active it plays first, or with that option loses its turn.
    ///
    /// With no map it ends the whole round: the AI responds to its offers and chooses its promotions, and old offers expire.
    #[func]
    fn end_turn(&self, #[opt(default = Options::none())] options: Options) -> Gd<GdResult> {
        self.run_command(|| {
            let TurnOptions { run_ai } = parse_options(&options)?;
            Ok(Command::EndTurn {
                run_ai: run_ai.unwrap_or(true),
            })
        })
    }

    /// Whether the game has ended: see `winner_ids`.
    #[func]
    fn is_over(&self) -> bool {
        self.read_view(|view| view.is_over())
    }
}
