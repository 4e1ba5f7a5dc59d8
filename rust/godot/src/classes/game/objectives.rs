//! Objectives, scheduled units and the end of the game.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use serde::Deserialize;
use spoils::rules::StatOverrides;
use spoils::war::Reinforcement;
use spoils::{Command, Name};

use super::GdGame;
use crate::classes::access::GameAccess;
use crate::classes::result::GdResult;
use crate::convert::{
    Options, from_variant, from_variant_with_stats, parse_objective_id, parse_player_id,
    parse_unsigned, to_array, to_cell, to_dictionaries, to_dictionary, to_name, to_vector,
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ScheduleOptions {
    name: Name,
    stats: StatOverrides,
    abilities: Vec<Name>,
}

#[godot_api(secondary)]
impl GdGame {
    /// Ends the game on your own condition. Exactly the players in `winner_ids` win, whatever their
    /// teams; an empty Array is a draw.
    #[func]
    fn end_game(&self, winner_ids: AnyArray) -> Gd<GdResult> {
        self.run_command(|| {
            let winner_ids = from_variant(&winner_ids.to_variant())
                .map_err(|error| error.with_argument("winner_ids"))?;
            Ok(Command::EndGame { winner_ids })
        })
    }

    /// Adds a condition on which the player's team wins. `goal` is `{type = "defeat_unit", unit_id = 4}`,
    /// `{type = "hold_cells", cells = [Vector2i(2, 1)], turns = 0}` or `{type = "survive", turn = 10}`.
    /// A goal that is already complete is refused. The result's first event has the `objective_id`.
    #[func]
    fn add_objective(&self, player_id: i64, goal: AnyDictionary) -> Gd<GdResult> {
        self.run_command(|| {
            Ok(Command::AddObjective {
                player_id: parse_player_id("player_id", player_id)?,
                goal: from_variant(&goal.to_variant())
                    .map_err(|error| error.with_argument("goal"))?,
            })
        })
    }

    /// Removes an objective.
    #[func]
    fn remove_objective(&self, objective_id: i64) -> Gd<GdResult> {
        self.run_command(|| {
            parse_objective_id(objective_id)
                .map(|objective_id| Command::RemoveObjective { objective_id })
        })
    }

    /// Every player's objectives in id order, each `{id, player_id, goal, held_turns}`. `held_turns`
    /// is the progress of a `hold_cells` goal toward its `turns`.
    #[func]
    fn get_objectives(&self) -> Array<VarDictionary> {
        self.read_view(|view| to_dictionaries(view.get_objectives()))
    }

    /// Adds a unit as its owner's next turn in or after round `turn` starts, on the legal cell
    /// nearest `cell`. Until then its owner is not eliminated automatically. With no map, `cell` is
    /// ignored. `options` may set `name`, `stats` and `abilities`, as for `spawn_unit`.
    #[func]
    fn schedule_unit(
        &self,
        unit_type: GString,
        owner_id: i64,
        cell: Vector2i,
        turn: i64,
        #[opt(default = Options::none())] options: Options,
    ) -> Gd<GdResult> {
        self.run_command(|| {
            let ScheduleOptions {
                name,
                stats,
                abilities,
            } = from_variant_with_stats(&options.to_dictionary().to_variant(), &["stats"])?;
            Ok(Command::ScheduleUnit(Box::new(Reinforcement {
                turn: parse_unsigned("turn", turn)?,
                unit_type: to_name(&unit_type),
                owner: parse_player_id("owner_id", owner_id)?,
                cell: to_cell(cell),
                name,
                stats,
                abilities,
            })))
        })
    }

    /// The units that have yet to arrive, in the order in which they were scheduled, each
    /// `{turn, unit_type, owner, cell, name, stats, abilities}`.
    #[func]
    fn get_scheduled_units(&self) -> Array<VarDictionary> {
        // The serialized form omits empty fields, and a script expects every key.
        let to_entry = |unit: &Reinforcement| {
            vdict! {
                "turn" => unit.turn,
                "unit_type" => unit.unit_type.as_str(),
                "owner" => unit.owner.0,
                "cell" => to_vector(unit.cell),
                "name" => unit.name.as_str(),
                "stats" => &to_dictionary(&unit.stats),
                "abilities" => &to_array(unit.abilities.iter().map(|id| GString::from(id.as_str()))),
            }
        };
        self.read_view(|view| to_array(view.get_reinforcements().iter().map(to_entry)))
    }
}
