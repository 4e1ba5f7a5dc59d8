//! Which players may observe each event. The match is exhaustive, so that a new event must be classified.

#![deny(clippy::wildcard_enum_match_arm)]

use super::Event;
use crate::PlayerId;
use crate::state::war::War;

/// A set of players, fixed when the event is emitted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Audience(u64);

impl Audience {
    const EVERYONE: Self = Self(u64::MAX);

    /// Gold, orders, postures and the terms of offers are private. Everything else is public.
    pub fn from_event(event: &Event, war: &War) -> Self {
        match *event {
            Event::OrderGiven {
                owner: player_id, ..
            }
            | Event::OrderEnded {
                owner: player_id, ..
            }
            | Event::PostureNeeded {
                owner: player_id, ..
            }
            | Event::AttackFailed {
                owner: player_id, ..
            }
            | Event::MissionEnded {
                owner: player_id, ..
            }
            | Event::SquadFormed {
                owner: player_id, ..
            }
            | Event::SquadChanged {
                owner: player_id, ..
            }
            | Event::SquadEnded {
                owner: player_id, ..
            }
            | Event::PostureOverrideChanged {
                owner: player_id, ..
            }
            | Event::UnitDataChanged {
                owner: player_id, ..
            }
            | Event::UnitTurnChanged {
                owner: player_id, ..
            }
            | Event::UnitScheduled {
                owner: player_id, ..
            }
            | Event::GoldChanged { player_id, .. }
            | Event::CivilianPostureChanged { player_id, .. } => {
                Self::from_parties(&[player_id], war)
            }
            Event::UnitRansomOffered { owner, captor, .. }
            | Event::UnitRansomAccepted { owner, captor, .. }
            | Event::UnitRansomExpired { owner, captor, .. } => {
                Self::from_parties(&[owner, captor], war)
            }
            Event::CombatResolved(_)
            | Event::UnitKilled { .. }
            | Event::UnitCaptured { .. }
            | Event::CivilianDestroyed { .. }
            | Event::CaptiveFreed { .. }
            | Event::UnitLost { .. }
            | Event::UnitPromoted { .. }
            | Event::CityConquered { .. }
            | Event::UnitMoved { .. }
            | Event::UnitFortified { .. }
            | Event::UnitHealed { .. }
            | Event::UnitDamaged { .. }
            | Event::AbilityAdded { .. }
            | Event::AbilityRemoved { .. }
            | Event::AbilityUsed { .. }
            | Event::TurnChanged { .. }
            | Event::CityHealed { .. }
            | Event::UnitRecruited { .. }
            | Event::CityFounded { .. }
            | Event::TurnStarted { .. }
            | Event::PlayerReady { .. }
            | Event::DiplomacyChanged { .. }
            | Event::PlayerEliminated { .. }
            | Event::UnitLoaded { .. }
            | Event::UnitUnloaded { .. }
            | Event::TeamChanged { .. }
            | Event::ObjectiveChanged { .. }
            | Event::GameOver { .. }
            | Event::PlayerAdded { .. }
            | Event::PlayerChanged { .. }
            | Event::UnitSpawned { .. }
            | Event::UnitChanged { .. }
            | Event::UnitTransferred { .. }
            | Event::UnitRemoved { .. }
            | Event::CityAdded { .. }
            | Event::CityTransferred { .. }
            | Event::StatChanged { .. }
            | Event::UnitRenamed { .. }
            | Event::CityChanged { .. }
            | Event::CityRemoved { .. }
            | Event::TerrainChanged { .. }
            | Event::MapChanged
            | Event::RulesChanged => Self::EVERYONE,
        }
    }

    fn from_parties(parties: &[PlayerId], war: &War) -> Self {
        let shares_vision = |id: &PlayerId| {
            parties
                .iter()
                .any(|&party| war.relations.shares_vision(*id, party))
        };
        let player_ids = war.players.iter().map(|player| player.id);
        Self(player_ids.filter(shares_vision).map(PlayerId::to_bit).sum())
    }

    pub fn contains(self, player_id: PlayerId) -> bool {
        player_id.to_index() < u64::BITS as usize && self.0 & player_id.to_bit() != 0
    }
}
