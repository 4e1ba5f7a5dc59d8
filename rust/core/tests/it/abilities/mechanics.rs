//! The mechanics of a typical 4X ruleset, each written as data.

use serde_json::{Value, json};
use spoils::Id;
use spoils::war::Posture;

use super::fixture::AbilityFixture;
use crate::support::{BLUE, RED};

const ATTACKER: Id = Id(1);
const DEFENDER: Id = Id(2);

/// Creates a game in which a red unit on (1, 1) and a blue unit on the hills on (2, 1) both have `ability`.
fn create_duel(unit_type: &str, ability: Value) -> AbilityFixture {
    let rules = json!({
        "abilities": {"mechanic": ability, "slowed": {"effects": [{"stat": "movement", "add": -1}]}},
        "terrain": {"plains": {"tags": ["open"]}, "hills": {"defense_percent": 25, "tags": ["rough"]}},
        "units": {"ram": {"attack": 10, "defense": 10, "can_target": "opponent.is_city"}},
        "combat_balance": {"flanking_percent": 0, "veteran_xp": []},
    });
    let mut fixture = AbilityFixture::new(rules, &["......", "..h...", "......"]);
    fixture.spawn_holder(unit_type, RED, [1, 1], &["mechanic"]);
    fixture.spawn_holder("warrior", BLUE, [2, 1], &["mechanic"]);
    fixture
}

fn create_effect_duel(unit_type: &str, effect: Value) -> AbilityFixture {
    create_duel(unit_type, json!({"effects": [effect]}))
}

fn create_bonus_duel(unit_type: &str, when: &str) -> AbilityFixture {
    create_effect_duel(
        unit_type,
        json!({"stat": "strength", "percent": 30, "when": when}),
    )
}

/// Returns the attacker's and the defender's strength, in percent of the base.
fn get_percentages(fixture: &AbilityFixture) -> [i64; 2] {
    let strengths = fixture.preview_attack(ATTACKER, DEFENDER).plan.strengths;
    [
        strengths.attacker.get_percent(),
        strengths.defender.get_percent(),
    ]
}

#[test]
fn no_terrain_defense() {
    assert_eq!(
        get_percentages(&create_effect_duel(
            "warrior",
            json!({"stat": "terrain_defense", "set": false})
        )),
        [100, 100]
    );
}

#[test]
fn move_after_attack() {
    let mut fixture =
        create_effect_duel("warrior", json!({"stat": "move_after_attack", "set": true}));
    fixture.attack_and_restore_hp(ATTACKER, DEFENDER);
    fixture.move_unit(ATTACKER, 0, 0);
    assert_eq!(fixture.get_cell(ATTACKER), (0, 0));
}

#[test]
fn strength_by_terrain() {
    assert_eq!(
        get_percentages(&create_bonus_duel(
            "warrior",
            "unit.terrain.has_tag('open')"
        )),
        [130, 125]
    );
    assert_eq!(
        get_percentages(&create_bonus_duel(
            "warrior",
            "opponent.terrain.has_tag('open')"
        )),
        [100, 155]
    );
}

#[test]
fn own_healing() {
    for (ability, moves, expected_hp) in [
        (json!({"effects": [{"stat": "heal", "add": 5}]}), false, 65),
        (json!({"effects": [{"stat": "heal", "add": 5}]}), true, 50),
        (
            json!({"triggers": [{"on": "turn_start", "heal": "unit.heal", "when": "unit.hp < unit.max_hp"}]}),
            true,
            60,
        ),
    ] {
        let mut fixture = create_duel("warrior", ability);
        fixture.set_hp(ATTACKER, 50);
        if moves {
            fixture.move_unit(ATTACKER, 0, 0);
        }
        fixture.end_turns_until(RED);
        assert_eq!(fixture.get_hp(ATTACKER), expected_hp);
    }
}

#[test]
fn attack_only_and_defense_only_percent() {
    assert_eq!(
        get_percentages(&create_bonus_duel("warrior", "is_attacker")),
        [130, 125]
    );
    assert_eq!(
        get_percentages(&create_bonus_duel("warrior", "not is_attacker")),
        [100, 155]
    );
}

