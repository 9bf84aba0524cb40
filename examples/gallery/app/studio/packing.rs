//! A design as one word, for a link or for storage: a version, a dot, and then its CSS, compressed
//! with zlib and in base64url. zlib's checksum tells a word that was changed or cut short.

use std::fmt;
use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use cloisonne::prelude::*;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::design::blank;
use super::pasting::Pasted;

const VERSION: u32 = 1;
const MAX_CHARACTERS: usize = 32_000;
const MAX_CSS_BYTES: usize = 128 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Damaged,
    TooLarge,
    Newer,
}

/// It ends a sentence about the design.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged => write!(f, "is damaged or cut short"),
            Self::TooLarge => write!(
                f,
                "is past the limit of {} KiB of CSS, or {MAX_CHARACTERS} characters when packed",
                MAX_CSS_BYTES >> 10
            ),
            Self::Newer => write!(f, "was made by a newer version of the studio"),
        }
    }
}

pub fn pack(style: &Style) -> Result<String, Fault> {
    let css = style.to_css();
    if css.len() > MAX_CSS_BYTES {
        return Err(Fault::TooLarge);
    }
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let bytes = encoder.write_all(css.as_bytes()).and_then(|()| encoder.finish());
    let word = format!("{VERSION}.{}", URL_SAFE_NO_PAD.encode(bytes.expect("a Vec takes all")));
    if word.len() > MAX_CHARACTERS { Err(Fault::TooLarge) } else { Ok(word) }
}

pub fn unpack(word: &str) -> Result<Style, Fault> {
    if word.len() > MAX_CHARACTERS {
        return Err(Fault::TooLarge);
    }
    let (version, data) = word.split_once('.').ok_or(Fault::Damaged)?;
    match version.parse::<u32>() {
        Ok(VERSION) => {}
        Ok(other) if other > VERSION => return Err(Fault::Newer),
        _ => return Err(Fault::Damaged),
    }
    let (bytes, mut css) = (URL_SAFE_NO_PAD.decode(data).or(Err(Fault::Damaged))?, Vec::new());
    let mut decoder = ZlibDecoder::new(&*bytes).take(MAX_CSS_BYTES as u64 + 1);
    decoder.read_to_end(&mut css).or(Err(Fault::Damaged))?;
    if css.len() > MAX_CSS_BYTES {
        return Err(Fault::TooLarge);
    }
    // Anyone can make a link, so it is taken in as pasted CSS is.
    let pasted = Pasted::read(str::from_utf8(&css).or(Err(Fault::Damaged))?);
    if css.is_empty() || !pasted.errors.is_empty() {
        return Err(Fault::Damaged);
    }
    Ok(pasted.over(&blank()))
}
