//! Seeded random maps, and a reference Dijkstra implementation for model-based tests.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use once_cell::sync::Lazy;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;
use spoils::Cell;
use spoils::map::{Grid, Map, MapSpec, Tile, TileLayout};
use spoils::rules::{MovementProfile, Rules, RulesPatch};

use super::{GRIDS, iter_geometries};

pub const TERRAIN_IDS: [&str; 7] = [
    "plains", "forest", "jungle", "glacier", "water", "mountain", "",
];

/// Weights for `TERRAIN_IDS`: uniform, sparse obstacles, mixed, near the percolation threshold,
/// high-cost, and with a minimum cost above 1.
const TERRAIN_WEIGHTS: [[usize; 7]; 6] = [
    [1, 0, 0, 0, 0, 0, 0],
    [8, 0, 0, 0, 0, 2, 0],
    [5, 4, 3, 0, 1, 1, 1],
    [4, 2, 0, 0, 4, 1, 1],
    [2, 1, 1, 6, 1, 0, 0],
    [0, 6, 2, 0, 1, 0, 0],
];

pub static RULES: Lazy<Rules> = Lazy::new(|| {
    let terrain = json!({
        "plains": {},
        "forest": {"move_cost": 2},
        "water": {"domains": ["water"]},
        "mountain": {"domains": []},
        "jungle": {"move_cost": 3},
        "glacier": {"move_cost": 100, "domains": ["land", "water"]},
    });
    Rules::from_patch(&RulesPatch(json!({"terrain": terrain}))).unwrap()
});

pub struct TestCase {
    pub map: Map,
    pub profile: MovementProfile,
    pub blocked: BTreeSet<Tile>,
    pub tiles: Vec<Tile>,
    rng: Pcg32,
}

impl TestCase {
    pub fn iter_small() -> impl Iterator<Item = Self> {
        Self::iter_cases(144, 6, 1..23)
    }

    /// Each distribution on each grid, larger than the region that a field's first search stores.
    pub fn iter_large() -> impl Iterator<Item = Self> {
        Self::iter_cases(24, 1, 60..100)
    }

    /// Iterates over `base_count` maps on `GRIDS`, then `layout_count` on each other geometry.
    fn iter_cases(
        base_count: usize,
        layout_count: usize,
        side_range: Range<usize>,
    ) -> impl Iterator<Item = Self> {
        let base_geometries = GRIDS.map(|grid| (grid, TileLayout::Stacked));
        let other_geometries = iter_geometries()
            .filter(move |geometry| !base_geometries.contains(geometry))
            .flat_map(move |geometry| std::iter::repeat_n(geometry, layout_count));
        (base_geometries
            .into_iter()
            .cycle()
            .take(base_count)
            .chain(other_geometries)
            .enumerate())
        .map(move |(seed, geometry)| Self::new(seed, geometry, side_range.clone()))
    }

    fn new(seed: usize, (grid, layout): (Grid, TileLayout), side_range: Range<usize>) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed as u64);
        let mut sample_below = |limit: usize| rng.next_u32() as usize % limit;
        let weights = (0..).zip(TERRAIN_WEIGHTS[seed / 4 % TERRAIN_WEIGHTS.len()]);
        let population: Vec<u8> = weights
            .flat_map(|(index, weight)| vec![index; weight])
            .collect();
        let [width, height] = [(); 2].map(|()| side_range.start + sample_below(side_range.len()));
        let mut cells: Vec<_> = (0..width * height)
            .map(|_| population[sample_below(population.len())])
            .collect();
        cells[0] = population[0];
        let origin = Cell(sample_below(20) as i32 - 15, sample_below(20) as i32 - 15);
        let (width, height) = (width as u32, height as u32);
        let spec = MapSpec::from_packed(grid, origin, width, height, &TERRAIN_IDS, &cells);
        let map = Map::new(&spec.unwrap().with_layout(layout), &RULES).unwrap();
        let tiles: Vec<_> = map.iter_tiles().collect();
        let blocked_tenths = sample_below(3);
        let blocked = tiles
            .iter()
            .copied()
            .filter(|_| sample_below(10) < blocked_tenths)
            .collect();
        let profile = MovementProfile(u16::from(sample_below(6) == 0));
        Self {
            map,
            profile,
            blocked,
            tiles,
            rng,
        }
    }

    pub fn sample_tile(&mut self) -> Tile {
        self.tiles[self.rng.next_u32() as usize % self.tiles.len()]
    }

    /// Returns the path cost of each reachable tile. Only tiles that cost less than `move_points`
    /// are expanded.
    pub fn run_reference_dijkstra(
        &self,
        start: Tile,
        move_points: u32,
        is_blocked: impl Fn(Tile) -> bool,
    ) -> BTreeMap<Tile, u32> {
        let mut settled = BTreeMap::new();
        let mut open_set = BTreeSet::from([(0, start)]);
        while let Some((path_cost, tile)) = open_set.pop_first() {
            if settled.contains_key(&tile) {
                continue;
            }
            settled.insert(tile, path_cost);
            for next in self
                .map
                .iter_neighbors(tile)
                .filter(|&next| path_cost < move_points && !is_blocked(next))
            {
                open_set.extend(
                    self.map
                        .get_move_cost(self.profile, next)
                        .map(|cost| (path_cost + cost, next)),
                );
            }
        }
        settled
    }

    /// Returns an equal map with empty caches.
    pub fn rebuild_map(&self) -> Map {
        Map::new(&self.map.to_spec(&RULES), &RULES).unwrap()
    }
}
