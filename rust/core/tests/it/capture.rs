//! Postures and outcomes in a game with no map.

use std::collections::BTreeSet;

use serde_json::json;
use spoils::event::{AttackSummary, Outcome};
use spoils::war::{Posture, PostureSource};
use spoils::{Attack, Command, Id};

use crate::support::{
    BLUE, GREEN, GameFixture, RED, get_outcome, get_single_event, list_event_types,
};

fn create_warrior_and_target(unit_type: &str) -> (GameFixture, Id, Id) {
    let mut fixture = GameFixture::without_map();
    let (warrior, target) = (
        fixture.spawn_unit("warrior", RED),
        fixture.spawn_unit(unit_type, BLUE),
    );
    (fixture, warrior, target)
}

#[test]
fn capture_changes_the_owner_and_gives_no_xp() {
    let (mut fixture, warrior, worker) = create_warrior_and_target("worker");
    fixture.set_hp(worker, 40);
    let events = fixture.attack_target(warrior, worker, Posture::Capture);
    assert_eq!(
        list_event_types(&events),
        ["combat_resolved", "unit_captured"]
    );
    assert_eq!(get_outcome(&events), Outcome::Captured);
    assert_eq!(
        (fixture.get_unit(worker).owner, fixture.get_unit(worker).hp),
        (RED, 40)
    );
    assert_eq!(
        (fixture.get_unit(warrior).xp, fixture.get_unit(warrior).hp),
        (0, 100)
    );
}

#[test]
fn destroy_removes_the_unit_gives_xp_and_records_a_grudge() {
    let (mut fixture, warrior, worker) = create_warrior_and_target("worker");
    let events = fixture.attack_target(warrior, worker, Posture::Destroy);
    assert_eq!(
        list_event_types(&events),
        ["combat_resolved", "civilian_destroyed"]
    );
    assert_eq!(get_outcome(&events), Outcome::Destroyed);
    assert!(!fixture.has_entity(worker));
    assert_eq!(fixture.get_unit(warrior).xp, 5);
    assert_eq!(
        fixture.game.get_view().get_player(BLUE).unwrap().grudges[&RED].destroyed,
        1
    );
}

#[test]
fn ransom_price_uses_the_unit_multiplier_or_the_default() {
    for (unit_type, price) in [("founder", 90), ("worker", 75), ("knight", 35)] {
        let mut fixture = GameFixture::with_balance(json!({"default_ransom_multiplier": 2.5}));
        let (champion, target) = (
            fixture.spawn_unit("champion", RED),
            fixture.spawn_unit(unit_type, BLUE),
        );
        assert_eq!(
            fixture
                .game
                .preview(&Attack::new(champion, target))
                .unwrap()
                .ransom_price,
            price
        );
        let events = fixture.attack_target(champion, target, Posture::Ransom);
        let summary = AttackSummary::from_events(&events).unwrap();
        assert_eq!(
            list_event_types(&events),
            ["combat_resolved", "unit_ransom_offered"]
        );
        assert_eq!(
            (summary.outcome, summary.xp_gained),
            (Outcome::RansomOffered, 0)
        );
        assert_eq!((summary.ransom_price, summary.expires_turn), (price, 4));
        assert_eq!(
            fixture
                .game
                .get_view()
                .find_offer_for_captive(target)
                .unwrap()
                .captor,
            RED
        );
        assert_eq!(
            (fixture.get_unit(target).owner, fixture.get_unit(target).hp),
            (BLUE, 100)
        );
    }
}

#[test]
fn posture_precedence_is_choice_then_unit_then_relation_then_default() {
    let (mut fixture, warrior, worker) = create_warrior_and_target("worker");
    let get_posture = |fixture: &GameFixture, choice| {
        let plan = fixture
            .game
            .preview(&Attack::new(warrior, worker).with_posture(choice))
            .unwrap()
            .plan;
        (plan.posture, plan.posture_source)
    };
    assert_eq!(
        get_posture(&fixture, Posture::Default),
        (Posture::Prompt, PostureSource::Default)
    );
    fixture.submit_command(Command::SetCapturePrompt {
        player_id: RED,
        enabled: false,
    });
    fixture.set_civilian_posture(RED, GREEN, Posture::Destroy);
    assert_eq!(
        get_posture(&fixture, Posture::Default),
        (Posture::Capture, PostureSource::Default)
    );
    fixture.set_civilian_posture(RED, BLUE, Posture::Ransom);
    assert_eq!(
        get_posture(&fixture, Posture::Default),
        (Posture::Ransom, PostureSource::Relation)
    );
    fixture.submit_command(Command::SetPostureOverride {
        unit_id: warrior,
        posture: Posture::Destroy,
    });
    assert_eq!(
        get_posture(&fixture, Posture::Default),
        (Posture::Destroy, PostureSource::Unit)
    );
    assert_eq!(
        get_posture(&fixture, Posture::Capture),
        (Posture::Capture, PostureSource::Choice)
    );

    assert_eq!(
        get_outcome(&fixture.attack_target(warrior, worker, Posture::Capture)),
        Outcome::Captured
    );
    let second = fixture.spawn_unit("worker", BLUE);
    assert_eq!(
        get_outcome(&fixture.attack_target(warrior, second, Posture::Default)),
        Outcome::Destroyed
    );
}

