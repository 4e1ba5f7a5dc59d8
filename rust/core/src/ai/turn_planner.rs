//! The default planner, which yields a turn one command at a time.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::context::AiContext;
use super::promotions::{list_promotion_tasks, plan_promotion};
use super::task::Task;
use super::{NodeBudget, Planner};
use crate::state::war::{Controller, Posture, Unit};
use crate::{AbilityUse, Command, PlayerId, View};

/// The built-in AI. Its only state is the current turn's phase and task queue.
///
/// Each phase is planned from the state at its start, and each task is validated when it is
/// dequeued. Any value is therefore safe, and other commands may execute between two steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TurnPlanner {
    turn: u32,
    player_id: PlayerId,
    next_phase: Phase,
    tasks: VecDeque<Task>,
}

/// The serialized names are part of the save format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Phase {
    #[default]
    #[serde(rename = "offers")]
    AnswerOffers,
    #[serde(rename = "fight")]
    FirstAttackPass,
    /// Reevaluates the units that did not attack, since the first pass has changed the odds.
    #[serde(rename = "follow_up")]
    SecondAttackPass,
    #[serde(rename = "command")]
    AllocateTasks,
    #[serde(rename = "end")]
    EndTurn,
}

impl Planner for TurnPlanner {
    fn plan_next_command(&mut self, view: View, budget: &mut NodeBudget) -> Option<Command> {
        let Some(board) = view.find_board() else {
            return self.pop_command_without_map(view).or_else(|| {
                self.tasks = view
                    .iter_offers()
                    .map(|offer| Task::AnswerOffer { offer_id: offer.id })
                    .chain(list_promotion_tasks(view, view.iter_units()))
                    .collect();
                self.pop_command_without_map(view)
            });
        };
        let (turn, player_id) = (view.get_turn(), view.get_viewer());
        if (self.turn, self.player_id) != (turn, player_id) {
            *self = Self {
                turn,
                player_id,
                ..Self::default()
            };
        }
        let context = AiContext::new(board);
        let is_legal = |command: &Command| view.is_legal(player_id, command);
        loop {
            while let Some(task) = self.tasks.pop_front() {
                if let Some(command) = self.resolve_task(context, task, budget).filter(is_legal) {
                    return Some(command);
                }
            }
            let (tasks, next_phase) = match self.next_phase {
                Phase::AnswerOffers => (context.list_offer_tasks(), Phase::FirstAttackPass),
                Phase::FirstAttackPass => {
                    let tasks = [
                        context.list_delivery_tasks(),
                        context.list_occupation_tasks(),
                        context.list_attack_tasks(),
                    ];
                    (tasks.concat(), Phase::SecondAttackPass)
                }
                Phase::SecondAttackPass => {
                    let tasks = [context.list_occupation_tasks(), context.list_attack_tasks()];
                    (tasks.concat(), Phase::AllocateTasks)
                }
                Phase::AllocateTasks => (context.allocate_tasks(), Phase::EndTurn),
                Phase::EndTurn => {
                    *self = Self::default();
                    return Some(Command::EndTurn { run_ai: false }).filter(is_legal);
                }
            };
            self.tasks = tasks.into();
            // Units gain levels in the enemies' turns and in both attack passes.
            if matches!(self.next_phase, Phase::AnswerOffers | Phase::AllocateTasks) {
                self.push_next_tasks(list_promotion_tasks(view, view.iter_units_of(player_id)));
            }
            self.next_phase = next_phase;
        }
    }

    fn save_memory(&self) -> Value {
        json!(self)
    }

    fn load_memory(&mut self, memory: Value) {
        *self = crate::json::from_value(memory).unwrap_or_default();
    }
}

impl TurnPlanner {
    /// Dequeues tasks until one yields an AI player's promotion or answer to an offer.
    fn pop_command_without_map(&mut self, view: View) -> Option<Command> {
        std::iter::from_fn(|| self.tasks.pop_front()).find_map(|task| match task {
            Task::AnswerOffer { offer_id } => {
                let owner = view.expect_player(view.get_offer(offer_id).ok()?.owner);
                (owner.controller == Controller::Ai)
                    .then(|| view.with_viewer(owner.id).plan_offer_answer(offer_id))?
            }
            Task::Promote { unit_id } => plan_promotion(view, unit_id),
            _ => None,
        })
    }

    /// Inserts `tasks`, in order, at the front of the queue.
    fn push_next_tasks(
        &mut self,
        tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>,
    ) {
        for task in tasks.into_iter().rev() {
            self.tasks.push_front(task);
        }
    }

    /// Queues the rest of the turn of `unit`, if its next attack or action may not end it.
    fn push_continuation(&mut self, context: AiContext, unit: &Unit) {
        if context.can_act_after_attack(unit) {
            let (unit_id, allowance) = (unit.id, context.get_allowance(unit));
            self.tasks
                .push_front(Task::ContinueTurn { unit_id, allowance });
        }
    }

