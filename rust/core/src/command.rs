use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::combat::WeightedOutcome;
use crate::map::MapSpec;
use crate::rules::{RulesPatch, StatOverrides};
use crate::state::war::{Goal, Reinforcement};
use crate::types::{Controller, Posture};
use crate::{Cell, Gold, Id, Name, OfferId, PlayerId};

/// A request to change a game. Players, the AI, orders and replays all submit commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, strum::EnumDiscriminants)]
#[strum_discriminants(name(CommandType), derive(PartialOrd, Ord, strum::VariantArray))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Attacks a unit or city. On a map, the defender of the target's cell is attacked.
    Attack(Attack),
    /// Reports that the game's own combat formula defeated the target, and applies the posture with no random roll.
    ResolveDefeat(Attack),
    /// Pays a ransom. Allowed during any player's turn.
    AcceptRansom { offer_id: OfferId },
    /// Refuses a ransom, so that the captor keeps the unit.
    RefuseRansom { offer_id: OfferId },
    /// Moves a unit by the cheapest route to a cell that it can reach this turn.
    MoveUnit { unit_id: Id, cell: Cell },
    /// Reverts the last move, if only moves without side effects have happened since.
    Undo {},
    /// Ends a military unit's turn and fortifies it until it moves or attacks.
    Fortify { unit_id: Id },
    /// Ends a unit's turn without fortifying it. A unit that has not moved or attacked still heals.
    EndUnitTurn { unit_id: Id },
    /// Uses an ability's action, in place of one attack.
    UseAbility(AbilityUse),
    /// Chooses a promotion for one of a unit's veteran levels.
    PromoteUnit { unit_id: Id, ability: Name },
    /// Puts a unit aboard its owner's carrier on its own or an adjacent cell. It needs a movement point, and ends the unit's turn and its order.
    LoadUnit { unit_id: Id, carrier_id: Id },
    /// Puts cargo on its carrier's cell or an adjacent one, where it can act next turn. With no map, `cell` is ignored.
    UnloadUnit {
        unit_id: Id,
        #[serde(default)]
        cell: Cell,
    },
    /// Buys a unit, which spawns in or adjacent to the city and can act next turn.
    Recruit { city_id: Id, unit_type: Name },
    /// Replaces a founder with a city on its cell.
    FoundCity {
        unit_id: Id,
        /// Defaults to a name derived from the owner's.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        name: Option<Name>,
    },
    /// Orders one attack on a target in range, executed at the end of the owner's turn.
    QueueAttack {
        unit_id: Id,
        target_id: Id,
        #[serde(default, skip_serializing_if = "Posture::is_default")]
        posture: Posture,
    },
    /// Orders a unit to attack the best target in range at the end of each of its owner's turns.
    AutoEngage {
        unit_id: Id,
        #[serde(default, skip_serializing_if = "Posture::is_default")]
        posture: Posture,
    },
    /// Gives each unit a separate attack-city mission, executed at the end of each of its owner's turns.
    AttackCity {
        unit_ids: Vec<Id>,
        city_id: Id,
        #[serde(default, skip_serializing_if = "Posture::is_default")]
        posture: Posture,
    },
    /// Forms 3 to 5 units into a squad that assembles, moves to a city and attacks it.
    FormSquad {
        unit_ids: Vec<Id>,
        city_id: Id,
        #[serde(default, skip_serializing_if = "Posture::is_default")]
        posture: Posture,
    },
    /// Orders a unit to move to a cell in the fewest turns, at the end of each of its owner's turns.
    OrderMove { unit_id: Id, cell: Cell },
    /// Orders a unit to guard a cell at the end of each of its owner's turns: it attacks from within `radius`, and otherwise returns to the cell.
    OrderGuard {
        unit_id: Id,
        /// At 0 the unit holds its position, and attacks only what is in range there.
        #[serde(default)]
        radius: u32,
        /// Defaults to the unit's cell.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        cell: Option<Cell>,
        #[serde(default, skip_serializing_if = "Posture::is_default")]
        posture: Posture,
    },
    /// Cancels a unit's standing order.
    CancelOrder { unit_id: Id },
    /// Executes the current player's standing orders and ends the turn. With no map, ends the round.
    EndTurn {
        /// Whether the AI then plays its turns. True if absent. False ends the turn of the current player,
        /// even an AI. `submit_as` ignores it, and always lets the AI play.
        #[serde(
            default = "get_default_run_ai",
            skip_serializing_if = "is_default_run_ai"
        )]
        run_ai: bool,
    },
    /// Sets one player's posture toward another's civilians.
    SetCivilianPosture {
        player_id: PlayerId,
        other_player_id: PlayerId,
        posture: Posture,
    },
    /// Sets a unit's own posture, which overrides its owner's.
    SetPostureOverride { unit_id: Id, posture: Posture },
    /// Sets whether a human player with no stored posture is prompted for one.
    SetCapturePrompt { player_id: PlayerId, enabled: bool },

    /// Set-up: reseeds the random number generator.
    SetSeed {
        /// A 64-bit number, or its decimal string, which loses no precision in JSON.
        #[serde(with = "crate::types::as_string")]
        #[schemars(with = "String")]
        seed: u64,
    },
    /// Set-up: overlays `rules` on the current rules. Every type in use must remain.
    SetRules { rules: Box<RulesPatch> },
    /// Set-up: restores the built-in rules. Every type in use must remain.
    ResetRules {
        /// Overlaid on the built-in rules in the same step.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        rules: Option<Box<RulesPatch>>,
    },
    /// Set-up: sets or replaces the map. The cell of every unit and city must remain legal.
    SetMap { map: Box<MapSpec> },
    /// Set-up: changes one cell's terrain. The cell must remain legal for its occupants.
    SetTerrain { cell: Cell, terrain: Name },
    /// Set-up: adds a player last in turn order, at war with all others. With a personality it is an AI.
    AddPlayer {
        name: Name,
        #[serde(default, skip_serializing_if = "str::is_empty")]
        personality: Name,
    },
    /// Set-up: sets the given fields of a player.
    EditPlayer(PlayerEdit),
    /// Set-up: declares war or makes peace.
    SetAtWar {
        player_id: PlayerId,
        other_player_id: PlayerId,
        at_war: bool,
    },
    /// Set-up: ends the game. With no `winner_ids` it is a draw.
    EndGame { winner_ids: Vec<PlayerId> },
    /// Set-up: adds a condition on which a player's team wins.
    AddObjective { player_id: PlayerId, goal: Goal },
    /// Set-up: removes an objective.
    RemoveObjective { objective_id: u32 },
    /// Set-up: adds a unit at the start of a later turn. Until then its owner is not eliminated automatically.
    ScheduleUnit(Box<Reinforcement>),
    /// Set-up: eliminates a player.
    EliminatePlayer { player_id: PlayerId },
    /// Set-up: adds a unit. With no map, `cell` is ignored.
    SpawnUnit {
        unit_type: Name,
        owner: PlayerId,
        #[serde(default)]
        cell: Cell,
    },
    /// Set-up: adds a unit with its own name, stats, abilities or data.
    SpawnCustomUnit(Box<CustomUnit>),
    /// Set-up: sets a stat of one unit or city. With no `value`, restores the default.
    SetStat {
        id: Id,
        stat: Name,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        value: Option<i32>,
    },
    /// Set-up: sets the given fields of a unit.
    EditUnit(UnitEdit),
    /// Set-up: sets what a unit has left of its turn. With no map it has only `attacks_left`.
    EditUnitTurn {
        unit_id: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        moves_left: Option<u32>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        attacks_left: Option<u32>,
    },
    /// Set-up: gives an ability to the unit `unit_id`, or to all units of the player `player_id`.
    AddAbility {
        #[serde(default)]
        unit_id: Id,
        #[serde(default)]
        player_id: PlayerId,
        ability: Name,
        /// The duration in the holder's own turns. At 0 it is permanent.
        #[serde(default)]
        turns: u32,
    },
    /// Set-up: removes an ability that was added to the unit `unit_id` or the player `player_id`.
    RemoveAbility {
        #[serde(default)]
        unit_id: Id,
        #[serde(default)]
        player_id: PlayerId,
        ability: Name,
    },
    /// Set-up: advances the round number without starting a turn. Offers and safe conducts that are then due expire.
    SetTurn { turn: u32 },
    /// Set-up: moves a unit to any legal cell without spending moves.
    PlaceUnit { unit_id: Id, cell: Cell },
    /// Set-up: removes a unit.
    RemoveUnit { unit_id: Id },
    /// Set-up: adds a city, which is neutral if `owner` is 0. With no map, `cell` is ignored.
    AddCity {
        name: Name,
        owner: PlayerId,
        #[serde(default)]
        cell: Cell,
    },
    /// Set-up: sets the given fields of a city.
    EditCity {
        city_id: Id,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        name: Option<Name>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        hp: Option<u32>,
        /// Refused while another player's unit is in the city.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        owner: Option<PlayerId>,
    },
    /// Set-up: removes a city.
    RemoveCity { city_id: Id },
}

