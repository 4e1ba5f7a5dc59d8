//! Ends one turn and starts the next.

use super::dispatch::Plan;
use super::{
    Context, abilities, capture, economy, orders, reactions, reinforcements, unit_turn, victory,
};
use crate::combat::UnitStats;
use crate::event::Event;
use crate::refusal::require;
use crate::state::war::RoundProgress;
use crate::types::{MAX_TURN, check_range};
use crate::view::View;
use crate::{Id, Name, PlayerId, Refusal};

pub(super) fn plan_end_turn(view: View) -> Result<Plan, Refusal> {
    view.check_not_over()?;
    require!(
        view.get_turn() < MAX_TURN,
        Refusal::LimitReached {
            what: "turns",
            limit: MAX_TURN
        }
    );
    if view.find_board().is_some() {
        view.get_player(view.get_current_player_id())?;
    }
    Ok(Plan::EndTurn)
}

pub(super) fn apply_end_turn(context: &mut Context) {
    let ending_id = context.state.war.current_player_id;
    if context.state.board.is_some() {
        orders::run_orders(context);
    }
    // An order that eliminated the player has already passed the turn.
    let war = &context.state.war;
    if !war.is_over && war.current_player_id == ending_id {
        start_next_turn(context);
    }
}

pub(super) fn plan_turn_change(view: View, turn: u32) -> Result<Plan, Refusal> {
    view.check_not_over()?;
    // The chronicle is ordered by turn, so it never decreases.
    Ok(Plan::SetTurn(check_range(
        "turn",
        turn,
        view.get_turn()..=MAX_TURN,
    )?))
}

pub(super) fn apply_turn_change(context: &mut Context, turn: u32) {
    let turn_before = std::mem::replace(&mut context.state.war.turn, turn);
    if turn != turn_before {
        context.emit(Event::TurnChanged { turn_before, turn });
        capture::expire_due_offers(context);
    }
}

pub(super) fn skip_eliminated_player(context: &mut Context) {
    let war = &context.state.war;
    if !war.is_over
        && war
            .find_player(war.current_player_id)
            .is_some_and(|player| player.eliminated)
    {
        start_next_turn(context);
    }
}

/// Makes the first living player active, if the game has a map and no active player.
pub(super) fn activate_first_player(context: &mut Context) {
    let war = &mut context.state.war;
    if context.state.board.is_some() && war.current_player_id == PlayerId::NONE {
        let first_id = war.iter_living_players().next().map(|player| player.id);
        war.current_player_id = first_id.unwrap_or_default();
    }
}

fn start_next_turn(context: &mut Context) {
    if context.state.board.is_some() {
        abilities::end_turn(context, context.state.war.current_player_id);
    }
    let (has_map, war) = (context.state.board.is_some(), &mut context.state.war);
    let next_id = war
        .iter_living_players()
        .map(|player| player.id)
        .find(|&id| id > war.current_player_id);
    war.current_player_id = next_id.filter(|_| has_map).unwrap_or_default();
    let is_new_round = war.current_player_id == PlayerId::NONE;
    if is_new_round {
        war.turn += 1;
        war.round = RoundProgress::default();
        activate_first_player(context);
    }
    let (turn, player_id) = (context.state.war.turn, context.state.war.current_player_id);
    context.emit(Event::TurnStarted { turn, player_id });

    let mut unit_ids = Vec::new();
    if has_map {
        context.expect_board_mut().undo_stack.clear();
        unit_ids = refresh_units(context, player_id);
        heal_cities(context, player_id);
        if is_new_round {
            heal_cities(context, PlayerId::NONE);
        }
    }
    abilities::start_turn(context, player_id);
    for unit_id in unit_ids {
        unit_turn::adjust_allowance(context, unit_id);
    }
    // The first player's first turn has no start, so no player earns income in round 1.
    if has_map && turn > 1 {
        economy::collect_income(context, player_id);
    }
    let first_event_index = context.get_event_count();
    capture::expire_due_offers(context);
    reactions::run_reactions(context, first_event_index, None);
    if !context.state.war.is_over {
        reinforcements::add_due_units(context, player_id);
        victory::count_held_turn(context, player_id);
        victory::check_objectives(context);
    }
    skip_eliminated_player(context);
}

/// Heals those of `owner`'s free units that rested, and restores their base movement. Returns the
/// units whose allowance may differ from the basic one.
fn refresh_units(context: &mut Context, owner: PlayerId) -> Vec<Id> {
    let view = context.get_view();
    let has_stat_effects = view.get_rules().get_compiled_abilities().has_stat_effects;
    let mut unit_ids = Vec::from_iter(
        view.iter_units_of(owner)
            .map(|unit| unit.id)
            .filter(|&id| view.is_deployed(id)),
    );
    unit_ids.retain(|&unit_id| {
        heal_resting_unit(context, unit_id);
        let (war, board) = context.state.split_mut();
        let (stats, placement) = (
            war.get_base_stats(&war.units[unit_id]),
            &mut board.placements[unit_id],
        );
        *placement = placement.with_new_turn(&stats);
        has_stat_effects || stats.attacks_per_turn != 1
    });
    unit_ids
}

fn heal_resting_unit(context: &mut Context, unit_id: Id) {
    let view = context.expect_board_view();
    let (unit, placement) = (view.expect_unit(unit_id), view.expect_placement(unit_id));
    if !placement.is_resting || unit.hp == view.get_base_stats(unit).max_hp {
        return;
    }
    let (stats, balance) = (view.get_unit_stats(unit), &view.get_rules().balance);
    let amount = match view.get_occupants(placement.tile).get_city_id() {
        Some(_) => balance.unit_heal_in_city.max(stats.heal.unwrap_or(0)),
        None => stats.heal.unwrap_or(balance.unit_heal),
    };
    let (owner, hp_before, hp_after) = (unit.owner, unit.hp, (unit.hp + amount).min(stats.max_hp));
    if hp_before != hp_after {
        context.state.war.units[unit_id].hp = hp_after;
        context.emit(Event::UnitHealed {
            unit_id,
            owner,
            hp_before,
            hp_after,
            cell: None,
            ability: Name::default(),
            source_id: Id::NONE,
        });
    }
}

fn heal_cities(context: &mut Context, owner: PlayerId) {
    let (war, board) = context.state.split_mut();
    let mut events = Vec::new();
    for city in war.cities.iter_mut().filter(|city| city.owner == owner) {
        let max_hp = UnitStats::from_city(&war.rules, war.details.find_overrides(city.id)).max_hp;
        let hp_after = (city.hp + war.rules.balance.city_heal).min(max_hp);
        let hp_before = std::mem::replace(&mut city.hp, hp_after);
        if hp_before != hp_after {
            events.push(Event::CityHealed {
                city_id: city.id,
                owner,
                hp_before,
                hp_after,
                cell: board.get_cell(city.id),
            });
        }
    }
    events.into_iter().for_each(|event| context.emit(event));
}
