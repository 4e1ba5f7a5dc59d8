//! The enums that both the state and the events use.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::name_or_number::deserialize_name_or_number;

/// Who issues a player's commands.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, strum::FromRepr, strum::EnumString,
)]
#[serde(rename_all = "snake_case")]
#[strum(ascii_case_insensitive)]
pub enum Controller {
    Human,
    /// The built-in AI.
    Ai,
    /// The game's own AI: never run by Spoils, and never prompted.
    External,
}

impl<'de> Deserialize<'de> for Controller {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected = "a controller: human, ai or external (0 to 2)";
        deserialize_name_or_number(deserializer, expected, Self::from_repr)
    }
}

/// The result of a combat for the defender.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Survived = 1,
    Killed,
    /// A unit was captured, or a city was conquered.
    Captured,
    RansomOffered,
    Destroyed,
}

/// The type of a standing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OrderKind {
    QueueAttack,
    AutoEngage,
    AttackCity,
    Squad,
    Move,
    Guard,
}

/// The non-terminal states of an attack-city mission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MissionState {
    Approaching,
    Attacking,
}

/// The state of a squad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SquadState {
    /// Its members move to the one that was nearest the city.
    Assembling,
    /// It moves at the speed of its slowest member.
    Marching,
    /// Each member is on its own attack-city mission.
    Attacking,
}

/// Whether a unit is still a member of its squad, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MemberStatus {
    Active,
    /// It died, changed owner or became a captive.
    Lost,
    /// It could not reach the city.
    Stuck,
    /// Its order was cancelled, replaced or completed.
    Left,
}
