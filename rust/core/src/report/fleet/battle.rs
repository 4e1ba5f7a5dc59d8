//! The report of a battle: an opening sentence, the outcome, and the casualties.

use super::templates::*;
use super::{ReportContext, Style};
use crate::fleet::Role::{self, Attacker, Defender};
use crate::fleet::{Battle, FleetError, NPC_ID};
use crate::text::{Arg, Message, Template};

/// Returns the report of `battle` for the viewer in `context`.
///
/// # Errors
/// If [`Battle::check_consistency`] fails.
pub fn describe_battle(battle: &Battle, context: &ReportContext) -> Result<Message, FleetError> {
    battle.check_consistency()?;
    let formatter = BattleFormatter {
        battle,
        context,
        viewer: [Attacker, Defender]
            .into_iter()
            .find(|&role| battle.get_player_id(role) == context.viewer_id),
        winner: battle.get_winner(),
        are_both_destroyed: battle.is_destroyed(Attacker) && battle.is_destroyed(Defender),
    };
    let outcome = formatter.select_outcome();
    let report = formatter
        .bind_args(formatter.select_opening())
        .append_sentence(outcome.map(|template| formatter.bind_args(template)))
        .append_sentence(formatter.describe_casualties());
    Ok(if context.options.icon {
        ICON.with_arg("report", report)
    } else {
        report
    })
}

struct BattleFormatter<'a> {
    battle: &'a Battle,
    context: &'a ReportContext<'a>,
    viewer: Option<Role>,
    winner: Option<Role>,
    are_both_destroyed: bool,
}

impl BattleFormatter<'_> {
    fn select_opening(&self) -> &'static Template {
        let is_npc_defender = self.battle.defender_id == NPC_ID;
        let (full, brief) = match (self.winner, self.viewer) {
            _ if self.are_both_destroyed => (&MUTUAL, &MUTUAL_BRIEF),
            (_, Some(_)) if self.battle.simultaneous => (&YOU_CLASHED, &YOU_CLASHED_BRIEF),
            (_, None) if self.battle.simultaneous => (&THEY_CLASHED, &THEY_CLASHED_BRIEF),
            (Some(Attacker), Some(Attacker)) if is_npc_defender => {
                (&YOU_BEAT_NPC, &YOU_BEAT_NPC_BRIEF)
            }
            (Some(Attacker), Some(Attacker)) => (&YOU_BEAT_PLAYER, &YOU_BEAT_PLAYER_BRIEF),
            (Some(Attacker), _) => (&THEY_CAPTURED, &THEY_CAPTURED_BRIEF),
            (_, Some(Defender)) => (&YOU_REPELLED, &YOU_REPELLED_BRIEF),
            (_, Some(Attacker)) if is_npc_defender => (&NPC_REPELLED_YOU, &NPC_REPELLED_YOU_BRIEF),
            (_, Some(Attacker)) => (&PLAYER_REPELLED_YOU, &PLAYER_REPELLED_YOU_BRIEF),
            (_, None) if is_npc_defender => (&NPC_REPELLED_THEM, &NPC_REPELLED_THEM_BRIEF),
            (_, None) => (&PLAYER_REPELLED_THEM, &PLAYER_REPELLED_THEM_BRIEF),
        };
        match self.context.style {
            Style::Full => full,
            Style::Brief => brief,
        }
    }

    fn select_outcome(&self) -> Option<&'static Template> {
        let (viewer_template, opponent_template) = match self.winner {
            None if self.are_both_destroyed => {
                return self.battle.control_after.is_none().then_some(&UNCONTROLLED);
            }
            None => return Some(&NOBODY_WON),
            Some(winner) if self.battle.simultaneous && self.battle.has_control_after(winner) => {
                (&YOU_WON_AND_CONTROL, &THEY_WON_AND_CONTROL)
            }
            Some(_) if self.battle.simultaneous => (&YOU_WON, &THEY_WON),
            Some(Attacker) => (&YOU_CONTROL, &THEY_CONTROL),
            Some(Defender) => return None,
        };
        Some(if self.winner == self.viewer {
            viewer_template
        } else {
            opponent_template
        })
    }

    fn describe_casualties(&self) -> Message {
        let battle = self.battle;
        let is_invasion_destroyed = !battle.simultaneous && battle.is_destroyed(Attacker);
        match (self.context.style, self.winner) {
            (Style::Full, _) if self.are_both_destroyed => BOTH_DESTROYED.to_message(),
            (Style::Brief, _) if self.are_both_destroyed => BOTH_DESTROYED_BRIEF.to_message(),
            (Style::Full, Some(winner)) if self.winner == self.viewer => {
                YOU_LOST.with_count(battle.get_losses(winner))
            }
            (Style::Full, Some(winner)) => THEY_LOST.with_count(battle.get_losses(winner)),
            (Style::Brief, _) if is_invasion_destroyed && self.viewer == Some(Attacker) => {
                ALL_LOST.with_count(battle.attacker_losses)
            }
            _ => TOTAL_LOST.with_count(battle.attacker_losses + battle.defender_losses),
        }
    }

    fn get_player_name(&self, role: Role) -> Arg {
        let has_one_opponent = self.viewer.is_some() || self.battle.defender_id == NPC_ID;
        self.context.get_player_name(
            self.battle.get_player_id(role),
            has_one_opponent
                && self.viewer != Some(role)
                && self.battle.get_player_id(role) != NPC_ID,
        )
    }

    /// Binds every argument, so that a translation of `template` may use any of them.
    fn bind_args(&self, template: &'static Template) -> Message {
        let battle = self.battle;
        let describe_ships = |role| SHIPS.with_count(battle.get_ship_count(role));
        let (own_role, opponent_role) = match self.viewer {
            Some(Defender) => (Defender, Attacker),
            _ => (Attacker, Defender),
        };
        template
            .with_arg("place", self.context.get_star_label(&battle.star_id))
            .with_arg("star", &battle.star_id)
            .with_arg("star_name", self.context.star_name)
            .with_arg("attacker", self.get_player_name(Attacker))
            .with_arg("defender", self.get_player_name(Defender))
            .with_arg("opponent", self.get_player_name(opponent_role))
            .with_arg(
                "winner",
                self.winner
                    .map_or("".into(), |winner| self.get_player_name(winner)),
            )
            .with_arg("attacker_count", battle.attacker_ships_before)
            .with_arg("defender_count", battle.defender_ships_before)
            .with_arg("attacker_ships", describe_ships(Attacker))
            .with_arg("defender_ships", describe_ships(Defender))
            .with_arg("your_ships", describe_ships(own_role))
            .with_arg("their_ships", describe_ships(opponent_role))
    }
}
