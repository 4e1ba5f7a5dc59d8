//! A local git repository to clone and install from.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use anyhow::Result;
use xtask::process::Run;
use xtask::{files, paths};

/// Commits the checkout as it is now, uncommitted edits too, to a repository of its own. So the
/// tests judge the work at hand, and a clone may share the checkout's target folder.
pub fn url() -> Result<String> {
    let origin = paths::output("origin");
    files::clear(&origin)?;
    for file in files::sources(&paths::root())? {
        files::copy(&file, &origin.join(file.strip_prefix(paths::root())?))?;
    }
    git(&origin, &["init", "--quiet", "--initial-branch=main"])?;
    git(&origin, &["add", "--all"])?;
    git(
        &origin,
        &["commit", "--quiet", "--no-gpg-sign", "--message=Snapshot"],
    )?;
    Ok(format!("file://{}", origin.display()))
}

/// Cargo goes by modification times, so it would take the clone's build to include these edits.
pub fn touch_files_edited_since(snapshot: SystemTime) -> Result<()> {
    for file in files::sources(&paths::root())? {
        if file.metadata()?.modified()? >= snapshot {
            File::open(file)?.set_modified(SystemTime::now())?;
        }
    }
    Ok(())
}

fn git(folder: &Path, args: &[&str]) -> Result<()> {
    // With a fixed date the same files make the same commit, which cargo has already built.
    let date = "2020-01-01T00:00:00Z";
    Command::new("git")
        .current_dir(folder)
        .envs([("GIT_AUTHOR_DATE", date), ("GIT_COMMITTER_DATE", date)])
        .args(["-c", "user.name=Spoils", "-c", "user.email="])
        .args(args)
        .run()
}
