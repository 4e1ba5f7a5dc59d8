//! Routes each command to its `plan_*` function, and each plan to its `apply_*` function.

#![deny(clippy::wildcard_enum_match_arm)]

use super::abilities::{self, AbilityChange};
use super::attack::{self, Resolution};
use super::details::{self, StatChange};
use super::economy::{self, Recruitment};
use super::edit::{self, Edit};
use super::movement::{self, MovePlan};
use super::orders::{self, OrderPlan};
use super::spawn::{self, Spawn};
use super::transport::{self, CargoTransfer};
use super::unit_turn::{self, UnitTurnChange};
use super::victory::{self, VictoryChange};
use super::world::{self, WorldChange};
use super::{Context, actions, capture, reactions, reinforcements, turn, undo};
use crate::combat::AttackPlan;
use crate::command::CustomUnit;
use crate::event::ExpiryReason;
use crate::refusal::require;
use crate::state::war::{Offer, Reinforcement};
use crate::view::{ActionPlan, View};
use crate::{AbilityUse, Attack, Command, Id, Name, PlayerId, Refusal, Rules};

/// A command that was validated against the state, and so cannot fail.
pub(crate) enum Plan {
    Attack(AttackPlan, Resolution),
    AcceptRansom(Offer),
    RefuseRansom(Offer),
    Move(Id, MovePlan),
    Undo,
    Fortify(Id),
    UseAbility(ActionPlan),
    ChangeAbility(AbilityChange),
    ChangeUnitTurn(UnitTurnChange),
    SetTurn(u32),
    TransferCargo(CargoTransfer),
    ChangeVictory(VictoryChange),
    ScheduleUnit(Box<Reinforcement>),
    Recruit(Recruitment),
    FoundCity(Id, Name),
    Orders(OrderPlan),
    EndTurn,
    Spawn(Spawn),
    Edit(Edit),
    SetStat(StatChange),
    ChangeWorld(WorldChange),
}

pub(crate) fn execute_command(context: &mut Context, command: &Command) -> Result<(), Refusal> {
    let plan = plan_command(context.get_view(), command)?;
    let expected_occupants = undo::prepare_undo_stack(context, command, &plan);
    apply_plan(context, plan);
    undo::drop_blocked_entries(context, &expected_occupants);
    Ok(())
}

