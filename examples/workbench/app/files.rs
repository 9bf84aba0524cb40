//! Reading, writing and moving, with nothing lost.

use std::fs::{self, File};
use std::io::{Error, Result, Write};
use std::path::{Path, PathBuf};

const MOST_BYTES: u64 = 64 << 20;

pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

pub fn read(path: &Path) -> Result<String> {
    match fs::metadata(path)? {
        about if about.is_file() && about.len() <= MOST_BYTES => fs::read_to_string(path),
        _ => Err(Error::other("it is not a file of at most 64 MiB")),
    }
}

/// Writes beside the file, and then takes its name, so the file is always whole. A link stays one.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let path = path.canonicalize().unwrap_or(path.into());
    let mut new =
        tempfile::Builder::new().make_in(path.with_file_name(""), |at| File::create_new(at))?;
    match fs::metadata(&path).map(|about| about.permissions()) {
        Ok(permissions) if permissions.readonly() => return Err(Error::other("it is read-only")),
        Ok(permissions) => new.as_file().set_permissions(permissions)?,
        Err(_) => {}
    }
    new.write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    Ok(new.persist(path).map(drop)?)
}

pub fn rename(from: &Path, new: &str) -> Result<PathBuf> {
    match from.with_file_name(new) {
        to if name(&to) != new => Err(Error::other(format!("{new:?} is not a name"))),
        to if to.symlink_metadata().is_ok() => Err(Error::other(format!("{new} already exists"))),
        to => fs::rename(from, &to).map(|()| to),
    }
}
