//! The state transitions of the attack-city mission.

use serde_json::{Value, json};
use spoils::board::MissionState;
use spoils::{Event, Id};

use crate::support::{
    BLUE, GREEN, GameFixture, RED, get_reason_and_cause, get_single_event, list_event_types,
};

/// Red's unit in the first cell of row 0, on a mission against Blue's city in the last cell.
struct MissionFixture {
    fixture: GameFixture,
    unit_id: Id,
    city: Id,
}

impl MissionFixture {
    fn new(unit_type: &str, rows: &[&str]) -> Self {
        let mut fixture = GameFixture::from_rows(rows);
        let unit_id = fixture.spawn_unit_at(unit_type, RED, 0, 0);
        let city = fixture.add_city(BLUE, rows[0].len() as i32 - 1, 0);
        let mut mission = Self {
            fixture,
            unit_id,
            city,
        };
        mission.order_attack(unit_id);
        mission
    }

    fn order_attack(&mut self, unit: Id) -> Vec<Event> {
        (self.fixture)
            .submit_json(json!({"type": "attack_city", "unit_ids": [unit], "city_id": self.city}))
    }

    fn play_round(&mut self) -> Vec<Event> {
        self.fixture.end_turns_until(RED)
    }

    /// Returns the number of rounds until the mission ends, and their events.
    fn run_until_ended(&mut self) -> (u32, Vec<Event>) {
        let (mut round_count, mut events) = (0, Vec::new());
        while self.fixture.has_order(self.unit_id) {
            events.extend(self.play_round());
            round_count += 1;
            assert!(round_count < 40, "the mission did not end within 40 rounds");
        }
        (round_count, events)
    }

    fn get_state(&self) -> MissionState {
        self.fixture
            .game
            .get_view()
            .find_board()
            .and_then(|board| board.find_mission(self.unit_id))
            .unwrap()
            .state
    }

    fn get_unit_cell(&self) -> (i32, i32) {
        self.fixture.get_cell(self.unit_id)
    }

    fn set_city_hp(&mut self, hp: u32) {
        (self.fixture).submit_json(json!({"type": "edit_city", "city_id": self.city, "hp": hp}));
    }
}

/// Returns one approaching and one attacking mission.
fn create_mission_in_each_state() -> [MissionFixture; 2] {
    let states = [
        (".........", MissionState::Approaching),
        ("..", MissionState::Attacking),
    ];
    states.map(|(row, state)| {
        let mut mission = MissionFixture::new("warrior", &[row, row]);
        mission.play_round();
        assert_eq!(mission.get_state(), state);
        mission
    })
}

#[test]
fn mission_approaches_and_attacks_with_remaining_moves() {
    let mut mission = MissionFixture::new("warrior", &["....."]);
    assert!(!list_event_types(&mission.play_round()).contains(&"combat_resolved"));
    assert_eq!(
        (mission.get_unit_cell(), mission.get_state()),
        ((2, 0), MissionState::Approaching)
    );
    assert_eq!(
        get_single_event(&mission.play_round(), "combat_resolved")["defender_id"],
        json!(mission.city)
    );
    assert_eq!(
        (mission.get_unit_cell(), mission.get_state()),
        ((3, 0), MissionState::Attacking)
    );
}

#[test]
fn mission_attacks_next_turn_when_it_arrives_without_moves() {
    let mut mission = MissionFixture::new("warrior", &["...."]);
    assert!(!list_event_types(&mission.play_round()).contains(&"combat_resolved"));
    assert_eq!(mission.get_state(), MissionState::Attacking);
    get_single_event(&mission.play_round(), "combat_resolved");
}

#[test]
fn mission_attacks_when_adjacent_and_unable_to_move() {
    let mut mission = MissionFixture::new("warrior", &["..", "^^"]);
    get_single_event(&mission.play_round(), "combat_resolved");
}

#[test]
fn mission_emits_city_conquered_before_mission_ended() {
    let mut mission = MissionFixture::new("champion", &["..."]);
    let events = mission.play_round();
    let find_event_index = |name| list_event_types(&events).iter().position(|&it| it == name);
    assert_eq!(
        get_single_event(&events, "city_conquered")["priority"],
        "high"
    );
    assert!(find_event_index("city_conquered") < find_event_index("mission_ended"));
    assert_eq!(
        get_reason_and_cause(&events, "mission_ended"),
        ["conquered", "took_city"]
    );
    assert!(!mission.fixture.has_order(mission.unit_id));
}

#[test]
fn direct_conquest_ends_an_approaching_mission() {
    let mut mission = MissionFixture::new("champion", &[".."]);
    let events = mission
        .fixture
        .attack_target(mission.unit_id, mission.city, Default::default());
    assert_eq!(
        get_reason_and_cause(&events, "mission_ended"),
        ["conquered", "took_city"]
    );
}

