//! Adjacency, distance and the mapping between cells and tiles, on each grid.

use std::collections::BTreeSet;

use spoils::Cell;
use spoils::map::{Grid, Map, TileLayout};

use super::{LAND, WATER, build_map, create_spec, iter_geometries, parse_map};

/// Iterates over all-plains maps of each geometry and several sizes, with odd and even origins.
fn iter_uniform_maps() -> impl Iterator<Item = Map> {
    let origins = [
        Cell(0, 0),
        Cell(-3, -4),
        Cell(-4, -3),
        Cell(999_991, -999_999),
    ];
    let sizes = [(1, 1), (1, 6), (7, 1), (6, 7), (2, 9), (9, 2)];
    let create_map = |(grid, layout), origin, (width, height)| {
        let spec = create_spec(grid, origin, &vec![&*"p".repeat(width); height]);
        build_map(&spec.with_layout(layout)).unwrap()
    };
    let maps = iter_geometries().map(move |geometry| {
        origins.map(|origin| sizes.map(|size| create_map(geometry, origin, size)))
    });
    maps.flatten().flatten()
}

/// Returns the screen position of a cell, in half cells, as `TileMapLayer.map_to_local` does.
fn get_screen_position(map: &Map, Cell(x, y): Cell) -> (i32, i32) {
    let is_vertical = matches!(
        map.get_grid(),
        Grid::HexColumns | Grid::IsometricColumns8 | Grid::IsometricColumns4
    );
    match map.get_tile_layout() {
        _ if matches!(map.get_grid(), Grid::Square8 | Grid::Square4) => (2 * x, 2 * y),
        TileLayout::Stacked if is_vertical => (x, 2 * y + (x & 1)),
        TileLayout::Stacked => (2 * x + (y & 1), y),
        TileLayout::StackedOffset if is_vertical => (x, 2 * y - (x & 1)),
        TileLayout::StackedOffset => (2 * x - (y & 1), y),
        TileLayout::StairsRight => (2 * x + y, y),
        TileLayout::StairsDown => (x, 2 * y + x),
        TileLayout::DiamondRight => (x + y, y - x),
        TileLayout::DiamondDown => (x - y, x + y),
    }
}

/// Returns the number of steps between two cells of an unbounded grid, from their screen positions.
fn get_expected_distance(map: &Map, a: Cell, b: Cell) -> u32 {
    let (a, b) = (get_screen_position(map, a), get_screen_position(map, b));
    let (dx, dy) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
    match map.get_grid() {
        Grid::HexRows => dy.max((dx + dy) / 2),
        Grid::HexColumns => dx.max((dx + dy) / 2),
        Grid::Square8 => dx.max(dy) / 2,
        Grid::Square4 | Grid::IsometricRows8 | Grid::IsometricColumns8 => (dx + dy) / 2,
        Grid::IsometricRows4 | Grid::IsometricColumns4 => dx.max(dy),
    }
}

#[test]
fn neighbors_and_distances_match_screen_positions() {
    for map in iter_uniform_maps() {
        let (_, width, height) = map.get_bounds();
        assert_eq!(map.iter_tiles().count() as u32, width * height, "{map:?}");
        for tile in map.iter_tiles() {
            let cell = map.get_cell(tile);
            let get_distance = |other| get_expected_distance(&map, cell, map.get_cell(other));
            let expected =
                BTreeSet::from_iter(map.iter_tiles().filter(|&other| get_distance(other) == 1));
            let mut actual = Vec::from_iter(map.iter_neighbors(tile));
            actual.sort();
            assert_eq!(actual, Vec::from_iter(expected), "{map:?} at {cell}");
            for other in map.iter_tiles() {
                assert_eq!(
                    map.get_distance(tile, other),
                    get_distance(other),
                    "{map:?} at {cell}"
                );
            }
        }
    }
}

#[test]
fn range_and_nearest_queries_match_distances() {
    for map in iter_uniform_maps() {
        for center in map.iter_tiles() {
            for radius in 0..13 {
                let expected = map
                    .iter_tiles()
                    .filter(|&tile| map.get_distance(center, tile) <= radius);
                assert!(
                    map.iter_tiles_within(center, radius).eq(expected),
                    "{map:?}"
                );
            }
            assert!(map.iter_tiles_within(center, u32::MAX).eq(map.iter_tiles()));

            let mut expected: Vec<_> = map.iter_tiles().collect();
            expected.sort_by_key(|&tile| map.get_distance(center, tile));
            let mut visited = Vec::new();
            let nearest = map.find_nearest_tile(center, |tile| {
                visited.push(tile);
                false
            });
            assert_eq!((nearest, visited), (None, expected));
        }
    }
}

#[test]
fn cell_conversion_and_longest_paths_are_exact_on_largest_map() {
    for (grid, layout) in iter_geometries() {
        let spec = create_spec(grid, Cell(-511, -512), &[&*"p".repeat(1024); 1024]);
        let map = build_map(&spec.with_layout(layout)).unwrap();
        assert_eq!(map.iter_tiles().count(), 1024 * 1024);
        assert!(
            map.iter_tiles()
                .all(|tile| map.get_tile(map.get_cell(tile)) == Some(tile))
        );
        for cells in [
            [Cell(-511, -512), Cell(512, 511)],
            [Cell(512, -512), Cell(-511, 511)],
        ] {
            let [start, goal] = cells.map(|cell| map.get_tile(cell).unwrap());
            let step_count = get_expected_distance(&map, cells[0], cells[1]);
            let path = map.find_path(LAND, start, goal, |_| false).unwrap();
            assert_eq!(path.len() as u32, step_count + 1, "{map:?}");
        }
    }
}

#[test]
fn holes_and_out_of_bounds_cells_have_no_tile() {
    let map = parse_map(Grid::Square4, &["f -w", "^"]);
    let out_of_bounds = [
        Cell(-1, 0),
        Cell(4, 0),
        Cell(0, 2),
        Cell(i32::MIN, i32::MAX),
    ];
    for cell in [Cell(1, 0), Cell(2, 0), Cell(1, 1)]
        .into_iter()
        .chain(out_of_bounds)
    {
        assert_eq!(map.get_tile(cell), None, "{cell}");
    }
    let [forest, water, mountain] = map.iter_tiles().collect::<Vec<_>>()[..] else {
        panic!("{map:?}")
    };
    let get_costs =
        |profile| [forest, water, mountain].map(|tile| map.get_move_cost(profile, tile));
    assert_eq!(get_costs(LAND), [Some(2), None, None]);
    assert_eq!(get_costs(WATER), [None, Some(1), None]);
    assert_eq!(
        map.find_nearest_tile(forest, |tile| map.get_move_cost(WATER, tile).is_some()),
        Some(water)
    );
}
