//! Every helper that more than one test file uses. Test files import only from here.

mod command_generator;
mod event_projection;
mod events;
mod fixture;
mod fleets;
mod repository;
mod rules;
mod sessions;

pub use command_generator::*;
pub use event_projection::*;
pub use events::*;
pub use fixture::*;
pub use fleets::*;
pub use repository::*;
pub use rules::*;
pub use sessions::*;