/// The parameters of an attack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub attacker_id: Id,
    pub target_id: Id,
    /// For this attack only; it overrides every stored posture and changes none.
    #[serde(default, skip_serializing_if = "Posture::is_default")]
    pub posture: Posture,
    /// Percentages by label, such as `{"High ground": 25}`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub attacker_modifiers: BTreeMap<Name, i32>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub defender_modifiers: BTreeMap<Name, i32>,
    /// With no map only: the distance to the target. 1 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distance: Option<u32>,
    /// With no map only: whether the attacker could enter the target's cell. True if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub can_capture: Option<bool>,
    /// The id of the weapon. If absent, the usable weapon with the best odds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weapon: Option<Name>,
    /// With no map only: the id of the terrain under the attacker.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attacker_terrain: Option<Name>,
    /// With no map only: the id of the terrain under the defender.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defender_terrain: Option<Name>,
    /// With no map only: the units whose auras reach the attacker.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attacker_aura_ids: Vec<Id>,
    /// With no map only: the units whose auras reach the defender.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub defender_aura_ids: Vec<Id>,
    /// The possible results under the game's own formula. They replace the combat model for this attack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcomes: Option<Vec<WeightedOutcome>>,
}

/// The parameters of an action.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AbilityUse {
    pub unit_id: Id,
    pub ability: Name,
    /// With a map only: the target cell. The unit's own if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
    /// With no map only: the affected units; several only if the action has a `radius`. The unit itself if absent.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub target_ids: Vec<Id>,
}

