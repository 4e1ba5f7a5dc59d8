//! Income, recruiting and founding cities.

use rustc_hash::FxHashSet;

use super::dispatch::Plan;
use super::{Context, elimination, placement};
use crate::combat::UnitStats;
use crate::event::{Event, GoldReason, RemovalReason};
use crate::map::Tile;
use crate::refusal::require;
use crate::rules::UnitTypeIndex;
use crate::state::board::UnitPlacement;
use crate::types::{MAX_GOLD, check_name};
use crate::view::View;
use crate::{Gold, Id, MAX_NAME_CHARS, Name, PlayerId, Refusal};

pub(crate) struct Recruitment {
    city_id: Id,
    type_index: UnitTypeIndex,
    price: Gold,
    tile: Tile,
}

pub(super) fn collect_income(context: &mut Context, player_id: PlayerId) {
    let view = context.get_view();
    let gold = view.expect_player(player_id).gold;
    let income = view
        .get_income(player_id)
        .min(MAX_GOLD.saturating_sub(gold));
    set_gold(context, player_id, gold + income, GoldReason::Income);
}

pub(super) fn set_gold(
    context: &mut Context,
    player_id: PlayerId,
    gold_after: Gold,
    reason: GoldReason,
) {
    let gold_before = std::mem::replace(
        &mut context.state.war.get_player_mut(player_id).gold,
        gold_after,
    );
    if gold_before != gold_after {
        context.emit(Event::GoldChanged {
            player_id,
            gold_before,
            gold_after,
            reason,
        });
    }
}

pub(super) fn plan_recruit(view: View, city_id: Id, unit_type: &Name) -> Result<Plan, Refusal> {
    let (rules, board) = (view.get_rules(), view.get_board()?);
    view.check_not_over()?;
    require!(rules.balance.economy, Refusal::EconomyOff);
    let owner = view.get_city(city_id)?.owner;
    view.check_is_active(owner)?;
    let type_index = view.get_unit_type_index(unit_type)?;
    let price = view
        .get_recruit_cost(owner, type_index)
        .ok_or_else(|| Refusal::CannotRecruit {
            unit_type: unit_type.clone(),
        })?;
    view.expect_player(owner).check_can_afford(price)?;
    view.check_can_add_unit()?;
    let stats = UnitStats::from_type(rules, type_index);
    let tile = placement::find_recruit_tile(board, &stats, owner, board.expect_tile(city_id))
        .ok_or(Refusal::NoRoom)?;
    Ok(Plan::Recruit(Recruitment {
        city_id,
        type_index,
        price,
        tile,
    }))
}

pub(super) fn apply_recruit(context: &mut Context, recruitment: Recruitment) {
    let Recruitment {
        city_id,
        type_index,
        price,
        tile,
    } = recruitment;
    let (war, board) = context.state.split_mut();
    let owner = war.current_player_id;
    war.get_player_mut(owner).gold -= price;
    let unit = war.create_unit(type_index, owner);
    board.insert_unit(war, &unit, UnitPlacement::new_exhausted(tile));
    let event = Event::UnitRecruited {
        unit_id: unit.id,
        unit_type: war.get_unit_type_id(&unit).clone(),
        owner,
        city_id,
        city_name: war.cities[city_id].name.clone(),
        price,
        cell: board.map.get_cell(tile),
        hp: unit.hp,
    };
    context.emit(event);
}

pub(super) fn plan_founding(view: View, unit_id: Id, name: Option<&Name>) -> Result<Plan, Refusal> {
    let board = view.get_board()?;
    let unit = board.get_ready_unit(unit_id)?;
    require!(view.get_rules().balance.economy, Refusal::EconomyOff);
    require!(
        view.get_unit_stats(unit).unit_type.founds_city,
        Refusal::CannotFound
    );
    let (tile, cell) = (board.expect_tile(unit_id), board.expect_cell(unit_id));
    require!(
        !board.is_embarked(&view.get_unit_stats(unit), tile),
        Refusal::Impassable { cell }
    );
    board.check_founding_site(unit.owner, tile)?;
    name.map_or(Ok(()), |name| check_name(name))?;
    let name = name
        .cloned()
        .unwrap_or_else(|| generate_city_name(view, unit.owner));
    Ok(Plan::FoundCity(unit_id, name))
}

/// Returns the owner's name with the lowest number above its city count that no city uses.
fn generate_city_name(view: View, owner: PlayerId) -> Name {
    let player = view.expect_player(owner);
    let prefix: String = player
        .name
        .chars()
        .take(MAX_NAME_CHARS - " 10000".len())
        .collect();
    let used_names = view.iter_cities().map(|city| &city.name);
    let used_names = FxHashSet::from_iter(used_names.filter(|name| name.starts_with(&prefix)));
    let mut names =
        (player.city_count + 1..).map(|number| smol_str::format_smolstr!("{prefix} {number}"));
    names
        .find(|name| !used_names.contains(name))
        .expect("there are more numbers than cities")
}

pub(super) fn apply_founding(context: &mut Context, unit_id: Id, city_name: Name) {
    let (war, board) = context.state.split_mut();
    let (owner, cell) = (war.current_player_id, board.get_cell(unit_id));
    let city_id = war.create_city(city_name.clone(), owner);
    board.insert_city(city_id, owner, board.get_tile(unit_id));
    context.emit(Event::CityFounded {
        city_id,
        city_name,
        owner,
        unit_id,
        cell,
    });
    elimination::remove_unit(context, unit_id, RemovalReason::FoundedCity);
}
