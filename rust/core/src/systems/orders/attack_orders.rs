//! The `queue_attack` and `auto_engage` orders, and the attack that every order makes.

use super::{OrderPlan, end_order};
use crate::Name;
use crate::combat::AttackPlan;
use crate::event::{Event, OrderEndReason};
use crate::map::Tile;
use crate::state::board::Order;
use crate::state::war::Unit;
use crate::systems::{Context, execute_command};
use crate::types::{Controller, OrderKind, Posture, PostureSource};
use crate::view::{BoardView, View};
use crate::{Attack, Cell, Command, Id, PlayerId, Refusal};

pub fn plan_auto_engage(view: View, unit_id: Id, posture: Posture) -> Result<OrderPlan, Refusal> {
    plan_order(view.get_board()?, unit_id, Order::AutoEngage { posture })
}

pub fn plan_queued_attack(
    view: View,
    unit_id: Id,
    target_id: Id,
    posture: Posture,
) -> Result<OrderPlan, Refusal> {
    let view = view.get_board()?;
    let target_owner = view
        .plan_attack_from(&Attack::new(unit_id, target_id), None)?
        .defender_owner;
    let target_cell = view.expect_cell(target_id);
    plan_order(
        view,
        unit_id,
        Order::QueueAttack {
            target_id,
            target_owner,
            target_cell,
            posture,
        },
    )
}

fn plan_order(view: BoardView, unit_id: Id, order: Order) -> Result<OrderPlan, Refusal> {
    view.check_not_over()?;
    view.get_attacker(unit_id)?;
    Ok(OrderPlan::Assign(vec![(unit_id, order)]))
}

/// An `auto_engage` order uses every attack that the unit has.
pub(super) fn run_attack_order(context: &mut Context, unit_id: Id, owner: PlayerId) {
    while run_one_attack(context, unit_id, owner) {}
}

/// Returns whether the unit attacked and keeps its order.
fn run_one_attack(context: &mut Context, unit_id: Id, owner: PlayerId) -> bool {
    let view = context.expect_board_view();
    let unit = view.find_unit(unit_id).filter(|_| view.has_attack(unit_id));
    let (Some(unit), Some(&order)) = (unit, view.find_order(unit_id)) else {
        return false;
    };
    let attack = match order {
        Order::QueueAttack {
            target_id,
            target_owner,
            target_cell,
            posture,
        } => {
            if let Some(reason) = find_target_change(view, target_id, target_owner, target_cell) {
                end_order(context, unit_id, owner, reason);
                return false;
            }
            Some(Attack::new(unit_id, target_id).with_posture(posture))
        }
        Order::AutoEngage { posture } => {
            find_best_attack(view, unit, [view.expect_tile(unit_id)].into_iter(), posture)
                .map(|(_, attack)| attack)
        }
        Order::AttackCity(_) | Order::Squad { .. } | Order::Move { .. } | Order::Guard { .. } => {
            None
        }
    };
    match attack.map(|attack| execute_attack(context, attack)) {
        Some(Ok(())) if order.get_kind() == OrderKind::QueueAttack => {
            end_order(context, unit_id, owner, OrderEndReason::Done)
        }
        Some(Err(refusal)) if !is_posture_refusal(&refusal) => {
            end_order(context, unit_id, owner, OrderEndReason::Refused)
        }
        Some(Ok(())) => return true,
        _ => {}
    }
    false
}

/// Executes an order's attack. If only the posture prevents it, emits `posture_needed`.
pub(super) fn execute_attack(context: &mut Context, attack: Attack) -> Result<(), Refusal> {
    let (unit_id, target_id) = (attack.attacker_id, attack.target_id);
    let command = Command::Attack(apply_ai_posture(context.get_view(), attack, None));
    let result = execute_command(context, &command);
    if result.as_ref().is_err_and(is_posture_refusal) {
        let view = context.expect_board_view();
        let unit = view.expect_unit(unit_id);
        let (unit_type, cell) = (
            view.get_unit_type_id(unit).clone(),
            view.expect_cell(target_id),
        );
        context.emit(Event::PostureNeeded {
            unit_id,
            unit_type,
            owner: unit.owner,
            target_id,
            cell,
            unit_name: Name::default(),
        });
    }
    result
}

fn is_posture_refusal(refusal: &Refusal) -> bool {
    matches!(refusal, Refusal::NeedsPosture | Refusal::CannotCapture)
}

/// Gives the attack of an AI player the scored posture, unless a posture is set at some level.
fn apply_ai_posture(view: View, attack: Attack, from: Option<Tile>) -> Attack {
    let is_ai = |unit: &Unit| view.expect_player(unit.owner).controller == Controller::Ai;
    if view.find_unit(attack.attacker_id).is_some_and(is_ai)
        && !view.get_state().is_format_1_playback
        && let Ok(plan) = view.plan_attack_from(&attack, from)
        && plan.posture_source == PostureSource::Default
    {
        return attack.with_posture(view.choose_ai_posture(&plan));
    }
    attack
}

/// Returns why the target no longer matches a queued attack, if it does not.
fn find_target_change(
    view: BoardView,
    target_id: Id,
    expected_owner: PlayerId,
    expected_cell: Cell,
) -> Option<OrderEndReason> {
    match view.get_owner_id(target_id) {
        Err(_) => Some(OrderEndReason::TargetGone),
        Ok(owner) if owner != expected_owner => Some(OrderEndReason::TargetChangedHands),
        Ok(_) if view.is_captive(target_id) => Some(OrderEndReason::TargetCaptive),
        Ok(_) if !view.is_deployed(target_id) => Some(OrderEndReason::TargetMoved),
        Ok(_) => {
            (view.expect_cell(target_id) != expected_cell).then_some(OrderEndReason::TargetMoved)
        }
    }
}

/// Ranks by whether the posture allows the attack, then the win margin, then the HP exchange.
/// Returns the attack with its origin. The earlier origin wins a tie.
pub(super) fn find_best_attack(
    view: BoardView,
    unit: &Unit,
    origins: impl Iterator<Item = Tile>,
    posture: Posture,
) -> Option<(Tile, Attack)> {
    let score_attack = |plan: &AttackPlan| {
        let (odds, hp) = (plan.combat.compute_odds(), plan.combat.get_hp());
        let damage_dealt = f64::from(hp.defender) - odds.defender.get_mean_hp();
        let win_margin = odds.defender.falls_chance() - odds.attacker.falls_chance();
        (
            plan.check_posture().is_ok(),
            win_margin,
            damage_dealt + odds.attacker.get_mean_hp(),
        )
    };
    let attacks = origins.flat_map(|tile| {
        view.iter_defenders_in_range(unit, Some(tile))
            .map(move |target_id| (tile, target_id))
    });
    let scored = attacks.filter_map(|(tile, target_id)| {
        let attack = Attack::new(unit.id, target_id).with_posture(posture);
        let scored_attack = apply_ai_posture(*view, attack.clone(), Some(tile));
        let plan = view.plan_attack_from(&scored_attack, Some(tile)).ok()?;
        // A conqueror always enters the city.
        let leaves_radius = plan.can_advance() && view.is_outside_guard_radius(unit.id, target_id);
        (!leaves_radius).then(|| (score_attack(&plan), (tile, attack)))
    });
    scored
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, attack)| attack)
}
