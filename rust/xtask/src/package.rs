//! The Asset Library zip.

use std::io::{Cursor, Write};
use std::path::PathBuf;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::process::step;
use crate::{addon, files, paths};

pub fn path() -> PathBuf {
    paths::output("dist").join(format!("spoils-{}.zip", env!("CARGO_PKG_VERSION")))
}

/// Builds the addon and zips it, with any other platforms' libraries that lie in its `bin/`.
pub fn make() -> Result<()> {
    addon::build()?;
    let mut contents = files::sources(&paths::addon())?;
    contents.extend(addon::legal_files());
    contents.extend(
        declared_libraries()?
            .into_iter()
            .filter(|library| library.exists()),
    );
    contents.sort();

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in &contents {
        let name = file.strip_prefix(paths::project())?;
        zip.start_file_from_path(name, SimpleFileOptions::default())?;
        zip.write_all(&files::read(file)?)?;
    }
    files::write(&path(), zip.finish()?.into_inner())?;
    step(&format!("The package is {}", path().display()));
    Ok(())
}

fn declared_libraries() -> Result<Vec<PathBuf>> {
    let manifest = files::read_text(&paths::addon().join("spoils.gdextension"))?;
    let libraries = manifest.split('"').filter(|text| text.starts_with("bin/"));
    Ok(libraries.map(|name| paths::addon().join(name)).collect())
}
