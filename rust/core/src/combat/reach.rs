//! The distances from which one unit can attack one target.

use super::weapons::check_can_attack;
use super::{CombatContext, UnitStats};

/// A set of distances up to the maximum `range`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct DistanceSet(u32);

/// How a unit can attack a target, over all its weapons.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AttackReach {
    pub distances: DistanceSet,
    /// Whether it has an attack at distance 1 that is not `ranged`.
    pub has_melee_attack: bool,
}

impl DistanceSet {
    pub fn from_range(min: u32, max: u32) -> Self {
        Self((u32::MAX << min) & !(u32::MAX << (max + 1)))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns 0 for an empty set.
    pub fn get_max(self) -> u32 {
        self.0.checked_ilog2().unwrap_or(0)
    }

    /// A `distance` of 0 counts as adjacent.
    pub fn contains(self, distance: u32) -> bool {
        distance <= self.get_max() && self.0 >> distance.max(1) & 1 == 1
    }

    /// Returns the difference between `distance` and the nearest member, or 0 for an empty set.
    pub fn get_offset(self, distance: u32) -> u32 {
        let members = (1..=self.get_max()).filter(|&member| self.contains(member));
        let offsets = members.map(|member| member.abs_diff(distance.max(1)));
        offsets.min().unwrap_or(0)
    }
}

impl AttackReach {
    /// Returns the reach of a unit that has no weapons, attack table or `can_target`.
    pub fn from_stats(stats: &UnitStats) -> Self {
        if !stats.can_attack() || stats.attacks_per_turn == 0 {
            return Self::default();
        }
        Self {
            distances: DistanceSet::from_range(stats.min_range, stats.range),
            has_melee_attack: stats.is_melee(),
        }
    }

    /// Tests each weapon at each distance in its range. `context.distance` is ignored.
    pub fn from_context(context: &CombatContext) -> Self {
        let (attacker, mut reach) = (context.sides.attacker, Self::default());
        let mut armed = CombatContext { ..*context };
        armed.sides.defender = context.sides.defender.with_weapon(None);
        for side in attacker.iter_weapon_choices() {
            armed.sides.attacker = side;
            let stats = armed.with_effects(|context| *context.sides.attacker.stats);
            for distance in stats.min_range..=stats.range {
                armed.distance = distance;
                if armed.with_effects(check_can_attack).is_ok() {
                    reach.distances.0 |= 1 << distance;
                    reach.has_melee_attack |= distance == 1 && !stats.ranged;
                }
            }
        }
        reach
    }
}