#[test]
fn only_human_players_are_prompted() {
    for controller in ["ai", "external"] {
        let (mut fixture, warrior, worker) = create_warrior_and_target("worker");
        fixture.submit_command(Command::SetPostureOverride {
            unit_id: warrior,
            posture: Posture::Prompt,
        });
        assert_eq!(
            fixture.get_attack_refusal_code(warrior, worker, Posture::Default),
            "needs_posture"
        );
        fixture.submit_json(
            json!({"type": "edit_player", "player_id": RED, "controller": controller}),
        );
        assert_eq!(
            get_outcome(
                &fixture
                    .clone()
                    .attack_target(warrior, worker, Posture::Default)
            ),
            Outcome::Captured
        );
        fixture.set_civilian_posture(RED, BLUE, Posture::Ransom);
        assert_eq!(
            get_outcome(&fixture.attack_target(warrior, worker, Posture::Default)),
            Outcome::RansomOffered
        );
    }
}

#[test]
fn posture_is_required_only_if_the_defender_can_be_defeated() {
    let (mut fixture, warrior, knight) = create_warrior_and_target("knight");
    assert_eq!(
        get_outcome(&fixture.attack_target(warrior, knight, Posture::Default)),
        Outcome::Survived
    );
    fixture.set_hp(knight, 30);
    assert_eq!(
        fixture.get_attack_refusal_code(warrior, knight, Posture::Default),
        "needs_posture"
    );
}

#[test]
fn non_capturable_unit_is_killed_under_every_posture() {
    for posture in [
        Posture::Default,
        Posture::Capture,
        Posture::Destroy,
        Posture::Ransom,
        Posture::Prompt,
    ] {
        let (mut fixture, warrior, engineer) = create_warrior_and_target("engineer");
        let events = fixture.attack_target(warrior, engineer, posture);
        assert_eq!(
            list_event_types(&events),
            ["combat_resolved", "unit_killed"]
        );
        assert_eq!(
            (get_outcome(&events), fixture.get_unit(warrior).xp),
            (Outcome::Killed, 5)
        );
    }
}

#[test]
fn defeated_attacker_is_killed_and_never_captured() {
    let mut fixture = GameFixture::without_map();
    let (knight, champion) = (
        fixture.spawn_unit("knight", RED),
        fixture.spawn_unit("champion", BLUE),
    );
    fixture.set_civilian_posture(BLUE, RED, Posture::Capture);
    let events = fixture.attack_target(knight, champion, Posture::Capture);
    assert_eq!(
        get_single_event(&events, "unit_killed")["reason"],
        "attacking"
    );
    assert!(AttackSummary::from_events(&events).unwrap().attacker_died);
    assert_eq!(fixture.get_unit(champion).xp, 4);
}

#[test]
fn capture_is_refused_for_own_peaceful_or_captive_targets() {
    let (mut fixture, warrior, worker) = create_warrior_and_target("worker");
    let (third_party, neutral) = (
        fixture.spawn_unit("warrior", GREEN),
        fixture.spawn_unit("worker", GREEN),
    );
    fixture.make_peace(GREEN, RED);
    assert_eq!(
        fixture.get_attack_refusal_code(warrior, neutral, Posture::Capture),
        "not_at_war"
    );
    assert_eq!(
        fixture.get_attack_refusal_code(worker, warrior, Posture::Capture),
        "cannot_attack"
    );

    let mut with_captive = fixture.clone();
    with_captive.demand_ransom(warrior, worker);
    assert_eq!(
        with_captive.get_attack_refusal_code(warrior, worker, Posture::Capture),
        "captive"
    );
    assert_eq!(
        with_captive.get_attack_refusal_code(third_party, worker, Posture::Capture),
        "captive"
    );

    fixture.attack_target(warrior, worker, Posture::Capture);
    assert_eq!(
        fixture.get_attack_refusal_code(warrior, worker, Posture::Capture),
        "own_target"
    );
}

