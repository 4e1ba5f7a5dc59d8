//! Keeps `spoils.pot` current and each `.po` complete. `SPOILS_BLESS=1` rewrites the `.pot`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use polib::message::MessageView;
use regex_lite::Regex;
use spoils::rules::Rules;
use walkdir::WalkDir;

use crate::support::{assert_generated_file_is_current, get_repository_path};

const ADDON_DIRECTORY: &str = "godot_project/addons/spoils";
const STRING_LITERAL_PATTERN: &str = r#""((?:[^"\\]|\\.)*)""#;
const POT_HEADER: &str = r#"# The texts of the Spoils addon. Keep each {placeholder} as it is; they may change places.
msgid ""
msgstr ""
"Project-Id-Version: Spoils\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"#;

/// Maps each `msgid` to its `msgid_plural`, if any.
type SourceMessages = BTreeMap<String, Option<String>>;

fn find_addon_files(extension: &str) -> impl Iterator<Item = PathBuf> {
    let paths = WalkDir::new(get_repository_path(ADDON_DIRECTORY))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    paths.filter(move |path| path.extension().is_some_and(|actual| actual == extension))
}

fn unescape_literal(literal: &str) -> String {
    serde_json::from_str(&format!("\"{}\"", literal.replace('\n', "\\n"))).unwrap()
}

fn extract_script_messages(script: &str) -> SourceMessages {
    let call_pattern = format!(
        r"(?:\.|\b)(?:a?tr\(\s*{STRING_LITERAL_PATTERN}|a?tr_n\(\s*{STRING_LITERAL_PATTERN}\s*,\s*{STRING_LITERAL_PATTERN})"
    );
    let literal = Regex::new(STRING_LITERAL_PATTERN).unwrap();
    let mut messages = SourceMessages::new();
    for line in script.lines().filter(|line| line.ends_with("# TRANSLATE")) {
        messages.extend(
            literal
                .captures_iter(line)
                .map(|captures| (unescape_literal(&captures[1]), None)),
        );
    }
    for captures in Regex::new(&call_pattern).unwrap().captures_iter(script) {
        let mut forms = captures
            .iter()
            .skip(1)
            .flatten()
            .map(|form| unescape_literal(form.as_str()));
        messages.insert(forms.next().unwrap(), forms.next());
    }
    messages
}

fn extract_scene_messages(scene: &str) -> SourceMessages {
    let property = Regex::new(&format!(
        r"(?m)^(?:\S*[_/])?(?:text|title) = {STRING_LITERAL_PATTERN}"
    ))
    .unwrap();
    let messages = property
        .captures_iter(scene)
        .map(|captures| unescape_literal(&captures[1]));
    messages
        .filter(|text| text.contains(char::is_alphabetic))
        .map(|text| (text, None))
        .collect()
}

fn collect_source_messages() -> SourceMessages {
    let rules = Rules::built_in();
    let units = rules.units.iter().map(|(_, unit)| &unit.name);
    let terrain = rules.terrain.iter().map(|(_, terrain)| &terrain.name);
    let personalities = rules
        .personalities
        .iter()
        .map(|(_, personality)| &personality.name);
    let tags = rules
        .units
        .iter()
        .flat_map(|(_, unit)| unit.bonus_vs.keys());
    let names = units
        .chain(tags)
        .chain(terrain)
        .chain(personalities)
        .map(|name| (name.to_string(), None));
    let templates = spoils::report::iter_templates()
        .map(|template| (template.text.to_owned(), template.plural.map(str::to_owned)));
    let scripts = find_addon_files("gd")
        .flat_map(|path| extract_script_messages(&fs::read_to_string(path).unwrap()));
    let scenes = find_addon_files("tscn")
        .flat_map(|path| extract_scene_messages(&fs::read_to_string(path).unwrap()));

    let mut messages = SourceMessages::new();
    for (text, plural) in names.chain(templates).chain(scripts).chain(scenes) {
        let existing_plural = messages.entry(text.clone()).or_insert(plural.clone());
        assert_eq!(
            *existing_plural, plural,
            "{text:?} has two different plural forms"
        );
    }
    messages
}

