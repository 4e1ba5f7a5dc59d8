//! The manual's API page, made from the text of the editor's help pages.

use serde_json::Value;

use crate::BULLET;

const HEAD: &str = "\
# GDScript API

<!-- Generated from the code by `cargo xtask test editor`. -->

The native classes, as the editor's help shows them. Each is a `RefCounted`. The scenes' classes are in
[Scenes and theming](scenes.md).
";

pub fn of(pages: &[Value]) -> String {
    let mut pages = Vec::from_iter(pages);
    pages.sort_by_key(|page| (page["name"] != "GdGame", page["name"].as_str()));
    let mut markdown = String::from(HEAD);
    for page in pages {
        markdown += &format!("\n## {}\n", page["name"].as_str().unwrap());
        let text = page["text"].as_str().unwrap().replace('\u{a0}', " ");
        let mut in_summary = false;
        // The first two lines name the class and its ancestors.
        for line in text
            .lines()
            .skip(2)
            .map(str::trim)
            .filter(|line| !line.is_empty())
        {
            let heading = match line {
                "Signals" | "Constants" => Some(line),
                "Property Descriptions" => Some("Properties"),
                "Method Descriptions" => Some("Methods"),
                _ => None,
            };
            in_summary =
                heading.is_none() && (in_summary || matches!(line, "Properties" | "Methods"));
            if let Some(heading) = heading {
                markdown += &format!("\n### {heading}\n");
            } else if !in_summary && line != "Description" {
                markdown += &paragraph(line);
            }
        }
    }
    markdown
}

fn paragraph(line: &str) -> String {
    if let Some(member) = line.strip_prefix(BULLET) {
        let member = member.trim().trim_end_matches(" const");
        return property(member).unwrap_or_else(|| format!("\n**`{member}`**\n"));
    }
    let escaped = line
        .replace('*', "\\*")
        .replace('[', "\\[")
        .replace('<', "\\<");
    format!("\n{}\n", escaped.replace("• ", "- "))
}

/// The editor sets a property out as a table, whose cells run together: `intturnget_turn() getter`.
fn property(member: &str) -> Option<String> {
    let name = member.strip_suffix("() getter")?.rsplit_once("get_")?.1;
    let (kind, _) = member.split_once(name)?;
    let access = if member.contains("setter") {
        ""
    } else {
        ", read-only"
    };
    Some(format!("\n**`{kind} {name}`**{access}\n"))
}
