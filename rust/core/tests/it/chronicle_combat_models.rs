//! Chronicle entries for named units, weapons and each combat model.

use serde_json::{Value, json};
use spoils::report::chronicle::{Entry, SPECTATOR};
use spoils::rules::RulesPatch;
use spoils::text::Localizer;
use spoils::{Event, PlayerId, Rules, Session};

use crate::support::{
    CommandGenerator, GOLDVEIN, IRONHOLD, create_abilities_json, create_encounter,
    create_scenario_session, end_turns, load_session, resolve_defeat, submit_json,
};

/// Translates every term to upper case.
struct UppercaseTerms;

impl Localizer for UppercaseTerms {
    fn localize_term(&self, english: &str) -> Option<String> {
        Some(english.to_uppercase())
    }
}

fn list_entries(session: &Session, viewer: PlayerId) -> Vec<Entry> {
    let chronicle = session.get_chronicle();
    chronicle
        .iter_entries(session.game().get_view(), viewer, 0)
        .collect()
}

/// Returns the text of the first entry for Ironhold, Goldvein and a spectator.
fn get_text_per_viewer(session: &Session) -> [String; 3] {
    [IRONHOLD, GOLDVEIN, SPECTATOR].map(|viewer| list_entries(session, viewer)[0].text.to_string())
}

/// Returns the details of the first entry, after a round trip through a save.
fn list_details(session: &Session) -> Vec<String> {
    let details = list_entries(&load_session(&session.save_text()), SPECTATOR)[0].format_details();
    details.iter().map(ToString::to_string).collect()
}

/// Creates a game with Ironhold's knight (id 1) and Goldvein's ogre (id 2), each with 50 of 100 HP.
fn create_duel(combat_model: Value) -> Session {
    let units = json!({
        "knight": {"defense": 10, "weapons": {"lance": {"name": "Iron Lance", "attack": 10}}},
        "ogre": {"defense": 10, "weapons": {"club": {"attack": 4}}},
    });
    let balance =
        json!({"xp_melee_attack": 0, "xp_melee_defense": 0, "damage_min": 20, "damage_max": 20});
    create_scenario_session(json!({
        "rules": {"combat_model": combat_model, "combat_balance": balance, "units": units, "ai_personalities": {}},
        "players": [
            {"name": "Ironhold", "units": [{"type": "knight", "hp": 50}]},
            {"name": "Goldvein", "units": [{"type": "ogre", "hp": 50}]},
        ],
    }))
}

fn run_duel(combat_model: Value) -> Session {
    let mut session = create_duel(combat_model);
    submit_json(
        &mut session,
        json!({"type": "attack", "attacker_id": 1, "target_id": 2}),
    );
    session
}

fn run_custom_duel(attacker_hp: u32, defender_hp: u32) -> Session {
    let mut session = create_duel(json!({"type": "ratio"}));
    let outcomes = json!([{"attacker_hp": attacker_hp, "defender_hp": defender_hp}]);
    submit_json(
        &mut session,
        json!({"type": "attack", "attacker_id": 1, "target_id": 2, "outcomes": outcomes}),
    );
    session
}

fn rename_unit(session: &mut Session, unit_id: u32, name: &str) {
    submit_json(
        session,
        json!({"type": "edit_unit", "unit_id": unit_id, "name": name}),
    );
}

#[test]
fn unit_names_are_verbatim_and_survive_renaming_and_saving() {
    let mut session = create_encounter("worker", false);
    rename_unit(&mut session, 1, "[b]{target}%s");
    rename_unit(&mut session, 2, "Worker");
    resolve_defeat(&mut session, 1, 2, "ransom");
    rename_unit(&mut session, 1, "");
    rename_unit(&mut session, 2, "olaf {gold}");
    submit_json(
        &mut session,
        json!({"type": "refuse_ransom", "offer_id": 1}),
    );
    let entries = list_entries(&load_session(&session.save_text()), IRONHOLD);
    assert_eq!(
        Vec::from_iter(
            entries
                .iter()
                .map(|entry| entry.text.render_text(&UppercaseTerms))
        ),
        [
            "[b]{target}%s attacked and overpowered Goldvein's Worker.",
            "[b]{target}%s seized Goldvein's Worker. You demand 60 gold for it. (The offer lapses in turn 4)",
            "Goldvein refused to pay you 60 gold for olaf {gold}.",
            "Goldvein's olaf {gold} now serves you!",
        ]
    );
}

