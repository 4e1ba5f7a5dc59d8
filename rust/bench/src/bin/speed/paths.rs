//! `find_path` against `AStarGrid2D` on squares, and against `AStar2D` on hexes.

use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::json;
use spoils::map::{Grid, Map, MapSpec};
use spoils::rules::MovementProfile;
use spoils::{Cell, Command, Event, Game, Id, PlayerId, Rng, Rules, Session};
use spoils_bench::landscape::Landscape;

use crate::bench::{Bench, least, microseconds};
use crate::report::{Report, Row};

const GRIDS: [(Grid, &str); 3] = [
    (Grid::Square8, "8-way"),
    (Grid::Square4, "4-way"),
    (Grid::HexRows, "hexes"),
];
/// A fifth is mountains, and the rest costs 1, 2 or 3 in equal shares.
const BLOCKED: &str = "^^^....ffff,,,,";

#[derive(Clone, Copy)]
enum Ground {
    /// Each cell is one of these letters, at random.
    Scattered(&'static str),
    Shaped(Landscape),
}

/// The microseconds that a path takes on a map just loaded, and once the same map has been in use.
#[derive(Deserialize)]
struct Times {
    fresh: f64,
    warm: f64,
}

#[derive(Deserialize)]
struct Answer {
    #[serde(flatten)]
    spoils: Times,
    peer: f64,
    costs: Vec<u32>,
    peer_costs: Vec<u32>,
}

pub fn on_blocked_maps(bench: &Bench, report: &mut Report) -> Result<()> {
    for (size, target) in sizes(bench).into_iter().zip([8.0, 12.0]) {
        for (grid, grid_name) in GRIDS {
            let (rust, answer) = race(bench, Ground::Scattered(BLOCKED), grid, size, 500)?;
            let work = format!("`find_path`, {} x {} blocked, {grid_name}", size.0, size.1);
            let target = (grid != Grid::HexRows).then_some(target);
            let Answer { spoils, peer, .. } = answer;
            report.targets.extend([
                Row::race(work, rust.fresh, spoils.fresh, peer, target),
                Row::race("the same, warm".into(), rust.warm, spoils.warm, peer, None),
            ]);
        }
    }
    Ok(())
}

pub fn on_other_maps(bench: &Bench, report: &mut Report) -> Result<()> {
    let grounds = [
        ("plains", Ground::Scattered(".")),
        ("open", Ground::Shaped(Landscape::Open)),
        ("maze", Ground::Shaped(Landscape::Maze)),
        ("islands", Ground::Shaped(Landscape::Islands)),
    ];
    for size in sizes(bench) {
        for (name, ground) in grounds {
            for (grid, grid_name) in GRIDS {
                let (rust, Answer { spoils, peer, .. }) = race(bench, ground, grid, size, 100)?;
                let work = format!("`find_path`, {} x {} {name}, {grid_name}", size.0, size.1);
                let row = Row::race(work + ", warm", rust.warm, spoils.warm, peer, None);
                report.landscapes.push(row);
            }
        }
    }
    Ok(())
}

fn sizes(bench: &Bench) -> Vec<(usize, usize)> {
    bench.amount(vec![(128, 80), (512, 512)], vec![(32, 20)])
}

fn race(
    bench: &Bench,
    ground: Ground,
    grid: Grid,
    size: (usize, usize),
    paths: usize,
) -> Result<(Times, Answer)> {
    let dice = &mut Rng::new(bench.seed);
    let mut patch = Rules::built_in().to_patch();
    patch.0["terrain"]["marsh"]["move_cost"] = json!(3);
    // The peer knows terrain only. With the maximum movement, a unit can pass through the other
    // units without ending a turn on one, so both sides solve the same problem.
    patch.0["units"]["warrior"]["movement"] = json!(100);
    let mut game = Game::new(Arc::new(Rules::from_patch(&patch)?), bench.seed);
    let map = Box::new(ground.map(grid, size, bench.seed));
    game.submit(&Command::SetMap { map })?;
    let land = game
        .get_rules()
        .get_movement_profile(game.get_view().get_unit_type_index("warrior")?);
    let trips = plan_trips(&mut game, land, bench.amount(paths, 20), dice)?;

    let map = game.get_view().get_board()?.get_map();
    let cost = |cell| {
        map.get_tile(cell)
            .and_then(|tile| map.get_move_cost(land, tile))
            .unwrap_or(0)
    };
    let cells = (0..size.1 as i32).flat_map(|y| (0..size.0 as i32).map(move |x| Cell(x, y)));
    let cell_costs = Vec::from_iter(cells.map(cost));
    let mut session = Session::from(game.clone());
    let save = session.save_text();

    let mut passes = Vec::new();
    for _ in 0..bench.tries() {
        session.load_text(&save)?;
        let find = |&(unit_id, goal): &(Id, Cell)| {
            session.game().get_view().find_path(unit_id, goal).len()
        };
        let pass = |_| microseconds(|| std::hint::black_box(trips.iter().map(find).sum::<usize>()));
        passes.push(
            [0, 1, 2]
                .map(pass)
                .map(|(time, _)| time / trips.len() as f64),
        );
    }
    let best = |pass: usize| least(passes.iter().map(|times| times[pass]));

    let job = json!({"save": save, "trips": trips, "cell_costs": cell_costs});
    let answer: Answer = bench.in_godot("paths", job)?;
    ensure!(
        answer.costs == answer.peer_costs && answer.costs.iter().all(|&cost| cost > 0),
        "Spoils and Godot disagree on what the paths cost"
    );
    Ok((
        Times {
            fresh: best(0),
            warm: best(2),
        },
        answer,
    ))
}

/// Units at random places, each with a random goal that it can get to. An impossible goal would
/// flatter Spoils, which knows its islands.
fn plan_trips(
    game: &mut Game,
    land: MovementProfile,
    count: usize,
    dice: &mut Rng,
) -> Result<Vec<(Id, Cell)>> {
    game.submit(&Command::AddPlayer {
        name: "Walkers".into(),
        personality: "".into(),
    })?;
    let map: Map = game.get_view().get_board()?.get_map().clone();
    let tiles = Vec::from_iter(map.iter_tiles());
    let mut trips = Vec::new();
    while trips.len() < count {
        let [from, to] =
            [(); 2].map(|()| tiles[dice.sample_range(0..=tiles.len() as u32 - 1) as usize]);
        let spawn = Command::SpawnUnit {
            unit_type: "warrior".into(),
            owner: PlayerId(1),
            cell: map.get_cell(from),
        };
        if from != to
            && map.is_connected(land, from, to)
            && let Ok([Event::UnitSpawned { unit_id, .. }]) = game.submit(&spawn).as_deref()
        {
            trips.push((*unit_id, map.get_cell(to)));
        }
    }
    Ok(trips)
}

impl Ground {
    fn map(self, grid: Grid, (width, height): (usize, usize), seed: u64) -> MapSpec {
        match self {
            Self::Shaped(landscape) => landscape.map(grid, width, height, seed),
            Self::Scattered(letters) => {
                let mut dice = Rng::new(!seed);
                let last = letters.len() as u32 - 1;
                let mut letter =
                    |_| char::from(letters.as_bytes()[dice.sample_range(0..=last) as usize]);
                MapSpec {
                    rows: (0..height)
                        .map(|_| (0..width).map(&mut letter).collect())
                        .collect(),
                    ..Landscape::Open.map(grid, width, height, seed)
                }
            }
        }
    }
}