#[test]
fn mission_ends_as_already_ours_when_another_own_unit_conquers() {
    for mut mission in create_mission_in_each_state() {
        let champion = (mission.fixture).spawn_unit_at(
            "champion",
            RED,
            mission.fixture.get_cell(mission.city).0,
            1,
        );
        let events = mission
            .fixture
            .attack_target(champion, mission.city, Default::default());
        assert_eq!(
            get_single_event(&events, "city_conquered")["unit_id"],
            json!(champion)
        );
        assert_eq!(
            get_reason_and_cause(&events, "mission_ended"),
            ["conquered", "already_ours"]
        );
    }
}

#[test]
fn mission_emits_attack_failed_when_unit_dies() {
    let mut mission = MissionFixture::new("warrior", &[".."]);
    mission.fixture.set_hp(mission.unit_id, 5);
    let events = mission.fixture.end_turn();
    assert_eq!(
        list_event_types(&events)[..4],
        [
            "combat_resolved",
            "unit_killed",
            "attack_failed",
            "mission_ended"
        ]
    );
    assert_eq!(
        get_single_event(&events, "attack_failed")["priority"],
        "high"
    );
    assert_eq!(
        get_reason_and_cause(&events, "mission_ended"),
        ["failed", "army_lost"]
    );
}

#[test]
fn mission_emits_attack_failed_when_unit_is_defeated_while_approaching() {
    for posture in spoils::war::Posture::DECISIVE {
        let mut mission = MissionFixture::new("knight", &["........"]);
        let captor = mission.fixture.spawn_unit_at("champion", BLUE, 3, 0);
        mission.fixture.end_turn();
        let events = mission
            .fixture
            .attack_target(captor, mission.unit_id, posture);
        assert_eq!(
            get_single_event(&events, "attack_failed")["unit_type"],
            "knight"
        );
        assert_eq!(
            get_reason_and_cause(&events, "mission_ended"),
            ["failed", "army_lost"]
        );
    }
}

#[test]
fn mission_fails_with_the_cause_when_it_becomes_invalid() {
    for cause in ["peace", "city_gone", "cancelled", "unarmed"] {
        for mut mission in create_mission_in_each_state() {
            let mut events = mission.fixture.submit_json(match cause {
                "peace" => json!({"type": "set_at_war", "player_id": RED, "other_player_id": BLUE, "at_war": false}),
                "city_gone" => json!({"type": "remove_city", "city_id": mission.city}),
                "cancelled" => json!({"type": "cancel_order", "unit_id": mission.unit_id}),
                _ => json!({"type": "edit_unit", "unit_id": mission.unit_id, "unit_type": "engineer"}),
            });
            events.extend(mission.play_round());
            assert_eq!(
                get_reason_and_cause(&events, "mission_ended"),
                ["failed", cause]
            );
            assert!(!list_event_types(&events).contains(&"attack_failed"));
        }
    }
}

#[test]
fn mission_continues_after_a_third_party_conquest_only_at_war() {
    for at_peace in [false, true] {
        let mut mission = MissionFixture::new("warrior", &["........."]);
        let third_party = mission.fixture.spawn_unit_at("champion", GREEN, 7, 0);
        if at_peace {
            mission.fixture.make_peace(RED, GREEN);
        }
        mission.fixture.end_turns_until(GREEN);
        let events = mission
            .fixture
            .attack_target(third_party, mission.city, Default::default());
        assert_eq!(mission.fixture.has_order(mission.unit_id), !at_peace);
        if at_peace {
            assert_eq!(
                get_reason_and_cause(&events, "mission_ended"),
                ["failed", "peace"]
            );
        }
    }
}

#[test]
fn mission_routes_around_a_unit_without_revisiting_a_cell() {
    let mut mission =
        MissionFixture::new("champion", &[".......", ".^^^^^.", ".......", "......."]);
    mission.fixture.spawn_unit_at("warrior", GREEN, 3, 0);
    let (_, events) = mission.run_until_ended();
    assert_eq!(
        get_single_event(&events, "combat_resolved")["defender_id"],
        json!(mission.city)
    );
    let mut stops = Vec::from_iter(events.iter().filter_map(|event| match event {
        Event::UnitMoved { cell, .. } => Some(*cell),
        _ => None,
    }));
    let move_count = stops.len();
    stops.sort();
    stops.dedup();
    assert_eq!(stops.len(), move_count);
}

#[test]
fn mission_waits_behind_own_units() {
    let mut mission = MissionFixture::new("champion", &["......"]);
    let own_units = [1, 2].map(|x| mission.fixture.spawn_unit_at("warrior", RED, x, 0));
    mission.play_round();
    assert_eq!(
        (mission.get_unit_cell(), mission.get_state()),
        ((0, 0), MissionState::Approaching)
    );
    mission
        .fixture
        .submit_json(json!({"type": "remove_unit", "unit_id": own_units[1]}));
    assert_eq!(
        get_reason_and_cause(&mission.run_until_ended().1, "mission_ended"),
        ["conquered", "took_city"]
    );
}