/// A new unit that differs from its type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CustomUnit {
    pub unit_type: Name,
    pub owner: PlayerId,
    /// Ignored with no map.
    #[serde(default)]
    pub cell: Cell,
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    pub name: Name,
    /// The stats that it has instead of its type's.
    #[serde(default, skip_serializing_if = "StatOverrides::is_empty")]
    pub stats: StatOverrides,
    /// The ids of the abilities that it has besides its type's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Name>,
    /// If given, it starts aboard this unit, and `cell` is ignored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carrier_id: Option<Id>,
    /// The game's own data: an object, or a string that encodes one.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub data: Value,
}

/// New values for a player. Absent fields are unchanged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayerEdit {
    pub player_id: PlayerId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gold: Option<Gold>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub controller: Option<Controller>,
    /// Empty for none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub personality: Option<Name>,
    /// 0 for none. Joining a team makes peace with its players.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<u32>,
    /// The ids of the only unit types that it may recruit. Listing every recruitable type removes the limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recruitable_types: Option<Vec<Name>>,
}

/// New values for a unit. Absent fields are unchanged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnitEdit {
    pub unit_id: Id,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit_type: Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub owner: Option<PlayerId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hp: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub xp: Option<u32>,
    /// Empty for none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// The game's own data: an object, or a string that encodes one. `{}` clears it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data: Option<Value>,
}

impl AbilityUse {
    pub fn new(unit_id: Id, ability: Name) -> Self {
        Self {
            unit_id,
            ability,
            ..Self::default()
        }
    }
}

impl Attack {
    pub fn new(attacker_id: Id, target_id: Id) -> Self {
        Self {
            attacker_id,
            target_id,
            ..Self::default()
        }
    }

    pub fn with_weapon(self, weapon: Option<Name>) -> Self {
        Self { weapon, ..self }
    }

    pub fn with_posture(self, posture: Posture) -> Self {
        Self { posture, ..self }
    }
}

fn get_default_run_ai() -> bool {
    true
}

fn is_default_run_ai(run_ai: &bool) -> bool {
    *run_ai == get_default_run_ai()
}
