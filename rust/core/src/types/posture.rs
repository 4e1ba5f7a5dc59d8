use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::Outcome;
use super::name_or_number::deserialize_name_or_number;

/// What to do with a defeated capturable unit. Read from its name or its number.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    JsonSchema,
    strum::FromRepr,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Posture {
    /// Not set: the next level decides.
    #[default]
    Default,
    Capture,
    Destroy,
    Ransom,
    /// Ask the player first.
    Prompt,
}

/// The level that decided a posture, in order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PostureSource {
    Choice,
    Unit,
    Relation,
    Default,
}

impl Posture {
    /// The postures that determine the outcome for a defeated unit.
    pub const DECISIVE: [Self; 3] = [Self::Capture, Self::Destroy, Self::Ransom];

    pub fn is_default(&self) -> bool {
        *self == Self::Default
    }

    /// Returns the outcome for a unit that is defeated under this posture.
    pub(crate) fn get_defeat_outcome(self, is_capturable: bool) -> Outcome {
        match self {
            _ if !is_capturable => Outcome::Killed,
            Self::Destroy => Outcome::Destroyed,
            Self::Ransom => Outcome::RansomOffered,
            Self::Capture | Self::Default | Self::Prompt => Outcome::Captured,
        }
    }
}

impl<'de> Deserialize<'de> for Posture {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected = "a posture: default, capture, destroy, ransom or prompt (0 to 4)";
        deserialize_name_or_number(deserializer, expected, Self::from_repr)
    }
}
