//! Decides which events are recorded, which players see each, and with what severity.

#![deny(clippy::wildcard_enum_match_arm)]

use serde::{Deserialize, Serialize};

use super::SPECTATOR;
use crate::event::{
    AbilityAddReason, AbilityRemoveReason, ExpiryReason, KillReason, MissionCause, MissionEnd,
    ObjectiveChange, OrderEndReason, Outcome,
};
use crate::{Cell, Event, Name, PlayerId};

use Severity::{Critical, Info, Warning};

/// A pattern for the event types that never have an entry. Every match on [`Event`] that decides
/// or formats an entry is exhaustive, so a new event type must be handled or listed here.
macro_rules! unrecorded_event {
    () => {
        Event::UnitMoved { .. }
            | Event::UnitFortified { .. }
            | Event::UnitHealed { .. }
            | Event::CityHealed { .. }
            | Event::UnitLoaded { .. }
            | Event::UnitUnloaded { .. }
            | Event::TeamChanged { .. }
            | Event::UnitScheduled { .. }
            | Event::UnitTurnChanged { .. }
            | Event::TurnChanged { .. }
            | Event::GoldChanged { .. }
            | Event::OrderGiven { .. }
            | Event::AttackFailed { .. }
            | Event::TurnStarted { .. }
            | Event::PlayerReady { .. }
            | Event::PlayerAdded { .. }
            | Event::PlayerChanged { .. }
            | Event::CivilianPostureChanged { .. }
            | Event::PostureOverrideChanged { .. }
            | Event::UnitSpawned { .. }
            | Event::UnitChanged { .. }
            | Event::UnitTransferred { .. }
            | Event::UnitRemoved { .. }
            | Event::CityAdded { .. }
            | Event::CityTransferred { .. }
            | Event::StatChanged { .. }
            | Event::UnitRenamed { .. }
            | Event::UnitDataChanged { .. }
            | Event::CityChanged { .. }
            | Event::CityRemoved { .. }
            | Event::TerrainChanged { .. }
            | Event::MapChanged
            | Event::RulesChanged
    };
}
pub(super) use unrecorded_event;

/// The importance of an entry to its viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// A favourable or neutral event.
    Info,
    /// Damage, a failure, or a decision that the viewer must make.
    Warning,
    /// A unit or a city of the viewer was killed or taken, or the viewer was eliminated.
    Critical,
}

/// The category of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Combats, abilities, deaths and promotions.
    Fight,
    /// Units captured or destroyed.
    Capture,
    /// Every step of a ransom.
    Ransom,
    /// Cities conquered and founded.
    City,
    /// Standing orders, missions and objectives.
    Mission,
    /// War, peace, elimination and victory.
    Diplomacy,
    /// Recruited units.
    Economy,
}

/// An event's category and players, by ownership before it, with its severity for each.
#[derive(Clone, Copy, Debug)]
pub(super) struct EventClassification {
    pub kind: Kind,
    pub cell: Option<Cell>,
    pub actor: Option<(PlayerId, Severity)>,
    pub target: Option<(PlayerId, Severity)>,
    is_public: bool,
}

impl EventClassification {
    fn new(kind: Kind, cell: impl Into<Option<Cell>>) -> Self {
        Self {
            kind,
            cell: cell.into(),
            actor: None,
            target: None,
            is_public: false,
        }
    }

