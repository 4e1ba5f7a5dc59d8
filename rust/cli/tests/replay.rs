use std::fs::{self, File};
use std::process::{Command, Output};

const SPOILS: &str = env!("CARGO_BIN_EXE_spoils");
const KEPT: &str =
    include_str!("../../../tests/compatibility/format_1/ransom_and_siege/replay.json");

fn replay(text: &str, options: &[&str]) -> (Option<i32>, String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let mut command = Command::new(SPOILS);
    command.arg("replay").arg(file.path()).args(options);
    told(command.output().unwrap())
}

fn told(output: Output) -> (Option<i32>, String, String) {
    let [out, errors] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    (output.status.code(), out, errors)
}

/// The hash that the file has after this many commands.
fn hash_after(commands: usize) -> &'static str {
    &KEPT.split(r#""hash":""#).nth(commands + 1).unwrap()[..16]
}

#[test]
fn it_prints_the_chronicle_and_last_the_hash() {
    let (code, out, _) = replay(&format!("\u{feff}{KEPT}\r\n"), &[]);
    assert_eq!(code, Some(0));
    assert!(
        out.starts_with("Turn ") && out.contains("demands 60 gold"),
        "{out}"
    );
    let commands = KEPT.matches(r#"{"command":"#).count();
    assert_eq!(out.lines().last(), Some(hash_after(commands)));
    assert!(!out.contains("Your") && replay(KEPT, &["--player", "1"]).1.contains("Your"));
}

#[test]
fn it_names_the_first_command_whose_hash_differs() {
    let (code, _, errors) = replay(&KEPT.replace(hash_after(9), "0123456789abcdef"), &[]);
    assert_eq!(code, Some(1));
    for part in ["at command 9,", hash_after(9), r#"{"type":"#] {
        assert!(errors.contains(part), "{errors}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bad_input_is_refused_within_a_gigabyte() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let assert_refused = |cause: &str| {
        let mut capped = Command::new("sh");
        capped.args(["-c", r#"ulimit -v 1048576; exec "$0" replay "$1""#, SPOILS]);
        let (code, out, errors) = told(capped.arg(file.path()).output().unwrap());
        assert_eq!((code, out.as_str()), (Some(1), ""), "{errors}");
        assert!(errors.contains(cause), "{errors}");
    };
    let stuffed = |after: &str, filler: &str| {
        let filler = filler.repeat((100 << 20) / filler.len());
        KEPT.replacen(after, &format!("{after}{filler}"), 1)
    };
    let cases: [(&dyn Fn() -> String, _); 4] = [
        (&|| KEPT[..KEPT.len() / 2].into(), "truncated"),
        (
            &|| KEPT.replace(r#""version":1"#, r#""version":9"#),
            "version 9",
        ),
        (&|| stuffed(r#""rules":"#, "["), "nested deeper"),
        (
            &|| stuffed(r#""rows":["#, r#""","#),
            "limit of 8000000 values",
        ),
    ];
    for (text, cause) in cases {
        fs::write(&file, text()).unwrap();
        assert_refused(cause);
    }
    File::create(&file).unwrap().set_len(4 << 30).unwrap();
    assert_refused("limit of 256 MB");
}

#[test]
fn diverging_format_2_replay_prints_its_whole_chronicle() {
    let mut session = spoils::save::Replay::from_text(KEPT)
        .unwrap()
        .session()
        .clone();
    session.start_recording();
    for _ in 0..6 {
        session
            .submit(&spoils::Command::EndTurn { run_ai: true })
            .unwrap();
    }
    let text = session.replay_text().unwrap();
    let (code, complete_output, _) = replay(&text, &[]);
    assert_eq!(code, Some(0));

    let mut file: serde_json::Value = serde_json::from_str(&text).unwrap();
    file["steps"][0]["hash"] = "0123456789abcdef".into();
    let (code, output, errors) = replay(&file.to_string(), &[]);
    assert!(
        code == Some(1) && errors.contains("at command 1,"),
        "{errors}"
    );
    assert!(output.contains("Turn 2"), "{output}");
    assert_eq!(
        format!("{output}{}\n", session.game().state_hash()),
        complete_output
    );
}
