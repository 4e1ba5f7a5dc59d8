//! The game state that was added after save format 1.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::abilities::SavedAbilities;
use crate::json::{Problem, ensure};
use crate::state::State;
use crate::state::board::{AttackState, UnitPlacement};
use crate::state::war::{AbilityHolder, Details, RoundProgress, Victory};
use crate::{Id, Name, PlayerId};

/// Each field is omitted when empty, and the hash covers only the JSON that remains. A new field
/// therefore leaves the hash of every game that does not use it unchanged.
///
/// Never rename or reorder a released field, and use only ordered collections.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Extensions {
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    ready_player_ids: BTreeSet<PlayerId>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    round_attacks_left: BTreeMap<Id, u32>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    details: BTreeMap<Id, Details>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    unit_abilities: BTreeMap<Id, SavedAbilities>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    player_abilities: BTreeMap<PlayerId, SavedAbilities>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    recruitable_types: BTreeMap<PlayerId, BTreeSet<Name>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    attack_states: BTreeMap<Id, AttackState>,
    /// By index in the undo stack.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    undo_attack_states: BTreeMap<usize, AttackState>,
    /// By cargo unit.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    carrier_ids: BTreeMap<Id, Id>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    teams: BTreeMap<PlayerId, u32>,
    #[serde(skip_serializing_if = "Victory::is_empty")]
    victory: Victory,
}

impl Extensions {
    pub fn from_state(state: &State) -> Self {
        let war = &state.war;
        let RoundProgress {
            ready_player_ids,
            attacks_left,
        } = war.round.clone();
        let mut extensions = Self {
            ready_player_ids,
            round_attacks_left: attacks_left,
            details: war
                .details
                .iter()
                .map(|(id, details)| (id, details.clone()))
                .collect(),
            recruitable_types: (war.players.iter())
                .filter_map(|player| {
                    Some((player.id, player.recruitable_types.as_deref()?.clone()))
                })
                .collect(),
            carrier_ids: war
                .cargo
                .iter()
                .map(|(carrier_id, unit_id)| (unit_id, carrier_id))
                .collect(),
            teams: war
                .players
                .iter()
                .map(|player| (player.id, war.relations.get_team(player.id)))
                .filter(|&(_, team)| team != 0)
                .collect(),
            victory: war.victory.clone(),
            ..Self::default()
        };
        for (holder, abilities) in war.abilities.iter() {
            let saved = SavedAbilities::from_live(abilities, &war.rules);
            match holder {
                AbilityHolder::Unit(id) => extensions.unit_abilities.insert(id, saved),
                AbilityHolder::Player(id) => extensions.player_abilities.insert(id, saved),
            };
        }
        if let Some(board) = &state.board {
            let placements = war
                .units
                .iter()
                .map(|unit| unit.id)
                .zip(board.placements.iter());
            extensions.attack_states = collect_attack_states(placements);
            extensions.undo_attack_states = collect_attack_states(
                board
                    .undo_stack
                    .iter()
                    .map(|(_, before)| before)
                    .enumerate(),
            );
        }
        extensions
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Runs before any unit is restored, because these determine its stats and whether it occupies its tile.
    pub(super) fn restore_before_units(&mut self, state: &mut State) {
        for (&unit_id, &carrier_id) in &self.carrier_ids {
            state.war.cargo.insert(unit_id, carrier_id);
        }
        for (id, details) in std::mem::take(&mut self.details) {
            state.war.details.insert(id, details);
        }
    }

    /// Runs after the base snapshot is restored.
    pub(super) fn restore_into(self, state: &mut State) -> Result<(), Problem> {
        let war = &mut state.war;
        war.round = RoundProgress {
            ready_player_ids: self.ready_player_ids,
            attacks_left: self.round_attacks_left,
        };
        let of_units = self
            .unit_abilities
            .into_iter()
            .map(|(id, saved)| (AbilityHolder::Unit(id), saved));
        let of_players = self
            .player_abilities
            .into_iter()
            .map(|(id, saved)| (AbilityHolder::Player(id), saved));
        for (holder, saved) in of_units.chain(of_players) {
            let live = saved
                .into_live(&war.rules)
                .map_err(|cause| Problem::new(format!("{holder}: {cause}")))?;
            war.abilities.update_state(holder, |state| *state = live);
        }
        war.victory = self.victory;
        for (id, team) in self.teams {
            ensure!(
                war.find_player(id).is_some(),
                "`teams` has the unknown player {id}"
            );
            war.relations.set_team(id, team);
        }
        for (id, types) in self.recruitable_types {
            ensure!(
                war.find_player(id).is_some(),
                "`recruitable_types` has the unknown player {id}"
            );
            war.get_player_mut(id).recruitable_types = Some(types.into());
        }
        for (id, attacks) in self.attack_states {
            let board = state
                .board
                .as_mut()
                .filter(|board| board.placements.get(id).is_some());
            let problem = || {
                Problem::new(format!(
                    "`attack_states` has the id {id}, which is no unit on a map"
                ))
            };
            board.ok_or_else(problem)?.placements[id].attacks = attacks;
        }
        for (index, attacks) in self.undo_attack_states {
            let entry = state
                .board
                .as_mut()
                .and_then(|board| board.undo_stack.get_mut(index));
            let problem = || {
                Problem::new(format!(
                    "`undo_attack_states` has the index {index}, which `undo` lacks"
                ))
            };
            entry.ok_or_else(problem)?.1.attacks = attacks;
        }
        Ok(())
    }
}

fn collect_attack_states<'a, K: Ord>(
    placements: impl Iterator<Item = (K, &'a UnitPlacement)>,
) -> BTreeMap<K, AttackState> {
    let states = placements.map(|(key, placement)| (key, placement.attacks));
    states
        .filter(|(_, attacks)| *attacks != AttackState::default())
        .collect()
}
