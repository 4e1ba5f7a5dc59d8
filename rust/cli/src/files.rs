use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use spoils::json::Problem;
use spoils::rules::{DirectoryListing, RulesDirectory};
use spoils::{Rules, json};

/// Returns the bytes of the file at `path`. A file over `json::MAX_BYTES` is refused unread.
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    read_bounded(path).with_context(|| format!("cannot read {}", path.display()))
}

fn read_bounded(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    json::check_size(length)?;
    // A pipe has no length, so one byte past the limit is read, for the parser to refuse.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(json::MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Loads the rules in `directory`, and prints a warning for each skipped file to standard error.
pub fn read_rules(directory: &Path) -> Result<Arc<Rules>> {
    let loaded = Rules::from_directory(&DiskDirectory(directory));
    for skipped_file in &loaded.skipped_files {
        eprintln!("warning: {skipped_file}");
    }
    loaded
        .rules
        .map(Arc::new)
        .map_err(|problems| anyhow!("invalid rules in {}:\n{problems}", directory.display()))
}

struct DiskDirectory<'a>(&'a Path);

impl RulesDirectory for DiskDirectory<'_> {
    fn list_directory(&self, path: &str) -> Result<DirectoryListing, Problem> {
        list_entries(&self.0.join(path)).map_err(|error| {
            Problem::new(format!("cannot read the directory: {error}")).with_file(path)
        })
    }

    fn read_file(&self, path: &str) -> Result<Vec<u8>, Problem> {
        read_bounded(&self.0.join(path))
            .map_err(|error| Problem::new(format!("cannot read the file: {error}")).with_file(path))
    }
}

fn list_entries(directory: &Path) -> io::Result<DirectoryListing> {
    let mut listing = DirectoryListing {
        canonical_path: directory.canonicalize().ok(),
        ..DirectoryListing::default()
    };
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let names = if entry.path().is_dir() {
            &mut listing.directory_names
        } else {
            &mut listing.file_names
        };
        names.push(entry.file_name().to_string_lossy().into_owned());
    }
    Ok(listing)
}