#[test]
fn no_entry_uses_a_type_name_if_every_unit_is_named() {
    /// Replaces every term except an ability's name. In an entry's text, that is a unit type's name.
    struct MaskedTerms;
    impl Localizer for MaskedTerms {
        fn localize_term(&self, english: &str) -> Option<String> {
            create_abilities_json()
                .get(english)
                .is_none()
                .then(|| "<type>".into())
        }
    }
    let mut event_types = std::collections::BTreeSet::new();
    for seed in 0..25 {
        let mut generator = CommandGenerator::new(seed);
        let mut session = Session::from(generator.generate_game());
        for _ in 0..200 {
            let view = session.game().get_view();
            let unnamed = view
                .iter_units()
                .filter(|unit| view.get_unit_name(unit.id).is_empty());
            for unit_id in Vec::from_iter(unnamed.map(|unit| unit.id)) {
                rename_unit(&mut session, unit_id.0, "Olaf");
            }
            generator.submit_commands(&mut session, 1);
        }
        // A recruit has no name until the command that recruits it has ended.
        let entries = list_entries(&session, SPECTATOR).into_iter();
        for entry in entries.filter(|entry| !matches!(entry.event, Event::UnitRecruited { .. })) {
            let text = entry.text.render_text(&MaskedTerms);
            assert!(!text.contains("<type>"), "seed {seed}: {text}");
            event_types.extend(text.contains("Olaf").then(|| entry.event.get_type()));
        }
    }
    assert!(event_types.len() >= 8, "{event_types:?}");
}

#[test]
fn mission_entry_names_a_unit_that_died() {
    let mut session = create_scenario_session(json!({
        "map": {"grid": "square4", "legend": {".": "plains"}, "rows": ["...."]},
        "players": [
            {"name": "Ironhold", "units": [{"type": "warrior", "cell": [1, 0], "name": "Olaf", "hp": 1}]},
            {"name": "Goldvein", "cities": [{"name": "Mint", "cell": [3, 0]}], "units": [{"type": "warrior", "cell": [0, 0]}]},
        ],
    }));
    end_turns(&mut session, 1);
    submit_json(
        &mut session,
        json!({"type": "attack_city", "unit_ids": [1], "city_id": 2}),
    );
    resolve_defeat(&mut session, 3, 1, "destroy");
    assert_eq!(
        list_entries(&session, IRONHOLD)[1].text.to_string(),
        "Olaf failed in its mission against Mint: it was lost."
    );
}

#[test]
fn strikes_details_list_weapons_and_each_strike() {
    let mut session = run_duel(json!({
        "type": "strikes", "strike_count": "2 if is_attacker else 1", "hit_chance": "100 * is_attacker",
        "critical_percent": 100, "damage": "unit.attack", "drain_percent": 30,
    }));
    let units = json!({"knight": {"attack": 1, "defense": 1}, "ogre": {"attack": 1, "defense": 1}});
    submit_json(
        &mut session,
        json!({"type": "set_rules", "rules": {"units": units}}),
    );
    assert_eq!(
        list_details(&session),
        [
            "Attacker",
            "  Weapon: Iron Lance",
            "  HP 50, then 56",
            "Defender",
            "  Weapon: club",
            "  HP 50, then 30",
            "3 strikes",
            "  Attacker: critical hit for 10 HP, regained 3 HP",
            "  Defender: miss",
            "  Attacker: critical hit for 10 HP, regained 3 HP",
        ]
    );
    let weapon_line = &list_entries(&session, SPECTATOR)[0].format_details()[1];
    assert_eq!(
        weapon_line.render_text(&UppercaseTerms),
        "  Weapon: IRON LANCE"
    );
}

#[test]
fn longest_fight_is_saved_in_full_and_its_details_are_bounded() {
    let session = run_duel(json!({"type": "strikes", "round_count": 5_000, "damage": 0}));
    let details = list_details(&session);
    assert_eq!((details.len(), details[6].as_str()), (32, "10000 strikes"));
    assert_eq!(
        details[18..21],
        [
            "  Defender: hit for 0 HP",
            "  (9976 strikes omitted)",
            "  Attacker: hit for 0 HP"
        ]
    );
    let entries = list_entries(&load_session(&session.save_text()), SPECTATOR);
    assert_eq!(entries[0].get_breakdown().unwrap().strikes.len(), 10_000);
}

