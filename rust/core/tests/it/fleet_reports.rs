//! Text reports and observations of fleet battles, for each viewer.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::{Value, json};
use spoils::fleet::Battle;
use spoils::report::fleet::{
    ReportContext, Style, describe_battle, describe_takeover, observe_battle,
};
use spoils::text::{Localizer, Template};

use crate::support::resolve_arrivals;

const REPORT_CASES_JSON: &str = include_str!("../../../../godot_project/tests/fleet/reports.json");

fn create_context(viewer_id: &str) -> ReportContext<'_> {
    ReportContext {
        viewer_id,
        star_name: "Vega",
        opponent_name: "Krios",
        ..ReportContext::default()
    }
}

fn render_report(battle: &Battle, viewer: &str, style: Style) -> String {
    let mut context = ReportContext {
        style,
        ..create_context(viewer)
    };
    context.options.icon = false;
    describe_battle(battle, &context).unwrap().to_string()
}

fn render_full_report(battle: &Battle, viewer: &str) -> String {
    render_report(battle, viewer, Style::Full)
}

fn create_battle(owner: Option<&str>, ships: u64, fleets: &[(&str, u64)]) -> Battle {
    resolve_arrivals(owner, ships, fleets).battles.remove(0)
}

#[derive(Deserialize)]
struct ReportCase {
    style: String,
    viewer: String,
    star_name: String,
    opponent_name: String,
    battle: Battle,
    text: String,
    observation: Option<Value>,
}

#[test]
fn reports_match_fixtures_for_either_player_id() {
    let swapped_json = REPORT_CASES_JSON
        .replace("p1", "p0")
        .replace("p2", "p1")
        .replace("p0", "p2");
    for cases in [REPORT_CASES_JSON, &swapped_json] {
        let cases: Vec<ReportCase> = serde_json::from_str(cases).unwrap();
        assert_eq!(cases.len(), 18);
        for case in cases {
            let context = ReportContext {
                viewer_id: &case.viewer,
                star_name: &case.star_name,
                opponent_name: &case.opponent_name,
                style: if case.style == "brief" {
                    Style::Brief
                } else {
                    Style::Full
                },
                ..ReportContext::default()
            };
            assert_eq!(
                describe_battle(&case.battle, &context).unwrap().to_string(),
                case.text
            );
            if let Some(expected) = case.observation {
                let observation =
                    serde_json::to_string(&observe_battle(&case.battle, &case.viewer).unwrap());
                assert_eq!(
                    observation.unwrap(),
                    expected.to_string(),
                    "keys must be in this order"
                );
            }
        }
    }
}

#[test]
fn report_text_depends_on_viewer() {
    let cases = [
        (
            create_battle(Some("p2"), 1, &[("p1", 2)]),
            "Your fleet (2 ships) emerged from hyperspace and defeated Krios's garrison (1 ship) at K (Vega). You now control K! (You lost 0 ships)",
            "Krios's fleet (2 ships) emerged from hyperspace and captured K (Vega). Krios now controls K! (They lost 0 ships)",
        ),
        (
            create_battle(Some("p1"), 9, &[("p2", 3)]),
            "Your defending forces (9 ships) at K (Vega) repelled Krios's attacking fleet (3 ships). (You lost 1 ship)",
            "Your attacking fleet (3 ships) at K (Vega) was repelled by the defending forces (9 ships). (They lost 1 ship)",
        ),
        (
            create_battle(None, 4, &[("p1", 9)]),
            "Your fleet (9 ships) emerged from hyperspace and defeated the NPC garrison (4 ships) at K (Vega). You now control K! (You lost 2 ships)",
            "Krios's fleet (9 ships) emerged from hyperspace and captured K (Vega). Krios now controls K! (They lost 2 ships)",
        ),
        (
            create_battle(None, 9, &[("p1", 4)]),
            "Your attacking fleet (4 ships) at K (Vega) was repelled by the NPC garrison (9 ships). (They lost 2 ships)",
            "Krios's attacking fleet (4 ships) at K (Vega) was repelled by the NPC garrison (9 ships). (They lost 2 ships)",
        ),
        (
            create_battle(None, 0, &[("p2", 9), ("p1", 4)]),
            "Your fleet (4 ships) clashed with Krios's fleet (9 ships) arriving simultaneously at K (Vega). Krios emerged victorious and now controls K! (They lost 2 ships)",
            "Your fleet (9 ships) clashed with Krios's fleet (4 ships) arriving simultaneously at K (Vega). You emerged victorious and now control K! (You lost 2 ships)",
        ),
        (
            create_battle(None, 1, &[("p2", 9), ("p1", 4)]),
            "Your fleet (4 ships) clashed with Krios's fleet (9 ships) arriving simultaneously at K (Vega). Krios emerged victorious. (They lost 2 ships)",
            "Your fleet (9 ships) clashed with Krios's fleet (4 ships) arriving simultaneously at K (Vega). You emerged victorious. (You lost 2 ships)",
        ),
    ];
    for (battle, expected_p1, expected_p2) in cases {
        assert_eq!(
            [
                render_full_report(&battle, "p1"),
                render_full_report(&battle, "p2")
            ],
            [expected_p1, expected_p2]
        );
    }
}

