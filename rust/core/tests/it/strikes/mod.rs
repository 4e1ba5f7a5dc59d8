//! The strikes model, from its formulas to the events of an attack.

mod errors;
mod model_generator;
mod properties;
mod reference_cases;

use serde_json::{Value, json};
use spoils::combat::JointOutcome;
use spoils::{Attack, Refusal};

use crate::support::{BLUE, GameFixture, RED};

/// Returns a game under `model` and an attack between two units. Each of `sides` has `hp`,
/// `max_hp` and `stats`, and the attacker is first.
fn create_duel(model: &Value, sides: [&Value; 2]) -> (GameFixture, Attack) {
    let [attacker_type, defender_type] = sides.map(
        |side| json!({"attack": 1, "defense": 1, "max_hp": side["max_hp"], "stats": side["stats"]}),
    );
    let units = json!({"attacker": attacker_type, "defender": defender_type});
    let mut fixture = GameFixture::without_map();
    fixture.submit_json(
        json!({"type": "set_rules", "rules": {"combat_model": model, "units": units}}),
    );
    let ids = [
        fixture.spawn_unit("attacker", RED),
        fixture.spawn_unit("defender", BLUE),
    ];
    for (id, side) in ids.into_iter().zip(sides) {
        fixture.set_hp(id, serde_json::from_value(side["hp"].clone()).unwrap());
    }
    (fixture, Attack::new(ids[0], ids[1]))
}

fn preview_outcomes(fixture: &GameFixture, attack: &Attack) -> Result<Vec<JointOutcome>, Refusal> {
    Ok(fixture.game.preview(attack)?.plan.combat.list_outcomes())
}