    /// Returns the command for `task`, or `None` if it is obsolete or needs no command.
    fn resolve_task(
        &mut self,
        context: AiContext,
        task: Task,
        budget: &mut NodeBudget,
    ) -> Option<Command> {
        let find_tile = |cell| context.view.get_map().get_tile(cell);
        let find_ready_unit = |unit_id| {
            context
                .view
                .get_ready_unit(unit_id)
                .ok()
                .filter(|_| !context.has_guard_order(unit_id))
        };
        let build_approach = |unit_id, from| {
            (from != context.view.expect_tile(unit_id)).then(|| context.build_move(unit_id, from))
        };
        match task {
            Task::AnswerOffer { offer_id } => context.view.plan_offer_answer(offer_id),
            Task::SelectAttack { unit_id } => {
                let attack = context.find_best_attack(find_ready_unit(unit_id)?, budget)?;
                let target_id = attack.target_id;
                self.tasks.push_front(Task::Attack { unit_id, target_id });
                build_approach(unit_id, attack.from)
            }
            Task::Attack { unit_id, .. } if context.has_guard_order(unit_id) => None,
            Task::Attack { unit_id, target_id } => {
                self.push_continuation(context, context.view.get_free_unit(unit_id).ok()?);
                context.build_attack(unit_id, target_id)
            }
            Task::SelectAction { unit_id } => {
                let (from, AbilityUse { ability, cell, .. }) =
                    context.find_best_action(find_ready_unit(unit_id)?, budget)?;
                self.tasks.push_front(Task::UseAction {
                    unit_id,
                    ability,
                    cell,
                });
                build_approach(unit_id, from)
            }
            Task::UseAction {
                unit_id,
                ability,
                cell,
            } => {
                self.push_continuation(context, find_ready_unit(unit_id)?);
                Some(Command::UseAbility(AbilityUse {
                    cell,
                    ..AbilityUse::new(unit_id, ability)
                }))
            }
            Task::ContinueTurn { unit_id, allowance } => {
                if context.get_allowance(find_ready_unit(unit_id)?) < allowance {
                    self.push_next_tasks([
                        Task::SelectAction { unit_id },
                        Task::SelectAttack { unit_id },
                        Task::Withdraw { unit_id },
                    ]);
                }
                None
            }
            Task::Withdraw { unit_id } => {
                let tile = context.find_withdrawal_tile(find_ready_unit(unit_id)?)?;
                // Otherwise a later task, or its order, would move the unit back.
                self.tasks.push_front(Task::EndUnitTurn { unit_id });
                Some(context.build_move(unit_id, tile))
            }
            Task::EndUnitTurn { unit_id } => Some(Command::EndUnitTurn { unit_id }),
            Task::Promote { unit_id } => plan_promotion(*context.view, unit_id),
            Task::Follow {
                unit_id,
                soldier_id,
            } => context.plan_follow(find_ready_unit(unit_id)?, soldier_id),
            Task::DeliverCargo { unit_id } => {
                let command = context.plan_delivery(context.view.get_free_unit(unit_id).ok()?)?;
                // A legal command consumes moves or cargo, which bounds the repetition.
                context.view.is_legal(context.player_id, &command).then(|| {
                    self.tasks.push_front(Task::DeliverCargo { unit_id });
                    command
                })
            }
            Task::Occupy { unit_id } => context.plan_occupation(find_ready_unit(unit_id)?),
            Task::Evade { unit_id, cell } => {
                context.plan_evasion(find_ready_unit(unit_id)?, find_tile(cell)?)
            }
            Task::Cover {
                unit_id,
                protected_id,
            } => context.plan_cover(find_ready_unit(unit_id)?, protected_id),
            Task::Recruit { city_id, unit_type } => Some(Command::Recruit { city_id, unit_type }),
            Task::AttackCity {
                mut unit_ids,
                city_id,
                as_squad,
            } => {
                unit_ids.retain(|&unit_id| !context.has_guard_order(unit_id));
                let posture = Posture::Default;
                Some(match as_squad {
                    true => Command::FormSquad {
                        unit_ids,
                        city_id,
                        posture,
                    },
                    false => Command::AttackCity {
                        unit_ids,
                        city_id,
                        posture,
                    },
                })
            }
            Task::HoldPosition { unit_id, cell } => {
                context.plan_hold(find_ready_unit(unit_id)?, find_tile(cell)?)
            }
            Task::Rally { unit_id, cell } => {
                context.plan_rally(find_ready_unit(unit_id)?, find_tile(cell)?)
            }
            Task::Pursue { unit_id, target_id } => {
                context.plan_pursuit(find_ready_unit(unit_id)?, target_id)
            }
            Task::PositionCivilian { unit_id, home } => {
                context.plan_civilian_move(find_ready_unit(unit_id)?, home.and_then(find_tile))
            }
            Task::FoundCity { unit_id, cell } => {
                context.plan_founding(find_ready_unit(unit_id)?, find_tile(cell)?)
            }
        }
    }
}
