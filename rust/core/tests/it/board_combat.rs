//! Combat on a map: escorts, cities, range and the placement of captives.

use serde_json::json;
use spoils::combat::{ModifierSource, Strength};
use spoils::event::{AttackSummary, Outcome};
use spoils::war::Posture;
use spoils::{Attack, Cell, Command, OfferId};

use crate::support::{
    BLUE, GREEN, GameFixture, RED, create_rules_json, get_outcome, get_single_event,
    list_event_types,
};

const OUTCOME_EVENTS: [(Posture, &str); 3] = [
    (Posture::Capture, "unit_captured"),
    (Posture::Destroy, "civilian_destroyed"),
    (Posture::Ransom, "unit_ransom_offered"),
];

#[test]
fn melee_winner_advances_except_after_destroying_a_lone_civilian() {
    for (posture, x) in [
        (Posture::Capture, 1),
        (Posture::Ransom, 1),
        (Posture::Destroy, 0),
    ] {
        let mut fixture = GameFixture::from_rows(&["..."]);
        let (warrior, worker) = (
            fixture.spawn_unit_at("warrior", RED, 0, 0),
            fixture.spawn_unit_at("worker", BLUE, 1, 0),
        );
        fixture.attack_target(warrior, worker, posture);
        assert_eq!(
            (fixture.get_cell(warrior), fixture.get_moves_left(warrior)),
            ((x, 0), 0)
        );
        assert_eq!(
            fixture.game.get_view().find_cell(worker),
            (x == 1).then_some(Cell(1, 0))
        );
    }
}

#[test]
fn escorted_civilian_is_resolved_in_the_same_attack() {
    for (posture, expected_event) in OUTCOME_EVENTS {
        let mut fixture = GameFixture::from_rows(&["..."]);
        let champion = fixture.spawn_unit_at("champion", RED, 0, 0);
        fixture.spawn_unit_at("warrior", BLUE, 1, 0);
        let worker = fixture.spawn_unit_at("worker", BLUE, 1, 0);
        assert_eq!(
            fixture.get_attack_refusal_code(champion, worker, Posture::Default),
            "needs_posture"
        );
        let events = fixture.attack_target(champion, worker, posture);
        assert_eq!(
            list_event_types(&events),
            [
                "combat_resolved",
                "unit_killed",
                expected_event,
                "unit_moved"
            ]
        );
        assert_eq!(
            (get_outcome(&events), fixture.get_cell(champion)),
            (Outcome::Killed, (1, 0))
        );
    }
}

#[test]
fn conquest_kills_the_garrison_and_resolves_the_civilian() {
    for (posture, expected_event) in OUTCOME_EVENTS {
        let mut fixture = GameFixture::from_rows(&["..."]);
        let (champion, city) = (
            fixture.spawn_unit_at("champion", RED, 0, 0),
            fixture.add_city(BLUE, 1, 0),
        );
        fixture.spawn_unit_at("warrior", BLUE, 1, 0);
        fixture.spawn_unit_at("worker", BLUE, 1, 0);
        let events = fixture.attack_target(champion, city, posture);
        assert_eq!(
            list_event_types(&events),
            [
                "combat_resolved",
                "city_conquered",
                "unit_killed",
                expected_event,
                "unit_moved"
            ]
        );
        assert_eq!(
            get_single_event(&events, "unit_killed")["reason"],
            "overrun"
        );
        let city = fixture.game.get_view().get_city(city).unwrap();
        assert_eq!(
            (city.owner, city.hp, fixture.get_cell(champion)),
            (RED, 70, (1, 0))
        );
    }
}

