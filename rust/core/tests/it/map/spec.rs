//! Map descriptions: conversion, fingerprints and validation.

use std::collections::BTreeSet;

use serde_json::json;
use spoils::map::{Grid, Map, MapError, MapSpec, TileLayout};
use spoils::rules::{Rules, RulesPatch};
use spoils::{Cell, Name};

use super::{build_map, create_spec, iter_geometries};

#[test]
fn equal_maps_give_equal_specs_and_fingerprints() {
    let (rules, grid) = (Rules::built_in(), Grid::HexRows);
    let expected = json!({
        "grid": "hex_rows",
        "origin": [-2, -1],
        "legend": {"f": "forest", "p": "plains"},
        "rows": ["p f", " p"],
    });
    let ids = ["", "Plains", "forest", "unused", "plains"];
    let from_packed =
        MapSpec::from_packed(grid, Cell(-3, -1), 4, 2, &ids, &[0, 1, 255, 2, 0, 0, 4, 0]);
    let cells = [
        (Cell(-1, 0), "plains"),
        (Cell(0, -1), "forest"),
        (Cell(-2, -1), "plains"),
    ];
    let from_cells = MapSpec::from_cells(grid, cells.map(|(cell, id)| (cell, id.into())));
    let from_rows = create_spec(grid, Cell(-3, -2), &["", " p-f  ", "  p", "---"]);
    let mut edited = build_map(&create_spec(grid, Cell(-2, -1), &["w f", " p"])).unwrap();
    let old_fingerprint = edited.get_fingerprint();
    edited.set_terrain(
        edited.get_tile(Cell(-2, -1)).unwrap(),
        rules.terrain.find_index("plains").unwrap(),
        &rules,
    );
    assert_ne!(edited.get_fingerprint(), old_fingerprint);

    let maps = [from_packed.unwrap(), from_cells.unwrap(), from_rows]
        .map(|spec| build_map(&spec).unwrap());
    for map in maps.into_iter().chain([edited]) {
        assert_eq!(json!(map.to_spec(&rules)), expected);
        assert_eq!(map.get_bounds(), (Cell(-2, -1), 3, 2));
        assert_eq!(
            map.get_fingerprint(),
            9_065_054_751_131_912_780,
            "saved games store this fingerprint"
        );
    }
}

#[test]
fn different_maps_have_different_fingerprints() {
    let specs = [
        create_spec(Grid::Square4, Cell(0, 0), &["pf"]),
        create_spec(Grid::Square8, Cell(0, 0), &["pf"]),
        create_spec(Grid::Square4, Cell(1, 0), &["pf"]),
        create_spec(Grid::Square4, Cell(0, 0), &["fp"]),
        create_spec(Grid::Square4, Cell(0, 0), &["p", "f"]),
    ];
    let fingerprints: BTreeSet<_> = specs
        .iter()
        .map(|spec| build_map(spec).unwrap().get_fingerprint())
        .collect();
    assert_eq!(fingerprints.len(), specs.len());
}

#[test]
fn spec_with_maximum_terrain_count_round_trips() {
    let terrain: serde_json::Map<_, _> = (0..255).map(|n| (format!("t{n}"), json!({}))).collect();
    let rules = Rules::from_patch(&RulesPatch(json!({"terrain": terrain}))).unwrap();
    let cells = (0..)
        .map(|x| Cell(x, 0))
        .zip(rules.terrain.get_ids().iter().cloned());
    let text = json!(MapSpec::from_cells(Grid::Square4, cells).unwrap()).to_string();
    let map = Map::new(&serde_json::from_str(&text).unwrap(), &rules).unwrap();
    assert!(
        map.iter_tiles()
            .map(|tile| map.get_terrain(tile).to_usize())
            .eq(0..255)
    );
    assert_eq!(json!(map.to_spec(&rules)).to_string(), text);
}