#[test]
fn recapture_restores_the_original_unit_type() {
    let (mut fixture, warrior, founder) = create_warrior_and_target("founder");
    let (third_party, rescuer) = (
        fixture.spawn_unit("warrior", GREEN),
        fixture.spawn_unit("warrior", BLUE),
    );
    for (captor, unit_type) in [
        (warrior, "worker"),
        (third_party, "worker"),
        (rescuer, "founder"),
    ] {
        fixture.attack_target(captor, founder, Posture::Capture);
        assert_eq!(fixture.get_unit_type_id(founder), unit_type);
    }
}

#[test]
fn attack_respects_distance_and_can_capture_options() {
    let (mut fixture, warrior, worker) = create_warrior_and_target("worker");
    let archer = fixture.spawn_unit("archer", RED);
    let attack = |attacker: Id, option: &str, value| json!({"type": "attack", "attacker_id": attacker, "target_id": worker, "posture": 1, option: value});
    assert_eq!(
        fixture.get_refusal_code(attack(warrior, "distance", json!(2))),
        "out_of_range"
    );
    assert_eq!(
        fixture.get_refusal_code(attack(archer, "distance", json!(2))),
        "cannot_capture"
    );
    assert_eq!(
        fixture.get_refusal_code(attack(warrior, "can_capture", json!(false))),
        "cannot_capture"
    );
    assert_eq!(
        get_outcome(&fixture.submit_json(attack(archer, "distance", json!(1)))),
        Outcome::Captured
    );
}

#[test]
fn resolve_defeat_applies_the_posture_without_a_roll() {
    let (mut fixture, warrior, knight) = create_warrior_and_target("knight");
    let create_defeat_command = |posture| json!({"type": "resolve_defeat", "attacker_id": warrior, "target_id": knight, "posture": posture});
    assert_eq!(
        fixture.get_refusal_code(create_defeat_command("prompt")),
        "needs_posture"
    );
    let events = fixture.submit_json(create_defeat_command("ransom"));
    assert_eq!(get_outcome(&events), Outcome::RansomOffered);
    assert_eq!(
        get_single_event(&events, "combat_resolved")["attacker_roll"],
        0
    );
    assert_eq!(fixture.get_unit(warrior).hp, 100);
}

#[test]
fn combat_gives_xp_to_both_units_and_promotes_them() {
    let (mut fixture, warrior, enemy) = create_warrior_and_target("warrior");
    let archer = fixture.spawn_unit("archer", RED);
    fixture.attack_target(warrior, enemy, Posture::Default);
    assert_eq!(
        (fixture.get_unit(warrior).xp, fixture.get_unit(enemy).xp),
        (5, 4)
    );
    fixture.attack_target(archer, enemy, Posture::Default);
    assert_eq!(
        (
            fixture.get_unit(archer).xp,
            fixture.get_unit(archer).hp,
            fixture.get_unit(enemy).xp
        ),
        (2, 100, 6)
    );
    let engineer = fixture.spawn_unit("engineer", BLUE);
    assert_eq!(
        get_single_event(
            &fixture.attack_target(warrior, engineer, Posture::Default),
            "unit_promoted"
        )["level"],
        1
    );
    assert_eq!(
        fixture
            .game
            .preview(&Attack::new(warrior, enemy))
            .unwrap()
            .plan
            .strengths
            .attacker
            .get_total(),
        11.0
    );
}

#[test]
fn sampled_results_equal_the_previewed_results() {
    let (mut fixture, warrior, enemy) = create_warrior_and_target("warrior");
    fixture.set_hp(warrior, 24);
    fixture.set_hp(enemy, 22);
    let hash = fixture.game.state_hash();
    let odds = fixture
        .game
        .preview(&Attack::new(warrior, enemy))
        .unwrap()
        .odds;
    assert_eq!(fixture.game.state_hash(), hash);

    let (mut attacker, mut defender) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..400 {
        let mut trial = fixture.clone();
        trial.submit_command(Command::SetSeed { seed });
        trial.attack_target(warrior, enemy, Posture::Default);
        let hp = |id| trial.game.get_view().get_unit(id).map_or(0, |unit| unit.hp);
        attacker.insert(hp(warrior));
        defender.insert(hp(enemy));
    }
    assert_eq!(
        attacker,
        odds.attacker.iter_chances().map(|(hp, _)| hp).collect()
    );
    assert_eq!(
        defender,
        odds.defender.iter_chances().map(|(hp, _)| hp).collect()
    );
}