#[test]
fn naval_or_distant_attacker_can_only_destroy_a_civilian() {
    for (unit_type, x) in [("galley", 0), ("archer", 3)] {
        let mut fixture = GameFixture::from_rows(&["~..."]);
        let (attacker, worker) = (
            fixture.spawn_unit_at(unit_type, RED, x, 0),
            fixture.spawn_unit_at("worker", BLUE, 1, 0),
        );
        let preview = fixture
            .game
            .preview(&Attack::new(attacker, worker))
            .unwrap();
        assert_eq!(preview.plan.get_allowed_postures(), [Posture::Destroy]);
        for posture in [Posture::Prompt, Posture::Capture, Posture::Ransom] {
            assert_eq!(
                fixture.get_attack_refusal_code(attacker, worker, posture),
                "cannot_capture"
            );
        }
        assert_eq!(
            get_outcome(&fixture.attack_target(attacker, worker, Posture::Destroy)),
            Outcome::Destroyed
        );
        assert_eq!(fixture.get_cell(attacker), (x, 0));
    }
}

#[test]
fn naval_attacker_spares_an_escorted_civilian_unless_posture_is_destroy() {
    for (posture, is_spared) in [
        (Posture::Default, true),
        (Posture::Capture, true),
        (Posture::Destroy, false),
    ] {
        let mut fixture = GameFixture::from_rows(&["~."]);
        let (galley, escort) = (
            fixture.spawn_unit_at("galley", RED, 0, 0),
            fixture.spawn_unit_at("warrior", BLUE, 1, 0),
        );
        let worker = fixture.spawn_unit_at("worker", BLUE, 1, 0);
        assert_eq!(
            get_outcome(&fixture.attack_target(galley, escort, posture)),
            Outcome::Killed
        );
        assert_eq!(
            fixture.game.get_view().get_owner_id(worker).ok(),
            is_spared.then_some(BLUE)
        );
    }
}

#[test]
fn adjacent_archer_takes_a_captive_without_advancing() {
    let mut fixture = GameFixture::from_rows(&[".."]);
    let (archer, worker) = (
        fixture.spawn_unit_at("archer", RED, 0, 0),
        fixture.spawn_unit_at("worker", BLUE, 1, 0),
    );
    fixture.demand_ransom(archer, worker);
    assert_eq!(
        (fixture.get_cell(archer), fixture.get_cell(worker)),
        ((0, 0), (0, 0))
    );
}

#[test]
fn city_keeps_one_hp_against_ranged_and_naval_attacks_and_counters_melee() {
    let mut fixture = GameFixture::from_rows(&["~.."]);
    let (galley, city) = (
        fixture.spawn_unit_at("galley", RED, 0, 0),
        fixture.add_city(BLUE, 1, 0),
    );
    let (archer, worker) = (
        fixture.spawn_unit_at("archer", RED, 2, 0),
        fixture.spawn_unit_at("worker", BLUE, 1, 0),
    );
    for attacker in [galley, archer] {
        assert_eq!(
            get_outcome(&fixture.attack_target(attacker, worker, Posture::Destroy)),
            Outcome::Survived
        );
        assert_eq!(fixture.game.get_view().get_city(city).unwrap().hp, 1);
    }
    assert_eq!(
        (fixture.get_unit(galley).hp, fixture.get_unit(archer).hp),
        (99, 100)
    );
}

#[test]
fn capture_clears_order_moves_and_override_and_uses_a_legal_cell() {
    let mut fixture = GameFixture::from_rows(&["..."]);
    let (champion, knight) = (
        fixture.spawn_unit_at("champion", RED, 0, 0),
        fixture.spawn_unit_at("knight", BLUE, 1, 0),
    );
    fixture.submit_json(json!({"type": "auto_engage", "unit_id": knight}));
    fixture.submit_command(Command::SetPostureOverride {
        unit_id: knight,
        posture: Posture::Destroy,
    });
    let events = fixture.attack_target(champion, knight, Posture::Capture);
    assert_eq!(
        (fixture.has_order(knight), fixture.get_moves_left(knight)),
        (false, 0)
    );
    assert_eq!(fixture.get_unit(knight).posture_override, Posture::Default);
    assert_ne!(fixture.get_cell(knight), fixture.get_cell(champion));
    assert_eq!(
        get_single_event(&events, "unit_captured")["cell"],
        json!(fixture.get_cell(knight))
    );
}

