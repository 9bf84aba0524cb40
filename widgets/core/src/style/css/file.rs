//! Stylesheets in files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::Encoding;

use super::tokens::{closer, tokenize};
use super::{CssError, Errors, Node, excerpt};
use crate::style::Stylesheet;
use crate::style::limits::MAX_CSS_BYTES;

impl Stylesheet {
    /// Reads a file as [`parse`](Self::parse) reads text, with the file's name in each error. It
    /// is UTF-8, or UTF-16 with a byte-order mark, and other bytes outside a comment give one of
    /// those errors. It fails only if the file cannot be read whole.
    pub fn open(path: impl AsRef<Path>) -> Result<(Self, Vec<CssError>), CssError> {
        Ok(SheetFile::read(path.as_ref())?.parse())
    }
}

/// The text of a stylesheet's file.
pub(crate) struct SheetFile<'a> {
    path: &'a Path,
    pub text: String,
    /// The encoding, if some bytes were invalid in it. U+FFFD then stands for them in `text`.
    broken: Option<&'static Encoding>,
}

impl<'a> SheetFile<'a> {
    pub fn read(path: &'a Path) -> Result<Self, CssError> {
        let mut bytes = Vec::new();
        let length = File::open(path)
            .and_then(|file| file.take(MAX_CSS_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| CssError::about_file(path, format!("cannot be read: {error}")))?;
        if length > MAX_CSS_BYTES {
            let cause = format!("the file is longer than the limit of {MAX_CSS_BYTES} bytes");
            return Err(CssError::about_file(path, cause));
        }
        let (text, encoding, is_broken) = encoding_rs::UTF_8.decode(&bytes);
        Ok(Self { path, text: text.into(), broken: is_broken.then_some(encoding) })
    }

    pub fn parse(&self) -> (Stylesheet, Vec<CssError>) {
        let mut errors = Errors::default();
        if let Some(encoding) = self.broken
            && let Ok(nodes) = tokenize(&self.text)
            && let Some(node) = first_garbled(&nodes)
        {
            let (text, encoding) = (excerpt(node.text), encoding.name());
            errors.add(node, None, || {
                format!("`{text}` has bytes that are not {encoding}; save the file as UTF-8")
            });
        }
        let (sheet, others) = Stylesheet::parse(&self.text);
        let errors = errors.0.into_iter().chain(others);
        (sheet, errors.map(|error| error.in_file(self.path.display())).collect())
    }
}

/// The first token with a replacement character. Comments are no tokens, and do no harm.
fn first_garbled<'a, 'b>(nodes: &'a [Node<'b>]) -> Option<&'a Node<'b>> {
    nodes.iter().find_map(|node| match closer(&node.token) {
        Some(_) => first_garbled(&node.children),
        None => node.text.contains(char::REPLACEMENT_CHARACTER).then_some(node),
    })
}

impl CssError {
    pub(crate) fn about_file(path: &Path, cause: String) -> Self {
        Self::at_start(cause).in_file(path.display())
    }
}