pub(crate) fn plan_command(view: View, command: &Command) -> Result<Plan, Refusal> {
    use Command as C;
    Ok(match *command {
        C::Attack(ref attack) => attack::plan_attack(view, attack, Resolution::Roll)?,
        C::ResolveDefeat(ref attack) => {
            attack::plan_attack(view, attack, Resolution::ForcedDefeat)?
        }
        C::AcceptRansom { offer_id } => capture::plan_payment(view, offer_id)?,
        C::RefuseRansom { offer_id } => Plan::RefuseRansom(*view.get_offer(offer_id)?),
        C::MoveUnit { unit_id, cell } => movement::plan_move(view, unit_id, cell)?,
        C::Undo {} => undo::plan_undo(view)?,
        C::Fortify { unit_id } => movement::plan_fortify(view, unit_id)?,
        C::EndUnitTurn { unit_id } => unit_turn::plan_wait(view, unit_id)?,
        C::UseAbility(ref command) => Plan::UseAbility(view.preview_action(command)?),
        C::PromoteUnit {
            unit_id,
            ref ability,
        } => abilities::plan_promotion(view, unit_id, ability)?,
        C::Recruit {
            city_id,
            ref unit_type,
        } => economy::plan_recruit(view, city_id, unit_type)?,
        C::FoundCity { unit_id, ref name } => economy::plan_founding(view, unit_id, name.as_ref())?,
        C::QueueAttack {
            unit_id,
            target_id,
            posture,
        } => Plan::Orders(orders::plan_queued_attack(
            view, unit_id, target_id, posture,
        )?),
        C::AutoEngage { unit_id, posture } => {
            Plan::Orders(orders::plan_auto_engage(view, unit_id, posture)?)
        }
        C::AttackCity {
            ref unit_ids,
            city_id,
            posture,
        } => Plan::Orders(orders::plan_missions(view, unit_ids, city_id, posture)?),
        C::FormSquad {
            ref unit_ids,
            city_id,
            posture,
        } => Plan::Orders(orders::plan_squad(view, unit_ids, city_id, posture)?),
        C::OrderMove { unit_id, cell } => {
            Plan::Orders(orders::plan_move_order(view, unit_id, cell)?)
        }
        C::OrderGuard {
            unit_id,
            radius,
            cell,
            posture,
        } => Plan::Orders(orders::plan_guard(view, unit_id, cell, radius, posture)?),
        C::LoadUnit {
            unit_id,
            carrier_id,
        } => transport::plan_loading(view, unit_id, carrier_id)?,
        C::UnloadUnit { unit_id, cell } => transport::plan_unloading(view, unit_id, cell)?,
        C::CancelOrder { unit_id } => Plan::Orders(orders::plan_cancellation(view, unit_id)?),
        C::EndTurn { .. } => turn::plan_end_turn(view)?,

        C::SetCivilianPosture {
            player_id,
            other_player_id,
            posture,
        } => {
            edit::check_player_pair(view, player_id, other_player_id)?;
            Plan::Edit(Edit::SetRelationPosture(
                player_id,
                other_player_id,
                posture,
            ))
        }
        C::SetPostureOverride { unit_id, posture } => {
            Plan::Edit(Edit::SetUnitPosture(view.get_unit(unit_id)?.id, posture))
        }
        C::SetCapturePrompt { player_id, enabled } => Plan::Edit(Edit::SetCapturePrompt(
            view.get_player(player_id)?.id,
            enabled,
        )),

        C::SetSeed { seed } => Plan::ChangeWorld(WorldChange::Seed(seed)),
        C::SetRules { ref rules } => world::plan_rules(view, view.get_rules(), Some(rules))?,
        C::ResetRules { ref rules } => {
            world::plan_rules(view, &Rules::built_in(), rules.as_deref())?
        }
        C::SetMap { ref map } => world::plan_map(view, map)?,
        C::SetTerrain { cell, ref terrain } => world::plan_terrain(view, cell, terrain)?,
        C::AddPlayer {
            ref name,
            ref personality,
        } => spawn::plan_player(view, name, personality)?,
        C::EditPlayer(ref edit) => edit::plan_player_edit(view, edit)?,
        C::SetAtWar {
            player_id,
            other_player_id,
            at_war,
        } => {
            edit::check_player_pair(view, player_id, other_player_id)?;
            require!(
                !at_war
                    || !view
                        .get_relations()
                        .is_same_side(player_id, other_player_id),
                Refusal::SameTeam
            );
            Plan::Edit(Edit::SetAtWar(player_id, other_player_id, at_war))
        }
        C::EndGame { ref winner_ids } => victory::plan_game_end(view, winner_ids)?,
        C::AddObjective {
            player_id,
            ref goal,
        } => victory::plan_objective(view, player_id, goal)?,
        C::RemoveObjective { objective_id } => victory::plan_objective_removal(view, objective_id)?,
        C::ScheduleUnit(ref unit) => reinforcements::plan_scheduling(view, unit)?,
        C::EliminatePlayer { player_id } => edit::plan_elimination(view, player_id)?,
        C::SpawnUnit {
            ref unit_type,
            owner,
            cell,
        } => spawn::plan_unit(
            view,
            &CustomUnit {
                unit_type: unit_type.clone(),
                owner,
                cell,
                ..CustomUnit::default()
            },
        )?,
        C::SpawnCustomUnit(ref unit) => spawn::plan_unit(view, unit)?,
        C::SetStat {
            id,
            ref stat,
            value,
        } => details::plan_stat_change(view, id, stat, value)?,
        C::EditUnit(ref edit) => edit::plan_unit_edit(view, edit)?,
        C::EditUnitTurn {
            unit_id,
            moves_left,
            attacks_left,
        } => unit_turn::plan_edit(view, unit_id, moves_left, attacks_left)?,
        C::AddAbility {
            unit_id,
            player_id,
            ref ability,
            turns,
        } => abilities::plan_addition(
            view,
            abilities::get_holder(view, unit_id, player_id)?,
            ability,
            turns,
        )?,
        C::RemoveAbility {
            unit_id,
            player_id,
            ref ability,
        } => abilities::plan_removal(
            view,
            abilities::get_holder(view, unit_id, player_id)?,
            ability,
        )?,
        C::SetTurn { turn } => turn::plan_turn_change(view, turn)?,
        C::PlaceUnit { unit_id, cell } => edit::plan_placement(view, unit_id, cell)?,
        C::RemoveUnit { unit_id } => Plan::Edit(Edit::RemoveUnit(view.get_unit(unit_id)?.id)),
        C::AddCity {
            ref name,
            owner,
            cell,
        } => spawn::plan_city(view, name, owner, cell)?,
        C::EditCity {
            city_id,
            ref name,
            hp,
            owner,
        } => edit::plan_city_edit(view, city_id, name.as_ref(), hp, owner)?,
        C::RemoveCity { city_id } => Plan::Edit(Edit::RemoveCity(view.get_city(city_id)?.id)),
    })
}

