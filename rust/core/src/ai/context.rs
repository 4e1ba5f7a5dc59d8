//! The planning player's view, and the queries that several phases share.

use crate::combat::UnitStats;
use crate::map::Tile;
use crate::rules::Personality;
use crate::state::board::Order;
use crate::state::war::Unit;
use crate::view::{BoardView, get_unit_value};
use crate::{Id, PlayerId};

/// Units within this distance of a combat can join it next turn.
const MELEE_RADIUS: u32 = 3;

/// The view and personality of the active AI player.
#[derive(Clone, Copy)]
pub(super) struct AiContext<'a> {
    pub view: BoardView<'a>,
    pub player_id: PlayerId,
    pub personality: &'a Personality,
}

impl<'a> AiContext<'a> {
    pub fn new(view: BoardView<'a>) -> Self {
        let player_id = view.get_viewer();
        Self {
            view,
            player_id,
            personality: view.get_personality(player_id),
        }
    }

    pub fn is_enemy(&self, other_id: PlayerId) -> bool {
        self.view.is_at_war(self.player_id, other_id)
    }

    /// Returns whether `other_id` is the player or a team mate.
    pub fn is_friendly(&self, other_id: PlayerId) -> bool {
        self.view
            .get_relations()
            .is_same_side(self.player_id, other_id)
    }

    pub fn is_friendly_tile(&self, tile: Tile) -> bool {
        self.view
            .get_tile_owner(tile)
            .is_some_and(|owner| self.is_friendly(owner))
    }

    /// Returns whether `owner` is an enemy, or the owner of neutral cities.
    pub fn can_conquer(&self, owner: PlayerId) -> bool {
        self.view.get_relations().can_conquer(self.player_id, owner)
    }

    pub fn has_guard_order(&self, unit_id: Id) -> bool {
        matches!(self.view.find_order(unit_id), Some(Order::Guard { .. }))
    }

    pub fn has_siege_order(&self, unit: &Unit) -> bool {
        matches!(
            self.view.find_order(unit.id),
            Some(Order::AttackCity(_) | Order::Squad { .. })
        )
    }

    /// Returns whether `unit` can be given any task: it has no order, cargo or role in an objective.
    pub fn is_available(&self, unit: &Unit) -> bool {
        self.view.find_order(unit.id).is_none()
            && !self.has_cargo(unit)
            && !self.is_protected_unit(unit.id)
            && !self.is_holding_cell(unit)
    }

    /// Returns whether `unit` holds an objective cell or is in an outnumbered city.
    pub fn must_stay(&self, unit: &Unit) -> bool {
        let tile = self.view.expect_tile(unit.id);
        self.has_city(tile) && self.get_local_strength_ratio(tile) < 1.0
            || self.is_holding_cell(unit)
    }

    pub fn get_distance(&self, from: Tile, to: Tile) -> u32 {
        self.view.get_map().get_distance(from, to)
    }

    pub fn has_city(&self, tile: Tile) -> bool {
        self.view.get_occupants(tile).get_city_id().is_some()
    }

    /// Returns whether `tile` has a city that defends in place of its occupants.
    pub fn has_defending_city(&self, tile: Tile) -> bool {
        self.view.get_rules().balance.cities_defend && self.has_city(tile)
    }

    pub fn is_fortified(&self, unit: &Unit) -> bool {
        self.view.expect_placement(unit.id).fortified_turns > 0
    }

    /// Iterates over the enemy-occupied tiles within `radius` of `center`.
    pub fn iter_enemy_tiles(self, center: Tile, radius: u32) -> impl Iterator<Item = Tile> {
        (self.view.iter_occupied_within(center, radius))
            .filter_map(move |(tile, owner)| self.is_enemy(owner).then_some(tile))
    }

    /// Returns the maximum distance at which a unit can move and attack in one turn, at move cost 1.
    pub fn get_threat_range(&self, stats: &UnitStats) -> u32 {
        let reserved_moves = self
            .view
            .get_rules()
            .balance
            .attack_requires_movement
            .into();
        stats.movement.saturating_sub(reserved_moves) + stats.range
    }

    /// Returns a heuristic for comparing groups of units. Single attacks use the exact odds.
    pub fn estimate_strength(&self, unit: &Unit) -> f64 {
        let stats = self.view.get_unit_stats(unit);
        stats.estimate_strength(self.view.get_rules(), unit.hp)
    }

    pub fn get_unit_value(&self, unit: &Unit) -> f64 {
        get_unit_value(self.view.get_rules(), &self.view.get_unit_stats(unit))
    }

    /// Returns whether the rules let `unit` remove HP from the unit or city `target_id`. A unit
    /// in a city is represented by that city if cities defend. Otherwise a city is represented by
    /// its occupant, and an empty one counts if `unit` can enter it.
    pub fn can_damage(&self, unit: &Unit, target_id: Id) -> bool {
        let (view, rules) = (self.view, self.view.get_rules());
        let tile = view.expect_tile(target_id);
        let target_id = match view.get_occupants(tile).get_city_id() {
            Some(city_id) if rules.balance.cities_defend => city_id,
            Some(city_id) if city_id == target_id => match view.find_defender(unit.owner, tile) {
                Some(defender_id) => defender_id,
                None => return view.can_conquer_city(unit, tile),
            },
            _ => target_id,
        };
        let can_damage = |target| view.get_unit_stats(unit).can_damage(rules, &target);
        view.get_stats(target_id).is_ok_and(can_damage)
            && !view.get_attack_reach(unit, target_id).distances.is_empty()
    }

    /// Returns a factor that grows from 1 with each turn that `unit` is fortified, which ends stalemates.
    /// It is multiplied by the urgency factor, and is 1 if the team only has to survive.
    pub fn get_aggression_factor(&self, unit: &Unit) -> f64 {
        if self.is_defensive() {
            return 1.0;
        }
        let fortified_turns = f64::from(self.view.expect_placement(unit.id).fortified_turns);
        (1.0 + self.personality.impatience * fortified_turns).min(self.personality.impatience_limit)
            * self.get_urgency_factor()
    }

    /// Returns the strength of `unit` multiplied by its aggression factor.
    pub fn estimate_offensive_strength(&self, unit: &Unit) -> f64 {
        self.estimate_strength(unit) * self.get_aggression_factor(unit)
    }

    /// Returns the team's strength divided by enemy strength within `MELEE_RADIUS` of `center`.
    pub fn get_local_strength_ratio(&self, center: Tile) -> f64 {
        let view = self.view;
        let armed_units = (view.iter_occupied_within(center, MELEE_RADIUS))
            .flat_map(|(tile, _)| view.get_occupants(tile).iter_unit_ids())
            .map(|unit_id| view.expect_unit(unit_id))
            .filter(|unit| view.get_unit_stats(unit).can_attack());
        let (mut own_strength, mut enemy_strength) = (0.0, 0.0);
        for unit in armed_units {
            if self.is_friendly(unit.owner) {
                own_strength += self.estimate_strength(unit);
            } else if self.is_enemy(unit.owner) {
                enemy_strength += self.estimate_strength(unit);
            }
        }
        own_strength / f64::max(enemy_strength, 1.0)
    }
}

/// Returns whether a unit is military, armed and mobile.
pub(super) fn is_soldier(stats: &UnitStats) -> bool {
    stats.is_military() && stats.can_attack() && stats.movement > 0
}