    /// Returns `None` if `event` has no entry.
    #[inline]
    pub fn from_event(event: &Event) -> Option<Self> {
        use Event as E;
        Some(match *event {
            E::CombatResolved(ref combat) => {
                let is_attacker_killed = combat.attacker_hp_after == 0;
                let is_defender_killed = combat.outcome == Outcome::Killed;
                Self::new(Kind::Fight, combat.cell)
                    .with_actor(
                        combat.attacker_owner,
                        if is_attacker_killed { Warning } else { Info },
                    )
                    .with_target(
                        combat.defender_owner,
                        if is_defender_killed {
                            Critical
                        } else {
                            Warning
                        },
                    )
            }
            E::UnitKilled {
                reason: KillReason::Overrun | KillReason::Ability | KillReason::Carried,
                killer,
                owner,
                cell,
                ..
            } => Self::new(Kind::Fight, cell)
                .with_actor(killer, Info)
                .with_target(owner, Critical),
            E::UnitDamaged {
                hp_after: 1..,
                source_owner,
                owner,
                cell,
                ..
            } => Self::new(Kind::Fight, cell)
                .with_actor(source_owner, Info)
                .with_target(owner, Warning),
            E::AbilityUsed {
                owner, target_cell, ..
            } => Self::new(Kind::Fight, target_cell).with_actor(owner, Info),
            E::AbilityAdded {
                reason,
                turns,
                source_owner,
                owner,
                cell,
                ..
            } if reason != AbilityAddReason::ByGame || turns > 0 => Self::new(Kind::Fight, cell)
                .with_actor(source_owner, Info)
                .with_target(owner, Info),
            E::AbilityRemoved {
                reason,
                owner,
                cell,
                ..
            } if reason != AbilityRemoveReason::ByGame => {
                Self::new(Kind::Fight, cell).with_target(owner, Info)
            }
            E::UnitLost { owner, cell, .. } => {
                Self::new(Kind::Fight, cell).with_target(owner, Warning)
            }
            E::UnitPromoted { owner, cell, .. } => {
                Self::new(Kind::Fight, cell).with_target(owner, Info)
            }

            E::UnitCaptured {
                captor: attacker_owner,
                owner,
                cell,
                ..
            }
            | E::CivilianDestroyed {
                destroyer: attacker_owner,
                owner,
                cell,
                ..
            } => Self::new(Kind::Capture, cell)
                .with_actor(attacker_owner, Info)
                .with_target(owner, Critical),

            E::UnitRansomOffered {
                captor,
                owner,
                cell,
                ..
            } => Self::new(Kind::Ransom, cell)
                .with_actor(captor, Info)
                .with_target(owner, Critical),
            E::UnitRansomAccepted {
                captor,
                owner,
                cell,
                ..
            }
            | E::UnitRansomExpired {
                reason: ExpiryReason::Withdrawn,
                captor,
                owner,
                cell,
                ..
            } => Self::new(Kind::Ransom, cell)
                .with_actor(captor, Info)
                .with_target(owner, Info),
            E::UnitRansomExpired {
                captor,
                owner,
                cell,
                ..
            } => Self::new(Kind::Ransom, cell)
                .with_actor(captor, Info)
                .with_target(owner, Warning),
            E::CaptiveFreed {
                captor,
                owner,
                cell,
                ..
            } => Self::new(Kind::Ransom, cell)
                .with_actor(captor, Warning)
                .with_target(owner, Info),

            E::CityConquered {
                conqueror,
                owner,
                cell,
                ..
            } => Self::new(Kind::City, cell)
                .with_actor(conqueror, Info)
                .with_target(owner, Critical)
                .into_public(),
            E::CityFounded { owner, cell, .. } => {
                Self::new(Kind::City, cell).with_actor(owner, Info)
            }
            E::UnitRecruited { owner, cell, .. } => {
                Self::new(Kind::Economy, cell).with_actor(owner, Info)
            }

            E::PostureNeeded { owner, cell, .. } => {
                Self::new(Kind::Mission, cell).with_target(owner, Warning)
            }
            E::MissionEnded {
                owner,
                reason,
                cause,
                cell,
                ..
            }
            | E::SquadEnded {
                owner,
                reason,
                cause,
                cell,
                ..
            } => {
                let is_intended =
                    reason == MissionEnd::Conquered || cause == MissionCause::Cancelled;
                Self::new(Kind::Mission, cell)
                    .with_actor(owner, if is_intended { Info } else { Warning })
            }
            E::SquadFormed { owner, cell, .. } | E::SquadChanged { owner, cell, .. } => {
                Self::new(Kind::Mission, cell).with_actor(owner, Info)
            }
            E::OrderEnded { owner, reason, .. } if is_order_failure(reason) => {
                Self::new(Kind::Mission, None).with_target(owner, Warning)
            }

            E::DiplomacyChanged {
                player_id,
                other_player_id,
                at_war,
            } => {
                let severity = if at_war { Warning } else { Info };
                Self::new(Kind::Diplomacy, None)
                    .with_actor(player_id, severity)
                    .with_target(other_player_id, severity)
            }
            E::PlayerEliminated { player_id, .. } => Self::new(Kind::Diplomacy, None)
                .with_target(player_id, Critical)
                .into_public(),
            E::ObjectiveChanged {
                change: ObjectiveChange::Completed,
                player_id,
                ..
            }
            | E::ObjectiveChanged {
                change: ObjectiveChange::Progressed,
                held_turns: 1..,
                player_id,
                ..
            } => Self::new(Kind::Mission, None)
                .with_actor(player_id, Info)
                .into_public(),
            E::GameOver {
                winner_id: PlayerId::NONE,
                ..
            } => Self::new(Kind::Diplomacy, None).into_public(),
            E::GameOver { winner_id, .. } => Self::new(Kind::Diplomacy, None)
                .with_actor(winner_id, Info)
                .into_public(),

            // The `combat_resolved` entry reports every other kill, and the entry of a kill reports
            // the damage that caused it.
            E::UnitKilled { .. }
            | E::UnitDamaged { .. }
            | E::AbilityAdded { .. }
            | E::AbilityRemoved { .. }
            | E::ObjectiveChanged { .. }
            | E::OrderEnded { .. }
            | unrecorded_event!() => return None,
        })
    }

