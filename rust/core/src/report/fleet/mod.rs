//! Reports of fleet battles for one viewer, derived only from the battle's record.

mod battle;
mod context;
mod observation;
mod takeover;
mod templates;

pub use battle::describe_battle;
pub use context::{Options, ReportContext, Style};
pub use observation::{Observation, observe_battle};
pub use takeover::describe_takeover;
pub(super) use templates::ALL as TEMPLATES;