#[test]
fn mission_attacks_an_enemy_that_blocks_the_only_route() {
    let mut mission = MissionFixture::new("champion", &["......"]);
    let blocker = mission.fixture.spawn_unit_at("warrior", GREEN, 2, 0);
    assert_eq!(
        get_single_event(&mission.play_round(), "unit_killed")["unit_id"],
        json!(blocker)
    );
    assert_eq!(
        get_reason_and_cause(&mission.run_until_ended().1, "mission_ended"),
        ["conquered", "took_city"]
    );
}

#[test]
fn mission_is_stuck_immediately_without_a_route() {
    let (round_count, events) = MissionFixture::new("warrior", &["..~.."]).run_until_ended();
    assert_eq!(
        (round_count, get_reason_and_cause(&events, "mission_ended")),
        (1, [json!("stuck"), json!("no_route")])
    );
}

#[test]
fn mission_is_stuck_after_ten_turns_without_progress() {
    let mut blocked = MissionFixture::new("warrior", &["....."]);
    blocked.fixture.spawn_unit_at("warrior", GREEN, 1, 0);
    blocked.fixture.make_peace(RED, GREEN);
    let mut without_damage = MissionFixture::new("archer", &["..."]);
    without_damage.set_city_hp(1);
    without_damage.order_attack(without_damage.unit_id);
    for mut mission in [blocked, without_damage] {
        let (round_count, events) = mission.run_until_ended();
        assert_eq!(
            (round_count, get_reason_and_cause(&events, "mission_ended")),
            (11, [json!("stuck"), json!("no_progress")])
        );
    }
}

#[test]
fn mission_approaches_again_after_unit_is_moved_away() {
    let mut mission = MissionFixture::new("warrior", &["......"]);
    mission
        .fixture
        .submit_json(json!({"type": "place_unit", "unit_id": mission.unit_id, "cell": [4, 0]}));
    mission.play_round();
    mission
        .fixture
        .submit_json(json!({"type": "place_unit", "unit_id": mission.unit_id, "cell": [0, 0]}));
    mission.play_round();
    assert_eq!(
        (mission.get_unit_cell(), mission.get_state()),
        ((2, 0), MissionState::Approaching)
    );
}

#[test]
fn ranged_unit_vacates_the_only_adjacent_cell_for_a_melee_unit() {
    let mut mission = MissionFixture::new("champion", &["....."]);
    let archer = mission.fixture.spawn_unit_at("archer", RED, 3, 0);
    mission.order_attack(archer);
    mission.play_round();
    assert_eq!(mission.fixture.get_cell(archer), (2, 0));
    mission.run_until_ended();
    assert_eq!(
        mission.fixture.game.get_view().get_owner_id(mission.city),
        Ok(RED)
    );
}

#[test]
fn mission_waits_under_prompt_and_applies_its_own_posture() {
    let mut mission = MissionFixture::new("champion", &[".."]);
    mission.fixture.spawn_unit_at("worker", BLUE, 1, 0);
    get_single_event(&mission.play_round(), "posture_needed");
    let order = json!({"type": "attack_city", "unit_ids": [mission.unit_id], "city_id": mission.city, "posture": "ransom"});
    mission.fixture.submit_json(order);
    get_single_event(&mission.play_round(), "unit_ransom_offered");
}

#[test]
fn invalid_attack_city_command_is_refused_atomically() {
    let MissionFixture {
        mut fixture,
        unit_id,
        city,
    } = MissionFixture::new("warrior", &["......"]);
    let (worker, foreign_unit) = (
        fixture.spawn_unit_at("worker", RED, 1, 0),
        fixture.spawn_unit_at("warrior", GREEN, 2, 0),
    );
    let own_city = fixture.add_city(RED, 3, 0);
    let order =
        |units: Value, city: Id| json!({"type": "attack_city", "unit_ids": units, "city_id": city});
    for (units, city, code) in [
        (json!([]), city, "bad_value"),
        (json!([unit_id, unit_id]), city, "bad_value"),
        (json!([unit_id, foreign_unit]), city, "bad_value"),
        (json!([unit_id, worker]), city, "cannot_attack"),
        (json!([unit_id, 99]), city, "unknown_unit"),
        (json!([unit_id]), foreign_unit, "unknown_city"),
        (json!([unit_id]), own_city, "own_target"),
    ] {
        assert_eq!(fixture.get_refusal_code(order(units, city)), code);
    }
    let others = serde_json::from_value(order(json!([foreign_unit]), city)).unwrap();
    assert_eq!(
        fixture
            .game
            .get_view()
            .authorize_command(RED, &others)
            .unwrap_err()
            .get_code(),
        "not_yours"
    );
    fixture.make_peace(RED, BLUE);
    assert_eq!(
        fixture.get_refusal_code(order(json!([unit_id]), city)),
        "not_at_war"
    );
}
