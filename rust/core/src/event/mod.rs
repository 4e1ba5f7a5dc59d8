//! The state changes that a command caused.

mod audience;
mod combat;
mod reactions;
mod reason;
mod sink;
mod subject;

use audience::Audience;
pub use combat::{Combat, CombatTrigger};
pub(crate) use reactions::{CargoFate, DepartedUnit, Destination, Loss, Reactions, StaleTargets};
pub use reason::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use sink::EventSink;

pub use crate::combat::AttackSummary;
use crate::rules::StatOverrides;
use crate::state::war::Goal;
pub use crate::types::{OrderKind, Outcome};
use crate::types::{Posture, SquadState};
use crate::{Cell, Gold, Id, Name, OfferId, PlayerId, SquadId};

/// The cells of a move, both ends included.
pub type Path = smallvec::SmallVec<Cell, 4>;

/// Events are self-contained, because the state may have changed again before they are delivered.
///
/// `owner` and `unit_type` are always those from before the event. With no map, `cell` is null.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    /// A combat was resolved. The outcome for each defeated unit follows as a separate event.
    CombatResolved(Box<Combat>),
    /// A unit died: in combat, when an enemy took its cell, or by an ability. `killer` and `killer_id` are 0 for an ability that no unit caused.
    UnitKilled {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        killer: PlayerId,
        killer_id: Id,
        reason: KillReason,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },
    /// A unit was captured, and is now on `cell` as a `new_type`.
    UnitCaptured {
        unit_id: Id,
        unit_type: Name,
        new_type: Name,
        owner: PlayerId,
        captor: PlayerId,
        captor_unit_id: Id,
        hp: u32,
        reason: CaptureReason,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },
    /// A capturable unit was destroyed instead of captured.
    CivilianDestroyed {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        destroyer: PlayerId,
        destroyer_unit_id: Id,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },
    /// A unit was defeated on `cell` and is held for ransom.
    UnitRansomOffered {
        offer_id: OfferId,
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        captor: PlayerId,
        captor_unit_id: Id,
        price: Gold,
        expires_turn: u32,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },
    /// The owner paid, and the unit was returned to `cell`.
    UnitRansomAccepted {
        offer_id: OfferId,
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        captor: PlayerId,
        price: Gold,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },
    /// An offer ended unpaid. Unless it was withdrawn, `unit_captured` follows.
    UnitRansomExpired {
        offer_id: OfferId,
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        captor: PlayerId,
        price: Gold,
        reason: ExpiryReason,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },
    /// A captive lost the unit that held it, and was released to `cell`.
    CaptiveFreed {
        offer_id: OfferId,
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        captor: PlayerId,
        captor_unit_id: Id,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },
    /// A unit had to be placed and the map had no legal cell for it.
    UnitLost {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },
    /// A unit reached a new veteran level.
    UnitPromoted {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        level: u32,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },
    /// A city was conquered by `unit_id`. `owner` is 0 for a neutral city.
    CityConquered {
        city_id: Id,
        city_name: Name,
        owner: PlayerId,
        conqueror: PlayerId,
        unit_id: Id,
        unit_type: Name,
        hp: u32,
        priority: Priority,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },

    /// A unit moved from `from` to `cell`, with its captives and cargo.
    UnitMoved {
        unit_id: Id,
        owner: PlayerId,
        from: Cell,
        cell: Cell,
        path: Path,
        moves_left: u32,
        reason: MoveReason,
    },
    /// A unit is aboard `carrier_id`, and moves with it.
    UnitLoaded {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        carrier_id: Id,
        reason: LoadReason,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        unit_name: Name,
    },
    /// A unit left `carrier_id` for `cell`.
    UnitUnloaded {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        carrier_id: Id,
        reason: UnloadReason,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        unit_name: Name,
    },
    /// A unit fortified.
    UnitFortified {
        unit_id: Id,
        owner: PlayerId,
        cell: Cell,
    },
    /// A unit healed, by resting or by an ability.
    UnitHealed {
        unit_id: Id,
        owner: PlayerId,
        hp_before: u32,
        hp_after: u32,
        cell: Option<Cell>,
        /// Empty if it healed by resting.
        #[serde(default)]
        ability: Name,
        /// The unit that caused it; 0 if none did.
        #[serde(default)]
        source_id: Id,
    },
    /// An ability damaged a unit outside its own combat. At 0 HP, `unit_killed` or `civilian_destroyed` follows.
    UnitDamaged {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        hp_before: u32,
        hp_after: u32,
        ability: Name,
        /// The unit that caused it, which may no longer exist; 0 if none did.
        source_id: Id,
        source_owner: PlayerId,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        unit_name: Name,
    },
    /// A unit or a player gained an ability, or its duration was renewed.
    AbilityAdded {
        /// 0 if the player `owner` holds it.
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        ability: Name,
        /// 0 if it is permanent.
        turns: u32,
        reason: AbilityAddReason,
        /// The unit whose trigger or action added it; 0 if none did.
        source_id: Id,
        source_owner: PlayerId,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        unit_name: Name,
    },
    /// A unit or a player lost an ability that had been added to it.
    AbilityRemoved {
        /// 0 if the player `owner` held it.
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        ability: Name,
        reason: AbilityRemoveReason,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        unit_name: Name,
    },
    /// A unit used an action in place of one attack. What it did to each target follows.
    AbilityUsed {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        ability: Name,
        target_ids: Vec<Id>,
        target_cell: Option<Cell>,
        cooldown: u32,
        xp_gained: u32,
        /// The unit's cell.
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        unit_name: Name,
    },
    /// A unit waited, its turn was edited, a lower `attacks_per_turn` clamped its attacks, it can still act after an attack or action, or its turn started with other than its base `movement` and one attack.
    UnitTurnChanged {
        unit_id: Id,
        owner: PlayerId,
        /// 0 with no map.
        moves_left: u32,
        attacks_left: u32,
        reason: TurnChangeReason,
    },
    /// A city healed.
    CityHealed {
        city_id: Id,
        owner: PlayerId,
        hp_before: u32,
        hp_after: u32,
        cell: Cell,
    },
    /// A city recruited a unit for `price` gold.
    UnitRecruited {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        city_id: Id,
        city_name: Name,
        price: Gold,
        cell: Cell,
        #[serde(default)]
        hp: u32,
    },
    /// `unit_id` founded a city; its `unit_removed` follows.
    CityFounded {
        city_id: Id,
        city_name: Name,
        owner: PlayerId,
        unit_id: Id,
        cell: Cell,
    },
    /// A player's gold changed other than by a ransom or a recruit.
    GoldChanged {
        player_id: PlayerId,
        gold_before: Gold,
        gold_after: Gold,
        reason: GoldReason,
    },

    /// A unit was given a standing order. `target_id` is 0 for an order with no target.
    OrderGiven {
        unit_id: Id,
        owner: PlayerId,
        order: OrderKind,
        target_id: Id,
        /// `default` for a `squad` order, whose posture is in `squad_formed`.
        #[serde(default)]
        posture: Posture,
        /// The goal of a `move` order.
        #[serde(default)]
        destination: Option<Cell>,
    },
    /// A standing order ended. A mission ends with `mission_ended` instead.
    OrderEnded {
        unit_id: Id,
        owner: PlayerId,
        order: OrderKind,
        reason: OrderEndReason,
    },
    /// A standing order skipped its attack, because the posture is Prompt or forbids it.
    PostureNeeded {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        target_id: Id,
        cell: Cell,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },
    /// A unit on an attack-city mission died or was captured; its `mission_ended` follows.
    AttackFailed {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        city_id: Id,
        /// Null if the city was removed.
        city_name: Option<Name>,
        /// 0 for a unit that is not in a squad.
        squad_id: SquadId,
        priority: Priority,
        /// The city's cell.
        cell: Cell,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },

    /// An attack-city mission ended.
    MissionEnded {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        city_id: Id,
        /// Null if the city was removed.
        city_name: Option<Name>,
        /// 0 for a unit that is not in a squad.
        squad_id: SquadId,
        reason: MissionEnd,
        cause: MissionCause,
        priority: Priority,
        /// The city's cell.
        cell: Cell,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },
    /// A squad was formed against the city on `cell`, and is assembling.
    SquadFormed {
        squad_id: SquadId,
        owner: PlayerId,
        unit_ids: Vec<Id>,
        city_id: Id,
        city_name: Name,
        cell: Cell,
        #[serde(default)]
        posture: Posture,
        /// Where it assembles. Null in an event from a format-1 save.
        #[serde(default)]
        rally_cell: Option<Cell>,
    },
    /// A squad started moving to the city on `cell`, or attacking it.
    SquadChanged {
        squad_id: SquadId,
        owner: PlayerId,
        state: SquadState,
        city_id: Id,
        city_name: Name,
        cell: Cell,
    },
    /// A squad conquered its target, or no longer can. Its survivors are available for other orders.
    SquadEnded {
        squad_id: SquadId,
        owner: PlayerId,
        city_id: Id,
        /// Null if the city was removed.
        city_name: Option<Name>,
        reason: MissionEnd,
        cause: MissionCause,
        survivor_ids: Vec<Id>,
        lost_ids: Vec<Id>,
        priority: Priority,
        /// The city's cell.
        cell: Cell,
    },

    /// A player's turn began. With no map there is no turn order, and `player_id` is 0.
    TurnStarted { turn: u32, player_id: PlayerId },
    /// The game set the round number.
    TurnChanged { turn_before: u32, turn: u32 },
    /// With no map, `player_id` ended its turn through `submit_as`, and the round waits for others. A new ransom offer to the player cancels this.
    PlayerReady { player_id: PlayerId },
    /// Two players went to war or made peace.
    DiplomacyChanged {
        player_id: PlayerId,
        other_player_id: PlayerId,
        at_war: bool,
    },
    /// A player was eliminated. Its offers are closed and its units removed next.
    PlayerEliminated {
        player_id: PlayerId,
        reason: EliminationReason,
    },
    /// The game ended. `winner_id` is the lowest of `winner_ids`, or 0 if there is none.
    GameOver {
        winner_id: PlayerId,
        /// Empty in an event from a format-1 save.
        #[serde(default)]
        winner_ids: Vec<PlayerId>,
        #[serde(default)]
        reason: GameOverReason,
    },
    /// A player joined `team`, or left its team if that is 0.
    TeamChanged { player_id: PlayerId, team: u32 },
    /// An objective was added, removed or completed, or its `held_turns` changed.
    ObjectiveChanged {
        objective_id: u32,
        player_id: PlayerId,
        goal: Goal,
        held_turns: u32,
        change: ObjectiveChange,
    },
    /// The game scheduled a unit for round `turn`. It arrives with `unit_spawned`.
    UnitScheduled {
        turn: u32,
        unit_type: Name,
        owner: PlayerId,
    },

    /// A player was added.
    PlayerAdded { player_id: PlayerId },
    /// A player's name, controller, personality, recruitable types or prompt setting was set.
    PlayerChanged { player_id: PlayerId },
    /// A player's posture toward another was set.
    CivilianPostureChanged {
        player_id: PlayerId,
        other_player_id: PlayerId,
        posture: Posture,
    },
    /// A unit's own posture was set.
    PostureOverrideChanged {
        unit_id: Id,
        owner: PlayerId,
        posture: Posture,
    },
    /// The game added a unit.
    UnitSpawned {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
        /// The stats that it has instead of its type's.
        #[serde(default)]
        stats: StatOverrides,
        #[serde(default)]
        hp: u32,
    },
    /// A unit's type, HP or XP was edited, or new rules, stats or abilities lowered its HP, moves or fortification.
    UnitChanged {
        unit_id: Id,
        unit_type: Name,
        new_type: Name,
        owner: PlayerId,
        hp_before: u32,
        hp_after: u32,
        xp: u32,
        cell: Option<Cell>,
        /// 0 with no map.
        #[serde(default)]
        moves_left: u32,
        #[serde(default)]
        fortified_turns: u32,
    },
    /// The game transferred a unit to another player.
    UnitTransferred {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        new_owner: PlayerId,
        cell: Option<Cell>,
    },
    /// A unit was removed without combat.
    UnitRemoved {
        unit_id: Id,
        unit_type: Name,
        owner: PlayerId,
        reason: RemovalReason,
        cell: Option<Cell>,
        /// The unit's own name; empty if it has none.
        #[serde(default)]
        unit_name: Name,
    },
    /// The game set a stat of the unit or city `id`. `value` is null if the default was restored.
    StatChanged {
        id: Id,
        owner: PlayerId,
        stat: Name,
        value: Option<i32>,
    },
    /// The game set a unit's name.
    UnitRenamed {
        unit_id: Id,
        owner: PlayerId,
        unit_name: Name,
    },
    /// The game set a unit's `data`.
    UnitDataChanged { unit_id: Id, owner: PlayerId },
    /// The game added a city.
    CityAdded {
        city_id: Id,
        city_name: Name,
        owner: PlayerId,
        cell: Option<Cell>,
    },
    /// The game transferred a city to another player.
    CityTransferred {
        city_id: Id,
        city_name: Name,
        owner: PlayerId,
        new_owner: PlayerId,
        cell: Option<Cell>,
    },
    /// The game set a city's name or HP, or new rules lowered its HP.
    CityChanged {
        city_id: Id,
        city_name: Name,
        owner: PlayerId,
        hp_before: u32,
        hp_after: u32,
    },
    /// A city was removed.
    CityRemoved {
        city_id: Id,
        city_name: Name,
        owner: PlayerId,
        reason: RemovalReason,
        cell: Option<Cell>,
    },
    /// One cell's terrain was changed to `terrain`.
    TerrainChanged { cell: Cell, terrain: Name },
    /// A map was set.
    MapChanged,
    /// New rules were loaded.
    RulesChanged,
}

impl Event {
    /// Every [`Event::get_type`].
    pub const TYPES: &[&str] = <Self as strum::VariantNames>::VARIANTS;

    /// Returns the snake_case `type`, which is also the name of its signal.
    pub fn get_type(&self) -> &'static str {
        self.into()
    }
}
