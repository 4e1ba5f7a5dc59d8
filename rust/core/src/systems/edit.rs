//! Settings and set-up commands that modify existing players, units and cities.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::dispatch::Plan;
use super::movement::{self, MovePlan};
use super::{
    Context, capture, details, economy, elimination, get_board_state, placement, unit_turn, victory,
};
use crate::command::{PlayerEdit, UnitEdit};
use crate::event::{EliminationReason, Event, GoldReason, MoveReason, RemovalReason};
use crate::map::Tile;
use crate::refusal::require;
use crate::state::board::UnitPlacement;
use crate::state::war::{City, Details, Player, Unit};
use crate::types::{MAX_GOLD, MAX_TEAM, MAX_XP, Posture, check_name, check_range};
use crate::view::View;
use crate::{Cell, Id, Name, PlayerId, Refusal};

/// The `Replace*` variants hold the edited value.
pub(crate) enum Edit {
    SetRelationPosture(PlayerId, PlayerId, Posture),
    SetUnitPosture(Id, Posture),
    SetCapturePrompt(PlayerId, bool),
    SetAtWar(PlayerId, PlayerId, bool),
    /// With its team.
    ReplacePlayer(Player, u32),
    EliminatePlayer(PlayerId),
    ReplaceUnit(Unit, Option<Box<Details>>),
    PlaceUnit(Id, Tile),
    RemoveUnit(Id),
    ReplaceCity(City),
    RemoveCity(Id),
}

pub(super) fn check_player_pair(
    view: View,
    player_id: PlayerId,
    other_id: PlayerId,
) -> Result<(), Refusal> {
    view.get_player(player_id)?;
    view.get_player(other_id)?;
    require!(
        player_id != other_id,
        Refusal::bad_value(
            "other_player_id",
            format!("another player's id, got {other_id}")
        )
    );
    Ok(())
}

pub(super) fn plan_elimination(view: View, player_id: PlayerId) -> Result<Plan, Refusal> {
    view.get_living_player(player_id)?;
    view.check_not_over()?;
    Ok(Plan::Edit(Edit::EliminatePlayer(player_id)))
}

pub(super) fn plan_player_edit(view: View, edit: &PlayerEdit) -> Result<Plan, Refusal> {
    let mut player = view.get_player(edit.player_id)?.clone();
    player.controller = edit.controller.unwrap_or(player.controller);
    if let Some(name) = &edit.name {
        check_name(name)?;
        player.name = name.clone();
    }
    if let Some(gold) = edit.gold {
        player.gold = check_range("gold", gold, 0..=MAX_GOLD)?;
    }
    if let Some(personality) = &edit.personality {
        player.personality = view.get_personality_index(personality)?;
    }
    if let Some(type_ids) = &edit.recruitable_types {
        player.recruitable_types = resolve_recruitable_types(view, type_ids)?;
    }
    let team = edit
        .team
        .unwrap_or_else(|| view.get_relations().get_team(player.id));
    Ok(Plan::Edit(Edit::ReplacePlayer(
        player,
        check_range("team", team, 0..=MAX_TEAM)?,
    )))
}

/// Returns `None`, which is no limit, if `type_ids` has every recruitable type.
fn resolve_recruitable_types(
    view: View,
    type_ids: &[Name],
) -> Result<Option<Arc<BTreeSet<Name>>>, Refusal> {
    let (rules, mut lowercase_ids) = (view.get_rules(), BTreeSet::new());
    for id in type_ids {
        let index = view.get_unit_type_index(id)?;
        require!(
            rules.get_recruit_cost(index).is_some(),
            Refusal::CannotRecruit {
                unit_type: id.clone()
            }
        );
        lowercase_ids.insert(rules.get_lowercase_type_id(index).into());
    }
    let recruitable_count = rules
        .units
        .iter()
        .filter(|(_, unit)| unit.build_cost.is_some())
        .count();
    Ok((lowercase_ids.len() < recruitable_count).then(|| lowercase_ids.into()))
}

