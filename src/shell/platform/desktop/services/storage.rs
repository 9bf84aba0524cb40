//! Keeps each stored text in a file of the app's own folder.

use std::io::{Error, ErrorKind};
use std::path::PathBuf;

use crate::driver::{StorageKey, file_error};
use crate::files;
use crate::system::{MAX_STORED, ServiceError};

fn folder_and_file(key: &StorageKey) -> Result<(PathBuf, PathBuf), ServiceError> {
    let missing = |cause| ServiceError::Missing(format!("cannot keep {:?}: {cause}", key.name));
    let is_allowed = |each: char| each.is_alphanumeric() || matches!(each, '.' | '-' | '_');
    let is_name = |id: &&str| id.starts_with(char::is_alphanumeric) && id.chars().all(is_allowed);
    let app_id = (key.app_id.as_deref().filter(is_name))
        .ok_or_else(|| missing("give the main window an `app_id`, such as org.example.Notes"))?;
    let data = dirs::data_local_dir().ok_or_else(|| missing("the user has no home folder"))?;
    let folder = data.join(app_id);
    // The prefix keeps a name such as `con` from being a device on Windows.
    let file = folder.join(format!("stored-{}.txt", key.name));
    Ok((folder, file))
}

pub(super) fn load(key: &StorageKey) -> Result<Option<String>, ServiceError> {
    let (_, file) = folder_and_file(key)?;
    let decode = |bytes| String::from_utf8(bytes).map_err(Error::other);
    match files::read(&file, MAX_STORED as u64).and_then(decode) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| file_error("read", &file, &error)),
    }
}

pub(super) fn store(key: &StorageKey, text: Option<&str>) -> Result<(), ServiceError> {
    let (folder, file) = folder_and_file(key)?;
    let written = match text {
        Some(text) => std::fs::create_dir_all(folder).and_then(|()| files::write(&file, text)),
        None if file.exists() => std::fs::remove_file(&file),
        None => Ok(()),
    };
    written.map_err(|error| file_error("write", &file, &error))
}