#[test]
fn bonus_against_wounded_units() {
    let mut fixture = create_bonus_duel("warrior", "opponent.hp < opponent.max_hp");
    fixture.set_hp(DEFENDER, 99);
    assert_eq!(get_percentages(&fixture), [130, 125]);
}

#[test]
fn bonus_when_stacked() {
    let mut fixture = create_bonus_duel("warrior", "unit.is_stacked");
    fixture.spawn_unit_at("worker", RED, 1, 1);
    assert_eq!(get_percentages(&fixture), [130, 125]);
}

#[test]
fn bonus_by_distance() {
    let mut fixture = create_bonus_duel("archer", "is_attacker and distance > 1");
    assert_eq!(get_percentages(&fixture), [100, 125]);
    fixture.move_unit(ATTACKER, 0, 1);
    assert_eq!(get_percentages(&fixture), [130, 125]);
}

#[test]
fn status_effect_on_hit() {
    let mut fixture = create_duel(
        "archer",
        json!({"triggers": [{"on": "hit", "affects": "opponent", "add_ability": "slowed", "turns": 1}]}),
    );
    fixture.attack_target(ATTACKER, DEFENDER, Posture::Default);
    fixture.end_turn();
    assert_eq!(
        [ATTACKER, DEFENDER].map(|id| fixture.get_stat(id, "movement")),
        [2, 1]
    );
}

#[test]
fn healing_and_gold_on_kill() {
    let mut fixture = create_duel(
        "warrior",
        json!({"triggers": [{"on": "kill", "heal": 25, "gold": "opponent.build_cost / 2"}]}),
    );
    fixture.attack_with_result(ATTACKER, DEFENDER, [50, 0]);
    assert_eq!((fixture.get_hp(ATTACKER), fixture.get_gold(RED)), (75, 10));
}

#[test]
fn strength_aura() {
    let mut fixture = create_effect_duel(
        "warrior",
        json!({"stat": "strength", "percent": 15, "radius": 2}),
    );
    assert_eq!(get_percentages(&fixture), [100, 125]);
    fixture.spawn_holder("engineer", RED, [3, 0], &["mechanic"]);
    assert_eq!(get_percentages(&fixture), [115, 125]);
}

#[test]
fn healing_aura() {
    let mut fixture = create_effect_duel("warrior", json!({"stat": "heal", "add": 5, "radius": 1}));
    let patient = fixture.spawn_unit_at("warrior", RED, 0, 0);
    fixture.set_hp(patient, 50);
    fixture.end_turns_until(RED);
    assert_eq!(fixture.get_hp(patient), 65);
}

#[test]
fn move_or_fire() {
    let mut fixture = create_effect_duel(
        "archer",
        json!({"stat": "attacks_per_turn", "set": 0, "when": "unit.has_moved"}),
    );
    assert!(fixture.get_view().has_attack(ATTACKER));
    fixture.move_unit(ATTACKER, 0, 1);
    assert_eq!(
        fixture.get_attack_refusal_code(ATTACKER, DEFENDER, Posture::Default),
        "no_attacks_left"
    );
    fixture.submit_json(json!({"type": "undo"}));
    assert!(fixture.get_view().has_attack(ATTACKER));
    fixture.move_unit(ATTACKER, 0, 1);
    fixture.end_turns_until(RED);
    assert!(fixture.get_view().has_attack(ATTACKER));
}

#[test]
fn target_restriction() {
    let mut fixture = create_duel("ram", json!({}));
    let city = fixture.add_city(BLUE, 0, 0);
    assert_eq!(
        fixture.get_attack_refusal_code(ATTACKER, DEFENDER, Posture::Default),
        "cannot_target"
    );
    assert_eq!(
        fixture.preview_attack(ATTACKER, city).plan.defender_id,
        city
    );
}

#[test]
fn extra_attack() {
    let mut fixture = create_effect_duel("warrior", json!({"stat": "attacks_per_turn", "add": 1}));
    for _ in 0..2 {
        fixture.attack_and_restore_hp(ATTACKER, DEFENDER);
    }
    assert_eq!(
        fixture.get_attack_refusal_code(ATTACKER, DEFENDER, Posture::Default),
        "no_moves_left"
    );
}
