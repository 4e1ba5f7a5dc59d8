//! Reads the rules in a save or replay, independently of this release's built-in data.

use once_cell::sync::Lazy;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Rules;
use crate::json::Problems;
use crate::rules::{RulesPatch, insert_format_1_values};

/// The frozen data of the release that wrote format 1.
#[derive(Deserialize)]
struct Format1Data {
    built_in: Map<String, Value>,
    /// For each category, the default value of each field of an entry.
    defaults: Map<String, Value>,
}

static FORMAT_1: Lazy<Format1Data> = Lazy::new(|| {
    serde_json::from_str(include_str!("format_1_rules.json")).expect("the embedded file is valid")
});

/// Builds the rules that `patch` meant when it was stored: whatever it omits has its format-1 value.
pub(super) fn resolve_stored_rules(patch: &RulesPatch) -> Result<Rules, Problems> {
    // An invalid patch is passed on unchanged, for the loader to report its problems.
    let Some(mut complete) = patch.normalize_keys() else {
        return Rules::from_patch(patch);
    };
    for (category, built_in) in &FORMAT_1.built_in {
        let stored = &mut complete[category];
        match (stored, FORMAT_1.defaults.get(category)) {
            (stored @ Value::Null, _) => *stored = built_in.clone(),
            (Value::Object(entries), Some(defaults)) => {
                for entry in entries.values_mut() {
                    insert_missing_fields(entry, defaults);
                }
            }
            (balance, _) => insert_missing_fields(balance, built_in),
        }
    }
    insert_format_1_values(&mut complete);
    Rules::from_patch(&RulesPatch(complete))
}

fn insert_missing_fields(object: &mut Value, defaults: &Value) {
    if let (Some(object), Some(defaults)) = (object.as_object_mut(), defaults.as_object()) {
        for (name, value) in defaults {
            object.entry(name).or_insert_with(|| value.clone());
        }
    }
}

/// This build has `test_only_field` in the balance and in every unit type, with the default 7.
#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use serde_json::json;

    use super::*;
    use crate::save::Replay;
    use crate::{Command, PlayerId, Session};

    fn get_added_values(rules: &Rules) -> Vec<u32> {
        let of_units = rules.units.iter().map(|(_, unit)| unit.test_only_field);
        of_units.chain([rules.balance.test_only_field]).collect()
    }

    #[test]
    fn format_1_fixtures_load_and_verify_with_added_rule_and_state_fields() {
        assert!(
            get_added_values(&Rules::built_in())
                .iter()
                .all(|&value| value == 7)
        );
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/compatibility/format_1");
        let mut fixture_count = 0;
        for entry in fs::read_dir(root).unwrap() {
            let directory = entry.unwrap().path();
            let read_file = |name| fs::read_to_string(directory.join(name)).unwrap();
            let mut session = Session::new(Rules::built_in(), 0);
            session.load_text(&read_file("save.json")).unwrap();
            assert!(
                get_added_values(session.game().get_rules())
                    .iter()
                    .all(|&value| value == 0)
            );

            let mut replay = Replay::from_text(&read_file("replay.json")).unwrap();
            replay.try_for_each(|events| events.map(drop)).unwrap();
            assert_eq!(
                replay.session().game().state_hash(),
                session.game().state_hash()
            );
            fixture_count += 1;
        }
        assert!(fixture_count > 0);
    }

    #[test]
    fn added_rule_and_state_fields_are_hashed_and_saved_once_they_are_used() {
        let mut session = Session::new(Rules::built_in(), 0);
        let save = include_str!("../../../../tests/compatibility/format_1/no_map/save.json");
        session.load_text(save).unwrap();
        let patch = json!({"combat_balance": {"test_only_field": 1}});
        let set_rules = Command::SetRules {
            rules: Box::new(RulesPatch(patch)),
        };
        let end_turn = Command::EndTurn { run_ai: true };
        for (issuer, command) in [(None, set_rules), (Some(PlayerId(1)), end_turn)] {
            let hash_before = session.game().state_hash();
            session
                .execute_command(issuer, &command, &mut Default::default())
                .unwrap();
            assert_ne!(session.game().state_hash(), hash_before);

            let mut loaded = Session::new(Rules::built_in(), 0);
            loaded.load_text(&session.save_text()).unwrap();
            assert_eq!(loaded.game().state_hash(), session.game().state_hash());
        }
        assert!(session.game().get_view().is_player_ready(PlayerId(1)));
    }
}