fn apply_plan(context: &mut Context, plan: Plan) {
    let mut first_event_index = context.get_event_count();
    match plan {
        // These two run their own reactions.
        Plan::Attack(plan, resolution) => {
            attack::apply_attack(context, plan, resolution);
            first_event_index = context.get_event_count();
        }
        Plan::UseAbility(plan) => {
            actions::apply_action(context, plan);
            first_event_index = context.get_event_count();
        }
        Plan::ChangeAbility(change) => abilities::apply_ability_change(context, change),
        Plan::ChangeUnitTurn(change) => unit_turn::apply_unit_turn_change(context, change),
        Plan::TransferCargo(transfer) => transport::apply_cargo_transfer(context, transfer),
        Plan::ChangeVictory(change) => victory::apply_victory_change(context, change),
        Plan::ScheduleUnit(unit) => reinforcements::apply_scheduling(context, *unit),
        Plan::SetTurn(turn) => turn::apply_turn_change(context, turn),
        Plan::AcceptRansom(offer) => capture::apply_payment(context, offer),
        Plan::RefuseRansom(offer) => {
            capture::forfeit_captive(context, offer, ExpiryReason::Refused)
        }
        Plan::Move(unit_id, plan) => movement::apply_move(context, unit_id, plan),
        Plan::Undo => undo::apply_undo(context),
        Plan::Fortify(unit_id) => movement::apply_fortify(context, unit_id),
        Plan::Recruit(recruitment) => economy::apply_recruit(context, recruitment),
        Plan::FoundCity(unit_id, name) => economy::apply_founding(context, unit_id, name),
        Plan::Orders(plan) => orders::apply_order_plan(context, plan),
        // Each of its steps runs its own reactions.
        Plan::EndTurn => return turn::apply_end_turn(context),
        Plan::Spawn(spawn) => spawn::apply_spawn(context, spawn),
        Plan::Edit(edit) => edit::apply_edit(context, edit),
        Plan::SetStat(change) => details::apply_stat_change(context, change),
        Plan::ChangeWorld(change) => world::apply_world_change(context, change),
    }
    reactions::run_reactions(context, first_event_index, None);
    victory::check_objectives(context);
    turn::skip_eliminated_player(context);
}

/// Returns the player whose side `command` acts for, or `None` if it acts for the active player.
/// Refuses set-up commands, which no player owns.
pub(crate) fn get_command_owner(
    view: View,
    command: &Command,
) -> Result<Option<PlayerId>, Refusal> {
    use Command as C;
    Ok(Some(match *command {
        C::Attack(Attack {
            attacker_id: unit_id,
            ..
        })
        | C::MoveUnit { unit_id, .. }
        | C::Fortify { unit_id }
        | C::OrderGuard { unit_id, .. }
        | C::LoadUnit { unit_id, .. }
        | C::UnloadUnit { unit_id, .. }
        | C::EndUnitTurn { unit_id }
        | C::UseAbility(AbilityUse { unit_id, .. })
        | C::PromoteUnit { unit_id, .. }
        | C::FoundCity { unit_id, .. }
        | C::QueueAttack { unit_id, .. }
        | C::AutoEngage { unit_id, .. }
        | C::OrderMove { unit_id, .. }
        | C::CancelOrder { unit_id }
        | C::SetPostureOverride { unit_id, .. } => view.get_unit(unit_id)?.owner,
        C::AttackCity { ref unit_ids, .. } | C::FormSquad { ref unit_ids, .. } => {
            let mut owner = None;
            for &unit_id in unit_ids {
                let unit_owner = view.get_unit(unit_id)?.owner;
                require!(
                    *owner.get_or_insert(unit_owner) == unit_owner,
                    Refusal::NotYours
                );
            }
            return Ok(owner);
        }
        C::Recruit { city_id, .. } => view.get_city(city_id)?.owner,
        C::AcceptRansom { offer_id } | C::RefuseRansom { offer_id } => {
            view.get_offer(offer_id)?.owner
        }
        C::SetCivilianPosture { player_id, .. } | C::SetCapturePrompt { player_id, .. } => {
            player_id
        }
        C::Undo {} | C::EndTurn { .. } => return Ok(None),
        C::ResolveDefeat(_)
        | C::SetSeed { .. }
        | C::SetRules { .. }
        | C::ResetRules { .. }
        | C::SetMap { .. }
        | C::SetTerrain { .. }
        | C::AddPlayer { .. }
        | C::EditPlayer(_)
        | C::SetAtWar { .. }
        | C::EliminatePlayer { .. }
        | C::SpawnUnit { .. }
        | C::EditUnit(_)
        | C::SpawnCustomUnit(_)
        | C::SetStat { .. }
        | C::EditUnitTurn { .. }
        | C::AddAbility { .. }
        | C::RemoveAbility { .. }
        | C::SetTurn { .. }
        | C::EndGame { .. }
        | C::AddObjective { .. }
        | C::RemoveObjective { .. }
        | C::ScheduleUnit(_)
        | C::PlaceUnit { .. }
        | C::RemoveUnit { .. }
        | C::AddCity { .. }
        | C::EditCity { .. }
        | C::RemoveCity { .. } => return Err(Refusal::NotAllowed),
    }))
}
