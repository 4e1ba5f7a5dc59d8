//! Errors for invalid fleets and records, and the checks that both share.

use super::{MAX_SHIPS, NPC_ID};
use crate::types::Name;

/// An invalid star, fleet or record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum FleetError {
    /// A player id is empty or `"npc"`.
    #[error("{field}: {id:?} is not a valid player id; use null for no owner")]
    InvalidPlayerId {
        /// The name of the invalid field.
        field: &'static str,
        /// The value of that field.
        id: Name,
    },
    /// A ship count exceeds [`MAX_SHIPS`].
    #[error("{field} must be at most {MAX_SHIPS}, got {ship_count}")]
    TooManyShips {
        /// The name of the invalid field or total.
        field: &'static str,
        /// Its value.
        ship_count: u64,
    },
    /// The fields of a record are inconsistent, for the given reason.
    #[error("impossible record: {0}")]
    ImpossibleRecord(&'static str),
}

impl FleetError {
    /// Returns the stable snake_case error code.
    pub fn get_code(&self) -> &'static str {
        self.into()
    }
}

pub(super) fn check_player_id(field: &'static str, id: Option<&Name>) -> Result<(), FleetError> {
    match id {
        Some(id) if id.is_empty() || id == NPC_ID => Err(FleetError::InvalidPlayerId {
            field,
            id: id.clone(),
        }),
        _ => Ok(()),
    }
}

pub(super) fn check_ship_count(field: &'static str, ship_count: u64) -> Result<u64, FleetError> {
    if ship_count > MAX_SHIPS {
        Err(FleetError::TooManyShips { field, ship_count })
    } else {
        Ok(ship_count)
    }
}
