//! Errors in ability files.

use spoils::Rules;

use crate::rules_directory::load_files;

#[track_caller]
fn load_error(files: &[(&str, &'static str)]) -> String {
    load_files(files.iter().copied())
        .rules
        .unwrap_err()
        .to_string()
}

#[test]
fn each_error_names_its_file_line_field_and_cause_once() {
    macro_rules! on_line_two {
        ($text:literal) => {
            concat!("{\n", $text, "\n}")
        };
    }
    let cases = [
        (
            on_line_two!(r#""effects": [{"stat": "movment", "add": 1}]"#),
            "effects[0].stat",
            "did you mean \"movement\"",
        ),
        (
            on_line_two!(r#""effects": [{"stat": "attack"}]"#),
            "effects[0]",
            "needs `set`, `add` or `percent`",
        ),
        (
            on_line_two!(r#""effects": [{"stat": "strength", "add": 1}]"#),
            "effects[0]",
            "takes only `percent`",
        ),
        (
            on_line_two!(r#""effects": [{"stat": "attack", "add": "1 +"}]"#),
            "effects[0].add",
            "column 4",
        ),
        (
            on_line_two!(r#""effects": [{"stat": "attack", "add": "roll"}]"#),
            "effects[0].add",
            "only in `damage`",
        ),
        (
            on_line_two!(r#""effects": [{"stat": "attack", "add": "unit.modifier_percent"}]"#),
            "effects[0].add",
            "not available",
        ),
        (
            on_line_two!(r#""effects": [{"stat": "max_hp", "add": "turn"}]"#),
            "effects[0]",
            "must be a number",
        ),
        (
            on_line_two!(r#""effects": [{"stat": "movement", "add": 1, "when": "is_attacker"}]"#),
            "effects[0]",
            "read outside combat",
        ),
        (
            on_line_two!(r#""effects": [{"stat": "attack", "add": 1, "affects": "allies"}]"#),
            "effects[0].radius",
            "is missing",
        ),
        (
            on_line_two!(r#""effects": [{"stat": "attack", "add": 1, "radius": 11}]"#),
            "effects[0].radius",
            "10",
        ),
        (
            on_line_two!(r#""triggers": [{"on": "hitt", "heal": 1}]"#),
            "triggers[0].on",
            "hit",
        ),
        (
            on_line_two!(r#""triggers": [{"on": "hit"}]"#),
            "triggers[0]",
            "needs `damage`",
        ),
        (
            on_line_two!(r#""triggers": [{"on": "hit", "heal": 1, "damge": 1}]"#),
            "triggers[0].damge",
            "damage",
        ),
        (
            on_line_two!(r#""triggers": [{"on": "hit", "heal": -1}]"#),
            "triggers[0].heal",
            "at least 0",
        ),
        (
            on_line_two!(r#""triggers": [{"on": "hit", "heal": 1, "turns": 2}]"#),
            "triggers[0].turns",
            "needs `add_ability`",
        ),
        (
            on_line_two!(r#""triggers": [{"on": "hit", "heal": 1, "center": "opponent"}]"#),
            "triggers[0].center",
            "needs a `radius`",
        ),
        (
            on_line_two!(r#""triggers": [{"on": "hit", "add_ability": "shok"}]"#),
            "triggers[0].add_ability",
            "did you mean \"shock\"",
        ),
        (
            on_line_two!(
                r#""triggers": [{"on": "turn_start", "damage": 1, "affects": "opponent"}]"#
            ),
            "triggers[0]",
            "has no opponent",
        ),
        (
            on_line_two!(r#""triggers": [{"on": "turn_start", "heal": "opponent.hp"}]"#),
            "triggers[0].heal",
            "`opponent` is not available",
        ),
        (
            on_line_two!(r#""action": {"heal": 1, "min_range": 3}"#),
            "action.min_range",
            "at most range (1)",
        ),
        (
            on_line_two!(r#""action": {"heal": 1, "min_range": 1, "affects": "self"}"#),
            "action.min_range",
            "must be 0",
        ),
        (
            on_line_two!(r#""action": {"heal": 1, "affects": "opponent"}"#),
            "action.affects",
            "use \"enemies\"",
        ),
        (
            on_line_two!(r#""promotion": {"requires": ["shock"]}"#),
            "promotion.requires",
            "cannot require itself",
        ),
    ];
    for (text, field, cause) in cases {
        let message = load_error(&[("abilities/shock.json", text)]);
        assert!(
            message.starts_with(&format!("abilities/shock.json:2: {field}: "))
                && message.contains(cause)
                && message.lines().count() == 1,
            "{text}: {message}"
        );
    }
}

#[test]
fn invalid_references_are_reported_in_the_referring_file() {
    let hardy = (
        "abilities/hardy.json",
        r#"{"effects": [{"stat": "max_hp", "add": 5}]}"#,
    );
    let message = load_error(&[
        hardy,
        (
            "units/ogre.json",
            "{\"attack\": 1, \"defense\": 1,\n\"abilities\": [\"hardi\"]}",
        ),
    ]);
    assert!(
        message.contains(
            "units/ogre.json:2: abilities[0]: unknown ability \"hardi\"; did you mean \"hardy\"?"
        ),
        "{message}"
    );
    let message = load_error(&[
        hardy,
        (
            "terrain.json",
            "{\"plains\":\n{\"abilities\": [\"hardy\"]}}",
        ),
    ]);
    assert!(
        message.contains("terrain.json:2: plains.abilities: \"hardy\" changes max_hp"),
        "{message}"
    );
}

#[test]
fn file_with_a_bom_crlf_and_trailing_commas_loads_like_a_clean_one() {
    let load_rules =
        |text| -> Rules { load_files([("abilities/shock.json", text)]).rules.unwrap() };
    let clean = load_rules(r#"{"effects": [{"stat": "attack", "add": 3}]}"#);
    let edited =
        load_rules("\u{feff}{\r\n\"effects\": [{\"stat\": \"Attack\", \"add\": 3.0,},],\r\n}");
    assert_eq!(edited.to_patch().0, clean.to_patch().0);
}
