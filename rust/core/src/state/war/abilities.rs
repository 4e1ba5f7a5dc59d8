//! The abilities that single units and players hold, with their durations and cooldowns.

use std::fmt;

use rustc_hash::FxHashMap;

use super::{Unit, War};
use crate::combat::ActiveAbilities;
use crate::rules::AbilityIndex;
use crate::{Id, PlayerId};

/// The maximum number of held abilities and running cooldowns in one game. It keeps every save
/// below the file size limit.
pub(crate) const MAX_ABILITY_ENTRIES: u32 = 200_000;

/// A unit or a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum AbilityHolder {
    Unit(Id),
    Player(PlayerId),
}

/// An ability that was added to a unit or a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeldAbility {
    pub ability: AbilityIndex,
    /// The holder's own turns that it still covers, counting one in progress. `None` if it is permanent.
    pub turns_left: Option<u32>,
    /// It was added outside the holder's turn, so it counts down when that turn ends, not when it starts.
    pub counts_at_turn_end: bool,
    /// It uses one of the unit's veteran levels.
    pub is_promotion: bool,
    /// The unit whose trigger or action added it, which is credited with its damage.
    pub source_id: Id,
    pub source_owner: PlayerId,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct AbilityState {
    /// In the order in which they were added.
    pub held: Vec<HeldAbility>,
    /// For each action that is not ready, the number of turns that must still start.
    pub cooldowns: Vec<(AbilityIndex, u32)>,
}

/// The non-empty ability states, by holder.
#[derive(Clone, Debug, Default)]
pub(crate) struct AbilityMap {
    by_holder: FxHashMap<AbilityHolder, AbilityState>,
    entry_count: usize,
}

impl HeldAbility {
    pub(crate) fn new_permanent(ability: AbilityIndex) -> Self {
        Self {
            ability,
            turns_left: None,
            counts_at_turn_end: false,
            is_promotion: false,
            source_id: Id::NONE,
            source_owner: PlayerId::NONE,
        }
    }
}

impl AbilityState {
    fn count_entries(&self) -> usize {
        self.held.len() + self.cooldowns.len()
    }
}

impl AbilityMap {
    #[inline]
    pub fn get(&self, holder: AbilityHolder) -> Option<&AbilityState> {
        self.by_holder.get(&holder)
    }

    #[inline]
    pub fn get_held(&self, holder: AbilityHolder) -> &[HeldAbility] {
        self.get(holder).map_or(&[], |state| &state.held)
    }

    pub fn find_held(&self, holder: AbilityHolder, ability: AbilityIndex) -> Option<&HeldAbility> {
        self.get_held(holder)
            .iter()
            .find(|held| held.ability == ability)
    }

    /// Iterates in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (AbilityHolder, &AbilityState)> {
        self.by_holder
            .iter()
            .map(|(&holder, state)| (holder, state))
    }

    /// Returns whether `count` more entries are within [`MAX_ABILITY_ENTRIES`].
    pub fn has_capacity_for(&self, count: usize) -> bool {
        self.entry_count + count <= MAX_ABILITY_ENTRIES as usize
    }

    pub fn update_state(&mut self, holder: AbilityHolder, update: impl FnOnce(&mut AbilityState)) {
        let mut state = self.remove(holder);
        update(&mut state);
        if state.count_entries() > 0 {
            self.entry_count += state.count_entries();
            self.by_holder.insert(holder, state);
        }
    }

    #[inline]
    pub fn remove(&mut self, holder: AbilityHolder) -> AbilityState {
        let state = self.by_holder.remove(&holder).unwrap_or_default();
        self.entry_count -= state.count_entries();
        state
    }
}

impl fmt::Display for AbilityHolder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unit(id) => write!(f, "unit {id}"),
            Self::Player(id) => write!(f, "player {id}"),
        }
    }
}

impl War {
    #[inline(never)]
    pub(super) fn compute_max_hp(&self, unit: &Unit, base: u32) -> u32 {
        self.collect_held_abilities(unit, &[])
            .get_max_hp(&self.rules, base)
    }

    /// Returns the abilities of `unit`'s type, its own, its owner's, and then `of_terrain`.
    pub(crate) fn collect_held_abilities<'a>(
        &self,
        unit: &Unit,
        of_terrain: &[AbilityIndex],
    ) -> ActiveAbilities<'a> {
        let of_type = &self.rules.get_compiled_abilities().by_unit_type[unit.type_index.to_usize()];
        let added = [
            AbilityHolder::Unit(unit.id),
            AbilityHolder::Player(unit.owner),
        ]
        .into_iter()
        .flat_map(|holder| self.abilities.get_held(holder))
        .map(|held| held.ability);
        ActiveAbilities::from_held(
            of_type
                .iter()
                .copied()
                .chain(added)
                .chain(of_terrain.iter().copied()),
        )
    }
}
