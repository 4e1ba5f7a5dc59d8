//! The map's searches, compared with a reference Dijkstra on seeded random maps.

use std::collections::BTreeMap;

use spoils::map::{Grid, Map, Tile};
use spoils::{Cell, Rules};

use super::model::{RULES, TERRAIN_IDS, TestCase};
use super::{LAND, parse_map};

impl TestCase {
    fn find_path(&self, map: &Map, start: Tile, goal: Tile) -> Option<Vec<Tile>> {
        map.find_path(self.profile, start, goal, |tile| {
            assert!(
                tile != start && tile != goal,
                "`is_blocked` was called for an endpoint"
            );
            self.blocked.contains(&tile)
        })
    }

    /// Asserts that `path` is a valid path between the endpoints, and returns its cost.
    fn measure_path(&self, path: &[Tile], start: Tile, goal: Tile) -> u32 {
        assert_eq!((path[0], path[path.len() - 1]), (start, goal));
        let get_step_cost = |step: &[Tile]| {
            assert!(self.map.iter_neighbors(step[0]).any(|next| next == step[1]));
            assert!(step[1] == goal || !self.blocked.contains(&step[1]));
            self.map.get_move_cost(self.profile, step[1]).unwrap()
        };
        path.windows(2).map(get_step_cost).sum()
    }

    fn assert_random_path(&mut self) {
        let (start, goal) = (self.sample_tile(), self.sample_tile());
        let is_blocked = |tile| tile != goal && self.blocked.contains(&tile);
        let min_cost = self
            .run_reference_dijkstra(start, u32::MAX, is_blocked)
            .get(&goal)
            .copied();
        let path = self.find_path(&self.map, start, goal);
        assert_eq!(
            path.as_ref()
                .map(|path| self.measure_path(path, start, goal)),
            min_cost,
            "{:?}",
            self.map
        );
        assert_eq!(
            path,
            self.find_path(&self.rebuild_map(), start, goal),
            "{:?}",
            self.map
        );
    }

    fn assert_random_terrain_queries(&mut self) {
        let (start, goal) = (self.sample_tile(), self.sample_tile());
        let is_passable = |tile| self.map.get_move_cost(self.profile, tile).is_some();
        let costs = self.run_reference_dijkstra(start, u32::MAX, |_| false);
        let is_connected = is_passable(start) && costs.contains_key(&goal);
        assert_eq!(
            self.map.is_connected(self.profile, start, goal),
            is_connected
        );

        let min_neighbor_cost = self
            .map
            .iter_neighbors(goal)
            .filter_map(|tile| costs.get(&tile))
            .min();
        let goal_cost = self.map.get_move_cost(self.profile, goal).unwrap_or(1);
        let min_cost = min_neighbor_cost
            .filter(|_| is_passable(start))
            .map(|cost| cost + goal_cost);
        let expected = if start == goal { Some(0) } else { min_cost };
        assert_eq!(
            self.map.get_cost_to_goal(self.profile, goal, start),
            expected,
            "{:?}",
            self.map
        );
    }
}

#[test]
fn paths_are_optimal_and_independent_of_caches() {
    for mut case in TestCase::iter_small() {
        for _ in 0..60 {
            case.assert_random_path();
        }
    }
}

#[test]
fn distance_fields_and_components_match_reference() {
    for mut case in TestCase::iter_small() {
        for _ in 0..20 {
            case.assert_random_terrain_queries();
        }
    }
}

#[test]
fn set_terrain_invalidates_caches_and_leaves_clones_unchanged() {
    for mut case in TestCase::iter_small() {
        for id in &TERRAIN_IDS[..6] {
            let (start, goal, random_tile) =
                (case.sample_tile(), case.sample_tile(), case.sample_tile());
            let profile = case.profile;
            let run_queries = |map: &Map| {
                (
                    map.find_path(profile, start, goal, |_| false),
                    map.get_cost_to_goal(profile, goal, start),
                )
            };
            let (clone, old_results) = (case.map.clone(), run_queries(&case.map));
            let edited_tile = old_results
                .0
                .as_ref()
                .map_or(random_tile, |path| path[path.len() / 2]);
            case.map
                .set_terrain(edited_tile, RULES.terrain.find_index(id).unwrap(), &RULES);
            assert_eq!(run_queries(&case.map), run_queries(&case.rebuild_map()));
            assert_eq!(run_queries(&clone), old_results);
            assert_eq!(
                case.map.get_fingerprint(),
                case.rebuild_map().get_fingerprint()
            );
            case.assert_random_path();
            case.assert_random_terrain_queries();
        }
    }
}

