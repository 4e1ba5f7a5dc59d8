//! File access. Reads use the engine, since only it can open `res://` in an exported game.

use std::io::{self, ErrorKind, Write};

use atomic_write_file::AtomicWriteFile;
use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess, Os, ProjectSettings};
use godot::global::error_string;
use godot::prelude::*;
use spoils::Refusal;
use spoils::json::{self, Problem};
use spoils::rules::{DirectoryListing, RulesDirectory};

pub fn read_file(path: &str) -> Result<Vec<u8>, Problem> {
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| {
        let cause = error_string(FileAccess::get_open_error().ord().into());
        Problem::new(format!("the file cannot be opened: {cause}")).with_file(path)
    })?;
    let length = file.get_length();
    json::check_size(length).map_err(|problem| problem.with_file(path))?;
    Ok(file.get_buffer(length.cast_signed()).to_vec())
}

/// A rules directory under `res://`, `user://` or an absolute path.
pub struct EngineDirectory<'a>(pub &'a str);

impl EngineDirectory<'_> {
    fn get_full_path(&self, relative_path: &str) -> String {
        if relative_path.is_empty() {
            return self.0.into();
        }
        GString::from(self.0).path_join(relative_path).to_string()
    }
}

impl RulesDirectory for EngineDirectory<'_> {
    fn list_directory(&self, path: &str) -> Result<DirectoryListing, Problem> {
        let path = self.get_full_path(path);
        let mut directory = DirAccess::open(&path).ok_or_else(|| {
            Problem::new("the directory does not exist or cannot be opened").with_file(&path)
        })?;
        directory.set_include_hidden(true);
        let to_strings =
            |names: PackedStringArray| names.as_slice().iter().map(GString::to_string).collect();
        let disk_path = ProjectSettings::singleton().globalize_path(&directory.get_current_dir());
        Ok(DirectoryListing {
            canonical_path: std::fs::canonicalize(disk_path.to_string()).ok(),
            file_names: to_strings(directory.get_files()),
            directory_names: to_strings(directory.get_directories()),
        })
    }

    fn read_file(&self, path: &str) -> Result<Vec<u8>, Problem> {
        read_file(&self.get_full_path(path))
    }
}

/// Replaces `path` atomically, after syncing `bytes` to disk. `FileAccess` cannot sync.
pub fn write_atomically(path: &str, bytes: &[u8]) -> Result<(), Refusal> {
    write_to_disk(path, bytes).map_err(|error| match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            Refusal::DiskFull { path: path.into() }
        }
        _ => Refusal::CannotWriteFile {
            problem: Box::new(Problem::new(error.to_string()).with_file(path)),
        },
    })
}

fn write_to_disk(path: &str, bytes: &[u8]) -> io::Result<()> {
    if path.starts_with("res://") && Os::singleton().has_feature("template") {
        return Err(io::Error::other(
            "res:// is read-only in an exported game; use user://",
        ));
    }
    // A file over the load limit must not replace a loadable one.
    json::check_size(bytes.len() as u64).map_err(io::Error::other)?;
    let path = std::path::absolute(
        ProjectSettings::singleton()
            .globalize_path(path)
            .to_string(),
    )?;
    // Replaces a symbolic link's target, not the link.
    let path = path.canonicalize().unwrap_or(path);
    if path.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    // Syncs first, because a sync error inside `commit` would leave the temporary file behind.
    file.sync_all()?;
    file.commit()
}
