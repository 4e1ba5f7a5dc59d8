//! Greedy allocation of one task to each soldier, in order of task priority.

use super::board_analysis::BoardAnalysis;
use super::context::AiContext;
use super::task::Task;
use crate::map::{SpatialIndex, Tile};
use crate::state::war::Unit;

/// The number of soldiers that pursue the captor of an own unit.
const RESCUERS_PER_OFFER: usize = 2;

pub(super) struct TaskAllocator<'a> {
    pub analysis: &'a BoardAnalysis<'a>,
    pub context: AiContext<'a>,
    /// The soldiers that satisfy [`AiContext::is_available`], each with its index in `is_assigned`.
    candidates: &'a SpatialIndex<'a, (usize, &'a Unit)>,
    is_assigned: Vec<bool>,
    pub tasks: Vec<Task>,
}

impl AiContext<'_> {
    /// Returns the tasks of soldiers, civilians and cities, in execution order.
    pub fn allocate_tasks(&self) -> Vec<Task> {
        let analysis = BoardAnalysis::new(*self);
        let entries = (analysis.soldiers.iter())
            .filter(|(_, unit)| self.is_available(unit))
            .enumerate()
            .map(|(index, &(tile, unit))| (tile, (index, unit)));
        let candidates = SpatialIndex::new(self.view.get_map(), entries);
        let mut allocator = TaskAllocator {
            analysis: &analysis,
            context: *self,
            is_assigned: vec![false; candidates.iter().len()],
            candidates: &candidates,
            tasks: analysis.list_objective_tasks(),
        };
        allocator.assign_cover();
        allocator.assign_healing();
        allocator.assign_captive_transport();
        allocator.assign_city_defense();
        allocator.assign_objective_cells();
        allocator.assign_rescues();
        allocator.assign_escorts();
        // Raids would divert soldiers from the team's objectives.
        if self.iter_own_goals().next().is_none() {
            allocator.assign_raids();
        }
        allocator.assign_city_attacks();
        let mut tasks = allocator.tasks;
        tasks.extend(analysis.list_support_tasks());
        tasks.extend(analysis.iter_civilian_tasks());
        // Recruitment is last, because the moves above free spawn tiles.
        tasks.extend(analysis.list_recruit_tasks());
        tasks
    }
}

impl<'a> TaskAllocator<'a> {
    pub fn iter_unassigned(&self) -> impl Iterator<Item = (Tile, &'a Unit)> {
        (self.candidates.iter())
            .filter(|(_, (index, _))| !self.is_assigned[*index])
            .map(|&(tile, (_, unit))| (tile, unit))
    }

    pub fn push_hold_task(&mut self, unit: &Unit, tile: Tile) {
        let (unit_id, cell) = (unit.id, self.context.view.get_map().get_cell(tile));
        self.tasks.push(Task::HoldPosition { unit_id, cell });
    }

    pub fn push_pursuit_task(&mut self, unit: &Unit, target: &Unit) {
        let (unit_id, target_id) = (unit.id, target.id);
        self.tasks.push(Task::Pursue { unit_id, target_id });
    }

