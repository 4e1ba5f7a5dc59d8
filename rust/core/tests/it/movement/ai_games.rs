//! Complete AI games under each movement mechanic.

use std::sync::Arc;

use serde_json::{Value, json};
use spoils::rules::RulesPatch;
use spoils::{Command, Rules, Session};
use spoils_bench::games::duel;

use crate::support::count_events;

const MAX_TURNS: u32 = 200;
const GAME_COUNT: u64 = 6;

/// Returns the built-in rules with `balance`. With classes, foot units embark and mounted units avoid marsh.
fn create_rules(balance: &Value, has_classes: bool) -> Arc<Rules> {
    let RulesPatch(mut patch) = Rules::built_in().to_patch();
    patch["combat_balance"] = balance.clone();
    if has_classes {
        for id in ["spearman", "archer", "founder"] {
            patch["units"][id]["movement_class"] = "foot".into();
        }
        patch["units"]["horseman"]["movement_class"] = "mounted".into();
        patch["terrain"]["water"]["move_cost"] = json!({"foot": 2});
        patch["terrain"]["marsh"]["move_cost"] = json!({"default": 3, "mounted": null});
        patch["terrain"]["forest"]["move_cost"] = json!({"default": 3, "foot": 1});
    }
    Rules::from_patch(&RulesPatch(patch)).unwrap().into()
}

#[test]
fn ai_fights_and_wins_under_each_movement_mechanic() {
    for (balance, has_classes) in [
        (json!({"zone_of_control": "stop_on_entry"}), false),
        (json!({"zone_of_control": "stop_between"}), false),
        (json!({"strict_move_cost": true}), false),
        (json!({}), true),
        (
            json!({"zone_of_control": "stop_on_entry", "strict_move_cost": true, "attack_requires_movement": false}),
            true,
        ),
    ] {
        let (rules, mut finished_count) = (create_rules(&balance, has_classes), 0);
        for seed in 0..GAME_COUNT {
            let (mut session, mut combat_count) =
                (Session::from(duel(&rules, ["warlord", "raider"], seed)), 0);
            while let view = session.game().get_view()
                && !view.is_over()
                && view.get_turn() <= MAX_TURNS
            {
                let events = session.submit(&Command::EndTurn { run_ai: true }).unwrap();
                combat_count += count_events(&events, "combat_resolved");
                session.game().check_invariants().unwrap();
            }
            assert!(combat_count >= 10, "{balance}, seed {seed}: {combat_count}");
            finished_count += u64::from(session.game().get_view().is_over());
        }
        assert!(
            finished_count >= GAME_COUNT - 2,
            "{balance}, {has_classes}: {finished_count}"
        );
    }
}
