//! Proof that the in-engine runner can fail: one test for each way.

use std::process::Command;

use anyhow::Result;
use once_cell::sync::OnceCell;
use tempfile::TempDir;
use xtask::godot::Godot;
use xtask::godot::user_data::{GUARD_VARIABLE, isolate_user_data_in};
use xtask::test::engine;
use xtask::{files, paths};

const PASSING: &str = "func test_it():\n\tassert_true(true)";

/// A project with the real runner and the real rules for warnings.
struct Project {
    folder: TempDir,
    godot: Godot,
}

impl Project {
    fn new() -> Result<Self> {
        let project = Self {
            folder: TempDir::new()?,
            godot: Godot::find()?,
        };
        for file in files::sources(&paths::project().join("tests/runner"))? {
            let name = file.strip_prefix(paths::project())?;
            if !name.to_string_lossy().contains("test_helpers") {
                files::copy(&file, &project.folder.path().join(name))?;
            }
        }
        let settings = files::read_text(&paths::project().join("project.godot"))?;
        let warnings = settings.split("\n[").find(|s| s.starts_with("debug]"));
        let warnings = warnings.expect("project.godot has a debug section");
        project.write("project.godot", &format!("config_version=5\n[{warnings}"))?;
        // Importing takes seconds, and all that the runner needs of it is this list.
        static CLASSES: OnceCell<Vec<u8>> = OnceCell::new();
        let list = project
            .folder
            .path()
            .join(".godot/global_script_class_cache.cfg");
        let classes = CLASSES.get_or_init(|| {
            project.godot.import(project.folder.path()).unwrap();
            files::read(&list).unwrap()
        });
        files::write(&list, classes)?;
        Ok(project)
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        files::write(&self.folder.path().join(name), text)
    }

    /// Writes `script` as the only test, and returns the runner with an isolated `user://`.
    fn create_runner(&self, script: &str) -> Result<Command> {
        self.write(
            "tests/test_it.gd",
            &format!("extends SpoilsTest\n{script}\n"),
        )?;
        let mut runner = self.godot.on(self.folder.path());
        isolate_user_data_in(&mut runner, &self.folder.path().join(".user_data"))?;
        runner.arg("--headless").args(engine::RUNNER);
        Ok(runner)
    }

    /// Whether the run passed, and its report.
    fn run(&self, script: &str, options: &[&str]) -> Result<(bool, String)> {
        let mut runner = self.create_runner(script)?;
        runner.args(options);
        let mut report = String::new();
        let verdict = engine::judge(runner, |line| report += &format!("{line}\n"));
        Ok((verdict.is_ok(), report))
    }

    fn assert_fails(&self, script: &str, options: &[&str], reason: &str) -> Result<()> {
        let (passed, report) = self.run(script, options)?;
        assert!(!passed && report.contains(reason), "{report}");
        assert!(report.ends_with(" passed, 1 failed\n"), "{report}");
        Ok(())
    }
}

/// `body` follows an assertion that holds, so it alone is why the test fails.
fn assert_fails(body: &str, reason: &str) -> Result<()> {
    Project::new()?.assert_fails(&format!("{PASSING}; {body}"), &[], reason)
}

macro_rules! fails_on {
    ($($name:ident: $body:literal => $reason:literal,)*) => {$(
        #[test]
        fn $name() -> Result<()> {
            assert_fails($body, $reason)
        }
    )*};
}

fails_on! {
    fails_after_an_await: "await wait_frames(3); assert_eq(1, 2)" => "expected 1 to equal 2",
    fails_on_an_error: "push_error('boom')" => "logged: boom",
    fails_on_a_warning: "push_warning('hmm')" => "logged: hmm",
    fails_on_printerr: "printerr('oops')" => "logged: oops",
    fails_on_an_engine_error: "get_node('Nobody')" => "Node not found",
    fails_on_a_script_error: "await wait_frames(); var none = null; none.go()" => "Nonexistent",
    fails_on_a_threads_error:
        "var t = Thread.new(); t.start(func(): push_error('far')); t.wait_to_finish()"
        => "logged: far",
    fails_on_an_expected_error_that_never_comes: "expect_error('boom')" => "none was logged",
    fails_on_a_second_error: "expect_error('a'); push_error('a'); push_error('a')" => "logged: a",
    fails_on_a_script_that_does_not_parse: "if (" => "Parse Error",
    fails_on_a_leaked_object: "Object.new()" => "leaked at exit",
    fails_on_a_reference_cycle: "var a = RefCounted.new(); a.set_meta('me', a)" => "leaked at exit",
    fails_on_an_early_exit: "get_tree().quit(); await wait_frames(9)" => "did not finish",
    fails_on_a_crash: "OS.kill(OS.get_process_id())" => "did not finish",
    fails_on_a_wait_that_runs_out: "await wait_until(func(): return false, 0.01)" => "waited",
    fails_on_clicking_a_hidden_button:
        "var b = add_child_autofree(Button.new()); b.hide(); await click(b)" => "cannot click",
    fails_on_clicking_a_covered_button:
        "var b = add_child_autofree(Button.new()); add_child(b.duplicate()); await click(b)"
        => "cannot click",
}

