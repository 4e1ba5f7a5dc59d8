//! Checks that dependencies between modules point in one direction.

use std::collections::HashMap;
use std::fs;

use proc_macro2::{TokenStream, TokenTree};
use regex_lite::Regex;
use walkdir::WalkDir;

use crate::support::get_repository_path;

/// Lowest first. A module may import only from itself and from those before it.
const CORE_LAYERS: &[&str] = &[
    "types", "text", "json", "formula", "fleet", "rules", "map", "refusal", "combat", "state",
    "command", "event", "view", "systems", "game", "ai", "report", "snapshot", "session", "save",
];
const BRIDGE_LAYERS: &[&str] = &["convert", "engine", "runtime", "classes"];

/// Returns the path relative to `directory` and the text of each Rust file except the crate root.
fn read_sources(directory: &str) -> Vec<(String, String)> {
    let root = get_repository_path(directory);
    let paths = WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| path.extension() == Some("rs".as_ref()) && *path != root.join("lib.rs"))
        .map(|path| {
            let relative_path = path.strip_prefix(&root).unwrap().to_string_lossy();
            (
                relative_path.replace('\\', "/"),
                fs::read_to_string(&path).unwrap(),
            )
        })
        .collect()
}

/// Adds each name that a path in `tokens` takes from the crate root. `depth` is the number of
/// `super` segments that lead to the root.
fn collect_root_names(tokens: TokenStream, depth: usize, names: &mut Vec<String>) {
    let (mut super_count, mut is_at_root, mut is_in_module_header) = (0, false, false);
    let is_separator = |token: &TokenTree| token.to_string() == ":";
    for token in tokens
        .into_iter()
        .filter(|token| matches!(token, TokenTree::Group(_)) || !is_separator(token))
    {
        match &token {
            TokenTree::Ident(name) if name == "crate" => is_at_root = true,
            TokenTree::Ident(name) if name == "super" => {
                super_count += 1;
                is_at_root = super_count == depth;
            }
            TokenTree::Ident(name) => {
                names.extend(is_at_root.then(|| name.to_string()));
                is_in_module_header |= name == "mod";
                (super_count, is_at_root) = (0, false);
            }
            TokenTree::Group(group) if is_at_root => {
                let items = Vec::from_iter(group.stream());
                let items = items.split(|token| token.to_string() == ",");
                names.extend(items.filter_map(|item| Some(item.first()?.to_string())));
                (super_count, is_at_root) = (0, false);
            }
            TokenTree::Group(group) => {
                collect_root_names(
                    group.stream(),
                    depth + usize::from(is_in_module_header),
                    names,
                );
                (super_count, is_in_module_header) = (0, false);
            }
            _ => (super_count, is_at_root, is_in_module_header) = (0, false, false),
        }
    }
}

/// Returns the names that the file at `path` imports from a higher layer.
fn find_upward_imports(layers: &[&str], crate_root: &str, path: &str, source: &str) -> Vec<String> {
    let mut modules_by_export = HashMap::new();
    for export in Regex::new(r"pub use (\w+)::([^;]+);")
        .unwrap()
        .captures_iter(crate_root)
    {
        for name in export[2].split(['{', '}', ',']) {
            modules_by_export.insert(name.trim().to_owned(), export[1].to_owned());
        }
    }
    let get_layer_index = |name: &str| {
        let module = modules_by_export.get(name).map_or(name, String::as_str);
        let index = layers.iter().position(|layer| *layer == module);
        index.unwrap_or_else(|| panic!("{path}: `{module}` is in no layer"))
    };
    let segments = Vec::from_iter(
        path.trim_end_matches(".rs")
            .trim_end_matches("/mod")
            .split('/'),
    );
    let mut names = Vec::new();
    collect_root_names(source.parse().unwrap(), segments.len(), &mut names);
    let own_index = get_layer_index(segments[0]);
    names.retain(|name| get_layer_index(name) > own_index);
    names
}

#[test]
fn no_module_imports_a_higher_layer() {
    for (directory, layers) in [
        ("rust/core/src", CORE_LAYERS),
        ("rust/godot/src", BRIDGE_LAYERS),
    ] {
        let crate_root = fs::read_to_string(get_repository_path(directory).join("lib.rs")).unwrap();
        let sources = read_sources(directory);
        assert!(sources.len() > layers.len());
        for (path, source) in sources {
            let names = find_upward_imports(layers, &crate_root, &path, &source);
            assert!(names.is_empty(), "{directory}/{path} imports {names:?}");
        }
    }
}

#[test]
fn every_form_of_upward_import_is_detected() {
    let find_imports =
        |path, source| find_upward_imports(CORE_LAYERS, "pub use game::{Game};", path, source);
    assert_eq!(
        find_imports("map/mod.rs", "use crate::{rules::Rules, Game};"),
        ["Game"]
    );
    assert_eq!(
        find_imports("map/a.rs", "fn f() { m!(crate::ai::run()) }"),
        ["ai"]
    );
    assert_eq!(
        find_imports("map/a.rs", "use super::super::save::X;"),
        ["save"]
    );
    assert_eq!(
        find_imports("map/mod.rs", "mod a { use super::super::view; }"),
        ["view"]
    );
    assert!(find_imports("map/a.rs", "pub(crate) use super::save; // crate::ai").is_empty());
}

#[test]
fn ai_reports_and_bridge_read_the_game_only_through_a_view() {
    let raw_access = Regex::new(r"\.(get_state|war)\(\)").unwrap();
    for directory in ["rust/core/src/ai", "rust/core/src/report", "rust/godot/src"] {
        for (path, source) in read_sources(directory) {
            assert!(!raw_access.is_match(&source), "{directory}/{path}");
        }
    }
}
