//! Generates random games, and valid and invalid commands for them.

mod setup;
mod world;

use serde_json::{Value, json};
use spoils::map::Grid;
use spoils::{Cell, Command, Event, Game, Id, PlayerId, Rng, Session};

use crate::support::{GameFixture, create_abilities_json};

const GRIDS: [Grid; 4] = [
    Grid::HexRows,
    Grid::HexColumns,
    Grid::Square8,
    Grid::Square4,
];
const POSTURES: [&str; 5] = ["default", "capture", "destroy", "ransom", "prompt"];
const MAP_SIZE: u32 = 6;

pub struct CommandGenerator(Rng);

impl CommandGenerator {
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }

    pub fn sample_below(&mut self, limit: u32) -> u32 {
        self.0.sample_range(0..=limit - 1)
    }

    fn choose_item<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.sample_below(options.len() as u32) as usize].clone()
    }

    /// Returns a densely populated game. One in six has no map.
    pub fn generate_game(&mut self) -> Game {
        let mut game = GameFixture::from_rules_json(self.generate_rules()).game;
        if self.sample_below(6) > 0 {
            game.submit(&self.generate_map_command()).unwrap();
        }
        for _ in 0..40 {
            let (owner, cell) = (PlayerId(1 + self.sample_below(3)), self.generate_cell());
            let command = match self.sample_below(8) {
                0 => json!({"type": "add_city", "name": "Town", "owner": owner, "cell": cell}),
                1 => {
                    json!({"type": "edit_player", "player_id": owner, "gold": self.sample_below(300)})
                }
                _ => {
                    json!({"type": "spawn_unit", "unit_type": self.generate_unit_type(&game), "owner": owner, "cell": cell})
                }
            };
            game.submit(&serde_json::from_value(command).unwrap()).ok();
        }
        for index in 0..36 {
            let command = match index {
                ..30 => self.generate_ability_command(&game),
                _ => self.generate_cargo_command(&game),
            };
            game.submit(&serde_json::from_value(command).unwrap()).ok();
        }
        game
    }

    /// Half of the commands are legal, with a bias against `move_unit`. Some others fail to parse.
    pub fn generate_command(&mut self, game: &Game) -> Value {
        if self.sample_below(2) == 0 {
            let mut legal = game
                .get_view()
                .list_legal_commands(PlayerId(1 + self.sample_below(3)));
            if self.sample_below(2) == 0 {
                legal.retain(|command| !matches!(command, Command::MoveUnit { .. }));
            }
            if !legal.is_empty() {
                return json!(self.choose_item(&legal));
            }
        }
        let mut command = if self.sample_below(4) == 0 {
            self.generate_setup_command(game)
        } else if self.sample_below(8) == 0 {
            self.generate_siege_command(game)
        } else if self.sample_below(10) == 0 {
            // Separate from `generate_player_command`, because `list_legal_commands` omits it.
            json!({"type": "order_move", "unit_id": self.generate_id(game), "cell": self.generate_cell()})
        } else {
            self.generate_player_command(game)
        };
        if self.sample_below(8) == 0 {
            self.corrupt_field(&mut command);
        }
        command
    }

    /// Submits `attempt_count` generated commands, and returns the events of the accepted ones.
    pub fn submit_commands(&mut self, session: &mut Session, attempt_count: usize) -> Vec<Event> {
        let try_submit = |_| {
            let command = spoils::json::from_value(self.generate_command(session.game())).ok()?;
            session.submit(&command).ok()
        };
        (0..attempt_count)
            .filter_map(try_submit)
            .flatten()
            .collect()
    }

    /// Returns a well-formed player command, which may have foreign or stale ids and off-map cells.
    pub fn generate_player_command(&mut self, game: &Game) -> Value {
        let (id, other, posture) = (
            self.generate_id(game),
            self.generate_id(game),
            self.choose_item(&POSTURES),
        );
        let offer_id = game
            .get_view()
            .iter_offers()
            .last()
            .map_or(1, |offer| offer.id.0)
            - self.sample_below(2);
        match self.sample_below(26) {
            0..4 => {
                json!({"type": "attack", "attacker_id": id, "target_id": other, "posture": posture})
            }
            4..8 => json!({"type": "move_unit", "unit_id": id, "cell": self.generate_cell()}),
            8 => json!({"type": "accept_ransom", "offer_id": offer_id}),
            9 => json!({"type": "refuse_ransom", "offer_id": offer_id}),
            10 => json!({"type": "undo"}),
            11 => json!({"type": "fortify", "unit_id": id}),
            12 => {
                json!({"type": "recruit", "city_id": id, "unit_type": self.generate_unit_type(game)})
            }
            13 => json!({"type": "found_city", "unit_id": id}),
            14 => {
                json!({"type": "queue_attack", "unit_id": id, "target_id": other, "posture": posture})
            }
            15 => json!({"type": "auto_engage", "unit_id": id, "posture": posture}),
            16 => json!({"type": "cancel_order", "unit_id": id}),
            20 => json!({"type": "load_unit", "unit_id": id, "carrier_id": other}),
            21 if game.get_view().find_board().is_some() => {
                json!({"type": "unload_unit", "unit_id": id, "cell": self.generate_cell()})
            }
            22 => json!({"type": "order_guard", "unit_id": id}),
            17 => json!({"type": "end_unit_turn", "unit_id": id}),
            18 => {
                json!({"type": "promote_unit", "unit_id": id, "ability": self.generate_ability()})
            }
            19 if game.get_view().find_board().is_some() => {
                json!({"type": "use_ability", "unit_id": id, "ability": self.choose_item(&["heal", "fireball"]), "cell": self.generate_cell()})
            }
            19 => {
                json!({"type": "use_ability", "unit_id": id, "ability": self.choose_item(&["heal", "fireball"]), "target_ids": [other]})
            }
            _ => json!({"type": "end_turn"}),
        }
    }

    /// Separate from `generate_player_command`, because `list_legal_commands` lists only a subset.
    fn generate_siege_command(&mut self, game: &Game) -> Value {
        let owner = PlayerId(1 + self.sample_below(3));
        let attackers = (game.get_view().iter_units_of(owner))
            .filter(|unit| game.get_view().get_unit_stats(unit).attack > 0);
        let mut unit_ids = Vec::from_iter(
            attackers
                .map(|unit| unit.id)
                .take(self.sample_below(7) as usize),
        );
        if self.sample_below(6) == 0 {
            unit_ids.push(self.generate_id(game));
        }
        let mut city_ids = Vec::from_iter(game.get_view().iter_cities().map(|city| city.id));
        city_ids.push(self.generate_id(game));
        json!({
            "type": self.choose_item(&["attack_city", "form_squad"]),
            "unit_ids": unit_ids, "city_id": self.choose_item(&city_ids), "posture": self.choose_item(&POSTURES),
        })
    }

    fn generate_ability(&mut self) -> String {
        let abilities = create_abilities_json();
        self.choose_item(&Vec::from_iter(
            abilities.as_object().unwrap().keys().cloned(),
        ))
    }

    fn corrupt_field(&mut self, command: &mut Value) {
        let invalid_values = [
            json!(0),
            json!(-1),
            json!(u32::MAX),
            json!(i64::MIN),
            json!(u64::MAX),
            json!(1e300),
            json!(0.5),
            json!(null),
            json!(true),
            json!(""),
            json!("x".repeat(500)),
            json!([]),
            json!({}),
            json!([i32::MIN, i32::MAX]),
        ];
        let fields = command.as_object_mut().unwrap();
        let field = self.choose_item(&Vec::from_iter(fields.keys().cloned()));
        fields[&field] = self.choose_item(&invalid_values);
    }

    fn generate_cell(&mut self) -> Cell {
        Cell(
            self.sample_below(MAP_SIZE + 1) as i32 - 2,
            self.sample_below(MAP_SIZE + 1) as i32 - 3,
        )
    }

    fn generate_id(&mut self, game: &Game) -> Id {
        let view = game.get_view();
        let mut ids = Vec::from_iter(
            view.iter_units()
                .map(|unit| unit.id)
                .chain(view.iter_cities().map(|city| city.id)),
        );
        ids.push(Id(self.sample_below(40)));
        self.choose_item(&ids)
    }

    fn generate_unit_type(&mut self, game: &Game) -> String {
        let units = &game.get_rules().units;
        let mut ids = Vec::from_iter(units.iter().map(|(kind, _)| units.get_id(kind).as_str()));
        ids.extend(["worker", "worker", "knight", "warrior", "warrior"]);
        self.choose_item(&ids).to_owned()
    }
}
