//! The built-in AI. It reads a view and returns the commands that a player could submit.
//!
//! A [`TurnPlanner`] plays a turn in phases: it answers ransom offers, promotes, delivers cargo,
//! occupies objective cells and empty cities, attacks and uses actions,
//! allocates a task to each remaining unit, and recruits.

mod action_selection;
mod attack_selection;
mod board_analysis;
mod cargo;
mod city_attacks;
mod civilians;
mod context;
mod impact_scores;
mod movement;
mod objective_tasks;
mod objectives;
mod planner;
mod promotions;
mod ransom;
mod recruitment;
mod support_units;
mod task;
mod task_allocator;
mod threat_zones;
mod turn_planner;

pub use planner::{NodeBudget, Planner, find_ai_view};
pub use ransom::{Advice, AdviceReason, Answer};
pub use turn_planner::TurnPlanner;
