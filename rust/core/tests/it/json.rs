//! Syntax, source locations and limits of the JSON readers.

use proptest::prelude::*;
use serde_json::{Value, json};
use spoils::json::{Document, Field, from_text};

fn read_document(text: &str) -> Result<Value, String> {
    let value = Document::parse("a.json", text).and_then(|document| document.read());
    value.map_err(|problems| problems.to_string())
}

#[test]
fn document_accepts_comments_and_trailing_commas() {
    let text =
        "// é \"\n{/* , */\"a\": [1, /* ] */ ], \"b\": {\"c\": \"// /* ,]\", // x\r\n},} // end";
    assert_eq!(
        read_document(text),
        Ok(json!({"a": [1], "b": {"c": "// /* ,]"}}))
    );
}

#[test]
fn document_rejects_other_syntax_extensions() {
    let cases = [
        ("{a: 1}", "key must be a string at column 2"),
        ("['a']", "strings need straight double quotes"),
        ("[\"a\" \"b\"]", "is a comma missing"),
        ("{\"a\": 1,5}", "the decimal separator is a point"),
        ("[0x10]", "column 3"),
        ("[+1]", "expected value at column 2"),
        ("[.5]", "expected value at column 2"),
        ("[5.]", "invalid number"),
        ("[01]", "invalid number"),
        ("[NaN]", "NaN and Infinity are not allowed"),
        ("[1e999]", "number out of range"),
        ("[True]", "true and false are lowercase"),
        ("[\"\\x41\"]", "write a backslash as"),
        ("[1,\u{a0}2]", "non-ASCII space"),
        ("[,]", "expected value at column 2"),
        ("{,}", "key must be a string at column 2"),
        ("[1,,]", "expected value at column 4"),
        ("{\"a\":,}", "expected value at column 6"),
        ("[1],", "trailing characters"),
        ("[1/**/2]", "column 7"),
        ("[1] # x", "comments are // or /* */"),
        ("[1 /* x", "comments are // or /* */"),
        ("[1, // x", "truncated"),
        ("// x", "is empty"),
    ];
    for (text, expected) in cases {
        let error = read_document(text).unwrap_err();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn comments_do_not_shift_line_or_column() {
    assert_eq!(
        read_document("/* é\n\n żó */ [1, x]").unwrap_err(),
        "a.json:3: expected value at column 12"
    );
}

#[test]
fn duplicate_key_error_has_both_lines() {
    assert_eq!(
        read_document("[0, {\"b\": 1,\n\"B\": 1, \"a\": 1,\n\"\\u0062\": 2}]").unwrap_err(),
        "a.json:3: [1].b: duplicate key; it is also on line 1"
    );
}

#[test]
fn problem_has_the_line_of_the_field_or_its_nearest_ancestor() {
    let padding = "// padding\n".repeat(1000);
    let text = format!("{padding}{{\"z\": 0,\n\"Move Cost\": [0,\n1],\n\"id\": 0,\n\"ID\": 0}}");
    let document = Document::parse("a.json", &text).unwrap();
    let fields = [
        Field::new("absent"),
        Field::new("move_cost").with_index(9),
        Field::new("move_cost").with_index(1),
        Field::new("id"),
        Field::new("ID"),
    ];
    assert_eq!(
        fields.map(|field| document.problem(&field, "").line),
        [1001, 1002, 1003, 1004, 1005]
    );
}

#[test]
fn document_enforces_depth_and_value_count_limits() {
    let nest = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(Document::parse("a.json", &nest(127)).is_ok());
    for depth in [128, 1_000_000] {
        let error = read_document(&nest(depth)).unwrap_err();
        assert_eq!(
            error,
            "a.json:1: is nested deeper than the limit of 127 levels"
        );
    }
    let values = "0,".repeat(3_000_000);
    assert_eq!(
        read_document(&format!("/* \" */ [{values}0]")).unwrap_err(),
        "a.json: has more than the limit of 3000000 values"
    );
    assert_eq!(read_document(&format!("[] // {values}")), Ok(json!([])));
}

#[test]
fn from_text_converts_integral_floats_outside_strings() {
    assert_eq!(
        from_text("\u{feff}[3.0, -0.0, 1e3, 2.5, \"\\\" 3.0\", {\"4.0\": 4.0}]"),
        Ok(json!([3, 0, 1000, 2.5, "\" 3.0", {"4.0": 4}]))
    );
    for text in ["03.0", "3.", "+3.0", "[3.0,]", "3.0 // x"] {
        assert!(from_text::<Value>(text).is_err(), "{text}");
    }
}

proptest! {
    #[test]
    fn document_and_from_text_accept_the_same_standard_json(
        text in r#"(\[|\]|\{|\}|,|:|"a"|"|\\|\\ud800|1|0|\.|-|e|null| |\n|é|'){0,8}"#
    ) {
        let has_trailing_comma = regex_lite::Regex::new(r",\s*[\]}]").unwrap().is_match(&text);
        prop_assume!(!has_trailing_comma);
        prop_assert_eq!(Document::parse("", &text).is_ok(), from_text::<Value>(&text).is_ok());
    }
}
