//! Repository paths and committed generated files. `SPOILS_BLESS=1` rewrites the files.

use std::path::{Path, PathBuf};
use std::{env, fs};

pub fn get_repository_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

#[track_caller]
pub fn assert_generated_file_is_current(path: &str, content: &str) {
    if env::var_os("SPOILS_BLESS").is_some() {
        fs::write(get_repository_path(path), content).unwrap();
    }
    let committed = fs::read_to_string(get_repository_path(path)).unwrap_or_default();
    assert!(
        committed == content,
        "{path} is out of date: run this test with SPOILS_BLESS=1"
    );
}
