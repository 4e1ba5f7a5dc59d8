//! The enums of event fields, serialized as snake_case strings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! define_string_enums {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident),+ $(,)? })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($(#[$variant_doc])* $variant),+ }
    )+};
}

define_string_enums! {
    /// How a unit died.
    KillReason {
        Attacking,
        Defending,
        /// Its escort was defeated or its city was conquered.
        Overrun,
        /// A trigger or an action killed it outside its own combat.
        Ability,
        /// Its carrier was killed, captured or held for ransom.
        Carried,
    }
    /// How a unit was captured.
    CaptureReason { Fight, UnpaidRansom }
    /// Why an offer ended unpaid.
    ExpiryReason { Refused, Timeout, OwnerEliminated, Withdrawn }
    /// Why a unit moved.
    MoveReason {
        Move,
        /// It won a melee.
        Advance,
        /// It was under safe conduct and its cell was taken.
        SteppedAside,
        Undo,
        /// A set-up command moved it.
        Placed,
    }
    /// Why a unit is aboard a carrier.
    LoadReason {
        Loaded,
        /// Its carrier changed type, and can still carry it.
        Retained,
    }
    /// Why a unit left its carrier.
    UnloadReason {
        Unloaded,
        /// Its carrier was removed, transferred or changed type, so it was put on the nearest legal cell.
        Displaced,
    }
    /// What happened to an objective.
    ObjectiveChange { Added, Removed, Progressed, Completed }
    /// Why gold changed.
    GoldReason { Income, Set, Ability }
    /// Why an ability was added.
    AbilityAddReason { ByGame, Promotion, Ability }
    /// Why an ability was removed.
    AbilityRemoveReason { ByGame, Expired, Ability }
    /// Why a unit's movement points or attacks changed.
    TurnChangeReason { Waited, ByGame, Attacked, Restored, Clamped }

    /// Why an order ended.
    OrderEndReason {
        Done,
        Cancelled,
        Replaced,
        /// The unit died, changed owner or became a captive.
        UnitLost,
        TargetGone,
        TargetMoved,
        TargetChangedHands,
        TargetCaptive,
        /// The attack would now be refused: peace, safe conduct or range.
        Refused,
        /// Its squad ended before it reached the city.
        SquadEnded,
        /// The terrain no longer allows a route to the goal of a `move` order.
        NoRoute,
        /// Other units kept it from moving for `mission_patience_turns` turns.
        Blocked,
    }
    /// How an attack-city mission or a squad ended.
    MissionEnd { Conquered, Failed, Stuck }
    /// Why a mission or a squad ended.
    MissionCause {
        /// This unit, or a member of this squad, conquered the city.
        TookCity,
        /// Another unit of the same player conquered it.
        AlreadyOurs,
        /// The unit died, changed owner or became a captive. For a squad, every member did.
        ArmyLost,
        CityGone,
        /// Peace was made, or the city passed to a player who is not at war.
        Peace,
        /// The unit can no longer attack, or cannot target the city.
        Unarmed,
        /// The squad has no member left that could conquer the city.
        NoTaker,
        /// The order was cancelled or replaced.
        Cancelled,
        NoRoute,
        /// For `mission_patience_turns` neither the distance to the city nor its HP decreased.
        NoProgress,
    }
    /// Why a game ended.
    #[derive(Default)]
    GameOverReason {
        /// At most one team remains.
        #[default]
        Elimination,
        Objective,
        ByGame,
    }
    /// Why a player was eliminated.
    EliminationReason { LastCity, LastUnit, ByGame }
    /// Why a unit or city was removed.
    RemovalReason { ByGame, OwnerEliminated, FoundedCity }
    /// Marks the events that a player should be notified of immediately.
    Priority { High }
}
