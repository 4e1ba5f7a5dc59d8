//! Movement classes, the step rule, routes, the `move` order, threats and placement.

mod ai_games;
mod classes;
mod detours;
mod format_1;
mod move_orders;
mod oracle;
mod placement;
mod searches;
mod step_rule;

use serde_json::{Value, json};
use spoils::map::Grid;
use spoils::{Cell, Command};

use crate::support::{GameFixture, create_map_spec, create_rules_json};

/// Returns the test rules with `balance`, and with elimination disabled.
fn create_patch(mut balance: Value) -> Value {
    balance["elimination"] = "never".into();
    create_rules_json(balance)
}

fn create_fixture(patch: Value, grid: Grid, rows: &[&str]) -> GameFixture {
    let mut fixture = GameFixture::from_rules_json(patch);
    let map = Box::new(create_map_spec(grid, rows));
    fixture.submit_command(Command::SetMap { map });
    fixture
}

/// Creates a game on a `Square4` map, under rules with no optional movement mechanic.
fn create_square_fixture(rows: &[&str]) -> GameFixture {
    create_fixture(create_patch(json!({})), Grid::Square4, rows)
}

fn to_cells<const N: usize>(pairs: [(i32, i32); N]) -> Vec<Cell> {
    pairs.map(|(x, y)| Cell(x, y)).to_vec()
}
