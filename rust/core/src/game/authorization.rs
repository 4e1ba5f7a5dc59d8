//! Authorizes and executes commands on behalf of a network peer or an agent.

use super::Game;
use crate::event::{Event, EventSink};
use crate::refusal::require;
use crate::state::war::Unit;
use crate::systems::get_command_owner;
use crate::view::View;
use crate::{AbilityUse, Attack, Command, PlayerId, Refusal};

impl View<'_> {
    /// Refuses set-up commands, attack options other than `posture` and `weapon`, and commands for another player's side.
    ///
    /// With no map, it also allows each unit `attacks_per_turn` attacks or single-target actions per
    /// round, and none after `player_id` has ended its turn.
    pub fn authorize_command(self, player_id: PlayerId, command: &Command) -> Result<(), Refusal> {
        self.get_living_player(player_id)?;
        if let Command::Attack(attack) = command {
            let without_options = Attack::new(attack.attacker_id, attack.target_id)
                .with_posture(attack.posture)
                .with_weapon(attack.weapon.clone());
            require!(*attack == without_options, Refusal::NotAllowed);
        }
        let Some(owner) = get_command_owner(self, command)? else {
            return self.check_turn_in_progress(player_id);
        };
        require!(owner == player_id, Refusal::NotYours);
        if let Command::UseAbility(action) = command {
            require!(action.target_ids.len() <= 1, Refusal::NotAllowed);
        }
        if let Some(unit) = find_acting_unit(self, command) {
            require!(!self.is_player_ready(player_id), Refusal::NotYourTurn);
            require!(self.get_attacks_left(unit) > 0, Refusal::NoMovesLeft);
        }
        Ok(())
    }

    /// Returns whether `command` is both authorized for `player_id` and valid.
    pub fn is_legal(self, player_id: PlayerId, command: &Command) -> bool {
        self.authorize_command(player_id, command).is_ok() && self.check_command(command).is_ok()
    }
}

impl Game {
    /// As [`Game::execute_command`], after [`View::authorize_command`].
    pub(crate) fn execute_command_as(
        &mut self,
        player_id: PlayerId,
        command: &Command,
        sink: &mut EventSink,
    ) -> Result<(), Refusal> {
        let view = self.get_view();
        view.authorize_command(player_id, command)?;
        if matches!(command, Command::EndTurn { .. }) && view.has_pending_player(player_id) {
            view.check_command(command)?;
            self.state.war.round.ready_player_ids.insert(player_id);
            sink.emit(&self.state, Event::PlayerReady { player_id });
            return Ok(());
        }
        let acting =
            find_acting_unit(view, command).map(|unit| (unit.id, view.get_attacks_left(unit)));
        self.execute_command(command, sink)?;
        if let Some((unit_id, attacks_left)) = acting
            && self.get_view().find_unit(unit_id).is_some()
        {
            let is_wait = matches!(command, Command::EndUnitTurn { .. });
            self.state
                .war
                .round
                .attacks_left
                .insert(unit_id, if is_wait { 0 } else { attacks_left - 1 });
        }
        Ok(())
    }
}

/// Returns the unit whose attacks `command` uses, in a game with no map.
fn find_acting_unit<'a>(view: View<'a>, command: &Command) -> Option<&'a Unit> {
    match *command {
        Command::Attack(Attack {
            attacker_id: unit_id,
            ..
        })
        | Command::UseAbility(AbilityUse { unit_id, .. })
        | Command::EndUnitTurn { unit_id } => view
            .find_unit(unit_id)
            .filter(|_| view.find_board().is_none()),
        _ => None,
    }
}
