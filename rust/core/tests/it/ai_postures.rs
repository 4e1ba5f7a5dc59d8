//! The posture scores and ransom answers of the built-in personalities, with no map.

use serde_json::json;
use spoils::ai::{AdviceReason, Answer};
use spoils::view::PostureScores;
use spoils::war::Posture;
use spoils::{Command, Game, Id, Rules, Session};

use crate::support::{BLUE, GameFixture, RED, get_single_event, list_event_types};

/// Creates Red's warrior and Blue's worker under the built-in rules. Each argument is `(personality, gold)`.
fn create_personality_fixture(captor: (&str, u64), owner: (&str, u64)) -> (GameFixture, Id, Id) {
    let mut fixture = GameFixture {
        game: Game::new(Rules::built_in(), 1),
    };
    for (player, (personality, gold)) in [(RED, captor), (BLUE, owner)] {
        fixture
            .submit_json(json!({"type": "add_player", "name": "Clan", "personality": personality}));
        fixture.set_gold(player, gold);
    }
    let (warrior, worker) = (
        fixture.spawn_unit("warrior", RED),
        fixture.spawn_unit("worker", BLUE),
    );
    (fixture, warrior, worker)
}

fn score_postures(captor: (&str, u64), owner: (&str, u64)) -> PostureScores {
    let (fixture, warrior, worker) = create_personality_fixture(captor, owner);
    fixture
        .game
        .get_view()
        .score_postures(warrior, worker)
        .unwrap()
}

#[test]
fn raider_with_little_gold_prefers_destroy() {
    let (poor, rich) = (
        score_postures(("raider", 5), ("", 500)),
        score_postures(("raider", 900), ("", 0)),
    );
    assert_eq!(poor.best, Posture::Destroy);
    assert!(poor.destroy > 1.5 * rich.destroy);
}

#[test]
fn merchant_prefers_ransom_when_price_exceeds_denial_value_and_owner_can_pay() {
    let solvent = score_postures(("merchant", 50), ("", 60));
    assert!(solvent.terms.price > solvent.terms.denial_value);
    assert_eq!(solvent.best, Posture::Ransom);
    assert_eq!(
        score_postures(("merchant", 50), ("", 0)).best,
        Posture::Capture
    );

    let (mut fixture, warrior, worker) = create_personality_fixture(("merchant", 50), ("", 60));
    let cheap = json!({
        "worker": {"archetype": "civilian", "build_cost": 30, "capturable": true, "ransom_multiplier": 0.4},
        "warrior": {"attack": 10, "defense": 10},
    });
    fixture.submit_json(json!({"type": "set_rules", "rules": {"units": cheap}}));
    let scores = fixture
        .game
        .get_view()
        .score_postures(warrior, worker)
        .unwrap();
    assert!(scores.terms.price < scores.terms.denial_value);
    assert_ne!(scores.best, Posture::Ransom);
}

#[test]
fn expansionist_with_worker_shortage_prefers_capture() {
    let (mut fixture, warrior, worker) =
        create_personality_fixture(("expansionist", 50), ("", 500));
    let with_shortage = fixture
        .game
        .get_view()
        .score_postures(warrior, worker)
        .unwrap();
    assert_eq!(
        (with_shortage.best, with_shortage.terms.worker_shortage),
        (Posture::Capture, 1.0)
    );
    (0..20).for_each(|_| _ = fixture.spawn_unit("worker", RED));
    let without_shortage = fixture
        .game
        .get_view()
        .score_postures(warrior, worker)
        .unwrap();
    assert_eq!(
        2.0 * without_shortage.terms.future_production,
        with_shortage.terms.future_production
    );
}

#[test]
fn pay_chance_depends_on_owner_personality_and_gold() {
    let get_pay_chance = |owner| score_postures(("merchant", 0), owner).terms.pay_chance;
    assert_eq!(get_pay_chance(("guardian", 60)), 0.9);
    assert_eq!(get_pay_chance(("guardian", 30)), 0.9 * 0.25);
    assert!(get_pay_chance(("raider", 60)) < 0.1);
}

#[test]
fn explicit_posture_overrides_the_best_score() {
    let (mut fixture, warrior, worker) = create_personality_fixture(("raider", 0), ("", 0));
    fixture.set_civilian_posture(RED, BLUE, Posture::Ransom);
    let scores = fixture
        .game
        .get_view()
        .score_postures(warrior, worker)
        .unwrap();
    assert_eq!(
        (scores.best, scores.chosen),
        (Posture::Destroy, Posture::Ransom)
    );
}

#[test]
fn owner_accepts_up_to_its_threshold_and_otherwise_defers() {
    for (gold, answer) in [(240, Answer::Accept), (239, Answer::Defer)] {
        let (mut fixture, warrior, worker) =
            create_personality_fixture(("", 0), ("expansionist", gold));
        let offer = fixture.demand_ransom(warrior, worker);
        assert_eq!(
            fixture
                .game
                .get_view()
                .advise_on_offer(offer.id)
                .unwrap()
                .answer,
            answer
        );
        let events = Session::from(fixture.game)
            .submit(&Command::EndTurn { run_ai: true })
            .unwrap();
        assert_eq!(
            list_event_types(&events).contains(&"unit_ransom_accepted"),
            answer == Answer::Accept
        );
    }
}

#[test]
fn owner_refuses_ransom_until_its_grudge_expires() {
    let (mut fixture, warrior, worker) = create_personality_fixture(("", 0), ("merchant", 900));
    fixture.attack_target(warrior, worker, Posture::Destroy);
    let second = fixture.spawn_unit("worker", BLUE);
    assert_eq!(
        fixture
            .game
            .get_view()
            .score_postures(warrior, second)
            .unwrap()
            .terms
            .pay_chance,
        0.0
    );
    let mut later = fixture.clone();

    let offer = fixture.demand_ransom(warrior, second);
    assert_eq!(
        fixture
            .game
            .get_view()
            .advise_on_offer(offer.id)
            .unwrap()
            .reason,
        AdviceReason::Grudge
    );
    let (_, events) = Session::from(fixture.game).step_ai().unwrap();
    assert_eq!(
        get_single_event(&events, "unit_ransom_expired")["reason"],
        "refused"
    );

    (0..later.game.get_view().get_personality(BLUE).grudge_turns)
        .for_each(|_| _ = later.end_turn());
    let offer = later.demand_ransom(warrior, second);
    assert_eq!(
        later
            .game
            .get_view()
            .advise_on_offer(offer.id)
            .unwrap()
            .answer,
        Answer::Accept
    );
}

#[test]
fn ai_does_not_attack_without_a_map() {
    let (fixture, ..) = create_personality_fixture(("raider", 0), ("raider", 0));
    let events = Session::from(fixture.game).submit(&Command::EndTurn { run_ai: true });
    assert_eq!(list_event_types(&events.unwrap()), ["turn_started"]);
}
