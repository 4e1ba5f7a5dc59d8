//! Seeded maps in the built-in terrain.

use spoils::map::{Grid, MapSpec, TileLayout};
use spoils::{Cell, Rng};

use crate::below;

pub const GRIDS: [Grid; 4] = [
    Grid::HexRows,
    Grid::HexColumns,
    Grid::Square8,
    Grid::Square4,
];

const LEGEND: [(char, &str); 6] = [
    ('.', "plains"),
    ('f', "forest"),
    ('h', "hills"),
    (',', "marsh"),
    ('^', "mountain"),
    ('~', "water"),
];
const LAND: &[u8] = b"..............ffhh,";
const RIDGE_SPACING: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landscape {
    /// Mixed ground with scattered peaks.
    Open,
    /// Corridors one cell wide, with a few loops.
    Maze,
    /// A maze whose corridors and walls are two cells wide.
    Halls,
    /// Mountain ridges, crossed by passes one cell wide.
    Chokepoint,
    /// Land masses of every size in a sea.
    Islands,
}

impl Landscape {
    /// One of each kind.
    pub const ALL: [Self; 4] = [Self::Open, Self::Maze, Self::Chokepoint, Self::Islands];
    /// The same with room to fight: a front one cell wide can be held against any army.
    pub const BATTLEFIELDS: [Self; 4] = [Self::Open, Self::Halls, Self::Chokepoint, Self::Islands];

    /// A map of at least 4 x 4 cells. Not all of its land need be connected.
    pub fn map(self, grid: Grid, width: usize, height: usize, seed: u64) -> MapSpec {
        let dice = &mut Rng::new(seed);
        let mut row = |_| Vec::from_iter((0..width).map(|_| LAND[below(dice, LAND.len())]));
        let mut rows: Vec<Vec<u8>> = (0..height).map(&mut row).collect();
        match self {
            Self::Open => scatter_peaks(&mut rows, dice),
            Self::Maze => build_maze(&mut rows, dice),
            Self::Halls => build_halls(&mut rows, dice),
            Self::Chokepoint => raise_ridges(&mut rows, dice),
            Self::Islands => flood(&mut rows, dice),
        }
        let letters = |row: Vec<u8>| row.into_iter().map(char::from).collect();
        MapSpec {
            grid,
            layout: TileLayout::Stacked,
            origin: Cell(0, 0),
            legend: LEGEND.map(|(letter, id)| (letter, id.into())).into(),
            rows: rows.into_iter().map(letters).collect(),
        }
    }

    /// A map that is the same when turned half round. On hexes that needs even sides.
    pub fn mirrored_map(self, grid: Grid, width: usize, height: usize, seed: u64) -> MapSpec {
        let mut spec = self.map(grid, width, height, seed);
        // Where the halves meet, no gap in the mountains may be left facing a mountain.
        let seam = &mut spec.rows[height / 2 - 1];
        let facing = seam.chars().zip(seam.chars().rev());
        *seam = facing
            .map(|(own, other)| if own == '^' { other } else { own })
            .collect();
        for y in 0..height / 2 {
            spec.rows[height - 1 - y] = spec.rows[y].chars().rev().collect();
        }
        spec
    }
}

fn scatter_peaks(rows: &mut [Vec<u8>], dice: &mut Rng) {
    for cell in rows.iter_mut().flatten() {
        if below(dice, 14) == 0 {
            *cell = b'^';
        }
    }
}

/// A depth-first maze on the even cells. One wall in ten is then knocked through.
fn build_maze(rows: &mut [Vec<u8>], dice: &mut Rng) {
    let ground = rows.to_vec();
    let (width, height) = (rows[0].len(), rows.len());
    rows.iter_mut().for_each(|row| row.fill(b'^'));
    rows[0][0] = ground[0][0];
    let mut trail = vec![(0_usize, 0_usize)];
    while let Some(&(x, y)) = trail.last() {
        let rooms = [
            (x + 2, y),
            (x, y + 2),
            (x.wrapping_sub(2), y),
            (x, y.wrapping_sub(2)),
        ];
        let is_new = |&(x, y): &(usize, usize)| x < width && y < height && rows[y][x] == b'^';
        let rooms = Vec::from_iter(rooms.into_iter().filter(is_new));
        if rooms.is_empty() {
            trail.pop();
            continue;
        }
        let room = rooms[below(dice, rooms.len())];
        for (x, y) in [room, ((x + room.0) / 2, (y + room.1) / 2)] {
            rows[y][x] = ground[y][x];
        }
        trail.push(room);
    }
    for (y, row) in rows.iter_mut().enumerate() {
        for x in (1 - y % 2..width).step_by(2) {
            if below(dice, 10) == 0 {
                row[x] = ground[y][x];
            }
        }
    }
}

fn build_halls(rows: &mut [Vec<u8>], dice: &mut Rng) {
    let mut plan = vec![vec![b'.'; rows[0].len().div_ceil(2)]; rows.len().div_ceil(2)];
    build_maze(&mut plan, dice);
    for (y, row) in rows.iter_mut().enumerate() {
        for (x, cell) in row.iter_mut().enumerate() {
            if plan[y / 2][x / 2] == b'^' {
                *cell = b'^';
            }
        }
    }
}

fn raise_ridges(rows: &mut [Vec<u8>], dice: &mut Rng) {
    for row in rows
        .iter_mut()
        .skip(RIDGE_SPACING / 2 + 2)
        .step_by(RIDGE_SPACING)
    {
        for stretch in row.chunks_mut(2 * RIDGE_SPACING) {
            stretch.fill(b'^');
            stretch[below(dice, stretch.len())] = b'.';
        }
    }
}

/// Sinks what lies low in a coarse, smoothed field of random heights.
fn flood(rows: &mut [Vec<u8>], dice: &mut Rng) {
    const STEP: usize = 4;
    const SEA_LEVEL: usize = 42;
    let across = rows[0].len() / STEP + 2;
    let heights = Vec::from_iter((0..across * (rows.len() / STEP + 2)).map(|_| below(dice, 100)));
    let blend = |a: usize, b: usize, at: usize| (a * (STEP - at % STEP) + b * (at % STEP)) / STEP;
    for (y, row) in rows.iter_mut().enumerate() {
        for (x, cell) in row.iter_mut().enumerate() {
            let along = |line: usize| {
                let at = line * across + x / STEP;
                blend(heights[at], heights[at + 1], x)
            };
            if blend(along(y / STEP), along(y / STEP + 1), y) < SEA_LEVEL {
                *cell = b'~';
            }
        }
    }
}
