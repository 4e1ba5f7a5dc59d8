//! Set-up commands that replace the seed, the rules or the map.

use std::sync::Arc;

use super::dispatch::Plan;
use super::{Context, edit, reinforcements, turn, unit_turn};
use crate::event::Event;
use crate::map::{Map, MapSpec, Tile};
use crate::refusal::require;
use crate::rules::{Catalog, CatalogIndex, RulesPatch, TerrainIndex};
use crate::state::State;
use crate::state::board::Board;
use crate::state::war::{AbilityMap, RoundProgress, Unit, War};
use crate::view::View;
use crate::{Cell, Name, Refusal, Rng, Rules};

pub(crate) enum WorldChange {
    Seed(u64),
    /// The state converted to the new rules.
    Rules(Box<State>),
    Map(Box<Board>),
    Terrain(Tile, TerrainIndex),
}

pub(super) fn plan_rules(
    view: View,
    base: &Arc<Rules>,
    patch: Option<&RulesPatch>,
) -> Result<Plan, Refusal> {
    let state = view.get_state();
    let rules = match patch {
        Some(patch) => Arc::new(base.with_patch(patch)?),
        None => Arc::clone(base),
    };
    if !state.is_format_1_playback {
        rules.check_json_size()?;
    }
    let war = convert_war(&state.war, rules)?;
    let convert_board = |board: &Board| {
        let spec = board.map.to_spec(&state.war.rules);
        for id in spec.legend.values() {
            find_type_in_use(&war.rules.terrain, "terrain", id)?;
        }
        rebuild_board(board, &war, Map::new(&spec, &war.rules)?)
    };
    let board = state.board.as_ref().map(convert_board).transpose()?;
    let mut converted = State {
        war,
        board,
        ..*state
    };
    clamp_moves(view, &mut converted);
    reinforcements::check_reinforcements(View::new(&converted))?;
    Ok(Plan::ChangeWorld(WorldChange::Rules(Box::new(converted))))
}

/// Clamps the movement points of each unit whose `movement` is lower than it is in `before`.
fn clamp_moves(before: View, state: &mut State) {
    let Some(after) = View::new(state).find_board() else {
        return;
    };
    let clamp_unit = |(old, new): (&Unit, &Unit)| {
        let stats = after.get_unit_stats(new);
        (stats.movement < before.get_unit_stats(old).movement).then(|| {
            (
                new.id,
                after.expect_placement(new.id).clamp_to_stats(&stats),
            )
        })
    };
    for (unit_id, placement) in Vec::from_iter(
        before
            .iter_units()
            .zip(after.iter_units())
            .filter_map(clamp_unit),
    ) {
        state.split_mut().1.placements[unit_id] = placement;
    }
}

pub(super) fn plan_map(view: View, spec: &MapSpec) -> Result<Plan, Refusal> {
    let State { war, board, .. } = view.get_state();
    require!(
        board.is_some() || war.units.is_empty() && war.cities.is_empty(),
        Refusal::MapTooLate
    );
    let map = Map::new(spec, &war.rules)?;
    let board = match board {
        Some(board) => rebuild_board(board, war, map)?,
        None => Board::new(Arc::new(map)),
    };
    war.victory
        .reinforcements
        .iter()
        .try_for_each(|unit| board.get_tile_at(unit.cell).map(drop))?;
    Ok(Plan::ChangeWorld(WorldChange::Map(Box::new(board))))
}

pub(super) fn plan_terrain(view: View, cell: Cell, terrain_id: &Name) -> Result<Plan, Refusal> {
    let (view, rules) = (view.get_board()?, view.get_rules());
    let tile = view.get_tile_at(cell)?;
    let terrain_index = rules.terrain.get_index("terrain", terrain_id)?;
    let (terrain, occupants) = (&rules.terrain[terrain_index], view.get_occupants(tile));
    let can_stay = |id| {
        let stats = view.get_unit_stats(view.expect_unit(id));
        terrain.get_move_cost(stats.unit_type).is_some()
    };
    require!(
        occupants.iter_unit_ids().all(can_stay)
            && (occupants.get_city_id().is_none() || terrain.can_hold_city()),
        Refusal::Impassable { cell }
    );
    Ok(Plan::ChangeWorld(WorldChange::Terrain(tile, terrain_index)))
}

pub(super) fn apply_world_change(context: &mut Context, change: WorldChange) {
    match change {
        WorldChange::Seed(seed) => context.state.war.rng = Rng::new(seed),
        WorldChange::Rules(state) => {
            let before = std::mem::replace(context.state, *state);
            context.emit(Event::RulesChanged);
            let before = View::new(&before);
            for event in list_clamp_events(before, context.get_view()) {
                context.emit(event);
            }
            for unit in before.iter_units() {
                unit_turn::clamp_attacks(
                    context,
                    unit.id,
                    before.get_unit_stats(unit).attacks_per_turn,
                );
            }
        }
        WorldChange::Map(board) => {
            context.state.board = Some(*board);
            context.state.war.round = RoundProgress::default();
            turn::activate_first_player(context);
            context.emit(Event::MapChanged);
        }
        WorldChange::Terrain(tile, terrain_index) => {
            let (war, board) = context.state.split_mut();
            Arc::make_mut(&mut board.map).set_terrain(tile, terrain_index, &war.rules);
            let (cell, terrain) = (
                board.map.get_cell(tile),
                war.rules.terrain.get_id(terrain_index).clone(),
            );
            context.emit(Event::TerrainChanged { cell, terrain });
        }
    }
}