    /// Marks as assigned and returns the nearest unassigned soldier that is within `radius` of
    /// `center`, is connected to it and satisfies `predicate`.
    pub fn reserve_nearest(
        &mut self,
        center: Tile,
        radius: u32,
        predicate: impl Fn(&Unit) -> bool,
    ) -> Option<&'a Unit> {
        let is_eligible = |&(tile, (index, unit)): &(Tile, (usize, &Unit))| {
            !self.is_assigned[index]
                && self.analysis.is_connected(unit, tile, center)
                && predicate(unit)
        };
        let &(_, (index, unit)) = self.candidates.find_nearest(center, radius, is_eligible)?;
        self.is_assigned[index] = true;
        Some(unit)
    }

    /// A soldier below `retreat_health` retreats if threatened, then stays fortified until `fit_health`.
    fn assign_healing(&mut self) {
        let AiContext {
            view, personality, ..
        } = self.context;
        for &(tile, (index, unit)) in self.candidates.iter() {
            let stats = view.get_unit_stats(unit);
            if stats.heal.unwrap_or(view.get_rules().balance.unit_heal) == 0 {
                continue;
            }
            let health = f64::from(unit.hp) / f64::from(stats.max_hp);
            let is_fortified = self.context.is_fortified(unit);
            if health < personality.retreat_health
                || (is_fortified && health < personality.fit_health)
            {
                let should_retreat = !is_fortified
                    && self
                        .analysis
                        .sum_enemy_strength(tile, personality.alert_radius)
                        > 0.0;
                let city_tile =
                    should_retreat.then(|| self.analysis.find_nearest_own_city(unit, tile));
                self.is_assigned[index] = true;
                self.push_hold_task(unit, city_tile.flatten().unwrap_or(tile));
            }
        }
    }

    /// A soldier that holds captives moves to the nearest own city.
    fn assign_captive_transport(&mut self) {
        let view = self.context.view;
        for &(tile, (index, unit)) in self.candidates.iter() {
            if !self.is_assigned[index] && view.iter_offers_held_by(unit.id).next().is_some() {
                let city_tile = self.analysis.find_nearest_own_city(unit, tile);
                self.is_assigned[index] = true;
                self.push_hold_task(unit, city_tile.unwrap_or(tile));
            }
        }
    }

    /// Defenders hold the city. If they exceed the invaders' strength by `attack_margin`, all but the
    /// first pursue the nearest enemy.
    fn assign_city_defense(&mut self) {
        let (context, analysis) = (self.context, self.analysis);
        let (personality, radius) = (context.personality, context.personality.guard_radius);
        for &(city_tile, _) in analysis.own_cities.iter() {
            let invader_strength = analysis.sum_invader_strength(city_tile);
            let (mut defenders, mut strength, mut offensive_strength) = (Vec::new(), 0.0, 0.0);
            let is_vacant = context
                .view
                .get_occupants(city_tile)
                .get_military_id()
                .is_none();
            let min_defender_count = personality
                .garrison
                .max((is_vacant && context.needs_garrison(city_tile)).into());
            while (strength < invader_strength * personality.guard_margin
                || defenders.len() < min_defender_count as usize)
                && let Some(unit) = self.reserve_nearest(city_tile, 2 * radius, |_| true)
            {
                strength += context.estimate_strength(unit);
                offensive_strength += context.estimate_offensive_strength(unit);
                defenders.push(unit);
            }
            let should_counterattack =
                offensive_strength > invader_strength * personality.attack_margin;
            for (index, unit) in defenders.into_iter().enumerate() {
                if should_counterattack
                    && index > 0
                    && let Some(&(enemy_tile, enemy)) =
                        analysis
                            .armed_enemies
                            .find_nearest(city_tile, radius, |(_, enemy)| {
                                context.can_damage(unit, enemy.id)
                            })
                    && context.has_route(unit, enemy_tile, 2 * radius)
                {
                    self.push_pursuit_task(unit, enemy);
                } else {
                    self.push_hold_task(unit, city_tile);
                }
            }
        }
    }

    fn assign_rescues(&mut self) {
        let context = self.context;
        for offer in context.view.iter_offers() {
            if offer.owner == context.player_id && context.is_enemy(offer.captor) {
                let captor = context
                    .view
                    .expect_unit(context.get_deployed_id(offer.captor_unit_id));
                for _ in 0..RESCUERS_PER_OFFER {
                    self.assign_pursuer(captor, context.personality.rescue_radius, 0.0);
                }
            }
        }
    }

    fn assign_escorts(&mut self) {
        let personality = self.context.personality;
        for &(tile, _) in &self.analysis.civilians {
            if !self.context.has_defending_city(tile)
                && self
                    .analysis
                    .has_armed_enemy_within(tile, personality.guard_radius)
                && let Some(escort) =
                    self.reserve_nearest(tile, personality.escort_radius, |_| true)
            {
                self.push_hold_task(escort, tile);
            }
        }
    }

    /// Each unescorted unarmed enemy gets one pursuer at least as strong as the enemies near it.
    fn assign_raids(&mut self) {
        let AiContext {
            view,
            player_id,
            personality,
        } = self.context;
        let radius = personality.raid_radius;
        for &(tile, target) in self.analysis.unarmed_enemies.iter() {
            if self.candidates.iter_within(tile, radius).next().is_some()
                && view.find_defender(player_id, tile) == Some(target.id)
            {
                let min_strength = self
                    .analysis
                    .sum_enemy_strength(tile, personality.alert_radius);
                self.assign_pursuer(target, radius, min_strength);
            }
        }
    }

    fn assign_pursuer(&mut self, target: &Unit, radius: u32, min_strength: f64) {
        let (context, tile) = (self.context, self.context.view.expect_tile(target.id));
        let is_eligible = |unit: &Unit| {
            context.estimate_strength(unit) >= min_strength
                && context.can_damage(unit, target.id)
                && context.has_route(unit, tile, radius)
        };
        if let Some(pursuer) = self.reserve_nearest(tile, radius, is_eligible) {
            self.push_pursuit_task(pursuer, target);
        }
    }
}
