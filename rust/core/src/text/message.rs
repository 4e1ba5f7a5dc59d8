//! A template with bound arguments, and its rendering.

use std::fmt::{self, Write};

use smol_str::format_smolstr;

use super::{English, Localizer, Template, fill_template, templates};
use crate::types::{Cell, Name};

templates! {
    SEQUENCE = "{first} {second}";
}

/// The name of the argument that selects the plural form.
const COUNT_ARG: &str = "count";
/// The initial size of the output buffer, which fits most messages.
const INITIAL_CAPACITY_BYTES: usize = 128;

/// Text that has not been localized yet. `Display` renders it in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    template: &'static Template,
    args: Vec<(&'static str, Arg)>,
}

/// The value of a placeholder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Arg {
    /// Text that is rendered verbatim, such as a player's name.
    Text(Name),
    /// A display name from the rules, which a localizer may translate.
    Term {
        /// The lookup key.
        english: Name,
        /// The text to render if there is no translation.
        fallback: Name,
    },
    Number(u64),
    /// A nested message.
    Message(Message),
}

impl Template {
    pub(crate) fn to_message(&'static self) -> Message {
        Message {
            template: self,
            args: Vec::new(),
        }
    }

    pub(crate) fn with_arg(&'static self, name: &'static str, value: impl Into<Arg>) -> Message {
        self.to_message().with_arg(name, value)
    }

    pub(crate) fn with_count(&'static self, count: impl Into<u64>) -> Message {
        self.with_arg(COUNT_ARG, count.into())
    }
}

impl Message {
    /// Returns a message that consists only of `value`.
    pub(crate) fn from_arg(value: impl Into<Arg>) -> Self {
        static VALUE_ONLY: Template = Template {
            text: "{value}",
            plural: None,
        };
        VALUE_ONLY.with_arg("value", value)
    }

    pub(crate) fn with_arg(mut self, name: &'static str, value: impl Into<Arg>) -> Self {
        self.args.push((name, value.into()));
        self
    }

    /// Returns this message followed by `sentence`, or unchanged if `sentence` is `None`.
    pub(crate) fn append_sentence(self, sentence: impl Into<Option<Self>>) -> Self {
        match sentence.into() {
            Some(sentence) => (SEQUENCE.with_arg("first", self)).with_arg("second", sentence),
            None => self,
        }
    }

    /// Returns the text in the language of `localizer`.
    pub fn render_text(&self, localizer: &dyn Localizer) -> String {
        let mut text = String::with_capacity(INITIAL_CAPACITY_BYTES);
        self.write_text(localizer, &mut text);
        text
    }

    fn find_arg(&self, name: &str) -> Option<&Arg> {
        let (_, value) = self.args.iter().find(|(key, _)| *key == name)?;
        Some(value)
    }

    fn write_text(&self, localizer: &dyn Localizer, output: &mut String) {
        let count = match self.find_arg(COUNT_ARG) {
            Some(&Arg::Number(count)) => count,
            _ => 1,
        };
        let template = localizer.localize_template(self.template, count);
        fill_template(&template, output, |name, output| {
            match self.find_arg(name)? {
                Arg::Text(text) => output.push_str(text),
                Arg::Term { english, fallback } => {
                    let translation = localizer.localize_term(english);
                    output.push_str(translation.as_deref().unwrap_or(fallback));
                }
                Arg::Number(number) => write!(output, "{number}").ok()?,
                Arg::Message(message) => message.write_text(localizer, output),
            }
            Some(())
        });
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render_text(&English))
    }
}

impl Arg {
    pub(crate) fn from_term(name: &Name) -> Self {
        Self::Term {
            english: name.clone(),
            fallback: name.clone(),
        }
    }
}

impl From<Cell> for Arg {
    fn from(cell: Cell) -> Self {
        Self::Text(format_smolstr!("{cell}"))
    }
}

impl From<u32> for Arg {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<&Name> for Arg {
    fn from(text: &Name) -> Self {
        Self::Text(text.clone())
    }
}

impl From<&str> for Arg {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<u64> for Arg {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl From<Message> for Arg {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}
