//! Timed abilities.

use serde_json::{Value, json};
use spoils::war::AbilityHolder;

use super::fixture::{AbilityFixture, NO_MAP, OPEN_MAP};
use crate::support::{BLUE, GREEN, RED, count_events, get_single_event};

fn create_abilities() -> Value {
    json!({
        "poisoned": {"effects": [{"stat": "defense", "add": -1}], "triggers": [{"on": "turn_start", "damage": 1}]},
        "slowed": {"effects": [{"stat": "movement", "add": -1}]},
        "plague": {"triggers": [{"on": "turn_start", "when": "turn == 2", "radius": 1, "add_ability": "poisoned", "turns": 2}]},
    })
}

#[test]
fn duration_covers_as_many_own_turns_and_triggers_for_every_player_order() {
    let players = [RED, BLUE, GREEN];
    for (turns, elapsed_turn_count, is_player_held) in [1, 3].into_iter().flat_map(|turns| {
        (0..6).flat_map(move |elapsed| [false, true].map(|flag| (turns, elapsed, flag)))
    }) {
        for owner in players {
            let mut fixture = AbilityFixture::from_abilities(create_abilities(), OPEN_MAP);
            let unit = fixture.spawn_unit_at("warrior", owner, 0, 0);
            for _ in 0..elapsed_turn_count {
                fixture.end_turn();
            }
            match is_player_held {
                true => fixture.add_player_ability(owner, "poisoned", turns),
                false => drop(fixture.add_ability(unit, "poisoned", turns)),
            }
            let (mut own_turn_count, mut events) = (0, Vec::new());
            for _ in 0..15 {
                own_turn_count += u32::from(
                    fixture.get_view().get_current_player_id() == owner
                        && fixture.get_stat(unit, "defense") == 9,
                );
                events.extend(fixture.end_turn());
            }
            assert_eq!(
                (own_turn_count, count_events(&events, "unit_damaged")),
                (turns, turns as usize),
                "player {owner}, added after {elapsed_turn_count} turns"
            );
            assert_eq!(
                get_single_event(&events, "ability_removed")["reason"],
                "expired"
            );
        }
    }
}

#[test]
fn without_a_map_a_duration_counts_rounds() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities(), NO_MAP);
    let units = [RED, BLUE].map(|owner| fixture.spawn_unit("warrior", owner));
    for unit in units {
        fixture.add_ability(unit, "poisoned", 2);
    }
    for expected in [(9, 99), (10, 98), (10, 98)] {
        fixture.end_turn();
        assert_eq!(
            units.map(|id| (fixture.get_stat(id, "defense"), fixture.get_hp(id))),
            [expected; 2]
        );
    }
}

#[test]
fn timed_movement_penalty_limits_as_many_turns_for_the_active_and_a_waiting_player() {
    for owner in [RED, BLUE] {
        let mut fixture = AbilityFixture::from_abilities(create_abilities(), OPEN_MAP);
        let unit = fixture.spawn_unit_at("warrior", owner, 0, 0);
        fixture.add_ability(unit, "slowed", 2);
        if owner != RED {
            fixture.end_turn();
        }
        for expected in [1, 1, 2] {
            assert_eq!(fixture.get_moves_left(unit), expected, "player {owner}");
            fixture.end_turns_until(owner);
        }
    }
}

#[test]
fn ability_added_by_a_turn_start_trigger_fires_equally_often_for_lower_and_higher_unit_ids() {
    for owner in [RED, BLUE] {
        let mut fixture = AbilityFixture::from_abilities(create_abilities(), OPEN_MAP);
        let earlier = fixture.spawn_unit_at("warrior", owner, 0, 0);
        fixture.spawn_holder("warrior", owner, [1, 0], &["plague"]);
        let later = fixture.spawn_unit_at("warrior", owner, 2, 0);
        let events = Vec::from_iter((0..15).flat_map(|_| fixture.end_turn()));
        let count_damage = |id| {
            events.iter().filter(|event| matches!(event, spoils::Event::UnitDamaged { unit_id, .. } if *unit_id == id)).count()
        };
        assert_eq!([earlier, later].map(count_damage), [2, 2]);
    }
}

#[test]
fn permanent_turn_start_trigger_fires_once_a_round_from_round_two_for_every_player() {
    let mut fixture = AbilityFixture::new(
        json!({"abilities": create_abilities(), "combat_balance": {"unit_heal": 0}}),
        OPEN_MAP,
    );
    let units = [(RED, 0), (BLUE, 2), (GREEN, 4)]
        .map(|(owner, x)| fixture.spawn_holder("warrior", owner, [x, 0], &["poisoned"]));
    for expected in [100, 99, 98] {
        fixture.end_turns_until(GREEN);
        assert_eq!(units.map(|id| fixture.get_hp(id)), [expected; 3]);
    }
}

#[test]
fn adding_a_held_ability_keeps_the_longer_duration() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities(), NO_MAP);
    let unit = fixture.spawn_unit("warrior", RED);
    for (turns, expected) in [
        (3, Some(3)),
        (1, Some(3)),
        (5, Some(5)),
        (0, None),
        (9, None),
    ] {
        fixture.add_ability(unit, "slowed", turns);
        let held = fixture
            .get_view()
            .get_added_abilities(AbilityHolder::Unit(unit));
        assert_eq!(
            Vec::from_iter(held.iter().map(|held| held.turns_left)),
            [expected]
        );
    }
}

#[test]
fn invalid_additions_and_removals_are_refused() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities(), NO_MAP);
    let unit = fixture.spawn_unit("warrior", RED);
    for (command, expected) in [
        (
            json!({"type": "add_ability", "unit_id": unit, "ability": "slowd"}),
            "unknown_type",
        ),
        (
            json!({"type": "add_ability", "unit_id": unit, "ability": "slowed", "turns": 4_000_000_000_u32}),
            "bad_value",
        ),
        (
            json!({"type": "add_ability", "unit_id": unit, "player_id": RED, "ability": "slowed"}),
            "bad_value",
        ),
        (
            json!({"type": "add_ability", "ability": "slowed"}),
            "unknown_unit",
        ),
        (
            json!({"type": "remove_ability", "unit_id": unit, "ability": "slowed"}),
            "ability_not_held",
        ),
    ] {
        assert_eq!(
            fixture.get_refusal_code(command.clone()),
            expected,
            "{command}"
        );
    }
}