/// Returns an event for each unit and city whose HP, moves or fortification the new rules clamped.
fn list_clamp_events(before: View, after: View) -> Vec<Event> {
    let find_placement = |view: View, id| Some(*view.find_board()?.expect_placement(id));
    let units = before.iter_units().zip(after.iter_units());
    let unit_events = units
        .filter(|(old, new)| {
            old.hp != new.hp || find_placement(before, old.id) != find_placement(after, new.id)
        })
        .map(|(old, _)| edit::create_unit_change(after, old, before.get_unit_type_id(old).clone()));
    let cities = before.iter_cities().zip(after.iter_cities());
    let city_events = cities
        .filter(|(old, new)| old.hp != new.hp)
        .map(|(old, new)| edit::create_city_change(old, new));
    unit_events.chain(city_events).collect()
}

/// Maps every catalog index to `rules`, and clamps HP.
fn convert_war(old: &War, rules: Arc<Rules>) -> Result<War, Refusal> {
    let overridden_names = old
        .details
        .iter()
        .flat_map(|(_, details)| details.stats.keys());
    if let Some(name) = overridden_names.filter(|name| !rules.has_stat(name)).min() {
        return Err(Refusal::TypeInUse {
            what: "stat",
            id: name.clone(),
        });
    }
    let mut war = War {
        rules: Arc::clone(&rules),
        units: Default::default(),
        abilities: convert_abilities(old, &rules)?,
        ..old.clone()
    };
    for player in &mut war.players {
        (player.unit_count, player.worker_count) = (0, 0);
    }
    for mut unit in old.units.iter().copied() {
        for index in [&mut unit.type_index, &mut unit.first_type_index] {
            *index = find_type_in_use(&rules.units, "unit type", old.rules.units.get_id(*index))?;
        }
        unit.hp = unit.hp.min(war.get_base_stats(&unit).max_hp);
        war.insert_unit(unit);
    }
    for city in old.cities.iter() {
        war.cities[city.id].hp = city.hp.min(war.get_city_stats(city.id).max_hp);
    }
    for index in war
        .players
        .iter_mut()
        .filter_map(|player| player.personality.as_mut())
    {
        *index = find_type_in_use(
            &rules.personalities,
            "personality",
            old.rules.personalities.get_id(*index),
        )?;
    }
    Ok(war)
}

/// A cooldown of an ability that `rules` lack is dropped.
fn convert_abilities(old: &War, rules: &Rules) -> Result<AbilityMap, Refusal> {
    let (mut converted, mut entries) =
        (AbilityMap::default(), Vec::from_iter(old.abilities.iter()));
    entries.sort_unstable_by_key(|&(holder, _)| holder);
    let convert_index = |index| {
        find_type_in_use(
            &rules.abilities,
            "ability",
            old.rules.abilities.get_id(index),
        )
    };
    for (holder, state) in entries {
        let mut held = state.held.clone();
        for entry in &mut held {
            entry.ability = convert_index(entry.ability)?;
        }
        let cooldowns = state
            .cooldowns
            .iter()
            .filter_map(|&(index, turns)| Some((convert_index(index).ok()?, turns)));
        converted.update_state(holder, |state| {
            (state.held, state.cooldowns) = (held, cooldowns.collect())
        });
    }
    Ok(converted)
}

fn find_type_in_use<T>(
    catalog: &Catalog<T>,
    what: &'static str,
    id: &Name,
) -> Result<CatalogIndex<T>, Refusal> {
    catalog.find_index(id).ok_or_else(|| Refusal::TypeInUse {
        what,
        id: id.clone(),
    })
}

/// Returns a board on `map` with every unit and city on its current cell, if that is legal.
fn rebuild_board(old: &Board, war: &War, map: Map) -> Result<Board, Refusal> {
    let mut board = Board {
        placements: old.placements.clone(),
        orders: old.orders.clone(),
        squads: old.squads.clone(),
        ..Board::new(Arc::new(map))
    };
    for city in war.cities.iter() {
        let tile = board.get_tile_at(old.get_cell(city.id))?;
        board.check_city_site(&war.rules, city.owner, tile)?;
        board.insert_city(city.id, city.owner, tile);
    }
    for unit in war.units.iter().filter(|unit| !war.is_carried(unit.id)) {
        let (tile, stats) = (
            board.get_tile_at(old.get_cell(unit.id))?,
            war.get_base_stats(unit),
        );
        board.check_unit_site(&stats, unit.owner, tile)?;
        board.placements[unit.id] = old.placements[unit.id].clamp_fortification(&stats);
        board.add_occupant(war, unit.id, tile);
    }
    Ok(board)
}