#[test]
fn mutual_destruction_reports_uncontrolled_only_if_star_has_no_owner() {
    for viewer in ["p1", "p2"] {
        assert_eq!(
            render_full_report(&create_battle(Some("p2"), 1, &[("p1", 1)]), viewer),
            "Battle at K (Vega) resulted in mutual destruction (1 vs 1 ship). The star is now uncontrolled. (Both fleets destroyed)"
        );
        assert_eq!(
            render_full_report(
                &create_battle(Some("p3"), 2, &[("p1", 5), ("p2", 5)]),
                viewer
            ),
            "Battle at K (Vega) resulted in mutual destruction (5 vs 5 ships). (Both fleets destroyed)"
        );
    }
}

#[test]
fn brief_report_ends_with_casualties() {
    let lossless = Battle {
        defender_losses: 0,
        ..create_battle(Some("p2"), 1, &[("p1", 9)])
    };
    let cases = [
        (
            create_battle(Some("p2"), 1, &[("p1", 9)]),
            "(-1 ship)",
            "(-1 ship)",
        ),
        (
            create_battle(Some("p2"), 20, &[("p1", 10)]),
            "(-10 ships, all lost)",
            "(-15 ships)",
        ),
        (
            create_battle(Some("p2"), 20, &[("p1", 1)]),
            "(-1 ship, all lost)",
            "(-1 ship)",
        ),
        (
            create_battle(None, 0, &[("p1", 4), ("p2", 9)]),
            "(-6 ships)",
            "(-6 ships)",
        ),
        (
            create_battle(Some("p2"), 3, &[("p1", 3)]),
            "(mutual destruction)",
            "(mutual destruction)",
        ),
        (lossless, "(-0 ships)", "(-0 ships)"),
    ];
    for (battle, expected_p1, expected_p2) in cases {
        for (viewer, suffix) in [("p1", expected_p1), ("p2", expected_p2)] {
            let text = render_report(&battle, viewer, Style::Brief);
            assert!(text.ends_with(suffix), "{text}");
        }
    }
}

#[test]
fn observation_is_relative_to_viewer() {
    let get_sides = |battle: &Battle, viewer| {
        let observation = serde_json::to_value(observe_battle(battle, viewer).unwrap()).unwrap();
        json!(
            ["attacker", "defender", "control_before", "control_after"]
                .map(|key| &observation[key])
        )
    };
    let conquest = create_battle(Some("p2"), 1, &[("p1", 9)]);
    assert_eq!(
        get_sides(&conquest, "p1"),
        json!(["me", "opp", "opp", "me"])
    );
    assert_eq!(
        get_sides(&conquest, "p2"),
        json!(["opp", "me", "me", "opp"])
    );
    let repulse = create_battle(None, 9, &[("p2", 1)]);
    assert_eq!(get_sides(&repulse, "p1"), json!(["opp", "opp", null, null]));
    assert_eq!(get_sides(&repulse, "p2"), json!(["me", "opp", null, null]));
}

#[test]
fn third_party_report_uses_names_and_no_second_person() {
    let mut context = create_context("p3");
    context.options.names.insert("p1".into(), "Ada".into());
    assert_eq!(
        describe_battle(&create_battle(Some("p2"), 9, &[("p1", 4)]), &context)
            .unwrap()
            .to_string(),
        "⚔️ Ada's attacking fleet (4 ships) at K (Vega) was repelled by p2's garrison (9 ships). (They lost 2 ships)"
    );
    for owner in [None, Some("p2"), Some("p4")] {
        for (garrison, p2_ships) in [(0, 2), (0, 4), (0, 6), (2, 0), (4, 0), (6, 0), (6, 2)] {
            for battle in resolve_arrivals(owner, garrison, &[("p1", 4), ("p2", p2_ships)]).battles
            {
                let reports =
                    render_full_report(&battle, "p3") + &render_report(&battle, "p3", Style::Brief);
                assert!(
                    !reports.contains("You") && !reports.contains('{'),
                    "{reports}"
                );
            }
        }
    }
}

