//! Seeded starting positions. The rules must have the built-in ids of the terrain and units used.

use std::sync::Arc;

use spoils::PlayerEdit;
use spoils::map::{Grid, Map, MapSpec, Tile};
use spoils::rules::MovementProfile;
use spoils::save::Scenario;
use spoils::{Cell, Command, Game, Id, PlayerId, Rng, Rules};

use crate::below;
use crate::landscape::{GRIDS, Landscape};

pub const PERSONALITIES: [&str; 5] = ["raider", "merchant", "expansionist", "guardian", "warlord"];

const SKIRMISH: &[u8] =
    include_bytes!("../../../godot_project/demo/scenarios/raider_vs_merchant.json");
const DUEL_SIDE: usize = 20;
const DUEL_UNITS: [&str; 5] = ["warrior", "warrior", "archer", "horseman", "founder"];
const DUEL_WORKERS: usize = 3;
const STARTING_GOLD: u64 = 100;
const SIEGE_SIDE: usize = 25;
const GARRISON: [&str; 11] = [
    "warrior", "warrior", "archer", "worker", "spearman", "horseman", "warrior", "archer",
    "worker", "catapult", "warrior",
];

/// Consecutive seeds go through every landscape on every grid.
pub fn setting(seed: u64) -> (Landscape, Grid) {
    setting_among(&Landscape::ALL, seed)
}

fn setting_among(landscapes: &[Landscape], seed: u64) -> (Landscape, Grid) {
    let (seed, count) = (seed as usize, landscapes.len());
    (landscapes[seed % count], GRIDS[seed / count % GRIDS.len()])
}

/// Two equal clans, each the mirror image of the other. An empty personality is a human's seat.
pub fn duel(rules: &Arc<Rules>, personalities: [&str; 2], seed: u64) -> Game {
    duel_on(rules, &Landscape::BATTLEFIELDS, personalities, seed)
}

/// A [`duel`] on one of these landscapes.
pub fn duel_on(
    rules: &Arc<Rules>,
    landscapes: &[Landscape],
    personalities: [&str; 2],
    seed: u64,
) -> Game {
    let (landscape, grid) = setting_among(landscapes, seed);
    let dice = &mut Rng::new(seed);
    let last = DUEL_SIDE as i32 - 1;
    let opposite = |Cell(x, y)| Cell(last - x, last - y);
    loop {
        let spec = landscape.mirrored_map(grid, DUEL_SIDE, DUEL_SIDE, below(dice, 1 << 30) as u64);
        let mut setup = Setup::new(rules, spec, &personalities, seed);
        let capital = Cell(
            3 + below(dice, DUEL_SIDE - 6) as i32,
            2 + below(dice, 3) as i32,
        );
        let (here, there) = (setup.tile(capital), setup.tile(opposite(capital)));
        let mut land = setup.land_near(here, 7);
        land.retain(|cell| cell.1 < last / 2);
        if !setup.get_map().is_connected(setup.land, here, there) || land.len() < 16 {
            continue;
        }
        let mut units = Vec::from_iter(DUEL_UNITS.into_iter().zip(land.drain(..DUEL_UNITS.len())));
        units.extend((0..DUEL_WORKERS).map(|_| ("worker", land.remove(below(dice, land.len())))));
        let sides: [&dyn Fn(Cell) -> Cell; 2] = [&|cell| cell, &opposite];
        for (owner, place) in (1..).map(PlayerId).zip(sides) {
            setup.add_city(owner, place(capital));
            for &(unit_type, cell) in &units {
                setup.spawn(unit_type, owner, place(cell));
            }
        }
        return setup.game;
    }
}

/// The demo's game of a raider against a merchant.
pub fn skirmish(rules: &Arc<Rules>) -> Game {
    let scenario = Scenario::from_bytes("raider_vs_merchant.json", SKIRMISH);
    let session = scenario.and_then(|scenario| scenario.start(rules.clone(), 0));
    session
        .expect("the demo's scenario is sound")
        .game()
        .clone()
}

/// Five warriors of a human's, and somewhere that they can walk to, an undefended city of another's.
pub fn siege(rules: &Arc<Rules>, seed: u64) -> (Game, Vec<Id>, Id) {
    let (landscape, grid) = setting(seed);
    let dice = &mut Rng::new(seed);
    loop {
        let spec = landscape.map(grid, SIEGE_SIDE, SIEGE_SIDE, below(dice, 1 << 30) as u64);
        let mut setup = Setup::new(rules, spec, &["", ""], seed);
        let (camp, city) = (setup.any_tile(dice), setup.any_tile(dice));
        let mut land = setup.land_near(camp, 6);
        let map = setup.get_map();
        if !map.is_connected(setup.land, camp, city)
            || map.get_distance(camp, city) < 8
            || land.len() < 5
        {
            continue;
        }
        let city_id = setup.add_city(PlayerId(2), map.get_cell(city));
        let mut warrior =
            |_| setup.spawn("warrior", PlayerId(1), land.remove(below(dice, land.len())));
        let warriors = (0..5).map(&mut warrior).collect();
        return (setup.game, warriors, city_id);
    }
}

