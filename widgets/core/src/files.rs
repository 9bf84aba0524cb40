//! Opens files whose names come from a document or a stylesheet, and so could be anything.

use std::fs::File;
use std::io::{Error, ErrorKind, Read, Result};
use std::path::{Component, Path, PathBuf};

/// The file that `link` names in `folder` or below it. The link is a relative URL, as in Markdown or
/// CSS: `%20` is a space, and what follows a `?` or `#` is not part of the name.
///
/// It refuses an absolute path, an address, `..`, a symbolic link that leads out of the folder, and
/// anything but a regular file.
///
/// ```
/// use cloisonne_core::files;
///
/// assert!(files::within("src", "./lib.rs#top").is_ok());
/// assert!(files::within("src", "../Cargo.toml").is_err());
/// ```
pub fn within(folder: impl AsRef<Path>, link: &str) -> Result<PathBuf> {
    // The parent of a bare file name is the empty path, which stands for the working folder.
    let folder = Path::new(".").join(folder);
    let inward =
        relative_path(link).ok_or_else(|| refusal("it is not a path within the folder"))?;
    let path = folder.join(inward);
    if !path.canonicalize()?.starts_with(folder.canonicalize()?) {
        return Err(refusal("it leads out of the folder"));
    }
    check_is_regular(&path)?;
    std::path::absolute(path)
}

/// Opens a regular file of at most `limit` bytes. A pipe or a device, which could block or never
/// end, is refused unopened.
pub fn open(path: impl AsRef<Path>, limit: u64) -> Result<File> {
    if check_is_regular(path.as_ref())? > limit {
        return Err(too_long(limit));
    }
    File::open(path)
}

/// Reads all of a file that [`open`] accepts.
pub fn read(path: impl AsRef<Path>, limit: u64) -> Result<Vec<u8>> {
    // A file can grow, and some give no length.
    let mut bytes = Vec::new();
    open(path, limit)?.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_long(limit)) } else { Ok(bytes) }
}

/// The path that a link gives, if by its text alone it stays within a folder.
pub(crate) fn relative_path(link: &str) -> Option<PathBuf> {
    let link = link.split(['?', '#']).next().unwrap_or_default();
    let path = PathBuf::from(&*percent_encoding::percent_decode_str(link).decode_utf8_lossy());
    let is_inward = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    (!link.is_empty() && !link.contains(':') && path.components().all(is_inward)).then_some(path)
}

/// Gives the file's length.
fn check_is_regular(path: &Path) -> Result<u64> {
    let about = path.metadata()?;
    if about.is_file() { Ok(about.len()) } else { Err(refusal("it is not a regular file")) }
}

fn refusal(cause: &str) -> Error {
    Error::new(ErrorKind::InvalidInput, cause)
}

fn too_long(limit: u64) -> Error {
    Error::new(ErrorKind::FileTooLarge, format!("it is longer than the limit of {limit} bytes"))
}
