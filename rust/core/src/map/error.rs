//! Map validation errors.

use serde::Serialize;

use super::{MAX_COORDINATE, MAX_SIDE};
use crate::json::format_suggestion;
use crate::types::Name;

/// An invalid map description. `row` and `column` are 1-based.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "cause", rename_all = "snake_case")]
pub enum MapError {
    #[error("the map is {width} x {height} cells, and the limit is {MAX_SIDE} x {MAX_SIDE}")]
    TooLarge { width: u64, height: u64 },
    #[error("the map has no cell with a terrain")]
    Empty,
    #[error(
        "the map extends to ({x}, {y}), but coordinates must be from -{MAX_COORDINATE} to {MAX_COORDINATE}"
    )]
    TooFar { x: i64, y: i64 },
    #[error("a {width} x {height} map needs {} cells, but {given} were given", width * height)]
    WrongLength {
        width: u32,
        height: u32,
        given: usize,
    },
    #[error("the map has more than 255 terrain ids")]
    TooManyTerrains,
    #[error("the map uses the unknown terrain \"{id}\"{}", format_terrain_hint(closest.as_ref(), known))]
    UnknownTerrain {
        id: Name,
        closest: Option<Name>,
        known: String,
    },
    #[error(
        "row {row}, column {column} of the map has the letter {letter:?}, which is not in the legend"
    )]
    UnknownLetter {
        letter: char,
        row: usize,
        column: usize,
    },
    #[error(
        "row {row}, column {column} of the map has index {index}, \
         but only {terrains} terrain ids were given (255 is a hole)"
    )]
    UnknownIndex {
        index: u8,
        terrains: usize,
        row: usize,
        column: usize,
    },
    #[error(
        "the legend maps the space to \"{id}\", but a space is always a hole; use another letter"
    )]
    SpaceInLegend { id: Name },
    #[error(
        "a square grid has no stacked_offset or stairs layout; use an isometric grid, or omit `layout`"
    )]
    LayoutOnSquareGrid,
    /// The host, such as a game engine, failed to read its own map data.
    #[error("{problem}")]
    Unreadable { problem: String },
}

fn format_terrain_hint(closest: Option<&Name>, known_ids: &str) -> String {
    match closest {
        Some(_) => format_suggestion(closest),
        None => format!("; the rules have {known_ids}"),
    }
}