fn format_empty_entry(text: &str, plural: Option<&str>, form_count: usize) -> String {
    let quote_text = |text| serde_json::to_string(text).unwrap();
    let translation_lines = match plural {
        None => "msgstr \"\"\n".to_owned(),
        Some(plural) => {
            let empty_forms: String = (0..form_count)
                .map(|form| format!("msgstr[{form}] \"\"\n"))
                .collect();
            format!("msgid_plural {}\n{empty_forms}", quote_text(plural))
        }
    };
    format!("\nmsgid {}\n{translation_lines}", quote_text(text))
}

fn extract_placeholders(text: &str) -> BTreeSet<&str> {
    text.split('{')
        .skip(1)
        .filter_map(|segment| Some(segment.split_once('}')?.0))
        .collect()
}

fn get_translated_forms(message: &dyn MessageView) -> Vec<&str> {
    match message.msgstr_plural() {
        Ok(forms) => forms.iter().map(String::as_str).collect(),
        Err(_) => message.msgstr().into_iter().collect(),
    }
}

#[test]
fn pot_file_is_up_to_date() {
    let mut pot = POT_HEADER.to_owned();
    pot.extend(
        collect_source_messages()
            .iter()
            .map(|(text, plural)| format_empty_entry(text, plural.as_deref(), 2)),
    );
    assert_generated_file_is_current(&format!("{ADDON_DIRECTORY}/translations/spoils.pot"), &pot);
}

#[test]
fn po_files_are_complete_and_preserve_placeholders() {
    let messages = collect_source_messages();
    let po_paths: Vec<PathBuf> = find_addon_files("po").collect();
    assert!(!po_paths.is_empty());
    for path in po_paths {
        let catalog = polib::po_file::parse(&path).unwrap();
        let plural_form_count = catalog.metadata.plural_rules.nplurals;
        let mut errors = String::new();
        for (text, plural) in &messages {
            let Some(message) = catalog.find_message(None, text, plural.as_deref()) else {
                errors += &format_empty_entry(text, plural.as_deref(), plural_form_count);
                continue;
            };
            let forms = get_translated_forms(message);
            let expected_placeholders = extract_placeholders(plural.as_deref().unwrap_or(text));
            if message.is_fuzzy()
                || forms.len() != plural.as_ref().map_or(1, |_| plural_form_count)
                || forms.iter().any(|form| {
                    form.is_empty() || extract_placeholders(form) != expected_placeholders
                })
            {
                errors +=
                    &format!("\n# Fuzzy, or has wrong plural forms or placeholders: {text:?}\n");
            }
        }
        // The parser reads a standalone comment as a message with an empty `msgid`.
        let msgids = catalog.messages().map(MessageView::msgid);
        for unused in msgids.filter(|text| !text.is_empty() && !messages.contains_key(*text)) {
            errors += &format!("\n# No longer used: {unused:?}\n");
        }
        assert!(
            errors.is_empty(),
            "{} has missing or invalid entries:\n{errors}",
            path.display()
        );
    }
}

#[test]
fn messages_are_extracted_from_scripts_and_scenes() {
    let script = r#"
        var a := tr("Say \"hi\"") + str("no") + tr(variable)
        var b := tr_n(
            "{count} turn", "{count} turns", 2
        )
        const LABELS := ["Yes", "No"]  # TRANSLATE"#;
    let scene = "text = \"Two\nlines\"\npopup/item_0/text = \"Item\"\ntooltip_text = \"Tip\"\n\
        text = \"0\"\ncontext = \"no\"";
    let list_msgids = |messages: SourceMessages| messages.into_keys().collect::<Vec<_>>();
    assert_eq!(
        extract_script_messages(script)["{count} turn"].as_deref(),
        Some("{count} turns")
    );
    assert_eq!(
        list_msgids(extract_script_messages(script)),
        ["No", "Say \"hi\"", "Yes", "{count} turn"]
    );
    assert_eq!(
        list_msgids(extract_scene_messages(scene)),
        ["Item", "Tip", "Two\nlines"]
    );
}
