//! Reads the structure of a GIF or a WebP, so that it is judged before any pixel is decoded.

use image::ImageFormat;

use super::ImageError;
use super::decode::undecodable;

/// What a file holds.
pub(super) struct Survey {
    /// The size of the canvas, or of a frame that is larger.
    pub size: [u32; 2],
    pub frames: usize,
    /// How many times the frames play, or `None` if they never end.
    pub plays: Option<u32>,
}

/// The size of the canvas, which the first few bytes give.
pub(super) fn canvas(bytes: &[u8], format: ImageFormat) -> Result<[u32; 2], ImageError> {
    let size = match format {
        ImageFormat::Gif => pair(bytes, 6, 2),
        _ => bytes.get(12..16).zip(bytes.get(20..)).and_then(|(tag, data)| chunk_size(tag, data)),
    };
    size.ok_or_else(|| undecodable("its header is damaged"))
}

pub(super) fn survey(bytes: &[u8], format: ImageFormat) -> Result<Survey, ImageError> {
    let found = Survey { size: canvas(bytes, format)?, frames: 0, plays: Some(1) };
    match format {
        #[cfg(feature = "gif")]
        ImageFormat::Gif => survey_gif(bytes, found).map_err(undecodable),
        _ => survey_webp(bytes, found).map_err(undecodable),
    }
}

#[cfg(feature = "gif")]
fn survey_gif(bytes: &[u8], mut found: Survey) -> Result<Survey, gif::DecodingError> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    // Many whole files lack the byte that should end them.
    let mut decoder = options.read_info(std::io::Read::chain(bytes, &b";"[..]))?;
    let area = |[width, height]: [u32; 2]| width * height;
    while let Some(frame) = decoder.next_frame_info()? {
        let size = [frame.width.into(), frame.height.into()];
        found.size = std::cmp::max_by_key(size, found.size, |&size| area(size));
        found.frames += 1;
    }
    found.plays = match decoder.repeat() {
        gif::Repeat::Finite(repeats) => Some(u32::from(repeats) + 1),
        gif::Repeat::Infinite => None,
    };
    Ok(found)
}

fn survey_webp(bytes: &[u8], mut found: Survey) -> Result<Survey, &'static str> {
    let (_, riff) = take_chunk(&mut &*bytes)?;
    let mut rest = riff.get(4..).unwrap_or_default();
    while !rest.is_empty() {
        match take_chunk(&mut rest)? {
            (b"ANIM", data) => found.plays = number(data, 4, 2).filter(|&plays| plays > 0),
            (b"ANMF", data) => {
                let size = pair(data, 6, 3).ok_or("a frame is damaged")?.map(|side| side + 1);
                let mut parts = data.get(16..).unwrap_or_default();
                while !parts.is_empty() {
                    check_size(take_chunk(&mut parts)?, size)?;
                }
                found.frames += 1;
            }
            chunk => check_size(chunk, found.size)?,
        }
    }
    Ok(found)
}

/// The tag and the data of a RIFF chunk.
type Chunk<'a> = (&'a [u8; 4], &'a [u8]);

fn take_chunk<'a>(rest: &mut &'a [u8]) -> Result<Chunk<'a>, &'static str> {
    let data = number(rest, 4, 4).and_then(|length| rest[8..].get(..length as usize));
    let (tag, data) = rest.first_chunk().zip(data).ok_or("the file ends before its data does")?;
    *rest = rest.get(8 + data.len().next_multiple_of(2)..).unwrap_or_default();
    Ok((tag, data))
}

/// The decoder allocates for the size that a bitstream gives, and then assumes its container's.
fn check_size((tag, data): Chunk, size: [u32; 2]) -> Result<(), &'static str> {
    match chunk_size(tag, data) {
        Some(own) if own != size => Err("its pixels are not of the size that its header gives"),
        _ => Ok(()),
    }
}

/// The size that a chunk of a WebP gives, if it is of a kind that has one.
fn chunk_size(tag: &[u8], data: &[u8]) -> Option<[u32; 2]> {
    const SIDE: u32 = (1 << 14) - 1;
    match tag {
        b"VP8X" => Some(pair(data, 4, 3)?.map(|side| side + 1)),
        b"VP8 " => Some(pair(data, 6, 2)?.map(|side| side & SIDE)),
        b"VP8L" => number(data, 1, 4).map(|bits| [bits, bits >> 14].map(|side| (side & SIDE) + 1)),
        _ => None,
    }
}

/// A little-endian number of `length` bytes.
fn number(bytes: &[u8], at: usize, length: usize) -> Option<u32> {
    Some(bytes.get(at..at + length)?.iter().rfold(0, |high, &low| high << 8 | u32::from(low)))
}

fn pair(bytes: &[u8], at: usize, length: usize) -> Option<[u32; 2]> {
    Some([number(bytes, at, length)?, number(bytes, at + length, length)?])
}
