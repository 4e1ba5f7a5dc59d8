//! Validates scripts' arguments and converts them to the core's types.
//!
//! Integers arrive as `i64`, since godot-rust would panic on narrowing one itself.

use std::fmt::Display;

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use serde::de::DeserializeOwned;
use spoils::war::{Controller, Posture};
use spoils::{AbilityUse, Id, OfferId, PlayerId, Refusal, SquadId};

use super::deserializer::get_type_name;
use super::{OptionalVariant, Options, from_variant, to_name};

pub fn create_value_error(field: &'static str, expected: &str, actual: impl Display) -> Refusal {
    let expected = format!("{expected}, got {actual}");
    Refusal::BadValue { field, expected }
}

/// Deserializes a command, or any other Dictionary that represents one of the core's types.
pub fn parse_dictionary<T: DeserializeOwned>(dictionary: &AnyDictionary) -> Result<T, Refusal> {
    Ok(from_variant(&dictionary.to_variant())?)
}

/// Skips deserialization if `options` is empty, since that would cost as much as a preview.
pub fn parse_options<T: DeserializeOwned + Default>(options: &Options) -> Result<T, Refusal> {
    if options.is_empty() {
        return Ok(T::default());
    }
    Ok(options.deserialize()?)
}

/// Checks only that `value` fits the unsigned type `T`. The core applies the field's own limit.
pub fn parse_unsigned<T: TryFrom<i64>>(field: &'static str, value: i64) -> Result<T, Refusal> {
    T::try_from(value).map_err(|_| {
        if value < 0 {
            return create_value_error(field, "0 or more", value);
        }
        let max = (1_u128 << (8 * size_of::<T>())) - 1;
        create_value_error(field, &format!("at most {max}"), value)
    })
}

fn parse_raw_id(field: &'static str, value: i64) -> Result<u32, Refusal> {
    u32::try_from(value).map_err(|_| create_value_error(field, "an id, or 0 for none", value))
}

pub fn parse_id(field: &'static str, value: i64) -> Result<Id, Refusal> {
    parse_raw_id(field, value).map(Id)
}

pub fn parse_unit_ids(unit_ids: &AnyArray) -> Result<Vec<Id>, Refusal> {
    from_variant(&unit_ids.to_variant()).map_err(|error| error.with_argument("unit_ids").into())
}

pub fn parse_player_id(field: &'static str, value: i64) -> Result<PlayerId, Refusal> {
    parse_raw_id(field, value).map(PlayerId)
}

/// Returns a predicate that matches the player `owner_id`, or every player if it is 0.
pub fn parse_owner_filter(owner_id: i64) -> Result<impl Fn(PlayerId) -> bool, Refusal> {
    let expected = parse_player_id("owner_id", owner_id)?;
    Ok(move |owner| expected == PlayerId::NONE || owner == expected)
}

pub fn parse_squad_id(value: i64) -> Result<SquadId, Refusal> {
    parse_raw_id("squad_id", value).map(SquadId)
}

pub fn parse_objective_id(value: i64) -> Result<u32, Refusal> {
    parse_raw_id("objective_id", value)
}

pub fn parse_offer_id(value: i64) -> Result<OfferId, Refusal> {
    parse_raw_id("offer_id", value).map(OfferId)
}

pub fn parse_posture(value: i64) -> Result<Posture, Refusal> {
    let posture = usize::try_from(value).ok().and_then(Posture::from_repr);
    posture.ok_or_else(|| create_value_error("posture", "one of GdCombat.POSTURE_*", value))
}

pub fn parse_controller(value: i64) -> Result<Controller, Refusal> {
    let controller = usize::try_from(value).ok().and_then(Controller::from_repr);
    controller
        .ok_or_else(|| create_value_error("controller", "one of GdPlayer.CONTROLLER_*", value))
}

/// `target` is a cell, a unit id, an Array of unit ids, or `null` for the unit itself.
pub fn parse_ability_use(
    unit_id: i64,
    ability_id: &GString,
    target: &OptionalVariant,
) -> Result<AbilityUse, Refusal> {
    let mut command = AbilityUse::new(parse_id("unit_id", unit_id)?, to_name(ability_id));
    let target = target.as_variant();
    let parsed = match target.get_type() {
        VariantType::NIL => return Ok(command),
        VariantType::VECTOR2I | VariantType::VECTOR2 => {
            from_variant(target).map(|cell| command.cell = Some(cell))
        }
        VariantType::INT | VariantType::FLOAT => {
            from_variant(target).map(|id| command.target_ids.push(id))
        }
        // To the core, no ids would mean the unit itself.
        VariantType::ARRAY | VariantType::PACKED_INT32_ARRAY | VariantType::PACKED_INT64_ARRAY
            if target.booleanize() =>
        {
            from_variant(target).map(|ids| command.target_ids = ids)
        }
        _ => {
            let expected = "a Vector2i, a unit id, a non-empty Array of unit ids, or null";
            return Err(create_value_error("cell", expected, get_type_name(target)));
        }
    };
    parsed.map_err(|error| error.with_argument("cell"))?;
    Ok(command)
}
