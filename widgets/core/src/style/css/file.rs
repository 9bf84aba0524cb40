//! Stylesheets in files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::CssError;
use crate::style::Stylesheet;
use crate::style::limits::MAX_CSS_BYTES;

impl Stylesheet {
    /// Reads a file as [`parse`](Self::parse) reads text, with the file's name in each error. It
    /// is UTF-8, or UTF-16 with a byte-order mark. It fails only if the file cannot be read whole.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, Vec<CssError>), CssError> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let length = File::open(path)
            .and_then(|file| file.take(MAX_CSS_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| CssError::about_file(path, format!("cannot be read: {error}")))?;
        if length > MAX_CSS_BYTES {
            let cause = format!("the file is longer than the limit of {MAX_CSS_BYTES} bytes");
            return Err(CssError::about_file(path, cause));
        }
        let (sheet, errors) = Self::parse(&encoding_rs::UTF_8.decode(&bytes).0);
        Ok((sheet, errors.into_iter().map(|error| error.in_file(path.display())).collect()))
    }
}

impl CssError {
    pub(crate) fn about_file(path: &Path, cause: String) -> Self {
        Self::at_start(cause).in_file(path.display())
    }
}
