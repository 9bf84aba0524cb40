//! Opens files whose names come from a document or a stylesheet, and so could be anything.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{Error, ErrorKind, Read, Result, Write};
use std::path::{Component, Path, PathBuf};

/// The file that `link` names in `folder` or below it. The link is a relative URL, as in Markdown or
/// CSS: `%20` is a space, and what follows a `?` or `#` is not part of the name.
///
/// It refuses an absolute path, an address, a `..` or symbolic link that leads out of the folder,
/// and anything but a regular file.
///
/// ```
/// use cloisonne_core::files;
///
/// assert!(files::within("src", "./lib.rs#top").is_ok());
/// assert!(files::within("src", "../Cargo.toml").is_err());
/// ```
pub fn within(folder: impl AsRef<Path>, link: &str) -> Result<PathBuf> {
    resolve(folder.as_ref(), Path::new(""), link)
}

/// As [`within`], for a link in a `document` somewhere below `folder`. The link starts from the
/// document's own folder, and may go up as far as `folder`. A document elsewhere reaches only what
/// is beside it or below it.
pub fn linked_from(
    folder: impl AsRef<Path>,
    document: impl AsRef<Path>,
    link: &str,
) -> Result<PathBuf> {
    let beside = document.as_ref().parent().unwrap_or(Path::new(""));
    match beside.strip_prefix(&folder) {
        Ok(start) if start.is_relative() => resolve(folder.as_ref(), start, link),
        _ => within(beside, link),
    }
}

fn resolve(folder: &Path, start: &Path, link: &str) -> Result<PathBuf> {
    // The parent of a bare file name is the empty path, which stands for the working folder.
    let folder = Path::new(".").join(folder);
    let inward =
        relative_path(start, link).ok_or_else(|| refusal("it is not a path within the folder"))?;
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

/// Writes a regular file whole or not at all, by way of another beside it. A file that exists keeps
/// its permissions, and a symbolic link to it stays one.
pub fn write(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<()> {
    let (path, permissions) = match path.as_ref().canonicalize() {
        Ok(real) => {
            check_is_regular(&real)?;
            // A rename would replace a file that the user may not write.
            let permissions = File::options().write(true).open(&real)?.metadata()?.permissions();
            (real, Some(permissions))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => (path.as_ref().to_owned(), None),
        Err(error) => return Err(error),
    };
    let draft = path.with_file_name(format!(".{:x}.tmp", RandomState::new().hash_one(&path)));
    let fill = |mut file: File| {
        permissions.map(|permissions| file.set_permissions(permissions)).transpose()?;
        file.write_all(bytes.as_ref())?;
        file.sync_all()
    };
    let written = fill(File::create_new(&draft)?).and_then(|()| std::fs::rename(&draft, &path));
    written.inspect_err(|_| _ = std::fs::remove_file(&draft))
}

/// The path that a link gives from the subfolder `start`, if by its text alone it stays within the
/// folder around that.
pub(crate) fn relative_path(start: &Path, link: &str) -> Option<PathBuf> {
    let link =
        link.split(['?', '#']).next().filter(|link| !link.is_empty() && !link.contains(':'))?;
    let link = percent_encoding::percent_decode_str(link).decode_utf8_lossy();
    let mut path = PathBuf::new();
    for part in start.join(&*link).components() {
        match part {
            Component::Normal(name) => path.push(name),
            Component::CurDir => {}
            Component::ParentDir if path.pop() => {}
            _ => return None,
        }
    }
    Some(path)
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