pub(super) fn plan_unit_edit(view: View, edit: &UnitEdit) -> Result<Plan, Refusal> {
    let mut unit = *view.get_unit(edit.unit_id)?;
    if let Some(unit_type) = &edit.unit_type {
        unit.type_index = view.get_unit_type_index(unit_type)?;
    }
    unit.owner = view.get_living_player(edit.owner.unwrap_or(unit.owner))?.id;
    let max_hp = view.get_base_stats(&unit).max_hp;
    unit.hp = check_range("hp", edit.hp.unwrap_or(unit.hp.min(max_hp)), 1..=max_hp)?;
    unit.xp = check_range("xp", edit.xp.unwrap_or(unit.xp), 0..=MAX_XP)?;
    let stays_carried = !view.is_deployed(unit.id) && view.expect_unit(unit.id).owner == unit.owner;
    let has_tile = |board| stays_carried || placement::has_tile_after_edit(board, &unit);
    require!(view.find_board().is_none_or(has_tile), Refusal::NoRoom);
    let edit_details = || {
        let details = view.find_details(unit.id).cloned().unwrap_or_default();
        details::edit_unit_details(
            view,
            unit.id,
            details,
            edit.name.as_ref(),
            edit.data.as_ref(),
        )
        .map(Box::new)
    };
    let details = (edit.name.is_some() || edit.data.is_some())
        .then(edit_details)
        .transpose()?;
    Ok(Plan::Edit(Edit::ReplaceUnit(unit, details)))
}

pub(super) fn plan_placement(view: View, unit_id: Id, cell: Cell) -> Result<Plan, Refusal> {
    let (board, unit) = (
        get_board_state(view.get_board()?),
        view.get_free_unit(unit_id)?,
    );
    let tile = board.get_tile_at(cell)?;
    if tile != board.get_tile(unit_id) {
        board.check_unit_site(&view.get_unit_stats(unit), unit.owner, tile)?;
    }
    Ok(Plan::Edit(Edit::PlaceUnit(unit_id, tile)))
}

pub(super) fn plan_city_edit(
    view: View,
    city_id: Id,
    name: Option<&Name>,
    hp: Option<u32>,
    owner: Option<PlayerId>,
) -> Result<Plan, Refusal> {
    let mut city = view.get_city(city_id)?.clone();
    city.name = name.cloned().unwrap_or(city.name);
    check_name(&city.name)?;
    city.hp = check_range(
        "hp",
        hp.unwrap_or(city.hp),
        1..=view.get_city_stats(&city).max_hp,
    )?;
    if let Some(owner) = owner.filter(|&owner| owner != city.owner) {
        view.check_city_owner(owner)?;
        city.owner = owner;
        if let Some(board) = view.find_board() {
            let is_empty = board
                .get_occupants(board.expect_tile(city_id))
                .iter_unit_ids()
                .next()
                .is_none();
            require!(
                is_empty,
                Refusal::Occupied {
                    cell: board.expect_cell(city_id)
                }
            );
        }
    }
    Ok(Plan::Edit(Edit::ReplaceCity(city)))
}

pub(super) fn apply_edit(context: &mut Context, edit: Edit) {
    let war = &mut context.state.war;
    match edit {
        Edit::SetRelationPosture(player_id, other_player_id, posture) => {
            let postures = &mut war.get_player_mut(player_id).postures;
            postures.insert(other_player_id, posture);
            postures.retain(|_, posture| !posture.is_default());
            context.emit(Event::CivilianPostureChanged {
                player_id,
                other_player_id,
                posture,
            });
        }
        Edit::SetUnitPosture(unit_id, posture) => {
            war.units[unit_id].posture_override = posture;
            let owner = war.units[unit_id].owner;
            context.emit(Event::PostureOverrideChanged {
                unit_id,
                owner,
                posture,
            });
        }
        Edit::SetCapturePrompt(player_id, enabled) => {
            war.get_player_mut(player_id).new_player_capture_prompt = enabled;
            context.emit(Event::PlayerChanged { player_id });
        }
        Edit::SetAtWar(player_id, other_player_id, at_war) => {
            if war.relations.can_attack(player_id, other_player_id) != at_war {
                war.relations.set_at_war(player_id, other_player_id, at_war);
                context.emit(Event::DiplomacyChanged {
                    player_id,
                    other_player_id,
                    at_war,
                });
            }
        }
        Edit::ReplacePlayer(player, team) => {
            let player_id = player.id;
            replace_player(context, player);
            victory::set_team(context, player_id, team);
        }
        Edit::EliminatePlayer(player_id) => {
            elimination::eliminate_player(context, player_id, EliminationReason::ByGame)
        }
        Edit::ReplaceUnit(unit, details) => {
            if let Some(details) = details {
                details::apply_unit_details(context, unit.id, *details);
            }
            replace_unit(context, unit);
        }
        Edit::PlaceUnit(unit_id, tile) => {
            let before = context.expect_board_mut().placements[unit_id];
            let plan = MovePlan::new_direct(before.tile, UnitPlacement { tile, ..before });
            movement::move_unit(context, unit_id, plan, MoveReason::Placed);
        }
        Edit::RemoveUnit(unit_id) => {
            elimination::remove_unit(context, unit_id, RemovalReason::ByGame)
        }
        Edit::ReplaceCity(city) => replace_city(context, city),
        Edit::RemoveCity(city_id) => {
            elimination::remove_city(context, city_id, RemovalReason::ByGame)
        }
    }
}