/// All five personalities on a square map, with a city for every eleven units, scattered at random.
pub fn world_war(
    rules: &Arc<Rules>,
    landscape: Landscape,
    grid: Grid,
    side: usize,
    units: usize,
    seed: u64,
) -> Game {
    let mut setup = Setup::new(
        rules,
        landscape.map(grid, side, side, seed),
        &PERSONALITIES,
        seed,
    );
    let dice = &mut Rng::new(seed);
    let owners = (1..=PERSONALITIES.len() as u32).map(PlayerId).cycle();
    for (owner, placed) in owners.zip((0..units).step_by(GARRISON.len())) {
        let land = (0..10_000).find_map(|_| {
            let site = setup.any_tile(dice);
            let land = setup.land_near(site, 5);
            let is_clear = setup
                .game
                .get_view()
                .get_board()
                .unwrap()
                .check_founding_site(owner, site)
                .is_ok();
            (is_clear && land.len() >= GARRISON.len() && land[0] == setup.get_map().get_cell(site))
                .then_some(land)
        });
        let land = land.expect("the map has room for this many units");
        setup.add_city(owner, land[0]);
        for (unit_type, cell) in GARRISON.into_iter().zip(land).take(units - placed) {
            setup.spawn(unit_type, owner, cell);
        }
    }
    setup.game
}

struct Setup {
    game: Game,
    land: MovementProfile,
}

impl Setup {
    fn new(rules: &Arc<Rules>, map: MapSpec, personalities: &[&str], seed: u64) -> Self {
        let game = Game::new(rules.clone(), seed);
        let land = rules.get_movement_profile(
            game.get_view()
                .get_unit_type_index("warrior")
                .expect("the rules have warriors"),
        );
        let mut setup = Self { game, land };
        setup.run(Command::SetMap { map: Box::new(map) });
        for (player_id, &personality) in (1..).map(PlayerId).zip(personalities) {
            setup.run(Command::AddPlayer {
                name: format!("Clan {player_id}").into(),
                personality: personality.into(),
            });
            setup.run(Command::EditPlayer(PlayerEdit {
                player_id,
                gold: Some(STARTING_GOLD),
                ..PlayerEdit::default()
            }));
        }
        setup
    }

    fn run(&mut self, command: Command) {
        if let Err(refusal) = self.game.submit(&command) {
            panic!("{command:?} was refused: {refusal}");
        }
    }

    fn get_map(&self) -> &Map {
        self.game
            .get_view()
            .get_board()
            .expect("a map was set")
            .get_map()
    }

    fn tile(&self, cell: Cell) -> Tile {
        self.get_map().get_tile(cell).expect("the map has no holes")
    }

    fn any_tile(&self, dice: &mut Rng) -> Tile {
        let (_, width, height) = self.get_map().get_bounds();
        let [x, y] = [width, height].map(|side| below(dice, side as usize) as i32);
        self.tile(Cell(x, y))
    }

    /// The empty cells within `moves` of `centre`, nearest first.
    fn land_near(&self, centre: Tile, moves: u32) -> Vec<Cell> {
        let (map, board) = (
            self.get_map(),
            self.game.get_view().get_board().expect("a map was set"),
        );
        let reach = map.find_reachable_tiles(self.land, centre, moves, |_| false);
        let tiles = std::iter::once(centre).chain(reach.iter().map(|(tile, _)| tile));
        let empty = tiles.filter(|&tile| {
            board.get_tile_owner(tile).is_none() && map.get_move_cost(self.land, tile).is_some()
        });
        empty.map(|tile| map.get_cell(tile)).collect()
    }

    fn add_city(&mut self, owner: PlayerId, cell: Cell) -> Id {
        let name = format!("City {}", self.game.get_view().get_city_count() + 1).into();
        self.run(Command::AddCity { name, owner, cell });
        self.game
            .get_view()
            .find_defender_at(cell)
            .expect("a city defends its cell")
    }

    fn spawn(&mut self, unit_type: &str, owner: PlayerId, cell: Cell) -> Id {
        let unit_type = unit_type.into();
        let events = self.game.submit(&Command::SpawnUnit {
            unit_type,
            owner,
            cell,
        });
        match events.as_deref() {
            Ok([spoils::Event::UnitSpawned { unit_id, .. }]) => *unit_id,
            other => panic!("spawning at {cell} gave {other:?}"),
        }
    }
}
