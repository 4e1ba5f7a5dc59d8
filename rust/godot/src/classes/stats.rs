//! The stat methods that `GdMapUnit` and `GdCity` share.

use godot::prelude::*;
use spoils::{Command, Id, Name, Refusal};

use super::access::GameAccess;
use super::result::GdResult;
use crate::convert::{parse_stat_value, to_name};

/// Returns 0 with no error for a removed unit or city, as its properties do.
pub fn get_stat(handle: &impl GameAccess, id: Id, name: &GString) -> i64 {
    handle.run_query("get_stat", |view| match view.get_stat(id, &to_name(name)) {
        Err(Refusal::UnknownUnit { .. }) => Ok(0),
        result => result,
    })
}

/// Restores the default if `value` is `None`.
pub fn set_stat(
    handle: &impl GameAccess,
    id: Id,
    name: &GString,
    value: Option<&Variant>,
) -> Gd<GdResult> {
    handle.run_command(|| create_command(id, to_name(name), value))
}

pub fn create_command(id: Id, stat: Name, value: Option<&Variant>) -> Result<Command, Refusal> {
    let value = value
        .map(|value| parse_stat_value(&stat, value))
        .transpose()?;
    Ok(Command::SetStat { id, stat, value })
}
