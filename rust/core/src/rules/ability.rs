//! Ability definitions, as they are written.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::StrExt;

use super::defaults::get_integer;
use super::{FormulaSource, Meta};
use crate::Name;
use crate::types::MAX_DURATION_TURNS;

/// A promotion, status effect, aura, technology or action. Its id is the file name without the extension.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ability {
    /// The display name. Defaults to the id.
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    #[schemars(length(max = 100))]
    pub name: Name,
    /// The stats that it changes while it is held.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32))]
    pub effects: Vec<Effect>,
    /// What happens when its holder hits, kills or starts a turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    pub triggers: Vec<Trigger>,
    /// What its holder can do with `use_ability`, in place of one attack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub action: Option<Action>,
    /// If set, a unit can choose it at a new veteran level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub promotion: Option<Promotion>,
    /// Custom data for your game. Spoils stores it and does not interpret it.
    #[serde(default, skip_serializing_if = "Meta::is_empty")]
    pub meta: Meta,
}

/// A change to one stat. A stat is (`set`, or the base, + every `add`) x (100 + every `percent`) / 100.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Effect {
    /// A built-in or custom stat, or `strength` for a modifier row in combat.
    #[schemars(length(min = 1, max = 100))]
    pub stat: Name,
    /// Replaces the base. If several effects set one stat, the lowest value applies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set: Option<FormulaSource>,
    /// The amount to add.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub add: Option<FormulaSource>,
    /// The percentage to add.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub percent: Option<FormulaSource>,
    /// The effect applies while this formula is not 0. `unit` is the affected unit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<FormulaSource>,
    /// Whose stat changes. Defaults to `allies` with a `radius`, and otherwise to `self`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub affects: Option<Affects>,
    /// Makes the effect an aura, which reaches other units within this many cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 10))]
    pub radius: Option<u32>,
}

/// The units that an effect, trigger or action applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Affects {
    /// The holder.
    #[serde(rename = "self")]
    Holder,
    /// The other unit in a combat.
    Opponent,
    /// The units of the holder's owner and its team.
    Allies,
    /// The units of the players at war with the holder's owner.
    Enemies,
    /// Allies and enemies.
    All,
}

/// A reaction to an event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Trigger {
    /// The event.
    pub on: TriggerEvent,
    /// The center of `radius`. Defaults to `self`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub center: Option<AreaCenter>,
    #[serde(flatten)]
    pub impact: Impact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TriggerEvent {
    /// Once after a combat in which the holder hit its opponent.
    Hit,
    /// The holder killed or destroyed a unit, and survived.
    Kill,
    /// The turn of the holder's owner started.
    TurnStart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AreaCenter {
    /// The holder's cell.
    #[serde(rename = "self")]
    Holder,
    /// The cell of the unit or city that the holder hit or killed.
    Opponent,
}

/// An action that is aimed at a cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Action {
    /// The maximum distance to the target cell.
    #[serde(default = "get_integer::<1>")]
    #[schemars(range(max = 20))]
    pub range: u32,
    /// The minimum distance to the target cell. At 0 the holder can aim at its own cell.
    #[serde(default)]
    #[schemars(range(max = 20))]
    pub min_range: u32,
    /// The number of the holder's turns that must start before it can be used again.
    #[serde(default)]
    #[schemars(range(max = MAX_DURATION_TURNS))]
    pub cooldown: u32,
    /// The XP that the holder gains for each use that changes something.
    #[serde(default)]
    #[schemars(range(max = 1000))]
    pub xp: u32,
    #[serde(flatten)]
    pub impact: Impact,
}

// What a trigger or an action does to each unit that it affects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Impact {
    /// The affected units. For an action, or with a `radius`, it defaults to `enemies` if `damage` is set and otherwise to `allies`. For other triggers it defaults to `self`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub affects: Option<Affects>,
    /// The maximum distance of an affected unit from the center or the target cell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 10))]
    pub radius: Option<u32>,
    /// It applies only if this formula is not 0. `unit` is the holder. For an action or a `radius`, `opponent` is each affected unit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<FormulaSource>,
    /// The HP that an affected unit loses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<FormulaSource>,
    /// The HP that an affected unit regains, if it survives `damage`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub heal: Option<FormulaSource>,
    /// The gold that the owner of an affected unit gains. A negative amount takes gold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gold: Option<FormulaSource>,
    /// The id of an ability that an affected unit gains.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 100))]
    pub add_ability: Option<Name>,
    /// The duration of `add_ability`, in the affected unit's own turns. At 0, the default, it is permanent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = MAX_DURATION_TURNS))]
    pub turns: Option<u32>,
    /// The id of an ability that an affected unit loses, if it holds it itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 100))]
    pub remove_ability: Option<Name>,
}

/// The conditions for choosing an ability as a promotion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Promotion {
    /// The ids of the abilities that the unit must have, all of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16), inner(length(min = 1, max = 100)))]
    pub requires: Vec<Name>,
    /// The unit can choose it only if this formula is not 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<FormulaSource>,
}

impl Ability {
    /// Lowercases the stat names, which are case-insensitive.
    pub(super) fn normalize_case(&mut self) {
        for effect in &mut self.effects {
            effect.stat = effect.stat.to_lowercase_smolstr();
        }
    }
}

impl Affects {
    /// Returns whether the affected units are found by their distance.
    pub fn is_area(self) -> bool {
        matches!(self, Self::Allies | Self::Enemies | Self::All)
    }
}

impl Effect {
    pub fn get_affects(&self) -> Affects {
        let default = self.radius.map_or(Affects::Holder, |_| Affects::Allies);
        self.affects.unwrap_or(default)
    }
}

impl Trigger {
    pub fn get_affects(&self) -> Affects {
        match self.impact.radius {
            Some(_) => self.impact.get_area_affects(),
            None => self.impact.affects.unwrap_or(Affects::Holder),
        }
    }
}

impl Action {
    pub fn get_affects(&self) -> Affects {
        self.impact.get_area_affects()
    }
}

impl Impact {
    fn get_area_affects(&self) -> Affects {
        let default = if self.damage.is_some() {
            Affects::Enemies
        } else {
            Affects::Allies
        };
        self.affects.unwrap_or(default)
    }
}
