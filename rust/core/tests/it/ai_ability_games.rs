//! Complete AI games under the rules in `ai_ability_rule_set.json`, with both combat models.

use std::fs;
use std::sync::Arc;

use serde_json::{Value, json};
use spoils::ai::{NodeBudget, Planner, TurnPlanner};
use spoils::{Command, Event, PlayerId, Rules, Session, View};
use spoils_bench::games::{PERSONALITIES, duel};

use crate::support::{count_events, get_repository_path, load_session};

const MAX_TURNS: u32 = 200;
const MODEL_TYPES: [&str; 2] = ["ratio", "strikes"];

/// The built-in AI, without the promotions and actions of `player_id`.
#[derive(Clone, Debug)]
struct FilteredPlanner {
    inner: TurnPlanner,
    player_id: PlayerId,
}

impl Planner for FilteredPlanner {
    fn plan_next_command(&mut self, view: View, budget: &mut NodeBudget) -> Option<Command> {
        std::iter::from_fn(|| self.inner.plan_next_command(view, budget)).find(|command| {
            view.get_viewer() != self.player_id
                || !matches!(
                    command,
                    Command::PromoteUnit { .. } | Command::UseAbility(_)
                )
        })
    }

    fn save_memory(&self) -> Value {
        self.inner.save_memory()
    }

    fn load_memory(&mut self, memory: Value) {
        self.inner.load_memory(memory);
    }
}

fn load_rules(model_type: &str, advance_on_kill: bool) -> Arc<Rules> {
    let path = get_repository_path("rust/core/tests/it/ai_ability_rule_set.json");
    let mut patch: Value = serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap();
    patch["combat_balance"]["advance_on_kill"] = json!(advance_on_kill);
    if model_type == "strikes" {
        let damage = "20 * unit.attack * (100 + unit.modifier_percent) / (1 + opponent.defense * (100 + opponent.modifier_percent))";
        patch["combat_model"] =
            json!({"type": "strikes", "strike_count": 2, "hit_chance": 75, "damage": damage});
    }
    Arc::new(Rules::from_patch(&serde_json::from_value(patch).unwrap()).unwrap())
}

fn is_running(session: &Session, max_turns: u32) -> bool {
    let view = session.game().get_view();
    !view.is_over() && view.get_turn() <= max_turns
}

#[test]
fn ai_duels_with_abilities_end_and_keep_invariants() {
    for model_type in MODEL_TYPES {
        let mut events = Vec::<Event>::new();
        for (seed, advance_on_kill) in [(0, true), (1, false), (4, false)] {
            let rules = load_rules(model_type, advance_on_kill);
            let mut session = Session::from(duel(&rules, ["warlord", "raider"], seed));
            while is_running(&session, MAX_TURNS) {
                events.extend(session.submit(&Command::EndTurn { run_ai: true }).unwrap());
                session.game().check_invariants().unwrap();
            }
            assert!(
                session.game().get_view().is_over(),
                "{model_type}, seed {seed}"
            );
        }
        for event_type in [
            "ability_used",
            "ability_added",
            "unit_damaged",
            "city_conquered",
        ] {
            assert!(
                count_events(&events, event_type) >= 3,
                "{model_type}: {event_type}"
            );
        }
    }
}

#[test]
fn ai_steps_with_abilities_are_identical_when_reloaded_within_a_turn() {
    for model_type in MODEL_TYPES {
        let mut session = Session::from(duel(
            &load_rules(model_type, true),
            ["warlord", "raider"],
            0,
        ));
        let (mut reloaded, mut events) = (load_session(&session.save_text()), Vec::new());
        while is_running(&session, 40) {
            let (command, step_events) = session.step_ai().unwrap();
            let needs_reload = matches!(
                command,
                Command::Attack(_)
                    | Command::UseAbility(_)
                    | Command::PromoteUnit { .. }
                    | Command::EndUnitTurn { .. }
            );
            let reload = |session: &mut Session| {
                if needs_reload {
                    session.load_text(&session.save_text()).unwrap();
                }
            };
            reload(&mut reloaded);
            assert_eq!(reloaded.step_ai().unwrap().0, command, "{model_type}");
            reload(&mut reloaded);
            events.extend(step_events);
        }
        assert_eq!(reloaded.game().state_hash(), session.game().state_hash());
        assert!(count_events(&events, "ability_used") > 0, "{model_type}");
    }
}

#[test]
#[ignore = "prints the figures in docs/ai.md"]
fn print_ability_win_rates() {
    for model_type in MODEL_TYPES {
        let rules = load_rules(model_type, true);
        let (mut win_count, mut loss_count, mut undecided_count) = (0, 0, 0);
        for seed in 1000..1050 {
            for player_id in [PlayerId(1), PlayerId(2)] {
                let personality = PERSONALITIES[seed as usize % PERSONALITIES.len()];
                let mut session = Session::from(duel(&rules, [personality; 2], seed));
                let inner = TurnPlanner::default();
                session.set_planner(
                    Box::new(FilteredPlanner { inner, player_id }),
                    NodeBudget::UNLIMITED,
                );
                while is_running(&session, MAX_TURNS) {
                    session.submit(&Command::EndTurn { run_ai: true }).unwrap();
                }
                match session.game().get_view().get_winner_id() {
                    None => undecided_count += 1,
                    Some(winner_id) if winner_id == player_id => loss_count += 1,
                    Some(_) => win_count += 1,
                }
            }
        }
        println!(
            "{model_type}: {win_count} wins, {loss_count} losses and {undecided_count} undecided"
        );
    }
}