#[test]
fn passes_a_good_test_and_filters_by_name() -> Result<()> {
    let script = format!("{PASSING}\nfunc test_other():\n\tassert_true(false)");
    let (passed, report) = Project::new()?.run(&script, &["--filter=::test_it"])?;
    assert!(
        passed && report.ends_with("\n1 passed, 0 failed\n"),
        "{report}"
    );
    Ok(())
}

#[test]
fn every_assertion_can_fail() -> Result<()> {
    let calls = "true(1)|false(true)|eq('1', 1)|ne(1, 1.0)|almost_eq(1, 1.1)|null(0)|\
        not_null(null)|gt(1, 1)|gte(0, 1)|lt(1, 1)|lte(2, 1)|between(3, 1, 2)|has([1], 2)|\
        does_not_have({a = 1}, 'a')|string_contains('abc', 'x')";
    let tests: Vec<_> = (calls.split('|').enumerate())
        .map(|(index, call)| format!("func test_{index}():\n\tassert_{call}"))
        .collect();
    let (passed, report) = Project::new()?.run(&tests.join("\n"), &[])?;
    assert!(!passed && !report.contains("logged"), "{report}");
    assert!(report.ends_with("\n0 passed, 15 failed\n"), "{report}");
    Ok(())
}

#[test]
fn fails_on_a_leaked_node_and_names_the_test() -> Result<()> {
    let (passed, report) = Project::new()?.run(&format!("{PASSING}; Node.new()"), &[])?;
    assert!(
        !passed && report.contains("::test_it\n    leaks 1 node"),
        "{report}"
    );
    Ok(())
}

#[test]
fn fails_on_a_test_that_asserts_nothing() -> Result<()> {
    Project::new()?.assert_fails("func test_it():\n\tpass", &[], "asserts nothing")
}

#[test]
fn fails_when_no_test_runs() -> Result<()> {
    let project = Project::new()?;
    project.assert_fails(PASSING, &["--filter=absent"], "no test matches")?;
    project.assert_fails("func tset_it():\n\tpass", &[], "has no test_* method")
}

#[test]
fn runs_no_test_unless_user_data_is_isolated() -> Result<()> {
    let project = Project::new()?;
    let marker = project.folder.path().join("marker");
    let script = format!("{PASSING}; write_file('res://marker', '')");
    // `user://` stays in the temporary project. The second path is only a prefix of its directory.
    for declared_directory in ["".into(), project.folder.path().join(".user")] {
        let mut runner = project.create_runner(&script)?;
        let output = runner.env(GUARD_VARIABLE, declared_directory).output()?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(stderr.contains("Refusing to run: user://"), "{stderr}");
        assert_eq!((output.status.code(), marker.exists()), (Some(1), false));
    }
    let (passed, report) = project.run(&script, &[])?;
    assert!(passed && marker.exists(), "{report}");
    Ok(())
}

#[test]
fn fails_on_a_hang() -> Result<()> {
    let project = Project::new()?;
    for hang in ["await renamed", "while true: OS.delay_msec(10)"] {
        let script = format!("{PASSING}\n\t{hang}");
        project.assert_fails(&script, &["--timeout=2"], "hangs: still running")?;
    }
    Ok(())
}

#[test]
fn fails_on_an_untyped_declaration_outside_the_tests() -> Result<()> {
    let project = Project::new()?;
    for folder in ["addons/spoils", "demo"] {
        project.write(
            &format!("{folder}/loose.gd"),
            "extends Node\nvar gold = 1\n",
        )?;
        let script = format!("{PASSING}; load('res://{folder}/loose.gd')");
        project.assert_fails(&script, &[], "has no static type")?;
    }
    Ok(())
}
