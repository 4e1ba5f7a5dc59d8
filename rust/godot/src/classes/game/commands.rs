//! Commands as Dictionaries, for networks, agents and replays.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use spoils::Event;

use super::GdGame;
use crate::classes::access::GameAccess;
use crate::classes::result::GdResult;
use crate::convert::{parse_dictionary, parse_player_id, to_array, to_dictionaries};

#[godot_api(secondary)]
impl GdGame {
    /// Executes any command, given as a Dictionary such as
    /// `{type = "move_unit", unit_id = 4, cell = Vector2i(2, 1)}`. It may have been parsed from
    /// JSON: integral floats are read as ints, and `[x, y]` as a cell.
    #[func]
    fn submit(&self, command: AnyDictionary) -> Gd<GdResult> {
        self.run_command(|| parse_dictionary(&command))
    }

    /// As `submit`, for a peer or an agent that may control only its own player. It refuses other
    /// players' units and offers (`not_yours`), and setup commands and modifiers (`not_allowed`).
    ///
    /// The AI always plays when the turn passes to it. With no map, a unit has its
    /// `attacks_per_turn` in each round, and the round ends once every non-AI player has submitted
    /// `end_turn`.
    #[func]
    fn submit_as(&self, player_id: i64, command: AnyDictionary) -> Gd<GdResult> {
        let arguments = parse_player_id("player_id", player_id)
            .and_then(|id| Ok((id, parse_dictionary(&command)?)));
        GdResult::from_events(arguments.and_then(|(player_id, command)| {
            self.run_update(|session| session.submit_as(player_id, &command))
        }))
    }

    /// Whether `submit` would accept the command, and if not, why. It changes nothing, so use it
    /// to disable a button and to fill its tooltip.
    #[func]
    fn check(&self, command: AnyDictionary) -> Gd<GdResult> {
        GdResult::from_status(
            parse_dictionary(&command)
                .and_then(|command| self.read_view(|view| view.check_command(&command))),
        )
    }

    /// Every command that the player may submit now, each ready for `submit_as`. Settings, such as
    /// postures, are omitted.
    #[func]
    fn legal_commands(&self, player_id: i64) -> Array<VarDictionary> {
        self.run_query("legal_commands", |view| {
            let player_id = parse_player_id("player_id", player_id)?;
            Ok(to_dictionaries(view.list_legal_commands(player_id)))
        })
    }

    /// Emits now the signals of commands that ran on other threads, instead of at the end of the
    /// frame. It does nothing on a thread other than the main one.
    #[func]
    fn flush_signals(&self) {
        self.get_shared_game().flush_signals();
    }

    /// Every `type` that an event can have. Each is also the name of a signal.
    #[func]
    fn get_event_types() -> Array<GString> {
        to_array(Event::TYPES.iter().map(|&name| name.into()))
    }
}
