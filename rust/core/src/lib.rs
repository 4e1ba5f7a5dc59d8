//! Combat, capture, ransom, AI and reports for turn-based strategy games.
//!
//! ```
//! use spoils::war::Posture;
//! use spoils::{Attack, Cell, Command, Id, PlayerId, Rules, Session};
//!
//! let mut session = Session::new(Rules::built_in(), 7);
//! for (player_id, name, unit_type) in [(1, "Ironhold", "warrior"), (2, "Goldvein", "worker")] {
//!     session.submit(&Command::AddPlayer { name: name.into(), personality: "".into() })?;
//!     let (unit_type, owner) = (unit_type.into(), PlayerId(player_id));
//!     session.submit(&Command::SpawnUnit { unit_type, owner, cell: Cell::default() })?;
//! }
//!
//! let attack = Attack::new(Id(1), Id(2)).with_posture(Posture::Ransom);
//! assert_eq!(session.game().preview(&attack)?.odds.defender.falls_chance(), 1.0);
//! session.submit(&Command::Attack(attack))?;
//!
//! let offer = session.game().war().pending_offers_for(PlayerId(2)).next().unwrap();
//! assert_eq!((offer.offer.price, offer.turns_left), (60, 3));
//! # Ok::<(), spoils::Refusal>(())
//! ```
//!
//! Data flows one way: a [`Command`] is checked, then applied, and what it did comes out as
//! [`Event`]s. A [`Refusal`] changes nothing.

#![forbid(unsafe_code)]

// The layers, lowest first. A module imports only those above it in this list; a test enforces it.
mod types;

pub mod text;

pub mod json;

pub mod formula;

pub mod fleet;

pub mod rules;

pub mod map;

mod refusal;

pub mod combat;

mod state;

mod command;

pub mod event;

pub mod view;

mod systems;

mod game;

pub mod ai;

pub mod report;

mod snapshot;

mod session;

pub mod save;

pub use command::{AbilityUse, Attack, Command, CommandType, CustomUnit, PlayerEdit, UnitEdit};
pub use event::Event;
pub use game::Game;
pub use refusal::Refusal;
pub use rules::Rules;
pub use session::Session;
pub use state::{board, war};
pub use types::{Cell, Gold, Id, MAX_NAME_CHARS, Name, OfferId, PlayerId, Rng, SquadId};
pub use view::View;
