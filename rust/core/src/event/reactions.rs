//! What each event triggers. The matches are exhaustive, so that a new event must be classified.

#![deny(clippy::wildcard_enum_match_arm)]

use super::{Event, RemovalReason};
use crate::{Id, Name, PlayerId};

/// The follow-up work that one event requires.
#[derive(Default)]
pub(crate) struct Reactions {
    /// A unit that its owner no longer controls. Its order ends and its captives are freed.
    pub departed_unit: Option<DepartedUnit>,
    /// A unit that must be placed on a legal tile.
    pub displaced_unit: Option<(Id, Destination)>,
    /// A unit whose cargo must be settled.
    pub carrier: Option<(Id, CargoFate)>,
    /// A city that must be removed from the board.
    pub removed_city_id: Option<Id>,
    /// The cities that may no longer be valid targets of missions and squads.
    pub stale_targets: Option<StaleTargets>,
    /// A loss that may eliminate the player.
    pub loss: Option<(PlayerId, Loss)>,
}

/// A unit as it was before the event.
pub(crate) struct DepartedUnit {
    pub unit_id: Id,
    pub unit_type: Name,
    pub owner: PlayerId,
}

/// What happens to the units that are aboard a carrier.
#[derive(Clone, Copy)]
pub(crate) enum CargoFate {
    Killed {
        killer: PlayerId,
        killer_id: Id,
    },
    /// Each is unloaded, unless the carrier can still carry it.
    Released,
}

#[derive(Clone, Copy)]
pub(crate) enum Destination {
    NearestTile,
    NearestOwnCity,
}

#[derive(Clone, Copy)]
pub(crate) enum StaleTargets {
    City(Id),
    AllCities,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Loss {
    Unit,
    City,
}

impl Event {
    /// Returns `None` if the event triggers nothing.
    #[inline]
    pub(crate) fn get_reactions(&self) -> Option<Reactions> {
        let mut reactions = Reactions::default();
        match *self {
            Self::UnitKilled {
                unit_id,
                ref unit_type,
                owner,
                killer,
                killer_id,
                ..
            }
            | Self::CivilianDestroyed {
                unit_id,
                ref unit_type,
                owner,
                destroyer: killer,
                destroyer_unit_id: killer_id,
                ..
            } => {
                reactions.set_departed_unit(unit_id, unit_type, owner);
                reactions.carrier = Some((unit_id, CargoFate::Killed { killer, killer_id }));
            }
            Self::UnitLost {
                unit_id,
                ref unit_type,
                owner,
                ..
            } => {
                reactions.set_departed_unit(unit_id, unit_type, owner);
            }
            Self::UnitRemoved {
                unit_id,
                ref unit_type,
                owner,
                reason,
                ..
            } => {
                reactions.set_departed_unit(unit_id, unit_type, owner);
                reactions
                    .loss
                    .take_if(|_| reason == RemovalReason::FoundedCity);
            }
            Self::UnitRansomOffered {
                unit_id,
                ref unit_type,
                owner,
                captor: killer,
                captor_unit_id: killer_id,
                ..
            } => {
                reactions.set_departed_unit(unit_id, unit_type, owner);
                reactions.carrier = Some((unit_id, CargoFate::Killed { killer, killer_id }));
                // A captive still counts as its owner's unit.
                reactions.loss = None;
            }
            Self::UnitCaptured {
                unit_id,
                ref unit_type,
                owner,
                captor: killer,
                captor_unit_id: killer_id,
                ..
            } => {
                reactions.set_departed_unit(unit_id, unit_type, owner);
                reactions.displaced_unit = Some((unit_id, Destination::NearestTile));
                reactions.carrier = Some((unit_id, CargoFate::Killed { killer, killer_id }));
            }
            Self::UnitTransferred {
                unit_id,
                ref unit_type,
                owner,
                ..
            } => {
                reactions.set_departed_unit(unit_id, unit_type, owner);
                reactions.displaced_unit = Some((unit_id, Destination::NearestTile));
            }
            Self::UnitRansomAccepted { unit_id, .. } => {
                reactions.displaced_unit = Some((unit_id, Destination::NearestOwnCity))
            }
            Self::CaptiveFreed { unit_id, .. } => {
                reactions.displaced_unit = Some((unit_id, Destination::NearestTile))
            }
            Self::UnitChanged {
                unit_id,
                ref unit_type,
                ref new_type,
                ..
            } => {
                reactions.displaced_unit =
                    (unit_type != new_type).then_some((unit_id, Destination::NearestTile));
                reactions.carrier =
                    (unit_type != new_type).then_some((unit_id, CargoFate::Released));
            }
            Self::CityConquered { city_id, owner, .. }
            | Self::CityTransferred { city_id, owner, .. } => {
                reactions.set_lost_city(city_id, owner)
            }
            Self::CityRemoved { city_id, owner, .. } => {
                reactions.set_lost_city(city_id, owner);
                reactions.removed_city_id = Some(city_id);
            }
            Self::DiplomacyChanged { at_war, .. } => {
                reactions.stale_targets = (!at_war).then_some(StaleTargets::AllCities)
            }
            Self::CombatResolved(_)
            | Self::UnitRansomExpired { .. }
            | Self::UnitPromoted { .. }
            | Self::UnitMoved { .. }
            | Self::UnitFortified { .. }
            | Self::UnitHealed { .. }
            | Self::UnitDamaged { .. }
            | Self::AbilityAdded { .. }
            | Self::AbilityRemoved { .. }
            | Self::AbilityUsed { .. }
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
            | Self::PlayerEliminated { .. }
            | Self::UnitLoaded { .. }
            | Self::UnitUnloaded { .. }
            | Self::TeamChanged { .. }
            | Self::ObjectiveChanged { .. }
            | Self::UnitScheduled { .. }
            | Self::GameOver { .. }
            | Self::PlayerAdded { .. }
            | Self::PlayerChanged { .. }
            | Self::CivilianPostureChanged { .. }
            | Self::PostureOverrideChanged { .. }
            | Self::UnitSpawned { .. }
            | Self::CityAdded { .. }
            | Self::StatChanged { .. }
            | Self::UnitRenamed { .. }
            | Self::UnitDataChanged { .. }
            | Self::CityChanged { .. }
            | Self::TerrainChanged { .. }
            | Self::MapChanged
            | Self::RulesChanged => return None,
        }
        Some(reactions)
    }
}

impl Reactions {
    fn set_departed_unit(&mut self, unit_id: Id, unit_type: &Name, owner: PlayerId) {
        self.departed_unit = Some(DepartedUnit {
            unit_id,
            unit_type: unit_type.clone(),
            owner,
        });
        self.loss = Some((owner, Loss::Unit));
        self.carrier = Some((unit_id, CargoFate::Released));
    }

    fn set_lost_city(&mut self, city_id: Id, owner: PlayerId) {
        self.stale_targets = Some(StaleTargets::City(city_id));
        self.loss = (owner != PlayerId::NONE).then_some((owner, Loss::City));
    }
}
