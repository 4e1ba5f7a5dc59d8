//! Reads the chronicle of a replay from its recorded events, without executing its commands.

use std::sync::Arc;

use super::stored_rules::resolve_stored_rules;
use crate::json::{Field, Problem};
use crate::report::chronicle::{Chronicle, Entry, PlayerNames};
use crate::session::Step;
use crate::{Command, Event, Name, PlayerEdit, PlayerId, Session};

/// The chronicle of a recorded game, whether or not this release's rules reproduce it.
#[derive(Debug)]
pub struct History {
    chronicle: Chronicle,
    player_names: Vec<Name>,
}

impl History {
    /// Returns `viewer`'s chronicle entries, oldest first.
    pub fn iter_entries(&self, viewer: PlayerId) -> impl Iterator<Item = Entry> {
        self.chronicle.iter_entries(self, viewer, 0)
    }

    pub(super) fn from_steps(start: &Session, steps: &[Step]) -> Result<Self, Problem> {
        let players = start.game.get_view().get_players().iter();
        let mut player_names = Vec::from_iter(players.map(|player| player.name.clone()));
        let mut chronicle = start.chronicle.clone();
        chronicle.remove_limits();
        let (mut turn_state, mut rules) =
            (start.get_turn_state(), Arc::clone(start.game.get_rules()));
        for (index, step) in steps.iter().enumerate() {
            let to_problem = |cause: &dyn ToString| {
                Problem::new(cause.to_string()).with_field(&Field::new("steps").with_index(index))
            };
            match &step.command {
                Command::AddPlayer { name, .. } => player_names.push(name.clone()),
                Command::EditPlayer(PlayerEdit {
                    player_id,
                    name: Some(name),
                    ..
                }) => {
                    if let Some(stored) = player_names.get_mut(player_id.to_index()) {
                        *stored = name.clone();
                    }
                }
                Command::ResetRules { rules: Some(patch) } => {
                    rules =
                        Arc::new(resolve_stored_rules(patch).map_err(|error| to_problem(&error))?);
                }
                _ => {}
            }
            let events = step.events.iter().map(|event| event.unpack_value());
            let events: Vec<Event> = events
                .collect::<Result<_, _>>()
                .map_err(|error| to_problem(&error))?;
            turn_state = chronicle.record_command(&step.command, &events, turn_state, &rules);
        }
        Ok(Self {
            chronicle,
            player_names,
        })
    }
}

impl PlayerNames for &History {
    fn get_player_name(&self, player_id: PlayerId) -> Option<&Name> {
        self.player_names.get(player_id.to_index())
    }
}
