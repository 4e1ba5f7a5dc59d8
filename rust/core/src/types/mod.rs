//! Value types that every other module may import. This module imports none of them.

pub(crate) mod as_string;
mod cell;
mod digest;
mod enums;
mod ids;
mod limits;
mod name_or_number;
mod packed;
mod posture;
mod rng;

pub use cell::Cell;
pub(crate) use digest::compute_digest;
pub use enums::{Controller, MemberStatus, MissionState, OrderKind, Outcome, SquadState};
pub use ids::{Id, OfferId, PlayerId, SquadId};
pub(crate) use limits::{
    LimitError, MAX_ATTACKS_PER_TURN, MAX_BASE_STRENGTH, MAX_CITIES, MAX_DURATION_TURNS, MAX_GOLD,
    MAX_HIT_ATTEMPTS, MAX_HP, MAX_MOVEMENT, MAX_ROLL_COUNT, MAX_TEAM, MAX_TURN, MAX_XP, check_name,
    check_name_length, check_range, check_text,
};
pub use limits::{MAX_NAME_CHARS, MAX_PLAYERS, MAX_UNITS};
pub(crate) use packed::Packed;
pub use posture::{Posture, PostureSource};
pub use rng::Rng;

/// A display name or a rules id. Cloning one never allocates.
pub type Name = smol_str::SmolStr;

/// The save format version that this release writes, and the newest that it reads.
pub const SAVE_FORMAT_VERSION: u32 = 2;

/// An amount of gold.
pub type Gold = u64;