#[test]
fn captured_unit_is_placed_on_terrain_that_its_new_type_can_enter() {
    let mut fixture = GameFixture::from_rows(&["~~~."]);
    let (galley, fisher) = (
        fixture.spawn_unit_at("galley", RED, 0, 0),
        fixture.spawn_unit_at("fisher", BLUE, 1, 0),
    );
    fixture.attack_target(galley, fisher, Posture::Capture);
    assert_eq!(
        (fixture.get_unit_type_id(fisher), fixture.get_cell(fisher)),
        ("worker", (3, 0))
    );
}

#[test]
fn preview_has_the_actual_defender_and_modifiers() {
    let mut fixture = GameFixture::from_rows(&["....", ".h..", "...."]);
    let (spearman, worker) = (
        fixture.spawn_unit_at("spearman", BLUE, 1, 1),
        fixture.spawn_unit_at("worker", BLUE, 1, 1),
    );
    let horseman = fixture.spawn_unit_at("horseman", RED, 0, 1);
    for (unit_type, x, y) in [
        ("warrior", 0, 0),
        ("warrior", 2, 2),
        ("archer", 1, 0),
        ("warrior", 3, 1),
    ] {
        fixture.spawn_unit_at(unit_type, RED, x, y);
    }
    fixture.submit_json(json!({"type": "edit_unit", "unit_id": horseman, "xp": 30}));
    fixture.end_turns_until(BLUE);
    fixture.submit_command(Command::Fortify { unit_id: spearman });
    fixture.end_turns_until(RED);

    let attack = Attack {
        attacker_modifiers: [("Banner".into(), 5)].into(),
        ..Attack::new(horseman, worker)
    };
    let plan = fixture.game.preview(&attack).unwrap().plan;
    let list_modifiers = |strength: &Strength| {
        Vec::from_iter(
            strength
                .modifiers
                .iter()
                .map(|row| (row.source, row.percent)),
        )
    };
    use ModifierSource::*;
    assert_eq!(
        list_modifiers(&plan.strengths.attacker),
        [(Flanking, 20), (Custom, 5), (Veteran, 20)]
    );
    assert_eq!(
        list_modifiers(&plan.strengths.defender),
        [(Terrain, 25), (Fortified, 20), (Against, 50)]
    );
    assert_eq!(
        (
            plan.strengths.attacker.get_total(),
            plan.strengths.defender.get_total()
        ),
        (17.4, 19.5)
    );

    let combat = get_single_event(
        &fixture.submit_command(Command::Attack(attack)),
        "combat_resolved",
    );
    assert_eq!(
        (plan.defender_id, &combat["defender_id"]),
        (spearman, &json!(spearman))
    );
    assert_eq!(combat["defender_strength"], json!(plan.strengths.defender));
    assert_eq!(
        (&combat["from"], &combat["cell"]),
        (&json!([0, 1]), &json!([1, 1]))
    );
}

#[test]
fn fortification_bonus_grows_to_its_limit_and_resets_on_move() {
    let mut fixture = GameFixture::from_rows(&["...", "..."]);
    let (defender, enemy) = (
        fixture.spawn_unit_at("warrior", RED, 0, 0),
        fixture.spawn_unit_at("warrior", BLUE, 1, 0),
    );
    let get_defense = |fixture: &GameFixture| {
        fixture
            .game
            .get_view()
            .preview_attack_from(&Attack::new(enemy, defender), Cell(1, 0))
            .unwrap()
            .plan
            .strengths
            .defender
            .get_total()
    };
    fixture.submit_command(Command::Fortify { unit_id: defender });
    for expected in [12.0, 14.0, 14.0] {
        assert_eq!(get_defense(&fixture), expected);
        fixture.end_turns_until(RED);
    }
    fixture.move_unit(defender, 0, 1);
    assert_eq!(get_defense(&fixture), 10.0);
}

