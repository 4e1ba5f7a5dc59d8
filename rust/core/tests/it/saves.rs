//! A loaded game continues identically.

use std::collections::HashMap;

use serde_json::{Value, json};
use spoils::{Command, Session};

use crate::support::{CommandGenerator, GameFixture, load_session};

/// Sorts keys and converts each number to a float of 14 digits, as Godot's `JSON` does.
fn apply_godot_json_conversion(value: &mut Value) {
    match value {
        Value::Number(number) => {
            let shortened = format!("{:.13e}", number.as_f64().unwrap());
            *value = json!(shortened.parse::<f64>().unwrap());
        }
        Value::Array(items) => items.iter_mut().for_each(apply_godot_json_conversion),
        Value::Object(fields) => {
            fields.sort_keys();
            fields.values_mut().for_each(apply_godot_json_conversion);
        }
        _ => {}
    }
}

fn round_trip_through_godot(text: &str) -> String {
    let mut value = serde_json::from_str(text).unwrap();
    apply_godot_json_conversion(&mut value);
    serde_json::to_string_pretty(&value).unwrap()
}

#[test]
fn game_is_identical_when_reloaded_after_every_command() {
    for seed in 0..24 {
        let mut generator = CommandGenerator::new(seed);
        let mut reference = Session::from(generator.generate_game());
        let mut reloaded = load_session(&reference.save_text());
        for index in 0..150 {
            let Ok(command) =
                spoils::json::from_value(generator.generate_command(reference.game()))
            else {
                continue;
            };
            let result = reference.submit(&command);
            assert_eq!(reloaded.submit(&command), result, "seed {seed}");
            if result.is_ok() {
                let text = reloaded.save_text();
                assert_eq!(text, reference.save_text(), "seed {seed}: {command:?}");
                let text = if index % 10 == 0 {
                    round_trip_through_godot(&text)
                } else {
                    text
                };
                reloaded.load_text(&text).unwrap();
            }
        }
    }
}

#[test]
fn equal_hashes_imply_equal_states() {
    let mut positions = HashMap::new();
    for seed in 0..20 {
        let mut generator = CommandGenerator::new(seed);
        let mut game = generator.generate_game();
        for _ in 0..150 {
            let command = spoils::json::from_value::<Command>(generator.generate_command(&game));
            if command.is_ok_and(|command| game.submit(&command).is_ok()) {
                let text = Session::from(game.clone()).save_text();
                let earlier = positions.insert(game.state_hash(), text.clone());
                assert!(earlier.is_none_or(|earlier| earlier == text), "seed {seed}");
            }
        }
    }
    assert!(positions.len() > 1000, "{}", positions.len());
}

#[test]
fn hash_covers_the_rules_but_not_their_meta() {
    let get_hash = |balance| GameFixture::with_balance(balance).game.state_hash();
    let default_hash = get_hash(json!({}));
    assert_ne!(
        get_hash(json!({"denial_value_factor": 1.001})),
        default_hash
    );
    assert_eq!(get_hash(json!({"meta": {"author": "me"}})), default_hash);
}

#[test]
fn long_fractions_and_large_seeds_survive_godot_json() {
    let balance = json!({
        "denial_value_factor": 1.0 / 3.0,
        "default_ransom_multiplier": 99.999_999_999_499_99,
        "recruit_cost_multiplier": 0.1 + 0.2,
        "meta": {"z": 2.0 / 3.0, "a": [1, 2.0]},
    });
    let mut session = Session::from(GameFixture::with_balance(balance).game);
    let seed = u64::MAX - 1;
    session.submit(&Command::SetSeed { seed }).unwrap();
    let restored = load_session(&round_trip_through_godot(&session.save_text()));
    assert_eq!(restored.game().state_hash(), session.game().state_hash());
}
