//! Setting the map, and querying its cells.

use godot::builtin::AnyArray;
use godot::classes::TileMapLayer;
use godot::prelude::*;
use spoils::map::{Grid, MapSpec, Tile, TileLayout};
use spoils::view::BoardView;
use spoils::{Cell, Command, Refusal};

use super::GdGame;
use crate::classes::access::GameAccess;
use crate::classes::result::GdResult;
use crate::convert::{
    create_value_error, parse_unsigned, to_cell, to_cell_array, to_id_array, to_name, to_vector,
};
use crate::engine::tile_map;

#[godot_api(secondary)]
impl GdGame {
    /// Hexes in rows. In the stacked layout, odd rows are offset half a cell to the right.
    #[constant]
    const GRID_HEX_ROWS: i64 = 0;
    /// Hexes in columns. In the stacked layout, odd columns are offset half a cell down.
    #[constant]
    const GRID_HEX_COLUMNS: i64 = 1;
    /// Squares with 8 neighbours: orthogonal and diagonal.
    #[constant]
    const GRID_SQUARE_8: i64 = 2;
    /// Squares with 4 orthogonal neighbours.
    #[constant]
    const GRID_SQUARE_4: i64 = 3;
    /// Isometric cells with a horizontal offset axis and 8 neighbours: by side and by corner.
    #[constant]
    const GRID_ISOMETRIC_ROWS_8: i64 = 4;
    /// Isometric cells with a horizontal offset axis and 4 neighbours: by side only.
    #[constant]
    const GRID_ISOMETRIC_ROWS_4: i64 = 5;
    /// Isometric cells with a vertical offset axis and 8 neighbours: by side and by corner.
    #[constant]
    const GRID_ISOMETRIC_COLUMNS_8: i64 = 6;
    /// Isometric cells with a vertical offset axis and 4 neighbours: by side only.
    #[constant]
    const GRID_ISOMETRIC_COLUMNS_4: i64 = 7;

    /// Sets a map of up to 1024 x 1024 cells. Call it before spawning units. `grid` is a `GRID_*`.
    /// `cells` has one index into `terrain_ids` for each cell of `rect`, row by row. Index 255 or
    /// an empty id is a hole. `layout` is a `TileSet.TILE_LAYOUT_*`, which sets how hex and isometric
    /// cells are numbered.
    #[func]
    fn set_map(
        &self,
        grid: i64,
        rect: Rect2i,
        terrain_ids: PackedStringArray,
        cells: PackedByteArray,
        #[opt(default = 0)] layout: i64,
    ) -> Gd<GdResult> {
        self.run_command(|| {
            let parsed_grid = usize::try_from(grid).ok().and_then(Grid::from_repr);
            let parsed_layout = usize::try_from(layout)
                .ok()
                .and_then(TileLayout::from_repr)
                .ok_or_else(|| {
                    create_value_error("layout", "one of TileSet.TILE_LAYOUT_*", layout)
                })?;
            let map = MapSpec::from_packed(
                parsed_grid
                    .ok_or_else(|| create_value_error("grid", "one of GdGame.GRID_*", grid))?,
                to_cell(rect.position),
                parse_unsigned("the width of rect", rect.size.x.into())?,
                parse_unsigned("the height of rect", rect.size.y.into())?,
                &Vec::from_iter(terrain_ids.as_slice().iter().map(to_name)),
                cells.as_slice(),
            )?
            .with_layout(parsed_layout);
            Ok(Command::SetMap { map: Box::new(map) })
        })
    }

    /// As `set_map`, from a `TileMapLayer` of any tile shape, layout and offset axis, whose cells
    /// keep their coordinates. Square and isometric cells have 4 neighbours, or 8 with `diagonals`.
    ///
    /// A tile names its terrain id in the String custom data layer `data_layer`. An alternative tile
    /// that names none has its base tile's. A scene tile names it in its root node's property or
    /// metadata `data_layer`, or else takes the most common terrain of its neighbours.
    ///
    /// `layer` may be an Array of layers, bottom first. The topmost tile that names a terrain wins,
    /// and tiles above the ground layer that name none are ignored.
    #[func]
    fn set_map_from_tilemap(
        &self,
        layer: Variant,
        #[opt(default = "terrain")] data_layer: GString,
        #[opt(default = false)] diagonals: bool,
    ) -> Gd<GdResult> {
        self.run_command(|| {
            let layers = parse_layers(&layer)?;
            Ok(Command::SetMap {
                map: Box::new(tile_map::read_map(&layers, &data_layer, diagonals)?),
            })
        })
    }

    /// Changes one cell's terrain, if its occupants can remain on the new terrain.
    #[func]
    fn set_terrain(&self, cell: Vector2i, terrain: GString) -> Gd<GdResult> {
        self.run_command(|| {
            Ok(Command::SetTerrain {
                cell: to_cell(cell),
                terrain: to_name(&terrain),
            })
        })
    }

    /// Whether a map has been set.
    #[func]
    fn has_map(&self) -> bool {
        self.read_view(|view| view.get_board().is_ok())
    }