#[test]
fn captive_follows_its_guard_and_is_freed_when_a_third_player_kills_it() {
    let mut fixture = GameFixture::from_rows(&["....."]);
    let (warrior, worker) = (
        fixture.spawn_unit_at("warrior", RED, 0, 0),
        fixture.spawn_unit_at("worker", BLUE, 1, 0),
    );
    let champion = fixture.spawn_unit_at("champion", GREEN, 4, 0);
    fixture.demand_ransom(warrior, worker);
    fixture.end_turns_until(BLUE);
    assert_eq!(fixture.get_move_refusal_code(worker, 0, 0), "captive");
    fixture.end_turns_until(RED);
    fixture.move_unit(warrior, 3, 0);
    assert_eq!(
        (
            fixture.get_cell(worker),
            fixture.game.get_view().get_income(BLUE)
        ),
        ((3, 0), 0)
    );

    fixture.end_turns_until(GREEN);
    let events = fixture.attack_target(champion, warrior, Posture::Default);
    assert_eq!(
        list_event_types(&events),
        [
            "combat_resolved",
            "unit_killed",
            "unit_moved",
            "captive_freed"
        ]
    );
    assert_eq!(
        (
            fixture.get_unit(worker).owner,
            (fixture.get_cell(worker).0 - 3).abs()
        ),
        (BLUE, 1)
    );
    assert_eq!(fixture.game.get_view().get_income(BLUE), 2);
}

#[test]
fn conquering_the_last_city_leaves_no_offer_to_the_eliminated_owner() {
    let mut fixture = GameFixture::with_balance(json!({})).with_map(&["...."]);
    let (champion, city) = (
        fixture.spawn_unit_at("champion", RED, 0, 0),
        fixture.add_city(BLUE, 1, 0),
    );
    let (worker, distant_unit) = (
        fixture.spawn_unit_at("worker", BLUE, 1, 0),
        fixture.spawn_unit_at("warrior", BLUE, 3, 0),
    );
    let events = fixture.attack_target(champion, city, Posture::Ransom);
    assert_eq!(
        AttackSummary::from_events(&events).unwrap().offer_id,
        OfferId::NONE
    );
    assert_eq!(
        list_event_types(&events)[4..],
        [
            "player_eliminated",
            "unit_ransom_expired",
            "unit_captured",
            "unit_removed"
        ]
    );
    assert_eq!(
        (
            fixture.count_offers(),
            fixture.get_unit(worker).owner,
            fixture.has_entity(distant_unit)
        ),
        (0, RED, false)
    );
}

#[test]
fn immobile_unit_attacks_once_per_turn() {
    let mut fixture = GameFixture::from_rows(&["..."]);
    let (tower, enemy) = (
        fixture.spawn_unit_at("tower", RED, 0, 0),
        fixture.spawn_unit_at("warrior", BLUE, 2, 0),
    );
    assert_eq!(
        fixture.game.get_view().list_attackable_targets(tower),
        [enemy]
    );
    fixture.attack_target(tower, enemy, Posture::Default);
    assert_eq!(
        fixture.get_attack_refusal_code(tower, enemy, Posture::Default),
        "no_moves_left"
    );
    assert_eq!(fixture.game.get_view().list_attackable_targets(tower), []);
}

#[test]
fn immobile_unit_never_advances_and_cannot_attack_after_fortifying() {
    let mut fixture = GameFixture::from_rows(&[".."]);
    let mut rules = create_rules_json(json!({"elimination": "never"}));
    rules["units"]["champion"]["movement"] = json!(0);
    fixture.submit_json(json!({"type": "set_rules", "rules": rules}));
    let (immobile_unit, enemy) = (
        fixture.spawn_unit_at("champion", RED, 0, 0),
        fixture.spawn_unit_at("warrior", BLUE, 1, 0),
    );
    fixture.submit_command(Command::Fortify {
        unit_id: immobile_unit,
    });
    assert_eq!(
        fixture.get_attack_refusal_code(immobile_unit, enemy, Posture::Default),
        "no_moves_left"
    );
    fixture.end_turns_until(RED);
    assert_eq!(
        get_outcome(&fixture.attack_target(immobile_unit, enemy, Posture::Default)),
        Outcome::Killed
    );
    assert_eq!(fixture.get_cell(immobile_unit), (0, 0));
}