#[test]
fn ratio_details_add_the_weapon_and_custom_details_have_only_hp() {
    assert_eq!(
        list_details(&run_duel(json!({"type": "ratio"})))[..4],
        [
            "Attack strength 10 (base 10)",
            "  Weapon: Iron Lance",
            "  Rolled 20",
            "  HP 50, then 33"
        ]
    );
    assert_eq!(
        list_details(&run_custom_duel(45, 20)),
        [
            "Attacker",
            "  HP 50, then 45",
            "Defender",
            "  HP 50, then 20"
        ]
    );
}

#[test]
fn mutual_kill_is_one_entry_that_reports_both_deaths() {
    let session = run_custom_duel(0, 0);
    assert_eq!(list_entries(&session, SPECTATOR).len(), 1);
    assert_eq!(
        get_text_per_viewer(&session)[1],
        "Ironhold's knight attacked your ogre, and both died."
    );
}

#[test]
fn fight_without_damage_says_so() {
    let all_miss = run_duel(json!({"type": "strikes", "hit_chance": 0, "damage": 5}));
    for session in [all_miss, run_custom_duel(50, 50)] {
        assert_eq!(
            get_text_per_viewer(&session)[0],
            "Your knight attacked Goldvein's ogre, leaving it with 50 HP. (Neither side was hurt)"
        );
    }
    let all_drained = run_duel(json!({"type": "strikes", "damage": 5, "drain_percent": 100}));
    assert_eq!(
        get_text_per_viewer(&all_drained)[0],
        "Your knight attacked Goldvein's ogre, leaving it with 50 HP."
    );
}

#[test]
fn healing_is_reported_relative_to_the_viewer() {
    let get_suffixes = |attacker_hp, defender_hp| {
        get_text_per_viewer(&run_custom_duel(attacker_hp, defender_hp))
            .map(|text| text.split_once(". ").unwrap().1.to_owned())
    };
    assert_eq!(
        get_suffixes(53, 40),
        [
            "(You regained 3 HP) (They lost 10 HP)",
            "(They regained 3 HP) (You lost 10 HP)",
            "(The attacker regained 3 HP) (The defender lost 10 HP)",
        ]
    );
    assert_eq!(
        get_suffixes(0, 57),
        [
            "(They regained 7 HP)",
            "(You regained 7 HP)",
            "(The defender regained 7 HP)"
        ]
    );
}

#[test]
fn stored_combat_equals_the_event_and_omits_derived_strikes() {
    let outcomes = json!([{"attacker_hp": 90, "defender_hp": 70}]);
    for outcomes in [Value::Null, outcomes] {
        let mut session = create_encounter("warrior", false);
        let events = submit_json(
            &mut session,
            json!({"type": "attack", "attacker_id": 1, "target_id": 2, "outcomes": outcomes}),
        );
        let text = session.save_text();
        let entry = list_entries(&load_session(&text), SPECTATOR).remove(0);
        assert_eq!(entry.get_breakdown().unwrap().strikes.len(), 2);
        assert_eq!(entry.event, events[0]);
        let save: Value = serde_json::from_str(&text).unwrap();
        let byte_count = save["chronicle"]["entries"][0].as_str().unwrap().len() * 3 / 4;
        assert!(byte_count <= 115, "{byte_count}");
    }
}

/// A weapon id is stored in each combat entry, whose size must be bounded.
#[test]
fn empty_oversized_and_ambiguous_weapon_ids_are_refused() {
    for (weapons, expected) in [
        (json!({"": {}}), "from 1 to 100 characters"),
        (json!({"x".repeat(101): {}}), "from 1 to 100 characters"),
        (json!({"Bow": {}, "bow": {}}), "only in letter case"),
    ] {
        let patch = json!({"units": {"archer": {"attack": 1, "defense": 1, "weapons": weapons}}, "ai_personalities": {}});
        let message = Rules::from_patch(&RulesPatch(patch))
            .unwrap_err()
            .to_string();
        assert!(
            message.contains("units.archer.weapons.") && message.contains(expected),
            "{message}"
        );
    }
}
