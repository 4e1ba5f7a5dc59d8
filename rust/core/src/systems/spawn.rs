//! Set-up commands that add players, units and cities.

use super::dispatch::Plan;
use super::{Context, abilities, details, get_board_state, transport, turn, unit_turn};
use crate::combat::{ActiveAbilities, UnitStats};
use crate::command::CustomUnit;
use crate::event::{AbilityAddReason, Event};
use crate::map::Tile;
use crate::refusal::require;
use crate::rules::{AbilityIndex, PersonalityIndex, StatOverrides, UnitTypeIndex};
use crate::state::board::{Board, UnitPlacement};
use crate::state::war::{AbilityHolder, Details, HeldAbility, Player};
use crate::types::{MAX_PLAYERS, check_name};
use crate::view::View;
use crate::{Cell, Id, Name, PlayerId, Refusal};

pub(crate) enum Spawn {
    Player(Name, Option<PersonalityIndex>),
    Unit(UnitSpawn),
    City(Name, PlayerId, Option<Tile>),
}

pub(crate) struct UnitSpawn {
    pub type_index: UnitTypeIndex,
    owner: PlayerId,
    pub tile: Option<Tile>,
    carrier_id: Option<Id>,
    details: Option<Box<Details>>,
    abilities: Vec<AbilityIndex>,
}

pub(super) fn plan_player(view: View, name: &Name, personality: &Name) -> Result<Plan, Refusal> {
    view.check_not_over()?;
    require!(
        view.get_players().len() < MAX_PLAYERS as usize,
        Refusal::LimitReached {
            what: "players",
            limit: MAX_PLAYERS
        }
    );
    check_name(name)?;
    Ok(Plan::Spawn(Spawn::Player(
        name.clone(),
        view.get_personality_index(personality)?,
    )))
}

pub(super) fn plan_unit(view: View, unit: &CustomUnit) -> Result<Plan, Refusal> {
    let mut spawn = plan_unplaced_unit(view, unit)?;
    if let Some(carrier_id) = unit.carrier_id {
        let carrier = view.get_free_unit(carrier_id)?;
        require!(carrier.owner == unit.owner, Refusal::NotYours);
        view.check_can_carry(carrier, spawn.type_index)?;
        (spawn.carrier_id, spawn.tile) = (
            Some(carrier_id),
            view.find_board().map(|board| board.expect_tile(carrier_id)),
        );
    } else if let Some(board) = view.find_board().map(get_board_state) {
        let tile = *spawn.tile.insert(board.get_tile_at(unit.cell)?);
        board.check_unit_site(
            &UnitStats::from_type(view.get_rules(), spawn.type_index),
            unit.owner,
            tile,
        )?;
    }
    Ok(Plan::Spawn(Spawn::Unit(spawn)))
}

/// Validates `unit` except for its cell and its carrier.
pub(super) fn plan_unplaced_unit(view: View, unit: &CustomUnit) -> Result<UnitSpawn, Refusal> {
    let (unit_type, owner) = (&unit.unit_type, unit.owner);
    let type_index = view.get_unit_type_index(unit_type)?;
    view.get_living_player(owner)?;
    view.check_can_add_unit()?;
    let has_details = !(unit.name.is_empty() && unit.stats.is_empty() && unit.data.is_null());
    let create_details =
        || details::create_unit_details(view, &unit.name, &unit.stats, &unit.data).map(Box::new);
    let details = has_details.then(create_details).transpose()?;
    let abilities = unit
        .abilities
        .iter()
        .map(|id| view.get_ability_index(id))
        .collect::<Result<Vec<_>, _>>()?;
    view.check_ability_capacity(abilities.len())?;
    Ok(UnitSpawn {
        type_index,
        owner,
        tile: None,
        carrier_id: None,
        details,
        abilities,
    })
}

pub(super) fn plan_city(
    view: View,
    name: &Name,
    owner: PlayerId,
    cell: Cell,
) -> Result<Plan, Refusal> {
    view.check_city_owner(owner)?;
    view.check_can_add_city()?;
    let get_site = |board: &Board| {
        let tile = board.get_tile_at(cell)?;
        board
            .check_city_site(view.get_rules(), owner, tile)
            .map(|()| tile)
    };
    let tile = view
        .find_board()
        .map(get_board_state)
        .map(get_site)
        .transpose()?;
    check_name(name)?;
    Ok(Plan::Spawn(Spawn::City(name.clone(), owner, tile)))
}

pub(super) fn apply_spawn(context: &mut Context, spawn: Spawn) {
    let war = &mut context.state.war;
    let event = match spawn {
        Spawn::Player(name, personality) => {
            let player_id = PlayerId(war.players.len() as u32 + 1);
            war.insert_player(Player::new(player_id, name, personality));
            turn::activate_first_player(context);
            Event::PlayerAdded { player_id }
        }
        Spawn::Unit(spawn) => return spawn_unit(context, spawn),
        Spawn::City(city_name, owner, tile) => {
            let city_id = war.create_city(city_name.clone(), owner);
            if let Some(tile) = tile {
                context.expect_board_mut().insert_city(city_id, owner, tile);
            }
            Event::CityAdded {
                city_id,
                city_name,
                owner,
                cell: None,
            }
        }
    };
    context.emit(event);
}

/// The unit starts with the full HP and movement that its stats and abilities give.
pub(super) fn spawn_unit(context: &mut Context, spawn: UnitSpawn) {
    let UnitSpawn {
        type_index,
        owner,
        tile,
        carrier_id,
        details,
        abilities,
    } = spawn;
    let war = &mut context.state.war;
    let (unit, mut stats) = (war.create_unit(type_index, owner), StatOverrides::new());
    if let Some(details) = details {
        stats.clone_from(&details.stats);
        war.set_details(unit.id, *details);
    }
    let holder = AbilityHolder::Unit(unit.id);
    let held = Vec::from_iter(
        ActiveAbilities::from_held(abilities)
            .held
            .into_iter()
            .map(HeldAbility::new_permanent),
    );
    war.abilities
        .update_state(holder, |state| state.held.clone_from(&held));
    let hp = war.get_base_stats(&unit).max_hp;
    war.units[unit.id].hp = hp;
    if let Some(carrier_id) = carrier_id {
        war.cargo.insert(unit.id, carrier_id);
    }
    if let Some((board, tile)) = context.state.board.as_mut().zip(tile) {
        board.insert_unit(
            war,
            &unit,
            UnitPlacement::new_exhausted(tile).with_new_turn(&war.get_base_stats(&unit)),
        );
    }
    let unit_type = war.get_unit_type_id(&unit).clone();
    context.emit(Event::UnitSpawned {
        unit_id: unit.id,
        unit_type,
        owner,
        cell: None,
        unit_name: Name::default(),
        stats,
        hp,
    });
    for held in held {
        abilities::emit_addition(context, holder, held, AbilityAddReason::ByGame);
    }
    if let Some(carrier_id) = carrier_id {
        transport::load_unit(context, unit.id, carrier_id);
    } else if tile.is_some() {
        unit_turn::adjust_allowance(context, unit.id);
    }
}
