//! Where Godot comes from. Shell scripts that print a version stand in for the downloads, and a
//! loopback server for the release host.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::collections::HashMap;
use std::fs::{self, Permissions};
use std::io::{Cursor, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;

use sha2::{Digest, Sha512};
use tempfile::TempDir;
use tiny_http::{Response, Server};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const PROGRAM: &str = "Godot_v4.6.3-stable_linux.x86_64";

/// A home with only curl on PATH, and a release host that at first has nothing.
struct Machine {
    home: TempDir,
    releases_url: String,
    published: Arc<Mutex<HashMap<String, Vec<u8>>>>,
}

impl Machine {
    fn new() -> Self {
        let server = Server::http("127.0.0.1:0").unwrap();
        let machine = Self {
            home: TempDir::new().unwrap(),
            releases_url: format!("http://{}", server.server_addr()),
            published: Arc::default(),
        };
        symlink(which::which("curl").unwrap(), machine.path("curl")).unwrap();
        let published = Arc::clone(&machine.published);
        thread::spawn(move || {
            for request in server.incoming_requests() {
                let published = published.lock().unwrap();
                let response = match published.get(request.url()) {
                    Some(bytes) => Response::from_data(bytes.clone()),
                    None => Response::from_data([]).with_status_code(404),
                };
                request.respond(response).unwrap();
            }
        });
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn install(&self, name: &str, version: &str) -> PathBuf {
        fs::write(self.path(name), script(version)).unwrap();
        fs::set_permissions(self.path(name), Permissions::from_mode(0o755)).unwrap();
        self.path(name)
    }

    fn publish(&self, archive: Vec<u8>, checksum_of: &[u8]) {
        let sum = hex::encode(Sha512::digest(checksum_of));
        let sums = format!("00  Godot_v4.6.3-stable_win64.exe.zip\n{sum}  {PROGRAM}.zip\n");
        *self.published.lock().unwrap() = HashMap::from([
            ("/4.6.3-stable/SHA512-SUMS.txt".into(), sums.into()),
            (format!("/4.6.3-stable/{PROGRAM}.zip"), archive),
        ]);
    }

    fn cached(&self) -> PathBuf {
        self.path(".cache/spoils/godot-4.6.3-stable").join(PROGRAM)
    }

    /// The path that is printed, or the complaint.
    fn find(&self, godot_variable: &str) -> Result<PathBuf, String> {
        let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
            .arg("which-godot")
            .env_clear()
            .envs([("HOME", self.home.path()), ("PATH", self.home.path())])
            .env("GODOT", godot_variable)
            .env("GODOT_RELEASES_URL", &self.releases_url)
            .output()
            .unwrap();
        if output.status.success() {
            Ok(String::from_utf8_lossy(&output.stdout).trim().into())
        } else {
            Err(String::from_utf8_lossy(&output.stderr).into())
        }
    }

    #[track_caller]
    fn assert_refuses(&self, godot_variable: &str, expected: &str) {
        let complaint = self.find(godot_variable).unwrap_err();
        assert!(complaint.contains(expected), "{complaint}");
    }
}

fn script(version: &str) -> String {
    format!("#!/bin/sh\necho {version}.official\n")
}

fn release(version: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let executable = SimpleFileOptions::default().unix_permissions(0o755);
    zip.start_file(PROGRAM, executable).unwrap();
    zip.write_all(script(version).as_bytes()).unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn the_variable_comes_before_path() {
    let machine = Machine::new();
    let on_path = machine.install("godot", "4.10.1.stable");
    let chosen = machine.install("chosen", "4.5.stable");
    assert_eq!(machine.find(""), Ok(on_path));
    assert_eq!(machine.find(chosen.to_str().unwrap()), Ok(chosen));
}

#[test]
fn a_bad_variable_is_an_error_and_not_passed_over() {
    let machine = Machine::new();
    machine.install("godot", "4.6.stable");
    machine.install("old", "4.4.1.stable");
    machine.assert_refuses("old", "$GODOT is old: its version is `4.4.1");
    machine.assert_refuses("absent", "$GODOT is absent: there is no such program");
}

#[test]
fn with_only_an_old_godot_on_path_the_release_is_fetched_once() {
    let machine = Machine::new();
    machine.install("godot", "3.5.2.stable");
    machine.publish(release("4.6.3"), &release("4.6.3"));
    assert_eq!(machine.find(""), Ok(machine.cached()));
    machine.published.lock().unwrap().clear();
    assert_eq!(machine.find(""), Ok(machine.cached()));
}

#[test]
fn a_download_with_the_wrong_checksum_is_not_kept() {
    let machine = Machine::new();
    machine.publish(release("4.6.0"), &release("4.6.3"));
    machine.assert_refuses("", "does not match its published checksum");
    assert!(!machine.cached().exists());
    machine.publish(release("4.6.3"), &release("4.6.3"));
    assert_eq!(machine.find(""), Ok(machine.cached()));
}

#[test]
fn when_all_fails_the_message_says_what_to_install() {
    Machine::new().assert_refuses("", "Install Godot 4.5 or newer");
}