    /// Returns `None` if `viewer` does not see the entry. A spectator gets the highest severity.
    pub fn get_severity(&self, viewer: PlayerId) -> Option<Severity> {
        let parties = self.actor.iter().chain(&self.target);
        let matching_parties =
            parties.filter(|(player, _)| viewer == *player || viewer == SPECTATOR);
        matching_parties
            .map(|&(_, severity)| severity)
            .max()
            .or(self.is_public.then_some(Info))
    }

    /// `player` is `NONE` for an event that no player caused.
    fn with_actor(self, player: PlayerId, severity: Severity) -> Self {
        Self {
            actor: (player != PlayerId::NONE).then_some((player, severity)),
            ..self
        }
    }

    /// `player` is `NONE` for a neutral city.
    fn with_target(self, player: PlayerId, severity: Severity) -> Self {
        Self {
            target: (player != PlayerId::NONE).then_some((player, severity)),
            ..self
        }
    }

    fn into_public(self) -> Self {
        Self {
            is_public: true,
            ..self
        }
    }
}

/// Returns whether `reason` is a failure that no other entry reports.
fn is_order_failure(reason: OrderEndReason) -> bool {
    use OrderEndReason as R;
    !matches!(
        reason,
        R::Done | R::Cancelled | R::Replaced | R::UnitLost | R::SquadEnded
    )
}

/// Returns the type id and the own name, if any, of the unit that the entry for `event` is about.
pub(super) fn get_subject_unit(event: &Event) -> Option<(&Name, &str)> {
    use Event as E;
    match event {
        E::CombatResolved(combat) => combat
            .city_name
            .is_none()
            .then_some((&combat.defender_type, &combat.defender_name)),
        E::UnitKilled {
            unit_type,
            unit_name,
            ..
        }
        | E::UnitLost {
            unit_type,
            unit_name,
            ..
        }
        | E::UnitDamaged {
            unit_type,
            unit_name,
            ..
        }
        | E::AbilityAdded {
            unit_type,
            unit_name,
            ..
        }
        | E::AbilityRemoved {
            unit_type,
            unit_name,
            ..
        }
        | E::AbilityUsed {
            unit_type,
            unit_name,
            ..
        }
        | E::UnitPromoted {
            unit_type,
            unit_name,
            ..
        }
        | E::UnitCaptured {
            unit_type,
            unit_name,
            ..
        }
        | E::CivilianDestroyed {
            unit_type,
            unit_name,
            ..
        }
        | E::UnitRansomOffered {
            unit_type,
            unit_name,
            ..
        }
        | E::UnitRansomAccepted {
            unit_type,
            unit_name,
            ..
        }
        | E::UnitRansomExpired {
            unit_type,
            unit_name,
            ..
        }
        | E::CaptiveFreed {
            unit_type,
            unit_name,
            ..
        }
        | E::PostureNeeded {
            unit_type,
            unit_name,
            ..
        }
        | E::MissionEnded {
            unit_type,
            unit_name,
            ..
        } => Some((unit_type, unit_name)),
        E::UnitRecruited { unit_type, .. } => Some((unit_type, "")),
        E::CityConquered { .. }
        | E::CityFounded { .. }
        | E::OrderEnded { .. }
        | E::SquadFormed { .. }
        | E::SquadChanged { .. }
        | E::SquadEnded { .. }
        | E::DiplomacyChanged { .. }
        | E::PlayerEliminated { .. }
        | E::ObjectiveChanged { .. }
        | E::GameOver { .. }
        | unrecorded_event!() => None,
    }
}
