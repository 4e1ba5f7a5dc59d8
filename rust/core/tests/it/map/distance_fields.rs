//! A distance field's results are independent of earlier queries, and so of its cached blocks.

use std::collections::BTreeMap;

use spoils::Cell;
use spoils::map::{Map, MapSpec, Tile};

use super::model::{RULES, TERRAIN_IDS, TestCase};
use super::{GRIDS, LAND};

struct ExpectedField {
    goal: Tile,
    costs: BTreeMap<Tile, u32>,
}

impl TestCase {
    /// Reversing a path from the goal adds the goal's cost and removes the cost of its other end.
    fn sample_field(&mut self) -> ExpectedField {
        let goal = self.sample_tile();
        let get_cost = |tile| self.map.get_move_cost(self.profile, tile).unwrap_or(1);
        let mut costs = self.run_reference_dijkstra(goal, u32::MAX, |_| false);
        for (&start, total) in &mut costs {
            *total = *total + get_cost(goal) - get_cost(start);
        }
        ExpectedField { goal, costs }
    }

    fn assert_cost_to_goal(&self, expected: &ExpectedField, start: Tile) {
        assert_eq!(
            self.map
                .get_cost_to_goal(self.profile, expected.goal, start),
            expected.costs.get(&start).copied(),
            "from {} to {}",
            self.map.get_cell(start),
            self.map.get_cell(expected.goal)
        );
    }
}

#[test]
fn field_matches_reference_on_every_tile() {
    for mut case in TestCase::iter_small().chain(TestCase::iter_large()) {
        let expected = case.sample_field();
        for &start in &case.tiles {
            case.assert_cost_to_goal(&expected, start);
        }
    }
}

#[test]
fn fields_match_reference_under_interleaved_random_queries() {
    for mut case in TestCase::iter_large() {
        let expected_fields = [(); 3].map(|()| case.sample_field());
        for expected in expected_fields.iter().cycle().take(30) {
            let center = case.sample_tile();
            for start in case.map.iter_tiles_within(center, 3) {
                case.assert_cost_to_goal(expected, start);
            }
        }
        for &start in &case.tiles {
            expected_fields
                .iter()
                .for_each(|expected| case.assert_cost_to_goal(expected, start));
        }
    }
}

#[test]
fn field_covers_corners_of_largest_map() {
    const SIDE: u32 = 1024;
    let plains = vec![0; (SIDE * SIDE) as usize];
    for grid in GRIDS {
        let spec = MapSpec::from_packed(grid, Cell(0, 0), SIDE, SIDE, &TERRAIN_IDS, &plains);
        let map = Map::new(&spec.unwrap(), &RULES).unwrap();
        let last = SIDE as i32 - 1;
        let corners = [(0, 0), (last, 0), (0, last), (last, last)];
        let corners = corners.map(|(x, y)| map.get_tile(Cell(x, y)).unwrap());
        for start in corners
            .iter()
            .flat_map(|&corner| map.iter_tiles_within(corner, 2))
        {
            let distance = map.get_distance(start, corners[0]);
            assert_eq!(
                map.get_cost_to_goal(LAND, corners[0], start),
                Some(distance)
            );
        }
    }
}
