//! The fields of an event that the sink fills in from the state of its subject.

#![deny(clippy::wildcard_enum_match_arm)]

use super::Event;
use crate::{Cell, Id, Name};

impl Event {
    /// Returns the subject and the cell of an event that can also occur with no map.
    pub(super) fn get_subject_cell_mut(&mut self) -> Option<(Id, &mut Option<Cell>)> {
        match self {
            Self::CombatResolved(combat) => Some((combat.defender_id, &mut combat.cell)),
            Self::UnitKilled { unit_id, cell, .. }
            | Self::UnitCaptured { unit_id, cell, .. }
            | Self::CivilianDestroyed { unit_id, cell, .. }
            | Self::UnitRansomOffered { unit_id, cell, .. }
            | Self::UnitRansomAccepted { unit_id, cell, .. }
            | Self::UnitRansomExpired { unit_id, cell, .. }
            | Self::CaptiveFreed { unit_id, cell, .. }
            | Self::UnitLost { unit_id, cell, .. }
            | Self::UnitPromoted { unit_id, cell, .. }
            | Self::UnitChanged { unit_id, cell, .. }
            | Self::UnitTransferred { unit_id, cell, .. }
            | Self::UnitRemoved { unit_id, cell, .. }
            | Self::UnitDamaged { unit_id, cell, .. }
            | Self::AbilityAdded { unit_id, cell, .. }
            | Self::AbilityRemoved { unit_id, cell, .. }
            | Self::AbilityUsed { unit_id, cell, .. }
            | Self::UnitHealed { unit_id, cell, .. }
            | Self::UnitLoaded { unit_id, cell, .. }
            | Self::UnitUnloaded { unit_id, cell, .. }
            | Self::UnitSpawned { unit_id, cell, .. } => Some((*unit_id, cell)),
            Self::CityAdded { city_id, cell, .. }
            | Self::CityTransferred { city_id, cell, .. }
            | Self::CityConquered { city_id, cell, .. }
            | Self::CityRemoved { city_id, cell, .. } => Some((*city_id, cell)),
            Self::UnitMoved { .. }
            | Self::UnitFortified { .. }
            | Self::UnitTurnChanged { .. }
            | Self::TurnChanged { .. }
            | Self::CityHealed { .. }
            | Self::UnitRecruited { .. }
            | Self::CityFounded { .. }
            | Self::GoldChanged { .. }
            | Self::OrderGiven { .. }
            | Self::OrderEnded { .. }
            | Self::PostureNeeded { .. }
            | Self::AttackFailed { .. }
            | Self::MissionEnded { .. }
            | Self::SquadFormed { .. }
            | Self::SquadChanged { .. }
            | Self::SquadEnded { .. }
            | Self::TurnStarted { .. }
            | Self::PlayerReady { .. }
            | Self::DiplomacyChanged { .. }
            | Self::PlayerEliminated { .. }
            | Self::TeamChanged { .. }
            | Self::ObjectiveChanged { .. }
            | Self::UnitScheduled { .. }
            | Self::GameOver { .. }
            | Self::PlayerAdded { .. }
            | Self::PlayerChanged { .. }
            | Self::CivilianPostureChanged { .. }
            | Self::PostureOverrideChanged { .. }
            | Self::StatChanged { .. }
            | Self::UnitRenamed { .. }
            | Self::UnitDataChanged { .. }
            | Self::CityChanged { .. }
            | Self::TerrainChanged { .. }
            | Self::MapChanged
            | Self::RulesChanged => None,
        }
    }

    /// Returns the id and the name of the unit of an event that has `unit_name`.
    pub(super) fn get_unit_name_mut(&mut self) -> Option<(Id, &mut Name)> {
        match self {
            Self::UnitKilled {
                unit_id, unit_name, ..
            }
            | Self::UnitCaptured {
                unit_id, unit_name, ..
            }
            | Self::CivilianDestroyed {
                unit_id, unit_name, ..
            }
            | Self::UnitRansomOffered {
                unit_id, unit_name, ..
            }
            | Self::UnitRansomAccepted {
                unit_id, unit_name, ..
            }
            | Self::UnitRansomExpired {
                unit_id, unit_name, ..
            }
            | Self::CaptiveFreed {
                unit_id, unit_name, ..
            }
            | Self::UnitLost {
                unit_id, unit_name, ..
            }
            | Self::UnitPromoted {
                unit_id, unit_name, ..
            }
            | Self::CityConquered {
                unit_id, unit_name, ..
            }
            | Self::PostureNeeded {
                unit_id, unit_name, ..
            }
            | Self::AttackFailed {
                unit_id, unit_name, ..
            }
            | Self::MissionEnded {
                unit_id, unit_name, ..
            }
            | Self::UnitSpawned {
                unit_id, unit_name, ..
            }
            | Self::UnitRemoved {
                unit_id, unit_name, ..
            }
            | Self::UnitDamaged {
                unit_id, unit_name, ..
            }
            | Self::AbilityAdded {
                unit_id, unit_name, ..
            }
            | Self::AbilityRemoved {
                unit_id, unit_name, ..
            }
            | Self::AbilityUsed {
                unit_id, unit_name, ..
            }
            | Self::UnitLoaded {
                unit_id, unit_name, ..
            }
            | Self::UnitUnloaded {
                unit_id, unit_name, ..
            }
            | Self::UnitRenamed {
                unit_id, unit_name, ..
            } => Some((*unit_id, unit_name)),
            Self::CombatResolved(_)
            | Self::UnitMoved { .. }
            | Self::UnitFortified { .. }
            | Self::UnitHealed { .. }
            | Self::UnitTurnChanged { .. }
            | Self::TurnChanged { .. }
            | Self::CityHealed { .. }
            | Self::UnitRecruited { .. }
            | Self::CityFounded { .. }
            | Self::GoldChanged { .. }
            | Self::OrderGiven { .. }
            | Self::OrderEnded { .. }
            | Self::SquadFormed { .. }
            | Self::SquadChanged { .. }
            | Self::SquadEnded { .. }
            | Self::TurnStarted { .. }
            | Self::PlayerReady { .. }
            | Self::DiplomacyChanged { .. }
            | Self::PlayerEliminated { .. }
            | Self::TeamChanged { .. }
            | Self::ObjectiveChanged { .. }
            | Self::UnitScheduled { .. }
            | Self::GameOver { .. }
            | Self::PlayerAdded { .. }
            | Self::PlayerChanged { .. }
            | Self::CivilianPostureChanged { .. }
            | Self::PostureOverrideChanged { .. }
            | Self::UnitChanged { .. }
            | Self::UnitTransferred { .. }
            | Self::StatChanged { .. }
            | Self::UnitDataChanged { .. }
            | Self::CityAdded { .. }
            | Self::CityTransferred { .. }
            | Self::CityChanged { .. }
            | Self::CityRemoved { .. }
            | Self::TerrainChanged { .. }
            | Self::MapChanged
            | Self::RulesChanged => None,
        }
    }
}