#[test]
fn control_after_determines_winner_when_both_sides_survive() {
    let captured = Battle {
        defender_losses: 1,
        ..create_battle(Some("p2"), 4, &[("p1", 9)])
    };
    assert!(render_full_report(&captured, "p1").contains("You now control K!"));
    let repelled = Battle {
        control_after: Some("p2".into()),
        ..captured
    };
    assert!(render_full_report(&repelled, "p2").contains("repelled Krios's"));
    assert!(render_report(&repelled, "p1", Style::Brief).ends_with("(-3 ships)"));
    let tied = Battle {
        defender_losses: 1,
        ..create_battle(None, 1, &[("p1", 9), ("p2", 4)])
    };
    assert!(render_full_report(&tied, "p1").ends_with("Neither fleet prevailed. (-3 ships)"));
}

#[test]
fn takeover_report_describes_change_of_control() {
    let takeover = resolve_arrivals(Some("p2"), 0, &[("p1", 3)])
        .takeover
        .unwrap();
    assert_eq!(
        ["p1", "p2", "p3"].map(
            |viewer| describe_takeover(&takeover, &create_context(viewer))
                .unwrap()
                .to_string()
        ),
        [
            "Your fleet arrived at K (Vega) unopposed. You now control K!",
            "Krios's fleet arrived at your undefended star K (Vega). Krios now controls K!",
            "Krios's fleet arrived at K (Vega) unopposed. Krios now controls K!",
        ]
    );
}

#[test]
fn long_names_with_markup_are_rendered_verbatim() {
    let name = "[b]{star}%s {winner} ".repeat(50);
    let context = ReportContext {
        star_name: &name,
        opponent_name: &name,
        ..create_context("p2")
    };
    let report = describe_battle(&create_battle(Some("p2"), 1, &[("p1", 9)]), &context).unwrap();
    assert_eq!(report.to_string().matches(&name).count(), 3);
}

#[test]
fn localizer_may_use_any_argument_and_unknown_placeholders_are_kept() {
    struct OverridingLocalizer;
    impl Localizer for OverridingLocalizer {
        fn localize_template(&self, template: &Template, count: u64) -> Cow<'_, str> {
            match template.text {
                "You now control {star}!" => "{star_name} be ours, {defender}! {parrot} {".into(),
                _ => template.get_english(count).into(),
            }
        }
    }
    let report = describe_battle(
        &create_battle(Some("p2"), 1, &[("p1", 9)]),
        &create_context("p1"),
    )
    .unwrap();
    assert!(
        report
            .render_text(&OverridingLocalizer)
            .ends_with("Vega be ours, Krios! {parrot} { (You lost 0 ships)")
    );
}

#[test]
fn inconsistent_record_error_names_the_cause() {
    let cases = [
        (json!({"attacker_losses": 10}), "attacker_losses is more"),
        (json!({"defender_losses": 5}), "defender_losses is more"),
        (
            json!({"attacker_ships_before": 0}),
            "attacker_ships_before is 0",
        ),
        (
            json!({"defender_ships_before": 0}),
            "defender_ships_before is 0",
        ),
        (json!({"defender_id": "p1"}), "are the same"),
        (json!({"attacker_id": "npc"}), "is not a valid player id"),
        (
            json!({"control_before": "p1"}),
            "control_before is the attacker",
        ),
        (
            json!({"control_before": null}),
            "defender_id must be control_before",
        ),
        (
            json!({"defender_id": "npc"}),
            "defender_id must be control_before",
        ),
        (json!({"simultaneous": true}), "the defender is a garrison"),
        (json!({"control_after": "p2"}), "must be the attacker"),
        (json!({"attacker_losses": 9}), "nobody won"),
        (
            json!({"attacker_losses": 9, "defender_losses": 1}),
            "the attack failed",
        ),
        (
            json!({"simultaneous": true, "control_before": null, "control_after": "p2"}),
            "the winner of the clash",
        ),
    ];
    for (overrides, expected_message) in cases {
        let mut record = serde_json::to_value(create_battle(Some("p2"), 4, &[("p1", 9)])).unwrap();
        record
            .as_object_mut()
            .unwrap()
            .extend(overrides.as_object().unwrap().clone());
        let record: Battle = serde_json::from_value(record).unwrap();
        let error = describe_battle(&record, &create_context("p1")).unwrap_err();
        assert!(
            error.to_string().contains(expected_message),
            "{overrides}: {error}"
        );
        assert_eq!(observe_battle(&record, "p1"), Err(error));
    }
}
