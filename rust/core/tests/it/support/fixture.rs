//! A small game with shorthands for its commands and queries.

use std::sync::Arc;

use serde_json::{Value, json};
use spoils::map::Grid;
use spoils::war::{Controller, Offer, Posture, Unit};
use spoils::{Attack, Cell, Command, Event, Game, Id, PlayerEdit, PlayerId, Rules, Session};

use super::{create_map_spec, create_rules, create_rules_json};

pub const RED: PlayerId = PlayerId(1);
pub const BLUE: PlayerId = PlayerId(2);
pub const GREEN: PlayerId = PlayerId(3);

/// A game of three human players that checks its invariants after every command.
#[derive(Clone)]
pub struct GameFixture {
    pub game: Game,
}

impl GameFixture {
    pub fn without_map() -> Self {
        Self::with_balance(json!({"elimination": "never"}))
    }

    /// Creates a game on a `Square8` map, with elimination disabled.
    pub fn from_rows(rows: &[&str]) -> Self {
        Self::without_map().with_map(rows)
    }

    pub fn with_balance(balance: Value) -> Self {
        Self::with_rules(create_rules(balance))
    }

    #[track_caller]
    pub fn from_rules_json(patch: Value) -> Self {
        Self::with_rules(
            Rules::from_patch(&spoils::rules::RulesPatch(patch))
                .unwrap()
                .into(),
        )
    }

    pub fn with_rules(rules: Arc<Rules>) -> Self {
        let mut fixture = Self {
            game: Game::new(rules, 1),
        };
        for name in ["Red", "Blue", "Green"] {
            fixture.submit_json(json!({"type": "add_player", "name": name}));
        }
        fixture
    }

    pub fn with_map(mut self, rows: &[&str]) -> Self {
        self.submit_command(Command::SetMap {
            map: Box::new(create_map_spec(Grid::Square8, rows)),
        });
        self
    }

    #[track_caller]
    pub fn submit_command(&mut self, command: Command) -> Vec<Event> {
        let events = self.game.submit(&command).unwrap();
        self.game.check_invariants().unwrap();
        events
    }

    #[track_caller]
    pub fn submit_json(&mut self, command: Value) -> Vec<Event> {
        self.submit_command(serde_json::from_value(command).unwrap())
    }