    /// The map's `GRID_*`; -1 with no map. An isometric map in a diamond layout is a square grid.
    #[func]
    fn get_grid(&self) -> i64 {
        self.read_view(|view| {
            view.get_board()
                .map_or(-1, |board| board.get_map().get_grid() as i64)
        })
    }

    /// The map's `TileSet.TILE_LAYOUT_*`; -1 with no map. On a square grid it is
    /// `TILE_LAYOUT_STACKED`.
    #[func]
    fn get_tile_layout(&self) -> i64 {
        self.read_view(|view| {
            view.get_board()
                .map_or(-1, |board| board.get_map().get_tile_layout() as i64)
        })
    }

    /// The bounding rectangle of all cells; empty with no map.
    #[func]
    fn get_map_rect(&self) -> Rect2i {
        let bounds =
            self.read_view(|view| view.get_board().map(|board| board.get_map().get_bounds()));
        let (origin, width, height) = bounds.unwrap_or_default();
        Rect2i::new(
            to_vector(origin),
            to_vector(Cell(width.cast_signed(), height.cast_signed())),
        )
    }

    /// Every cell of the map, excluding holes.
    #[func]
    fn get_cells(&self) -> Array<Vector2i> {
        let list_all_cells = |board: BoardView| list_cells(board, board.get_map().iter_tiles());
        self.read_view(|view| view.get_board().map(list_all_cells).unwrap_or_default())
    }

    /// The id of a cell's terrain; empty for a hole or off the map.
    #[func]
    fn terrain_at(&self, cell: Vector2i) -> GString {
        self.read_view(|view| {
            let terrain_index =
                self.query_tile(cell, |board, tile| Some(board.get_map().get_terrain(tile)));
            terrain_index
                .map(|terrain_index| {
                    view.get_rules()
                        .terrain
                        .get_id(terrain_index)
                        .as_str()
                        .into()
                })
                .unwrap_or_default()
        })
    }

    /// The map's cells adjacent to `cell`, regardless of terrain.
    #[func]
    fn neighbours(&self, cell: Vector2i) -> Array<Vector2i> {
        self.query_tile(cell, |board, tile| {
            list_cells(board, board.get_map().iter_neighbors(tile))
        })
    }

    /// The grid distance between two cells, ignoring obstacles; -1 if either is off the map.
    #[func]
    fn distance(&self, from: Vector2i, to: Vector2i) -> i64 {
        let step_count = self.query_tile(from, |board, from| {
            let to = board.get_map().get_tile(to_cell(to))?;
            Some(board.get_map().get_distance(from, to))
        });
        step_count.map_or(-1, i64::from)
    }

    /// The ids of the units on a cell, the military one first. Captives and cargo are excluded.
    #[func]
    fn unit_ids_at(&self, cell: Vector2i) -> Array<i64> {
        self.query_tile(cell, |board, tile| {
            to_id_array(board.get_occupants(tile).iter_unit_ids())
        })
    }

    /// The id of the city on a cell, or 0.
    #[func]
    fn city_at(&self, cell: Vector2i) -> u32 {
        self.query_tile(cell, |board, tile| board.get_occupants(tile).get_city_id())
            .unwrap_or_default()
            .0
    }

    /// The id of a cell's defender: its city, else its military unit, else its civilian. 0 if it is
    /// empty. If the balance's `cities_defend` is false, a unit in a city defends instead of it.
    #[func]
    fn defender_at(&self, cell: Vector2i) -> u32 {
        self.read_view(|view| view.find_defender_at(to_cell(cell)).unwrap_or_default().0)
    }
}

impl GdGame {
    fn query_tile<T: Default>(&self, cell: Vector2i, read: impl FnOnce(BoardView, Tile) -> T) -> T {
        let read = |board: BoardView| Ok(read(board, board.get_tile_at(to_cell(cell))?));
        self.read_view(|view| view.get_board().and_then(read).unwrap_or_default())
    }
}

/// Parses one layer or an Array of them. As a typed argument, a layer that has been freed would
/// arrive as a dangling pointer.
fn parse_layers(argument: &Variant) -> Result<Vec<Gd<TileMapLayer>>, Refusal> {
    let create_error = |actual: &dyn std::fmt::Display| {
        create_value_error(
            "layer",
            "a TileMapLayer or a non-empty Array of them",
            actual,
        )
    };
    match argument.try_to::<AnyArray>() {
        Ok(array) if !array.is_empty() => (array.iter_shared().enumerate())
            .map(|(index, item)| {
                item.try_to()
                    .map_err(|_| create_error(&format_args!("{item} at index {index}")))
            })
            .collect(),
        _ => Ok(vec![argument.try_to().map_err(|_| create_error(argument))?]),
    }
}

fn list_cells(board: BoardView, tiles: impl Iterator<Item = Tile>) -> Array<Vector2i> {
    to_cell_array(tiles.map(|tile| board.get_map().get_cell(tile)))
}
