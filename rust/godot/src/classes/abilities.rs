//! The ability methods that `GdMapUnit` and `GdPlayer` share.

use godot::prelude::*;
use spoils::rules::AbilityIndex;
use spoils::war::AbilityHolder;
use spoils::{Command, Id, PlayerId, View};

use super::access::GameAccess;
use super::result::GdResult;
use crate::convert::{parse_unsigned, to_array, to_dictionaries, to_name};

pub fn add_ability(
    handle: &impl GameAccess,
    holder: AbilityHolder,
    id: &GString,
    turns: i64,
) -> Gd<GdResult> {
    let (unit_id, player_id) = get_holder_ids(holder);
    handle.run_command(|| {
        Ok(Command::AddAbility {
            unit_id,
            player_id,
            ability: to_name(id),
            turns: parse_unsigned("turns", turns)?,
        })
    })
}

pub fn remove_ability(
    handle: &impl GameAccess,
    holder: AbilityHolder,
    id: &GString,
) -> Gd<GdResult> {
    let (unit_id, player_id) = get_holder_ids(holder);
    handle.run_command(|| {
        Ok(Command::RemoveAbility {
            unit_id,
            player_id,
            ability: to_name(id),
        })
    })
}

pub fn list_abilities(handle: &impl GameAccess, holder: AbilityHolder) -> Array<GString> {
    handle.read_view(|view| to_ability_ids(view, view.list_held_abilities(holder)))
}

pub fn has_ability(handle: &impl GameAccess, holder: AbilityHolder, id: &GString) -> bool {
    handle.run_query("has_ability", |view| {
        let ability = view.get_ability_index(&to_name(id))?;
        Ok(view.list_held_abilities(holder).contains(&ability))
    })
}

pub fn list_statuses(handle: &impl GameAccess, holder: AbilityHolder) -> Array<VarDictionary> {
    handle.read_view(|view| to_dictionaries(view.list_ability_statuses(holder)))
}

pub fn to_ability_ids(view: View, abilities: Vec<AbilityIndex>) -> Array<GString> {
    let get_id = |ability| view.get_rules().abilities.get_id(ability).as_str().into();
    to_array(abilities.into_iter().map(get_id))
}

fn get_holder_ids(holder: AbilityHolder) -> (Id, PlayerId) {
    match holder {
        AbilityHolder::Unit(unit_id) => (unit_id, PlayerId::NONE),
        AbilityHolder::Player(player_id) => (Id::NONE, player_id),
    }
}
