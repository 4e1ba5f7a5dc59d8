//! The errors with which a command is rejected.

mod messages;

pub(crate) use messages::ALL as TEMPLATES;
use schemars::JsonSchema;
use serde::Serialize;

use crate::json::{Problem, Problems};
use crate::map::MapError;
use crate::types::{LimitError, SAVE_FORMAT_VERSION};
use crate::{Cell, Gold, Id, Name, OfferId, PlayerId};

/// A refused command has changed nothing. [`Refusal::get_code`] is stable; the message is for display.
///
/// Refusals that players encounter have a translatable [`Refusal::to_message`].
#[derive(
    Clone, Debug, PartialEq, Serialize, JsonSchema, thiserror::Error, strum::IntoStaticStr,
)]
#[serde(tag = "code", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    /// The command or its options could not be parsed.
    #[error("{cause}")]
    BadCommand { cause: String },
    /// A value is outside its range.
    #[error("`{field}` must be {expected}.")]
    BadValue {
        field: &'static str,
        expected: String,
    },
    /// The rules have problems; the message lists them all.
    #[error("{problems}")]
    BadRules { problems: Problems },
    /// The map cannot be built.
    #[error("{cause}")]
    BadMap {
        #[schemars(with = "serde_json::Value")]
        cause: Box<MapError>,
    },
    /// The scenario has problems; the message lists them all.
    #[error("{problems}")]
    BadScenario { problems: Problems },
    /// The save or replay is truncated, corrupt, inconsistent or over a limit.
    #[error("The file cannot be loaded: {problem}")]
    BadSave { problem: Box<Problem> },
    /// The save or replay is from a later release of Spoils.
    #[error(
        "The file has format version {version}, and this release reads up to {SAVE_FORMAT_VERSION}."
    )]
    NewerSave { version: u32 },
    /// The file is missing, unreadable or over the size limit.
    #[error("{problem}")]
    CannotReadFile { problem: Box<Problem> },
    /// The file could not be written. An existing file is unchanged.
    #[error("The file cannot be written: {problem}")]
    CannotWriteFile { problem: Box<Problem> },
    /// The disk has no space for the file. An existing file is unchanged.
    #[error("There is no room on the disk for {path}.")]
    DiskFull { path: String },
    /// The number of `what` has reached `limit`.
    #[error("A game can have at most {limit} {what}.")]
    LimitReached { what: &'static str, limit: u32 },
    /// No player has this id.
    #[error("There is no player {player_id}.")]
    UnknownPlayer { player_id: PlayerId },
    /// No unit has this id, or it was removed.
    #[error("There is no unit {unit_id}.")]
    UnknownUnit { unit_id: Id },
    /// No city has this id, or it was removed.
    #[error("There is no city {city_id}.")]
    UnknownCity { city_id: Id },
    /// No offer has this id, or it has been closed.
    #[error("{}", self.format_english())]
    UnknownOffer { offer_id: OfferId },
    /// The rules have no unit type, terrain, personality, ability or stat with this id.
    #[error("The rules have no {what} \"{id}\".{}", format_suggestion(.closest, .known))]
    UnknownType {
        what: &'static str,
        id: Name,
        closest: Option<Name>,
        known: Box<str>,
    },
    /// New rules lack a type that the game is using.
    #[error("The game is using the {what} \"{id}\", which the new rules lack.")]
    TypeInUse { what: &'static str, id: Name },
    /// The game has ended.
    #[error("{}", self.format_english())]
    GameOver,
    /// The player has been eliminated.
    #[error("Player {player_id} has been eliminated.")]
    Eliminated { player_id: PlayerId },
    /// It is another player's turn.
    #[error("{}", self.format_english())]
    NotYourTurn,
    /// The carrier, or for `submit_as` the unit, city, offer or setting, is another player's.
    #[error("{}", self.format_english())]
    NotYours,
    /// `submit_as`: set-up commands, reported defeats and caller modifiers are not allowed for players.
    #[error("Only the game itself may do that, not a player.")]
    NotAllowed,
    /// The unit has attack 0.
    #[error("{}", self.format_english())]
    CannotAttack,
    /// The target and the attacker have the same owner.
    #[error("{}", self.format_english())]
    OwnTarget,
    /// The two players are at peace.
    #[error("{}", self.format_english())]
    NotAtWar,
    /// A captive cannot act or be attacked.
    #[error("{}", self.format_english())]
    Captive { unit_id: Id },
    /// The target was ransomed from this player too recently.
    #[error("{}", self.format_english())]
    SafeConduct,
    /// The target is outside the attacker's `min_range` to `range`.
    #[error("{}", self.format_english())]
    OutOfRange {
        distance: u32,
        range: u32,
        min_range: u32,
    },
    /// The attacker's `can_target` formula is 0, or its `attack` against this target is 0, or the target is an empty city that does not defend.
    #[error("{}", self.format_english())]
    CannotTarget,
    /// The attacker's type has no weapon with this id.
    #[error("The unit has no weapon \"{weapon}\".{}", format_weapon_suggestion(.closest, .known))]
    UnknownWeapon {
        weapon: Name,
        closest: Option<Name>,
        known: Box<str>,
    },
    /// The exact distribution of this combat exceeds a limit of the strikes model.
    #[error("This combat exceeds a limit of the strikes model: {cause}.")]
    CombatTooComplex { field: &'static str, cause: String },
    /// The posture is Prompt, and the attack could defeat a capturable unit.
    #[error("{}", self.format_english())]
    NeedsPosture,
    /// The attacker is not adjacent or could not enter the cell, so it can only destroy.
    #[error("{}", self.format_english())]
    CannotCapture,
    /// The player's `gold` is less than `price`.
    #[error("{}", self.format_english())]
    NotEnoughGold { price: Gold, gold: Gold },
    /// The command needs a map.
    #[error("This game has no map.")]
    NoMap,
    /// A first map must be set before any unit or city is added.
    #[error("Set the map before spawning units: those in the game have no cells.")]
    MapTooLate,
    /// The cell is a hole or outside the map.
    #[error("{}", self.format_english())]
    OffMap { cell: Cell },
    /// The terrain is impassable for the unit or city.
    #[error("{}", self.format_english())]
    Impassable { cell: Cell },
    /// A cell holds at most one military and one civilian unit, of one owner.
    #[error("{}", self.format_english())]
    Occupied { cell: Cell },
    /// No route reaches the cell this turn.
    #[error("{}", self.format_english())]
    Unreachable { cell: Cell },
    /// The terrain allows the unit no route to the cell in any number of turns.
    #[error("{}", self.format_english())]
    NoRoute { cell: Cell },
    /// The unit has no moves left this turn.
    #[error("{}", self.format_english())]
    NoMovesLeft,
    /// The unit has no attack or action left this turn, or a condition forbids it.
    #[error("{}", self.format_english())]
    NoAttacksLeft,
    /// The unit does not hold the ability, or the ability has no `action`.
    #[error("The unit has no action \"{ability}\".")]
    NoSuchAction { ability: Name },
    /// The action is ready again after `turns_left` of the unit's turns have started.
    #[error("{}", self.format_english())]
    OnCooldown { turns_left: u32 },
    /// The action affects no unit there, or, with no map, not every one of `target_ids`.
    #[error("{}", self.format_english())]
    InvalidTarget,
    /// Only an ability that was added to this unit or player can be removed from it.
    #[error(
        "The ability \"{ability}\" was not added to this unit or player, so it cannot be removed."
    )]
    AbilityNotHeld { ability: Name },
    /// The unit has chosen a promotion for each of its veteran levels.
    #[error("{}", self.format_english())]
    NoPromotionPending,
    /// The ability is not among the unit's promotion options.
    #[error("{}", self.format_english())]
    PromotionUnavailable,
    /// Cargo cannot act or be attacked until it is unloaded.
    #[error("{}", self.format_english())]
    Carried { unit_id: Id },
    /// The carrier has no `capacity`, its `cargo_tags` exclude the unit, or the unit has cargo itself.
    #[error("{}", self.format_english())]
    CannotCarry,
    /// The carrier already holds `capacity` units.
    #[error("{}", self.format_english())]
    CarrierFull { capacity: u32 },
    /// The unit is not aboard a carrier.
    #[error("The unit is not aboard a carrier.")]
    NotCargo,
    /// Players on one team cannot be at war.
    #[error("Players on one team cannot be at war. Change `team` first.")]
    SameTeam,
    /// No objective has this id.
    #[error("There is no objective {objective_id}.")]
    UnknownObjective { objective_id: u32 },
    /// There is no legal cell for a recruited, ransomed or edited unit.
    #[error("{}", self.format_english())]
    NoRoom,
    /// The unit is a civilian, or is fortified already.
    #[error("{}", self.format_english())]
    CannotFortify,
    /// The rules set `economy: false`.
    #[error("The economy is switched off in this game.")]
    EconomyOff,
    /// The type has no `build_cost`, or is not among the player's `recruitable_types`.
    #[error("\"{unit_type}\" cannot be recruited.")]
    CannotRecruit { unit_type: Name },
    /// The type lacks `founds_city`.
    #[error("{}", self.format_english())]
    CannotFound,
    /// Another city is nearer than `city_min_distance`.
    #[error("{}", self.format_english())]
    CityTooClose { distance: u32 },
    /// The unit has no standing order to cancel.
    #[error("{}", self.format_english())]
    NoOrder,
    /// No member of the squad is a melee unit that could enter the city's cell.
    #[error("A squad needs a melee unit that could enter the city.")]
    NoTaker,
    /// `step_ai`: the game is over, the current player is not an AI, or with no map it has no offer or promotion to decide.
    #[error("No AI player has anything to do.")]
    NoAiUp,
    /// The last action was not a move without side effects.
    #[error("{}", self.format_english())]
    NothingToUndo,
}