#[test]
fn reachable_tiles_and_routes_match_reference_and_find_path() {
    for mut case in TestCase::iter_small() {
        for move_points in [0, 1, 2, 4, 7, 100, u32::MAX] {
            let start = case.sample_tile();
            let random_goals = [(); 12].map(|()| case.sample_tile());
            let is_blocked = |tile| case.blocked.contains(&tile);
            let mut expected = case.run_reference_dijkstra(start, move_points, is_blocked);
            expected.remove(&start);
            let reachable =
                case.map
                    .find_reachable_tiles(case.profile, start, move_points, is_blocked);
            assert_eq!(reachable.iter().len(), expected.len());
            assert_eq!(reachable.iter().collect::<BTreeMap<_, _>>(), expected);
            assert!(reachable.iter().is_sorted_by_key(|(_, cost)| cost));

            for goal in case.map.iter_tiles_within(start, 3).chain(random_goals) {
                let route = case
                    .map
                    .find_route(case.profile, start, goal, move_points, is_blocked);
                assert_eq!(route, reachable.find_route_to(goal));
                assert_eq!(route.as_ref().map(|(_, cost)| cost), expected.get(&goal));
                if let Some((route, _)) = route {
                    assert_eq!(Some(route.to_vec()), case.find_path(&case.map, start, goal));
                }
            }
        }
    }
}

#[test]
fn tie_breaking_prefers_straight_line() {
    let map = parse_map(Grid::Square8, &["pppppppppp"; 5]);
    let get_path_rows = |start, goal| {
        let (start, goal) = (map.get_tile(start).unwrap(), map.get_tile(goal).unwrap());
        let path = map.find_path(LAND, start, goal, |_| false).unwrap();
        path.into_iter()
            .map(|tile| map.get_cell(tile).1)
            .collect::<Vec<_>>()
    };
    assert_eq!(get_path_rows(Cell(0, 2), Cell(9, 2)), [2; 10]);
    assert_eq!(
        get_path_rows(Cell(0, 0), Cell(9, 3)),
        [0, 0, 1, 1, 1, 2, 2, 2, 3, 3]
    );
}

#[test]
fn goal_in_another_component_fails_without_search() {
    let map = parse_map(Grid::HexRows, &["ppppppppwppp"; 12]);
    let (start, goal) = (
        map.get_tile(Cell(0, 0)).unwrap(),
        map.get_tile(Cell(11, 11)).unwrap(),
    );
    let path = map.find_path(LAND, start, goal, |tile| {
        assert_eq!(map.get_distance(tile, goal), 1);
        false
    });
    assert_eq!(path, None);
}

/// Landmark distances are stored modulo 2^16.
#[test]
fn path_cost_may_exceed_16_bits() {
    let mut spec = parse_map(Grid::Square4, &["p"]).to_spec(&Rules::built_in());
    spec.legend.insert('g', "glacier".into());
    spec.rows = vec!["g".repeat(700); 3];
    let map = Map::new(&spec, &RULES).unwrap();
    let start = map.get_tile(Cell(0, 0)).unwrap();
    for x in (100..700).step_by(15) {
        let goal = map.get_tile(Cell(x, 2)).unwrap();
        assert_eq!(
            map.find_path(LAND, start, goal, |_| false).unwrap().len(),
            x as usize + 3
        );
        assert_eq!(
            map.get_cost_to_goal(LAND, goal, start),
            Some(100 * (x as u32 + 2))
        );
    }
}

#[test]
fn enclosed_goal_fails_without_searching_whole_component() {
    let map = parse_map(Grid::Square8, &["p".repeat(300).as_str(); 300]);
    let [start, goal, gap] =
        [Cell(0, 0), Cell(290, 280), Cell(293, 280)].map(|cell| map.get_tile(cell).unwrap());
    let call_count = std::cell::Cell::new(0);
    let is_on_ring = |tile| {
        call_count.set(call_count.get() + 1);
        map.get_distance(tile, goal) == 3
    };
    assert_eq!(map.find_path(LAND, start, goal, is_on_ring), None);
    assert!(
        call_count.get() < 10_000,
        "{} of 90,000 tiles visited",
        call_count.get()
    );

    let path = map.find_path(LAND, start, goal, |tile| is_on_ring(tile) && tile != gap);
    assert!(path.unwrap().contains(&gap));
}