    /// Returns the refusal code of `command`, and asserts that the state is unchanged.
    #[track_caller]
    pub fn get_refusal_code(&mut self, command: Value) -> &'static str {
        let before = self.game.state_hash();
        let refusal = self
            .game
            .submit(&serde_json::from_value(command).unwrap())
            .unwrap_err();
        assert_eq!(self.game.state_hash(), before);
        refusal.get_code()
    }

    #[track_caller]
    pub fn spawn_unit(&mut self, unit_type: &str, owner: PlayerId) -> Id {
        self.spawn_unit_at(unit_type, owner, 0, 0)
    }

    #[track_caller]
    pub fn spawn_unit_at(&mut self, unit_type: &str, owner: PlayerId, x: i32, y: i32) -> Id {
        self.submit_command(Command::SpawnUnit {
            unit_type: unit_type.into(),
            owner,
            cell: Cell(x, y),
        });
        self.game.get_view().iter_units().last().unwrap().id
    }

    #[track_caller]
    pub fn add_city(&mut self, owner: PlayerId, x: i32, y: i32) -> Id {
        self.submit_command(Command::AddCity {
            name: "Town".into(),
            owner,
            cell: Cell(x, y),
        });
        self.game.get_view().iter_cities().last().unwrap().id
    }

    #[track_caller]
    pub fn attack_target(&mut self, attacker: Id, target: Id, posture: Posture) -> Vec<Event> {
        self.submit_command(Command::Attack(
            Attack::new(attacker, target).with_posture(posture),
        ))
    }

    #[track_caller]
    pub fn get_attack_refusal_code(
        &mut self,
        attacker: Id,
        target: Id,
        posture: Posture,
    ) -> &'static str {
        self.get_refusal_code(json!({"type": "attack", "attacker_id": attacker, "target_id": target, "posture": posture}))
    }

    /// Attacks `target` with `Posture::Ransom` and returns the offer.
    #[track_caller]
    pub fn demand_ransom(&mut self, attacker: Id, target: Id) -> Offer {
        self.attack_target(attacker, target, Posture::Ransom);
        *self.game.get_view().find_offer_for_captive(target).unwrap()
    }

    #[track_caller]
    pub fn pay_ransom(&mut self, offer: Offer) -> Vec<Event> {
        self.set_gold(offer.owner, offer.price);
        self.submit_command(Command::AcceptRansom { offer_id: offer.id })
    }

    #[track_caller]
    pub fn move_unit(&mut self, unit_id: Id, x: i32, y: i32) -> Vec<Event> {
        self.submit_command(Command::MoveUnit {
            unit_id,
            cell: Cell(x, y),
        })
    }

    #[track_caller]
    pub fn get_move_refusal_code(&mut self, unit_id: Id, x: i32, y: i32) -> &'static str {
        self.get_refusal_code(json!({"type": "move_unit", "unit_id": unit_id, "cell": [x, y]}))
    }

    #[track_caller]
    pub fn end_turn(&mut self) -> Vec<Event> {
        self.submit_command(Command::EndTurn { run_ai: false })
    }

    /// Ends at least one turn, and continues until `player` is active.
    pub fn end_turns_until(&mut self, player: PlayerId) -> Vec<Event> {
        let mut events = self.end_turn();
        while self.game.get_view().get_current_player_id() != player {
            events.extend(self.end_turn());
        }
        events
    }

    pub fn set_gold(&mut self, player: PlayerId, gold: u64) {
        self.submit_json(json!({"type": "edit_player", "player_id": player, "gold": gold}));
    }

    pub fn set_hp(&mut self, unit: Id, hp: u32) {
        self.submit_json(json!({"type": "edit_unit", "unit_id": unit, "hp": hp}));
    }

    pub fn set_civilian_posture(
        &mut self,
        player_id: PlayerId,
        other_player_id: PlayerId,
        posture: Posture,
    ) {
        self.submit_command(Command::SetCivilianPosture {
            player_id,
            other_player_id,
            posture,
        });
    }

    pub fn make_peace(&mut self, player_id: PlayerId, other_player_id: PlayerId) {
        self.submit_command(Command::SetAtWar {
            player_id,
            other_player_id,
            at_war: false,
        });
    }

    #[track_caller]
    pub fn get_unit(&self, id: Id) -> &Unit {
        self.game.get_view().get_unit(id).unwrap()
    }

    pub fn get_unit_type_id(&self, id: Id) -> &str {
        self.game.get_view().get_unit_type_id(self.get_unit(id))
    }

    pub fn has_entity(&self, id: Id) -> bool {
        self.game.get_view().get_owner_id(id).is_ok()
    }

    pub fn get_gold(&self, player: PlayerId) -> u64 {
        self.game.get_view().get_player(player).unwrap().gold
    }

    pub fn count_offers(&self) -> usize {
        self.game.get_view().iter_offers().count()
    }

    #[track_caller]
    pub fn get_cell(&self, id: Id) -> (i32, i32) {
        let Cell(x, y) = self.game.get_view().find_cell(id).unwrap();
        (x, y)
    }

    pub fn get_moves_left(&self, id: Id) -> u16 {
        self.game
            .get_view()
            .get_board()
            .unwrap()
            .find_placement(id)
            .unwrap()
            .moves_left
    }

    pub fn has_order(&self, id: Id) -> bool {
        self.game
            .get_view()
            .get_board()
            .unwrap()
            .find_order(id)
            .is_some()
    }
}

/// Creates a game with no map and with the further types in `units`. Each side strikes
/// `1 + extra_strikes` times for `attack` damage.
pub fn create_strikes_fixture(mut units: Value) -> GameFixture {
    units["champion"] = json!({"attack": 90, "defense": 90, "stats": {"extra_strikes": 0}});
    let model = json!({"type": "strikes", "strike_count": "1 + unit.extra_strikes", "damage": "unit.attack"});
    let mut rules = create_rules_json(json!({"elimination": "never"}));
    (rules["units"].as_object_mut().unwrap()).extend(units.as_object().unwrap().clone());
    rules["combat_model"] = model;
    let rules = Rules::from_patch(&serde_json::from_value(rules).unwrap()).unwrap();
    GameFixture::with_rules(rules.into())
}

/// Runs Red's turn with the AI, and ends the other players' turns.
pub fn play_ai_turn(fixture: &mut GameFixture, personality: &str) -> Vec<Event> {
    assign_ai_personality(&mut fixture.game, RED, personality);
    let mut session = Session::from(fixture.game.clone());
    let events = session.submit(&Command::EndTurn { run_ai: true }).unwrap();
    fixture.game = session.game().clone();
    if !fixture.game.get_view().is_over() {
        fixture.end_turns_until(RED);
    }
    events
}

pub fn assign_ai_personality(game: &mut Game, player_id: PlayerId, personality: &str) {
    let edit = PlayerEdit {
        player_id,
        controller: Some(Controller::Ai),
        personality: Some(personality.into()),
        ..PlayerEdit::default()
    };
    game.submit(&Command::EditPlayer(edit)).unwrap();
}