impl Refusal {
    /// Returns the stable snake_case name, such as `not_enough_gold`.
    pub fn get_code(&self) -> &'static str {
        self.into()
    }

    pub fn cannot_read_file(problem: Problem) -> Self {
        Self::CannotReadFile {
            problem: Box::new(problem),
        }
    }

    pub fn from_save_problem(problem: Problem) -> Self {
        Self::BadSave {
            problem: Box::new(problem),
        }
    }

    pub(crate) fn bad_value(field: &'static str, expected: impl Into<String>) -> Self {
        Self::BadValue {
            field,
            expected: expected.into(),
        }
    }
}

impl From<LimitError> for Refusal {
    fn from(LimitError { field, expected }: LimitError) -> Self {
        Self::BadValue { field, expected }
    }
}

impl From<Problems> for Refusal {
    fn from(problems: Problems) -> Self {
        Self::BadRules { problems }
    }
}

impl From<MapError> for Refusal {
    fn from(cause: MapError) -> Self {
        Self::BadMap {
            cause: Box::new(cause),
        }
    }
}

fn format_suggestion(closest: &Option<Name>, known: &str) -> String {
    match closest {
        Some(id) => format!(" Did you mean \"{id}\"?"),
        None => format!(" They have: {known}."),
    }
}

fn format_weapon_suggestion(closest: &Option<Name>, known: &str) -> String {
    match closest {
        Some(_) => format_suggestion(closest, known),
        None if known.is_empty() => " Its type has no weapons.".into(),
        None => format!(" It has: {known}."),
    }
}

/// Refuses with `$refusal` unless `$condition` holds.
macro_rules! require {
    ($condition:expr, $refusal:expr) => {
        if !$condition {
            return Err($refusal);
        }
    };
}
pub(crate) use require;
