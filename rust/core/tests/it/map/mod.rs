//! Tests of `spoils::map`, and the map builders that they share.

mod distance_fields;
mod model;
mod search;
mod spec;
mod topology;

use serde_json::json;
use spoils::map::{Grid, Map, MapError, MapSpec, TileLayout};
use spoils::rules::MovementProfile;
use spoils::{Cell, Rules};

const GRIDS: [Grid; 4] = [
    Grid::HexRows,
    Grid::HexColumns,
    Grid::Square8,
    Grid::Square4,
];
const LAND: MovementProfile = MovementProfile(0);
const WATER: MovementProfile = MovementProfile(1);

/// Iterates over each grid with each layout that it accepts, except the diamond layouts of
/// non-hex grids, which equal squares.
fn iter_geometries() -> impl Iterator<Item = (Grid, TileLayout)> {
    (0..).map_while(Grid::from_repr).flat_map(|grid| {
        let layout_count = match grid {
            Grid::HexRows | Grid::HexColumns => 6,
            Grid::Square8 | Grid::Square4 => 1,
            _ => 4,
        };
        (0..layout_count).map(move |index| (grid, TileLayout::from_repr(index).unwrap()))
    })
}

fn create_spec(grid: Grid, origin: Cell, rows: &[&str]) -> MapSpec {
    let legend = json!({"p": "plains", "f": "forest", "w": "water", "^": "mountain", "-": ""});
    let spec = json!({"grid": grid, "origin": origin, "legend": legend, "rows": rows});
    serde_json::from_value(spec).unwrap()
}

fn build_map(spec: &MapSpec) -> Result<Map, MapError> {
    Map::new(spec, &Rules::built_in())
}

fn parse_map(grid: Grid, rows: &[&str]) -> Map {
    build_map(&create_spec(grid, Cell(0, 0), rows)).unwrap()
}
