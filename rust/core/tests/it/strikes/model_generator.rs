//! Seeded random strikes models and units.

use serde_json::{Value, json};
use spoils::Rng;

const OPERANDS: [&str; 10] = [
    "0",
    "1",
    "2",
    "3",
    "unit.hp",
    "opponent.hp",
    "unit.power",
    "opponent.power",
    "unit.max_hp",
    "is_attacker",
];
const EXTREME_OPERANDS: [&str; 6] = [
    "9223372036854775807",
    "-9223372036854775808",
    "4294967296",
    "-1",
    "999",
    "100",
];
const OPERATORS: [&str; 12] = [
    "+", "+", "-", "*", "/", "%", "<", ">=", "==", "!=", "and", "or",
];

/// Each formula field other than `damage`, with the range of its ordinary values.
const FIELDS: [(&str, i32, i32); 10] = [
    ("weight", 1, 5),
    ("strike_count", 1, 3),
    ("hits_per_strike", 1, 2),
    ("priority", 0, 1),
    ("round_count", 1, 3),
    ("hit_chance", 30, 110),
    ("critical_percent", -20, 60),
    ("roll_min", -1, 1),
    ("roll_max", 0, 3),
    ("drain_percent", -50, 150),
];

pub struct ModelGenerator {
    rng: Rng,
    /// Whether formulas are unbounded, and include the limits of `i64`.
    is_extreme: bool,
}

impl ModelGenerator {
    pub fn new(seed: u64, is_extreme: bool) -> Self {
        Self {
            rng: Rng::new(seed),
            is_extreme,
        }
    }

    pub fn generate_side(&mut self) -> Value {
        let max_hp = self
            .rng
            .sample_range(1..=if self.is_extreme { 10_000 } else { 25 });
        let (hp, power) = (
            self.rng.sample_range(1..=max_hp),
            self.rng.sample_range(0..=9),
        );
        json!({"hp": hp, "max_hp": max_hp, "stats": {"power": power}})
    }

    pub fn generate_model(&mut self) -> Value {
        let order = self.sample_item(&["alternating", "weighted"]);
        let damage = self.generate_formula(
            3,
            &["roll", "is_critical", "unit.was_hit", "opponent.was_hit"],
        );
        let damage = if self.is_extreme {
            damage
        } else {
            format!("({damage}) % 5 + roll + 2 * is_critical")
        };
        let mut model = json!({"type": "strikes", "order": order, "damage": damage});
        for (field, min, max) in FIELDS {
            let formula = self.generate_formula(2, &[]);
            // The variable defers the check of limits from loading to the attack.
            model[field] = json!(if self.is_extreme && self.rng.sample_range(0..=2) == 0 {
                format!("({formula}) + is_attacker")
            } else {
                let offset = self.rng.sample_range(0..=99);
                format!(
                    "{min} + abs(({formula}) + unit.power * {offset}) % {} * turn",
                    max - min + 1
                )
            });
        }
        model
    }

    fn generate_formula(&mut self, depth: u32, extra_operands: &[&'static str]) -> String {
        if depth == 0 {
            let extreme_operands = if self.is_extreme {
                &EXTREME_OPERANDS[..]
            } else {
                &[]
            };
            return self
                .sample_item(&[&OPERANDS, extreme_operands, extra_operands].concat())
                .into();
        }
        let [first, second, third] =
            [(); 3].map(|()| self.generate_formula(depth - 1, extra_operands));
        match self.rng.sample_range(0..=9) {
            0 => format!("({first} if {second} else {third})"),
            1 => format!("clamp({first}, {second}, {third})"),
            2 => format!("{}({first}, {second})", self.sample_item(&["min", "max"])),
            3 => format!("{}({first})", self.sample_item(&["abs", "-", "not "])),
            4 => first,
            _ => format!("({first} {} {second})", self.sample_item(&OPERATORS)),
        }
    }

    fn sample_item(&mut self, items: &[&'static str]) -> &'static str {
        items[self.rng.sample_range(0..=items.len() as u32 - 1) as usize]
    }
}
