//! Four combat systems written as formulas, against independently computed distributions.

use serde_json::Value;

use super::{create_duel, preview_outcomes};

#[test]
fn previews_match_the_reference_distributions() {
    let file: Value = serde_json::from_str(include_str!("reference_cases.json")).unwrap();
    let cases = file["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 22);
    for (index, case) in cases.iter().enumerate() {
        let model = &file["models"][case["model"].as_str().unwrap()];
        let (fixture, attack) = create_duel(model, [&case["attacker"], &case["defender"]]);
        let outcomes = preview_outcomes(&fixture, &attack).unwrap();
        let expected: Vec<(u32, u32, f64)> =
            serde_json::from_value(case["outcomes"].clone()).unwrap();
        assert_eq!(outcomes.len(), expected.len(), "case {index}");
        for (outcome, (attacker_hp, defender_hp, chance)) in outcomes.iter().zip(expected) {
            assert_eq!(
                (outcome.attacker_hp, outcome.defender_hp),
                (attacker_hp, defender_hp),
                "case {index}"
            );
            assert!(
                (outcome.chance - chance).abs() < 1e-9,
                "case {index}: {outcome:?}, expected {chance}"
            );
        }
    }
}