fn replace_player(context: &mut Context, player: Player) {
    let player_id = player.id;
    economy::set_gold(context, player_id, player.gold, GoldReason::Set);
    let stored = context.state.war.get_player_mut(player_id);
    if *stored != player {
        *stored = player;
        context.emit(Event::PlayerChanged { player_id });
    }
}

fn replace_city(context: &mut Context, edited: City) {
    let (city_id, new_owner) = (edited.id, edited.owner);
    let city = &mut context.state.war.cities[city_id];
    let before = std::mem::replace(
        city,
        City {
            owner: city.owner,
            ..edited
        },
    );
    let city_name = city.name.clone();
    if *city != before || new_owner == before.owner {
        let event = create_city_change(&before, city);
        context.emit(event);
    }
    if new_owner != before.owner {
        context.state.war.set_city_owner(city_id, new_owner);
        if let Some(board) = &mut context.state.board {
            board.transfer_city(city_id, new_owner);
        }
        context.emit(Event::CityTransferred {
            city_id,
            city_name,
            owner: before.owner,
            new_owner,
            cell: None,
        });
    }
}

fn replace_unit(context: &mut Context, edited: Unit) {
    let view = context.get_view();
    let old_attack_limit = view
        .get_unit_stats(view.expect_unit(edited.id))
        .attacks_per_turn;
    if view.get_unit_stats(&edited).attacks_per_turn > old_attack_limit {
        unit_turn::store_attacks_left(context, edited.id);
    }
    let (war, unit_id) = (&mut context.state.war, edited.id);
    let before = war.units[unit_id];
    let (old_type, unit_type) = (
        war.get_unit_type_id(&before).clone(),
        war.get_unit_type_id(&edited).clone(),
    );
    if (before.type_index, before.hp, before.xp) != (edited.type_index, edited.hp, edited.xp) {
        war.set_unit_type(unit_id, edited.type_index);
        let unit = &mut war.units[unit_id];
        (unit.hp, unit.xp) = (edited.hp, edited.xp);
        if before.type_index != edited.type_index
            && let Some(view) = context.get_view().find_board()
        {
            let clamped = view
                .expect_placement(unit_id)
                .clamp_to_stats(&view.get_unit_stats(view.expect_unit(unit_id)));
            context.expect_board_mut().placements[unit_id] = clamped;
        }
        let event = create_unit_change(context.get_view(), &before, old_type);
        context.emit(event);
        if before.type_index != edited.type_index {
            unit_turn::clamp_attacks(context, unit_id, old_attack_limit);
        }
    }
    // A transfer applies none of the rules of capture.
    if before.owner != edited.owner {
        capture::withdraw_offer(context, unit_id);
        context.state.war.set_unit_owner(unit_id, edited.owner);
        context.emit(Event::UnitTransferred {
            unit_id,
            unit_type,
            owner: before.owner,
            new_owner: edited.owner,
            cell: None,
        });
    }
}

/// Describes the change from `before`, whose type id is `unit_type`, to the same unit in `view`.
pub(super) fn create_unit_change(view: View, before: &Unit, unit_type: Name) -> Event {
    let after = view.expect_unit(before.id);
    let placement = view
        .find_board()
        .map(|board| board.expect_placement(after.id));
    Event::UnitChanged {
        unit_id: before.id,
        unit_type,
        new_type: view.get_unit_type_id(after).clone(),
        owner: before.owner,
        hp_before: before.hp,
        hp_after: after.hp,
        xp: after.xp,
        cell: None,
        moves_left: placement.map_or(0, |placement| placement.moves_left.into()),
        fortified_turns: placement.map_or(0, |placement| placement.fortified_turns.into()),
    }
}

pub(super) fn create_city_change(before: &City, after: &City) -> Event {
    Event::CityChanged {
        city_id: after.id,
        city_name: after.name.clone(),
        owner: after.owner,
        hp_before: before.hp,
        hp_after: after.hp,
    }
}
