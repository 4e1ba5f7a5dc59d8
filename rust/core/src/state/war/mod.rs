//! The state that a game has with or without a map: players, units, cities and offers.

mod abilities;
mod cargo;
mod details;
mod objectives;
mod offer;
mod player;
mod relations;
mod roster;
mod unit;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use abilities::{AbilityHolder, HeldAbility};
pub(crate) use abilities::{AbilityMap, AbilityState, MAX_ABILITY_ENTRIES};
use cargo::CargoMap;
pub use details::Details;
pub(crate) use details::{DetailsMap, MAX_DETAILS_BYTES};
pub use objectives::{Goal, Objective, Reinforcement};
pub(crate) use objectives::{MAX_OBJECTIVE_CELLS, MAX_OBJECTIVES, MAX_REINFORCEMENTS, Victory};
pub(crate) use offer::Offers;
pub use offer::{Offer, PendingOffer};
pub use player::{Grudge, Player};
pub use relations::{Relations, Stance};
pub use unit::{City, Unit};

use super::IdMap;
use crate::combat::UnitStats;
pub use crate::types::{Controller, MAX_PLAYERS, MAX_UNITS, Posture, PostureSource};
use crate::{Id, Name, PlayerId, Rng, Rules};

/// The state without geometry. Read it through a [`View`](crate::View).
#[derive(Clone, Debug)]
pub struct War {
    pub(crate) rules: Arc<Rules>,
    pub(crate) rng: Rng,
    pub(crate) turn: u32,
    /// `PlayerId::NONE` with no map.
    pub(crate) current_player_id: PlayerId,
    pub(crate) is_over: bool,
    pub(crate) players: Vec<Player>,
    pub(crate) relations: Relations,
    pub(crate) units: IdMap<Unit>,
    pub(crate) cities: IdMap<City>,
    pub(crate) details: DetailsMap,
    pub(crate) abilities: AbilityMap,
    pub(crate) last_id: Id,
    pub(crate) offers: Offers,
    pub(crate) cargo: CargoMap,
    pub(crate) victory: Victory,
    /// For a ransomed unit and its former captor, the first turn in which it may be attacked.
    pub(crate) safe_conducts: BTreeMap<(Id, PlayerId), u32>,
    pub(crate) round: RoundProgress,
}

/// What players have done through `submit_as` in the current round. Empty in a game with a map.
#[derive(Clone, Debug, Default)]
pub(crate) struct RoundProgress {
    /// The players that have ended their turn.
    pub ready_player_ids: BTreeSet<PlayerId>,
    /// The attacks left of each unit that has attacked or waited.
    pub attacks_left: BTreeMap<Id, u32>,
}

impl War {
    pub(super) fn new(rules: Arc<Rules>, seed: u64) -> Self {
        Self {
            rules,
            rng: Rng::new(seed),
            turn: 1,
            current_player_id: PlayerId::NONE,
            is_over: false,
            players: Vec::new(),
            relations: Relations::default(),
            units: IdMap::default(),
            cities: IdMap::default(),
            details: DetailsMap::default(),
            abilities: AbilityMap::default(),
            last_id: Id::NONE,
            offers: Offers::default(),
            cargo: CargoMap::default(),
            victory: Victory::default(),
            safe_conducts: BTreeMap::new(),
            round: RoundProgress::default(),
        }
    }

    #[inline]
    pub(crate) fn find_player(&self, player_id: PlayerId) -> Option<&Player> {
        self.players.get(player_id.to_index())
    }

    pub(crate) fn iter_living_players(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| !player.eliminated)
    }

    /// Returns a unit's stats with only those effects of abilities that are on `max_hp`, which depend
    /// on nothing that changes in a turn. `View::get_unit_stats` adds the others.
    #[inline]
    pub(crate) fn get_base_stats(&self, unit: &Unit) -> UnitStats<'_> {
        let stats = match self.details.find_overrides(unit.id) {
            None => UnitStats::from_type(&self.rules, unit.type_index),
            Some(overrides) => UnitStats::from_overrides(&self.rules, unit.type_index, overrides),
        };
        if self.rules.get_compiled_abilities().has_max_hp_effects {
            return stats.with_max_hp(self.compute_max_hp(unit, stats.max_hp));
        }
        stats
    }

    /// The only source of a city's stats.
    pub(crate) fn get_city_stats(&self, city_id: Id) -> UnitStats<'_> {
        UnitStats::from_city(&self.rules, self.details.find_overrides(city_id))
    }

    /// Returns an empty name for a unit that has none of its own.
    #[inline]
    pub(crate) fn get_unit_name(&self, unit_id: Id) -> Name {
        self.details
            .get(unit_id)
            .map(|details| details.name.clone())
            .unwrap_or_default()
    }

    pub(crate) fn get_unit_type_id(&self, unit: &Unit) -> &Name {
        self.rules.units.get_id(unit.type_index)
    }

    /// Returns the round of `player_id`'s next turn, counting a turn in progress.
    pub(crate) fn get_next_turn_of(&self, player_id: PlayerId) -> u32 {
        self.turn + u32::from(player_id < self.current_player_id)
    }

    pub(crate) fn end_safe_conducts(&mut self, unit_id: Id) {
        let keys = (unit_id, PlayerId::NONE)..=(unit_id, PlayerId(u32::MAX));
        self.safe_conducts
            .extract_if(keys, |_, _| true)
            .for_each(drop);
    }

    /// Returns a player that is known to exist.
    pub(crate) fn get_player_mut(&mut self, player_id: PlayerId) -> &mut Player {
        &mut self.players[player_id.to_index()]
    }
}
