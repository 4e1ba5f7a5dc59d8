use serde::{Deserialize, Serialize};

use crate::combat::UnitStats;
use crate::map::Tile;
use crate::rules::Balance;

/// A unit's position and turn state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitPlacement {
    pub tile: Tile,
    pub moves_left: u16,
    /// 0 if the unit is not fortified.
    pub fortified_turns: u16,
    /// The unit has neither moved nor attacked since its turn began.
    pub is_resting: bool,
    pub(crate) attacks: AttackState,
}

/// It has its default value while a unit follows the basic rule: one attack, which needs a movement
/// point and ends its turn. Only another value is saved and hashed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AttackState {
    /// `None` is the basic rule's value.
    pub attacks_left: Option<u8>,
    /// It has attacked, so its further attacks need no movement point.
    pub has_attacked: bool,
    /// It has attacked and not moved, and can attack again.
    pub is_stationary: bool,
}

impl UnitPlacement {
    /// Creates the placement of a unit that has used its turn.
    pub(crate) fn new_exhausted(tile: Tile) -> Self {
        Self {
            tile,
            moves_left: 0,
            fortified_turns: 0,
            is_resting: false,
            attacks: AttackState::default(),
        }
    }

    /// Returns the number of attacks and actions that it has left this turn.
    #[inline]
    pub fn get_attacks_left(&self, stats: &UnitStats) -> u32 {
        (self.attacks.attacks_left).map_or(self.has_basic_attack(stats).into(), u32::from)
    }

    /// Returns the formula variable `has_moved`.
    #[inline]
    pub(crate) fn has_moved(&self) -> bool {
        !self.is_resting && !self.attacks.is_stationary
    }

    /// A unit with `movement` 0 still has one attack per turn.
    #[inline]
    fn has_basic_attack(&self, stats: &UnitStats) -> bool {
        let was_fortified_this_turn = self.fortified_turns == 1;
        self.moves_left > 0 || (stats.movement == 0 && self.is_resting && !was_fortified_this_turn)
    }

    /// Returns whether its turn allows an attack or an action.
    #[inline]
    pub(crate) fn can_attack(&self, stats: &UnitStats, balance: &Balance) -> bool {
        self.get_attacks_left(stats) > 0
            && stats.attacks_per_turn > 0
            && (self.has_basic_attack(stats)
                || self.attacks.has_attacked
                || !balance.attack_requires_movement)
    }

    #[inline]
    pub(crate) fn can_act(&self, stats: &UnitStats, balance: &Balance) -> bool {
        self.moves_left > 0 || self.can_attack(stats, balance)
    }

    /// Call it after setting the other fields, on which the stored value depends.
    #[inline]
    pub(crate) fn with_attacks_left(mut self, count: u32, stats: &UnitStats) -> Self {
        if count == 0 {
            self.attacks = AttackState::default();
        }
        self.attacks.attacks_left =
            (count != u32::from(self.has_basic_attack(stats))).then_some(count as u8);
        self
    }

    /// Returns the placement after an attack or an action.
    #[inline]
    pub(crate) fn with_attack_used(self, stats: &UnitStats) -> Self {
        let after = Self {
            moves_left: self.moves_left * u16::from(stats.move_after_attack),
            attacks: AttackState {
                attacks_left: None,
                has_attacked: true,
                is_stationary: !self.has_moved(),
            },
            ..Self::new_exhausted(self.tile)
        };
        after.with_attacks_left(self.get_attacks_left(stats).saturating_sub(1), stats)
    }

    /// Returns the placement on `tile`, with the same movement points and attacks.
    #[inline]
    pub(crate) fn with_tile_entered(self, tile: Tile) -> Self {
        Self {
            moves_left: self.moves_left,
            attacks: AttackState {
                is_stationary: false,
                ..self.attacks
            },
            ..Self::new_exhausted(tile)
        }
    }

    /// Returns the placement of a unit that does nothing more this turn. It keeps resting.
    pub(crate) fn with_turn_ended(self) -> Self {
        // An explicit 0, because a resting unit whose `movement` becomes 0 would regain its attack.
        let attacks = AttackState {
            attacks_left: Some(0),
            ..AttackState::default()
        };
        Self {
            moves_left: 0,
            attacks,
            ..self
        }
    }

    /// Removes the moves and fortification that `stats` do not allow.
    pub(crate) fn clamp_to_stats(self, stats: &UnitStats) -> Self {
        Self {
            moves_left: self.moves_left.min(stats.movement as u16),
            ..self.clamp_fortification(stats)
        }
    }

    /// Only a military unit can be fortified.
    pub(crate) fn clamp_fortification(self, stats: &UnitStats) -> Self {
        Self {
            fortified_turns: self.fortified_turns * u16::from(stats.is_military()),
            ..self
        }
    }

    /// Returns the placement at the start of a turn, with its movement and one attack.
    #[inline]
    pub(crate) fn with_new_turn(self, stats: &UnitStats) -> Self {
        let increment = u16::from(self.fortified_turns > 0);
        Self {
            moves_left: stats.movement as u16,
            fortified_turns: self.fortified_turns.saturating_add(increment),
            is_resting: true,
            ..Self::new_exhausted(self.tile)
        }
    }
}