#[test]
fn invalid_map_error_names_the_cause() {
    let (grid, origin) = (Grid::Square4, Cell(0, 0));
    let get_rows_error =
        |origin, rows: &[&str]| build_map(&create_spec(grid, origin, rows)).unwrap_err();
    let get_packed_error = |width, height, cells: &[u8]| {
        MapSpec::from_packed(grid, origin, width, height, &["plains"], cells).unwrap_err()
    };
    let get_cells_error = |cells: Vec<(Cell, Name)>| MapSpec::from_cells(grid, cells).unwrap_err();
    let get_legend_error = |letter, id: &str| {
        let mut spec = create_spec(grid, origin, &["p"]);
        spec.legend.insert(letter, id.into());
        build_map(&spec).unwrap_err()
    };
    let extreme_cells = [i32::MIN, i32::MAX].map(|x| (Cell(x, 0), "plains".into()));
    let distinct_terrain_cells = (0..256).map(|x| (Cell(x, 0), format!("t{x}").into()));
    let cases = [
        (
            get_rows_error(origin, &["p"; 1025]),
            "is 1 x 1025 cells, and the limit is 1024 x 1024",
        ),
        (
            get_packed_error(u32::MAX, u32::MAX, &[]),
            "is 4294967295 x 4294967295 cells",
        ),
        (
            get_cells_error(extreme_cells.into()),
            "is 4294967296 x 1 cells",
        ),
        (get_rows_error(origin, &[]), "no cell with a terrain"),
        (get_rows_error(origin, &[" -"]), "no cell with a terrain"),
        (get_packed_error(1, 1, &[255]), "no cell with a terrain"),
        (get_cells_error(vec![]), "no cell with a terrain"),
        (
            get_rows_error(Cell(1_000_000, 0), &["pp"]),
            "extends to (1000001, 0)",
        ),
        (
            get_rows_error(Cell(0, i32::MIN), &["p"]),
            "extends to (0, -2147483648)",
        ),
        (
            get_packed_error(3, 2, &[0; 5]),
            "a 3 x 2 map needs 6 cells, but 5 were given",
        ),
        (
            get_packed_error(2, 2, &[0, 0, 1, 0]),
            "row 2, column 1 of the map has index 1",
        ),
        (
            get_rows_error(origin, &["ppp", "ppé"]),
            "row 2, column 3 of the map has the letter 'é'",
        ),
        (
            get_legend_error('x', "forrest"),
            "\"forrest\"; did you mean \"forest\"?",
        ),
        (get_legend_error(' ', "water"), "a space is always a hole"),
        (
            get_cells_error(distinct_terrain_cells.collect()),
            "more than 255 terrain ids",
        ),
    ];
    for (error, expected_message) in cases {
        assert!(error.to_string().contains(expected_message), "{error}");
    }
}

#[test]
fn each_geometry_has_its_own_fingerprint_and_round_trips_through_json() {
    let mut fingerprints = BTreeSet::new();
    for (grid, layout) in iter_geometries() {
        let spec = create_spec(grid, Cell(-3, -1), &["pf", " w", "^p"]).with_layout(layout);
        let map = build_map(&spec).unwrap();
        assert!(fingerprints.insert(map.get_fingerprint()), "{map:?}");
        let value = json!(map.to_spec(&Rules::built_in()));
        assert_eq!(value.get("layout").is_none(), layout == TileLayout::Stacked);
        let loaded = build_map(&serde_json::from_value(value).unwrap()).unwrap();
        assert_eq!(
            (loaded.get_grid(), loaded.get_tile_layout()),
            (grid, layout)
        );
        assert_eq!(loaded.get_fingerprint(), map.get_fingerprint());
    }
}

#[test]
fn isometric_diamond_layouts_equal_square_grids() {
    let build_spec = |grid, layout| {
        let spec = create_spec(grid, Cell(-3, -1), &["pf"]).with_layout(layout);
        build_map(&spec).map(|map| (map.to_spec(&Rules::built_in()), map.get_fingerprint()))
    };
    for (grid, square_grid) in [
        (Grid::IsometricRows4, Grid::Square4),
        (Grid::IsometricColumns8, Grid::Square8),
    ] {
        let expected = build_spec(square_grid, TileLayout::Stacked).unwrap();
        assert_eq!(build_spec(grid, TileLayout::DiamondDown).unwrap(), expected);
        assert_eq!(
            build_spec(grid, TileLayout::DiamondRight).unwrap(),
            expected
        );
        assert_eq!(
            build_spec(square_grid, TileLayout::StairsDown),
            Err(MapError::LayoutOnSquareGrid)
        );
    }
}
