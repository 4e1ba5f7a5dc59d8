//! Every movement query and command, compared with the exhaustive searches of [`Oracle`].

use std::collections::BTreeSet;

use serde_json::json;
use spoils::map::Tile;
use spoils::view::RoutePlan;
use spoils::{Cell, Command, Event, PlayerId};

use super::oracle::{COMBINATION_COUNT, Entity, Oracle, try_submit};
use crate::support::{BLUE, GREEN, RED, count_events};

const MIXED_OWNERS: [PlayerId; 6] = [RED, RED, RED, RED, BLUE, GREEN];

fn iter_oracles(owners: &[PlayerId]) -> impl Iterator<Item = Oracle> {
    (0..20 * COMBINATION_COUNT).map(|seed| Oracle::new(seed, owners))
}

/// Returns a random goal, other than its own tile, for each of Red's units.
fn sample_queries(oracle: &mut Oracle) -> Vec<(Entity, Tile)> {
    let units = oracle.list_units_of(RED).into_iter();
    let queries = units.map(|unit| (unit, oracle.sample_tile()));
    queries.filter(|(unit, goal)| unit.tile != *goal).collect()
}

fn to_tiles(oracle: &Oracle, cells: &[Cell]) -> Vec<Tile> {
    cells
        .iter()
        .map(|&cell| oracle.map.get_tile(cell).unwrap())
        .collect()
}

/// Returns the moves that remain of `moves` after following `path` in one turn.
fn walk_path(
    oracle: &Oracle,
    unit: &Entity,
    moves: u32,
    path: &[Tile],
    goal: Option<Tile>,
) -> Option<u32> {
    path.array_windows().try_fold(moves, |moves, &step| {
        oracle.take_step(unit, moves, step, goal)
    })
}

#[test]
fn reachable_cells_and_moves_match_the_oracle() {
    let mut move_count = 0;
    for oracle in iter_oracles(&MIXED_OWNERS) {
        let view = oracle.fixture.game.get_view();
        for unit in oracle.list_units_of(RED).iter().take(4) {
            let context = format!("seed {}: {unit:?}", oracle.seed);
            let mut expected = oracle.explore_turn(unit, [unit.tile], unit.moves_left, None);
            expected.remove(&unit.tile);
            let mut listed = to_tiles(&oracle, &view.list_reachable_cells(unit.id));
            listed.sort();
            assert_eq!(
                listed,
                Vec::from_iter(expected.keys().copied()),
                "{context}"
            );
            for tile in oracle.map.iter_tiles() {
                let command = Command::MoveUnit {
                    unit_id: unit.id,
                    cell: oracle.map.get_cell(tile),
                };
                let Some(&expected_moves) = expected.get(&tile) else {
                    assert!(view.check_command(&command).is_err(), "{context}");
                    continue;
                };
                let events = oracle
                    .fixture
                    .game
                    .clone()
                    .submit(&command)
                    .expect(&context);
                let [
                    Event::UnitMoved {
                        path, moves_left, ..
                    },
                ] = &events[..]
                else {
                    panic!("{context}: {events:?}");
                };
                let path = to_tiles(&oracle, path);
                assert_eq!(
                    (path[0], path[path.len() - 1], *moves_left),
                    (unit.tile, tile, expected_moves),
                    "{context}"
                );
                assert_eq!(
                    walk_path(&oracle, unit, unit.moves_left, &path, None),
                    Some(expected_moves),
                    "{context}"
                );
                move_count += 1;
            }
        }
    }
    assert!(move_count > 2_000, "{move_count}");
}

#[test]
fn find_path_returns_the_cheapest_walkable_path() {
    let (mut path_count, mut detour_count) = (0, 0);
    for mut oracle in iter_oracles(&MIXED_OWNERS).chain(iter_oracles(&[RED])) {
        for (unit, goal) in sample_queries(&mut oracle) {
            let context = format!("seed {}: {unit:?} to {goal:?}", oracle.seed);
            let view = oracle.fixture.game.get_view();
            let path = to_tiles(&oracle, &view.find_path(unit.id, oracle.map.get_cell(goal)));
            let Some(expected_cost) = oracle.find_lowest_cost(&unit, goal, |_| true) else {
                assert_eq!(path, [], "{context}");
                continue;
            };
            assert_eq!(
                (path.first(), path.last()),
                (Some(&unit.tile), Some(&goal)),
                "{context}"
            );
            let cost: u32 = path[1..]
                .iter()
                .map(|&tile| oracle.get_cost(&unit, tile).unwrap())
                .sum();
            let is_on_path = |step| path.array_windows().any(|other| *other == step);
            assert_eq!(cost, expected_cost, "{context}");
            assert_eq!(
                oracle.find_lowest_cost(&unit, goal, is_on_path),
                Some(cost),
                "{context}"
            );
            let profile = view
                .get_unit_stats(view.get_unit(unit.id).unwrap())
                .get_step_profile(view.get_rules());
            path_count += 1;
            detour_count +=
                u32::from(oracle.map.get_cost_to_goal(profile, goal, unit.tile) < Some(cost));
        }
    }
    assert!(
        path_count > 1_000 && detour_count > 100,
        "{path_count}, {detour_count}"
    );
}

