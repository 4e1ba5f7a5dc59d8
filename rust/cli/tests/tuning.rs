//! `spoils validate` and `spoils simulate`, run as a designer would.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

const AWKWARD_NAME: &str = "=1+1,\"<script>é</script>\"";

fn spoils(folder: &TempDir, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spoils"));
    command
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

#[track_caller]
fn printed(output: Output) -> String {
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn complaint(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

fn write(folder: &TempDir, path: &str, content: &str) {
    let path = folder.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

fn read(folder: &TempDir, path: &str) -> String {
    fs::read_to_string(folder.path().join(path)).unwrap()
}

/// A human who has five warriors to its foe's one worker.
fn with_rout() -> TempDir {
    let warriors = [[0, 1], [1, 0], [1, 1], [1, 2], [2, 1]]
        .map(|cell| json!({"type": "warrior", "cell": cell}));
    let scenario = json!({
        "map": {"grid": "square8", "legend": {".": "plains"}, "rows": [".......", ".......", "......."]},
        "players": [
            {"name": AWKWARD_NAME, "postures": {"Prey": "destroy"}, "units": warriors},
            {"name": "Prey", "personality": "merchant", "units": [{"type": "worker", "cell": [3, 1]}]},
        ],
    });
    let folder = tempdir().unwrap();
    write(&folder, "rout.json", &scenario.to_string());
    folder
}

#[test]
fn validate_lists_the_ids_or_every_problem() {
    let folder = tempdir().unwrap();
    write(
        &folder,
        "règles/units/éclaireur.json",
        r#"{"attack": 4, "defense": 3}"#,
    );
    write(&folder, "règles/units/éclaireur.json.import", "[remap]");
    assert!(printed(spoils(&folder, "validate règles")).contains("Units: éclaireur\n"));

    write(
        &folder,
        "règles/terrain.json",
        "{\n\"bog\": {\"move_cots\": 2}\n}",
    );
    write(&folder, "règles/units/ogre.json", r#"{"attack": 4}"#);
    let problems = complaint(spoils(&folder, "validate règles"));
    assert!(
        problems
            .contains("terrain.json:2: bog.move_cots: unknown field; did you mean \"move_cost\"?")
    );
    assert!(
        problems.contains("units/ogre.json:1: defense: is missing"),
        "{problems}"
    );
    assert!(complaint(spoils(&folder, "validate nowhere")).contains("nowhere"));
}

#[test]
#[cfg(unix)]
fn validate_follows_a_linked_folder_as_godot_does() {
    use std::os::unix::fs::symlink;
    let folder = tempdir().unwrap();
    write(&folder, "rules/combat_balance.json", "{}");
    write(
        &folder,
        "common/ogre.json",
        r#"{"attack": 4, "defense": 3}"#,
    );
    symlink("../common", folder.path().join("rules/units")).unwrap();
    // An editor's lock file is a link to nowhere.
    symlink("nowhere", folder.path().join("common/.#ogre.json")).unwrap();
    assert!(printed(spoils(&folder, "validate rules")).contains("Units: ogre\n"));
}

#[test]
#[cfg(unix)]
fn validate_reads_subdirectories_and_warns_of_skipped_files_and_link_cycles() {
    use std::os::unix::fs::symlink;
    let directory = tempdir().unwrap();
    let unit = r#"{"attack": 4, "defense": 3}"#;
    write(&directory, "rules/common/land/ogre.json", unit);
    write(&directory, "rules/common/land/ogre.txt", unit);
    let rules = directory.path().join("rules");
    symlink("common", rules.join("units")).unwrap();
    symlink("..", rules.join("common/land/parent")).unwrap();
    symlink("../..", rules.join("common/outside")).unwrap();

    let output = spoils(&directory, "validate rules");
    let warnings = String::from_utf8(output.stderr.clone()).unwrap();
    assert!(printed(output).contains("Units: ogre\n"));
    let expected = [
        "warning: units/land/ogre.txt: skipped; the extension is not .json",
        "warning: units/land/parent/: skipped; a symbolic link repeats a directory or forms a cycle",
        "warning: units/outside/: skipped; a symbolic link repeats a directory or forms a cycle",
    ];
    let unit_warnings = warnings
        .lines()
        .filter(|line| line.starts_with("warning: units/"));
    assert_eq!(Vec::from_iter(unit_warnings), expected);

    write(&directory, "rules/terrain.json", "{");
    assert!(complaint(spoils(&directory, "validate rules")).contains(expected[0]));
}

#[test]
fn simulate_counts_what_happened_and_keeps_names_as_text() {
    let folder = with_rout();
    let table = printed(spoils(
        &folder,
        "simulate rout.json --games 10 --json a.json --csv a.csv --report",
    ));
    assert!(table.contains("100% (72-100%)"), "{table}");

    let summary: Value = serde_json::from_str(&read(&folder, "a.json")).unwrap();
    let winner = &summary["players"][0];
    assert_eq!(
        json!([
            winner["name"],
            winner["wins"],
            winner["totals"]["destroyed"]
        ]),
        json!([AWKWARD_NAME, 10, 10])
    );

    assert_eq!(summary["unit_types"]["worker"]["destroyed"], 10);

    let csv = read(&folder, "a.csv");
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes())
        .into_records()
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        (rows.len(), &rows[0][3]),
        (20, format!("'{AWKWARD_NAME}").as_str())
    );

    let page = read(&folder, "report.html");
    assert!(page.contains("&lt;script&gt;é") && !page.contains("<script"));
}

#[test]
fn simulate_refuses_what_it_cannot_do_before_it_plays() {
    let folder = with_rout();
    let endless = "simulate rout.json --games 1000000";
    assert!(
        complaint(spoils(&folder, &format!("{endless} --csv no/such.csv")))
            .contains("cannot write no/such.csv")
    );
    assert!(
        complaint(spoils(&folder, &format!("{endless} --report ./rout.json")))
            .contains("the scenario")
    );
    write(
        &folder,
        "mapless.json",
        r#"{"players": [{"name": "A"}, {"name": "B"}]}"#,
    );
    assert!(complaint(spoils(&folder, "simulate mapless.json")).contains("has no map"));
}

#[test]
fn the_manuals_commands_run_and_give_the_same_games_on_any_thread_count() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let page = fs::read_to_string(repository.join("docs/command-line.md")).unwrap();
    let commands: Vec<&str> = page
        .lines()
        .filter_map(|line| line.strip_prefix("spoils "))
        .collect();
    let [validate, simulate] = commands[..] else {
        panic!("{commands:?}")
    };

    let folder = tempdir().unwrap();
    let run = |arguments: &str| {
        let located = arguments
            .split(' ')
            .map(|word| match word.starts_with("godot_project") {
                true => repository.join(word),
                false => word.into(),
            });
        printed(
            Command::new(env!("CARGO_BIN_EXE_spoils"))
                .current_dir(&folder)
                .args(located)
                .output()
                .unwrap(),
        )
    };
    assert!(run(validate).contains("is valid"));
    let [alone, together] = [1, 3].map(|threads| {
        run(&format!("{simulate} --threads {threads} --json games.json"));
        serde_json::from_str::<Value>(&read(&folder, "games.json")).unwrap()
    });
    assert_eq!(alone, together);
    assert_ne!(
        alone["games"][0]["state_hash"],
        alone["games"][1]["state_hash"]
    );
}

#[test]
fn validate_lists_abilities_if_there_are_any() {
    let directory = tempdir().unwrap();
    write(&directory, "rules/combat_balance.json", "{}");
    assert!(!printed(spoils(&directory, "validate rules")).contains("Abilities"));
    write(&directory, "rules/abilities/drill.json", "{}");
    write(
        &directory,
        "rules/abilities/spells/mend.json",
        r#"{"action": {"heal": 5}}"#,
    );
    assert!(printed(spoils(&directory, "validate rules")).contains("Abilities: drill, mend\n"));
}

#[test]
fn validate_and_simulate_use_the_combat_model_of_a_rules_directory() {
    let directory = with_rout();
    let get_winner = |damage: &str| {
        let model = json!({"type": "strikes", "hit_chance": 70, "damage": damage});
        write(&directory, "rules/combat_model.json", &model.to_string());
        assert!(printed(spoils(&directory, "validate rules")).contains("Combat model: strikes\n"));
        printed(spoils(
            &directory,
            "simulate rout.json --rules rules --games 1 --turns 10 --json out.json",
        ));
        let summary: Value = serde_json::from_str(&read(&directory, "out.json")).unwrap();
        summary["games"][0]["winner"].clone()
    };
    assert_eq!(get_winner("5 * unit.attack"), json!(1));
    assert_eq!(get_winner("0"), Value::Null);

    write(
        &directory,
        "rules/combat_model.json",
        r#"{"type": "strikes", "damage": "unit.atack"}"#,
    );
    let problems = complaint(spoils(&directory, "simulate rout.json --rules rules"));
    assert!(
        problems.contains("combat_model.json:1") && problems.contains("atack"),
        "{problems}"
    );
}

#[test]
fn simulate_credits_a_kill_by_an_ability_only_to_an_enemy() {
    let directory = tempdir().unwrap();
    let create_unit = |unit_type: &str, x: i32| json!({"type": unit_type, "cell": [x, 0]});
    // The mage kills the adjacent target. The volatile unit kills itself, with no killer, and the
    // plagued unit kills its adjacent ally.
    let units = [("mage", 0), ("volatile", 4), ("plagued", 7), ("target", 8)];
    let scenario = json!({
        "map": {"grid": "square8", "legend": {".": "plains"}, "rows": ["............"]},
        "players": [
            {"name": "A", "units": units.map(|(unit_type, x)| create_unit(unit_type, x))},
            {"name": "B", "units": [create_unit("target", 1), create_unit("target", 11)]},
        ],
    });
    write(&directory, "duel.json", &scenario.to_string());
    for (unit_type, ability) in [
        ("target", json!({})),
        ("mage", json!({"action": {"damage": 100}})),
        (
            "volatile",
            json!({"triggers": [{"on": "turn_start", "damage": 100}]}),
        ),
        (
            "plagued",
            json!({"triggers": [{"on": "turn_start", "damage": 100, "radius": 1, "affects": "allies"}]}),
        ),
    ] {
        let unit = json!({"attack": 0, "defense": 5, "movement": 0, "abilities": [unit_type]});
        write(
            &directory,
            &format!("rules/units/{unit_type}.json"),
            &unit.to_string(),
        );
        write(
            &directory,
            &format!("rules/abilities/{unit_type}.json"),
            &ability.to_string(),
        );
    }
    printed(spoils(
        &directory,
        "simulate duel.json --rules rules --games 1 --turns 3 --json out.json",
    ));
    let summary: Value = serde_json::from_str(&read(&directory, "out.json")).unwrap();
    let kill_counts = [0, 1].map(|index| &summary["players"][index]["totals"]["units_killed"]);
    let death_counts = ["target", "volatile"].map(|id| &summary["unit_types"][id]["killed"]);
    assert_eq!(json!([kill_counts, death_counts]), json!([[1, 0], [2, 1]]));
}

#[test]
fn simulate_credits_a_win_to_each_team_mate_on_a_map_with_a_neutral_city() {
    let create_units = |x: i32| json!([{"type": "warrior", "cell": [x, 0]}]);
    let scenario = json!({
        "map": {"grid": "square4", "legend": {".": "plains", "^": "mountain"}, "rows": ["..^.^."]},
        "neutral_cities": [{"name": "Village", "cell": [1, 0], "hp": 1, "stats": {"defense": 1}}],
        "players": [
            {"name": "A", "team": 1, "units": create_units(0)},
            {"name": "B", "units": create_units(3)},
            {"name": "C", "team": 1, "units": create_units(5), "objectives": [{"type": "survive", "turn": 4}]},
        ],
    });
    let directory = tempdir().unwrap();
    write(&directory, "teams.json", &scenario.to_string());
    printed(spoils(
        &directory,
        "simulate teams.json --games 2 --json a.json --csv a.csv",
    ));

    let summary: Value = serde_json::from_str(&read(&directory, "a.json")).unwrap();
    assert_eq!(
        [0, 1, 2].map(|index| summary["players"][index]["wins"].clone()),
        [2, 0, 2]
    );
    assert_eq!(summary["games"][0]["winner_ids"], json!([1, 3]));
    assert_eq!(summary["undecided"], 0);
    assert_eq!(read(&directory, "a.csv").matches(",true,").count(), 4);
}
