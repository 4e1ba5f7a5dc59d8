//! `Session::set_planner`: custom planners and the node budget.

use serde_json::{Value, json};
use spoils::ai::{NodeBudget, Planner, TurnPlanner};
use spoils::war::Posture;
use spoils::{Cell, Command, Game, Id, Rules, Session, View};

use crate::support::{BLUE, GameFixture, RED, assign_ai_personality, count_events};

/// Moves its first unit to the column given by its call count, which only its memory holds.
#[derive(Clone, Debug, Default)]
struct CountingPlanner {
    call_count: i32,
}

const NODE_BUDGET: NodeBudget = NodeBudget(7);

impl Planner for CountingPlanner {
    fn plan_next_command(&mut self, view: View, budget: &mut NodeBudget) -> Option<Command> {
        assert_eq!((view.get_viewer(), *budget), (RED, NODE_BUDGET));
        assert!(budget.try_consume_node());
        self.call_count += 1;
        Some(create_move(
            view.iter_units_of(RED).next()?.id,
            self.call_count,
        ))
    }

    fn save_memory(&self) -> Value {
        json!(self.call_count)
    }

    fn load_memory(&mut self, memory: Value) {
        self.call_count = serde_json::from_value(memory).unwrap_or_default();
    }
}

fn create_move(unit_id: Id, x: i32) -> Command {
    Command::MoveUnit {
        unit_id,
        cell: Cell(x, 0),
    }
}

#[test]
fn custom_planner_runs_the_ai_player_and_its_memory_survives_save_and_load() {
    let mut fixture = GameFixture::from_rows(&["....."]);
    let unit_id = fixture.spawn_unit_at("horseman", RED, 0, 0);
    assign_ai_personality(&mut fixture.game, RED, "");
    let mut session = Session::from(fixture.game);
    session.set_planner(Box::new(CountingPlanner::default()), NODE_BUDGET);
    for x in [1, 2] {
        assert_eq!(session.step_ai().unwrap().0, create_move(unit_id, x));
    }

    let mut restored = Session::new(Rules::built_in(), 0);
    restored.set_planner(Box::new(CountingPlanner::default()), NODE_BUDGET);
    restored.load_text(&session.save_text()).unwrap();
    assert_eq!(restored.step_ai().unwrap().0, create_move(unit_id, 3));
}

#[test]
fn built_in_planner_with_zero_budget_does_not_attack_and_ends_its_turn() {
    for (budget, expected_combat_count) in [(NodeBudget::UNLIMITED, 1), (NodeBudget(0), 0)] {
        let mut fixture = GameFixture::from_rows(&["..."]);
        fixture.spawn_unit_at("champion", RED, 0, 0);
        fixture.spawn_unit_at("warrior", BLUE, 1, 0);
        assign_ai_personality(&mut fixture.game, RED, "");
        let mut session = Session::from(fixture.game);
        session.set_planner(Box::new(TurnPlanner::default()), budget);
        let events = session.submit(&Command::EndTurn { run_ai: true }).unwrap();
        assert_eq!(
            count_events(&events, "combat_resolved"),
            expected_combat_count
        );
        assert_eq!(session.game().get_view().get_current_player_id(), BLUE);
    }
}

/// Returns the same result on every call.
#[derive(Clone, Debug)]
struct ConstantPlanner(Option<Command>);

impl Planner for ConstantPlanner {
    fn plan_next_command(&mut self, _: View, _: &mut NodeBudget) -> Option<Command> {
        self.0.clone()
    }

    fn save_memory(&self) -> Value {
        Value::Null
    }

    fn load_memory(&mut self, _: Value) {}
}

#[test]
fn missing_refused_or_unauthorized_planner_command_ends_the_turn() {
    let mut fixture = GameFixture::from_rows(&["....."]);
    let own_id = fixture.spawn_unit_at("warrior", RED, 0, 0);
    let foreign_id = fixture.spawn_unit_at("warrior", BLUE, 4, 0);
    assign_ai_personality(&mut fixture.game, RED, "");
    let mut expected = fixture.game.clone();
    expected
        .submit(&Command::EndTurn { run_ai: false })
        .unwrap();
    for command in [
        None,
        Some(create_move(own_id, 99)),
        Some(Command::RemoveUnit {
            unit_id: foreign_id,
        }),
        Some(Command::SetPostureOverride {
            unit_id: foreign_id,
            posture: Posture::Destroy,
        }),
    ] {
        let mut session = Session::from(fixture.game.clone());
        session.set_planner(Box::new(ConstantPlanner(command)), NODE_BUDGET);
        assert_eq!(
            session.step_ai().unwrap().0,
            Command::EndTurn { run_ai: false }
        );
        assert_eq!(session.game().state_hash(), expected.state_hash());
    }
}

#[test]
fn mapless_planner_only_answers_the_offers_of_ai_players() {
    let mut fixture = GameFixture::without_map();
    let (guard, captive) = (
        fixture.spawn_unit("warrior", RED),
        fixture.spawn_unit("worker", BLUE),
    );
    let offer_id = fixture.demand_ransom(guard, captive).id;
    let is_executed = |game: &Game, command| {
        let mut session = Session::from(game.clone());
        session.set_planner(Box::new(ConstantPlanner(Some(command))), NODE_BUDGET);
        session.step_ai().is_some()
    };
    assert!(!is_executed(
        &fixture.game,
        Command::RefuseRansom { offer_id }
    ));
    assign_ai_personality(&mut fixture.game, BLUE, "");
    assert!(is_executed(
        &fixture.game,
        Command::RefuseRansom { offer_id }
    ));
    assert!(!is_executed(
        &fixture.game,
        Command::RemoveUnit { unit_id: guard }
    ));
}
