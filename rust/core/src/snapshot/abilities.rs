//! The saved form of the abilities that units and players hold.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::state::war::{AbilityState, HeldAbility};
use crate::{Id, Name, PlayerId, Refusal, Rules};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SavedAbilities {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    held: Vec<SavedAbility>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    cooldowns: BTreeMap<Name, u32>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SavedAbility {
    id: Name,
    #[serde(skip_serializing_if = "is_default")]
    turns_left: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    counts_at_turn_end: bool,
    #[serde(skip_serializing_if = "is_default")]
    is_promotion: bool,
    #[serde(skip_serializing_if = "is_default")]
    source_id: Id,
    #[serde(skip_serializing_if = "is_default")]
    source_owner: PlayerId,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl SavedAbilities {
    pub fn from_live(state: &AbilityState, rules: &Rules) -> Self {
        let get_id = |ability| rules.abilities.get_id(ability).clone();
        let to_saved = |&HeldAbility {
                            ability,
                            turns_left,
                            counts_at_turn_end,
                            is_promotion,
                            source_id,
                            source_owner,
                        }| {
            SavedAbility {
                id: get_id(ability),
                turns_left,
                counts_at_turn_end,
                is_promotion,
                source_id,
                source_owner,
            }
        };
        Self {
            held: state.held.iter().map(to_saved).collect(),
            cooldowns: state
                .cooldowns
                .iter()
                .map(|&(ability, turns)| (get_id(ability), turns))
                .collect(),
        }
    }

    pub fn into_live(self, rules: &Rules) -> Result<AbilityState, Refusal> {
        let get_index = |id: &str| rules.abilities.get_index("ability", id);
        let to_live = |SavedAbility {
                           id,
                           turns_left,
                           counts_at_turn_end,
                           is_promotion,
                           source_id,
                           source_owner,
                       }| {
            get_index(&id).map(|ability| HeldAbility {
                ability,
                turns_left,
                counts_at_turn_end,
                is_promotion,
                source_id,
                source_owner,
            })
        };
        let cooldowns = self
            .cooldowns
            .into_iter()
            .map(|(id, turns)| get_index(&id).map(|ability| (ability, turns)));
        Ok(AbilityState {
            held: self
                .held
                .into_iter()
                .map(to_live)
                .collect::<Result<_, _>>()?,
            cooldowns: cooldowns.collect::<Result<_, _>>()?,
        })
    }
}