#[test]
fn plan_route_takes_the_fewest_turns_and_leaves_the_most_moves() {
    let mut long_route_count = 0;
    for mut oracle in iter_oracles(&MIXED_OWNERS).chain(iter_oracles(&[RED])) {
        for (unit, goal) in sample_queries(&mut oracle) {
            let route =
                (oracle.fixture.game.get_view()).plan_route(unit.id, oracle.map.get_cell(goal));
            let context = format!("seed {}: {unit:?} by {route:?}", oracle.seed);
            let Some((turn_count, expected_moves)) = oracle.find_earliest_arrival(&unit, goal)
            else {
                assert_eq!(route, RoutePlan::default(), "{context}");
                continue;
            };
            assert_eq!(
                (route.turn_count, route.stops.len() as u32),
                (turn_count, turn_count),
                "{context}"
            );
            let tiles = to_tiles(&oracle, &route.cells);
            let (mut remainder, mut moves, mut moves_left) = (&tiles[..], unit.moves_left, None);
            for stop in to_tiles(&oracle, &route.stops) {
                let index = remainder
                    .iter()
                    .position(|&tile| tile == stop)
                    .expect(&context);
                moves_left = walk_path(&oracle, &unit, moves, &remainder[..=index], Some(goal));
                assert!(
                    moves_left.is_some() && (stop == goal || oracle.can_stop(&unit, stop)),
                    "{context}"
                );
                (remainder, moves) = (&remainder[index..], unit.movement);
            }
            assert_eq!(
                (tiles[0], remainder, moves_left),
                (unit.tile, &[goal][..], Some(expected_moves)),
                "{context}"
            );
            long_route_count += u32::from(turn_count > 2);
        }
    }
    assert!(long_route_count > 300, "{long_route_count}");
}

#[test]
fn move_order_arrives_in_the_fewest_turns() {
    let mut arrival_count = 0;
    for mut oracle in iter_oracles(&MIXED_OWNERS) {
        for (unit, goal) in sample_queries(&mut oracle) {
            let arrival = oracle.find_earliest_arrival(&unit, goal);
            let Some((turn_count, _)) =
                arrival.filter(|_| unit.movement > 0 && oracle.can_stop(&unit, goal))
            else {
                continue;
            };
            let (mut fixture, cell) = (oracle.fixture.clone(), oracle.map.get_cell(goal));
            fixture.submit_command(Command::OrderMove {
                unit_id: unit.id,
                cell,
            });
            for turn in 1..=turn_count {
                let end_count = count_events(&fixture.end_turns_until(RED), "order_ended");
                assert_eq!(
                    end_count,
                    usize::from(turn == turn_count),
                    "seed {}: {unit:?}",
                    oracle.seed
                );
            }
            assert_eq!(fixture.get_cell(unit.id), (cell.0, cell.1));
            arrival_count += 1;
        }
    }
    assert!(arrival_count > 200, "{arrival_count}");
}

#[test]
fn threatened_cells_match_the_oracle() {
    let mut cell_count = 0;
    for oracle in iter_oracles(&[RED, RED, BLUE, GREEN]) {
        for (player_id, enemy_ids) in [(RED, &[BLUE][..]), (BLUE, &[RED, GREEN])] {
            let tiles = BTreeSet::from_iter(
                enemy_ids
                    .iter()
                    .flat_map(|&id| oracle.list_attackable_tiles(id)),
            );
            let mut expected =
                Vec::from_iter(tiles.into_iter().map(|tile| oracle.map.get_cell(tile)));
            expected.sort_by_key(|&Cell(x, y)| (y, x));
            let cells = oracle
                .fixture
                .game
                .get_view()
                .list_threatened_cells(player_id);
            assert_eq!(cells, expected, "seed {}", oracle.seed);
            cell_count += cells.len();
        }
    }
    assert!(cell_count > 3_000, "{cell_count}");
}

#[test]
fn mission_reaches_the_city_whenever_a_walkable_route_exists() {
    let mut mission_count = 0;
    for oracle in iter_oracles(&[RED]) {
        let Some(city) = oracle
            .entities
            .iter()
            .find(|entity| entity.type_id == "city")
        else {
            continue;
        };
        for unit in oracle
            .list_units_of(RED)
            .iter()
            .filter(|unit| unit.type_id == "warrior")
        {
            let mut entrances =
                (oracle.map.iter_neighbors(city.tile)).filter(|&tile| oracle.can_stop(unit, tile));
            // A first move with surplus points, or off terrain that the unit cannot enter, is irreversible.
            if unit.movement == 0
                || unit.moves_left > unit.movement
                || oracle.get_cost(unit, unit.tile).is_none()
                || oracle.get_cost(unit, city.tile).is_none()
                || !entrances.any(|tile| oracle.find_earliest_arrival(unit, tile).is_some())
            {
                continue;
            }
            let mut fixture = oracle.fixture.clone();
            assert!(try_submit(
                &mut fixture,
                json!({"type": "attack_city", "unit_ids": [unit.id], "city_id": city.id})
            ));
            let mut trail = vec![fixture.get_cell(unit.id)];
            let has_attacked = (0..60).any(|_| {
                let events = fixture.end_turns_until(RED);
                trail.extend(
                    fixture
                        .game
                        .get_view()
                        .find_cell(unit.id)
                        .map(|Cell(x, y)| (x, y)),
                );
                count_events(&events, "combat_resolved") > 0
            });
            trail.dedup();
            assert!(
                has_attacked,
                "seed {}: {unit:?} visited {trail:?}",
                oracle.seed
            );
            mission_count += 1;
        }
    }
    assert!(mission_count > 200, "{mission_count}");
}
