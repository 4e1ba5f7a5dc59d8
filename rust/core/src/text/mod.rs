//! Localizable text. A [`Message`] binds arguments to a [`Template`], and a [`Localizer`] selects
//! the language when the message is rendered.

mod localizer;
mod message;
mod template;

pub use localizer::{English, Localizer};
pub use message::Message;
pub(crate) use message::{ALL as TEMPLATES, Arg};
pub(crate) use template::templates;
pub use template::{Template, fill_template};
