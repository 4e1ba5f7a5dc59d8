//! Deterministic battles for games that count ships. They are independent of any game state.
//!
//! ```
//! use spoils::fleet::{Fleet, Options, Star, resolve};
//!
//! let star = Star { id: "K".into(), owner: None, ships: 5 };
//! let fleet = Fleet { owner: "p1".into(), ships: 15 };
//! let after = resolve(&star, &[fleet], Options::default())?;
//! assert_eq!((after.owner.as_deref(), after.ships), (Some("p1"), 13));
//! # Ok::<(), spoils::fleet::FleetError>(())
//! ```

mod error;
mod record;
mod resolution;

pub use error::FleetError;
pub(crate) use record::Role;
pub use record::{Battle, Takeover};
pub use resolution::{Fleet, Options, Resolution, Rounding, Star, resolve};

/// The `defender_id` of a garrison that has no owner.
pub(crate) const NPC_ID: &str = "npc";

/// The maximum ship count of one side. Godot's `JSON` represents integers of this size exactly.
pub const MAX_SHIPS: u64 = 1_000_000_000_000_000;
