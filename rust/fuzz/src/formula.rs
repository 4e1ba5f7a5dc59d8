//! The formula reader.

use std::sync::Arc;

use spoils::formula::{Binding, Formula, Reference};
use spoils::{Rules, Session};

const VALUES: [i64; 7] = [0, 1, -1, 7, 100, i64::MIN, i64::MAX];

/// Checks constant folding, then uses the text as the `damage` of a strikes model.
pub fn read_formula(bytes: &[u8]) -> Option<Session> {
    let text = str::from_utf8(bytes).ok()?;
    let get_index = |reference: &Reference| Ok(reference.path.concat().len() % VALUES.len());
    let formula = Formula::compile(text, get_index)
        .inspect_err(|error| assert!((1..=text.chars().count() + 1).contains(&error.column)))
        .ok()?;
    let expected = formula.evaluate(|&index| VALUES[index]);
    for bound_mask in [0b010_1010, 0b101_0101, 0b111_1111] {
        let bound = formula.bind_variables(|&index| match bound_mask >> index & 1 {
            1 => Binding::Constant(VALUES[index]),
            _ => Binding::Variable(index),
        });
        assert_eq!(bound.evaluate(|&index| VALUES[index]), expected);
    }

    let model = serde_json::json!({
        "type": "strikes", "strike_count": 2, "hit_chance": 70, "critical_percent": 10,
        "roll_max": 3, "drain_percent": 50, "damage": text,
    });
    let rules = Rules::from_files([("combat_model.json", model.to_string().as_bytes())]).ok()?;
    Some(crate::one_of_each(Arc::new(rules)))
}
