//! Refuses damaged font files, on which glyph rasterisers panic.

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::NullPen;
use skrifa::raw::{FileRef, TableProvider};
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::{FontError, woff};

/// The TrueType or OpenType file that `bytes` are or hold, if it is sound.
pub(super) fn checked(bytes: Vec<u8>) -> Result<Vec<u8>, FontError> {
    let length = bytes.len();
    let bytes = woff::unpack(bytes).map_err(|cause| FontError::new(by_size(length), cause))?;
    check(&bytes).map_err(|cause| FontError::new(name(&bytes), cause))?;
    Ok(bytes)
}

fn by_size(length: usize) -> String {
    format!("of {length} bytes")
}

/// What an error calls a font: its own name if that can be read, and else its size.
pub(super) fn name(bytes: &[u8]) -> String {
    let face = FontRef::from_index(bytes, 0).ok();
    match face.and_then(|face| face.localized_strings(StringId::FULL_NAME).english_or_first()) {
        Some(name) => format!("{:?}", name.to_string()),
        None => by_size(bytes.len()),
    }
}

/// Reads every table header and outline of every face in the file. The error is the cause.
fn check(bytes: &[u8]) -> Result<(), String> {
    let file = FileRef::new(bytes)
        .map_err(|_| "it is not a whole TrueType, OpenType, WOFF or WOFF2 file")?;
    file.fonts().try_for_each(|font| {
        check_face(&font.map_err(|error| format!("a face is damaged ({error})"))?)
    })
}

fn check_face(font: &FontRef) -> Result<(), String> {
    let mut tags = font.table_directory().table_records().iter().map(|record| record.tag());
    if let Some(tag) = tags.find(|&tag| font.table_data(tag).is_none()) {
        return Err(format!("the file ends before its `{tag}` table does"));
    }
    let damaged = |table: &str| format!("its `{table}` table is missing or damaged");
    font.head().ok().filter(|head| head.units_per_em() >= 16).ok_or_else(|| damaged("head"))?;
    font.cmap().map_err(|_| damaged("cmap"))?;
    font.hmtx().map_err(|_| damaged("hmtx"))?;
    let count = font.maxp().map_err(|_| damaged("maxp"))?.num_glyphs();

    let outlines = font.outline_glyphs();
    let bitmaps = !font.bitmap_strikes().is_empty();
    if outlines.format().is_none() && !bitmaps {
        return Err("it has no glyphs".into());
    }
    (0..count.into()).try_for_each(|id| {
        let Some(outline) = outlines.get(GlyphId::new(id)) else {
            return if bitmaps { Ok(()) } else { Err(format!("glyph {id} is damaged")) };
        };
        let drawn = outline.draw((Size::unscaled(), LocationRef::default()), &mut NullPen);
        drawn.map(drop).map_err(|error| format!("glyph {id} is damaged ({error})"))
    })
}
