//! Reads GIF and WebP files, which may hold more than one frame.

use std::io::{Cursor, Read};
use std::sync::Arc;
use std::time::Duration;

use image::{AnimationDecoder, ImageDecoder, ImageFormat};

use super::decode::{Corrections, decode_still, read_up_to, undecodable};
use super::survey::{Survey, canvas, survey};
use super::{Animation, Extra, Frames, Image, ImageError};

/// An animation keeps its file in memory.
const MAX_FILE_BYTES: u64 = 64 << 20;
/// A few bytes of either format can claim any size. Past this many pixels, a file must have a byte
/// for each [`MAX_PIXELS_PER_BYTE`], which is about the most that a PNG can pack.
const ALWAYS_ALLOWED_PIXELS: u64 = 1 << 24;
const MAX_PIXELS_PER_BYTE: u64 = 8192;

/// Browsers show a frame for the second time if it asks for the first or less, and files rely on it.
const NO_DELAY: Duration = Duration::from_millis(10);
const USUAL_DELAY: Duration = Duration::from_millis(100);

/// Adds the rest of a file to its first `bytes`, if the size that those give is within the limits.
pub(super) fn read_rest(
    file: impl Read,
    bytes: &mut Vec<u8>,
    format: ImageFormat,
) -> Result<(), ImageError> {
    let [width, height] = canvas(bytes, format)?;
    Image::count_pixels(width, height)?;
    read_up_to(MAX_FILE_BYTES + 1, file, bytes)
}

pub(super) fn decode(bytes: &[u8], format: ImageFormat) -> Result<Image, ImageError> {
    let length = bytes.len() as u64;
    if length > MAX_FILE_BYTES {
        return Err(undecodable(format_args!("it is past the limit of {MAX_FILE_BYTES} bytes")));
    }
    let Survey { size: [width, height], frames: count, plays } = survey(bytes, format)?;
    let pixels = Image::count_pixels(width, height)? as u64;
    let (limit, of_what) = match count {
        ..=1 => (ALWAYS_ALLOWED_PIXELS.max(length * MAX_PIXELS_PER_BYTE), "a file of its length"),
        _ => (Image::MAX_ANIMATED_PIXELS.into(), "an animation"),
    };
    if pixels > limit {
        return Err(undecodable(format_args!(
            "its {width}x{height} pixels are past the limit of {limit} for {of_what}"
        )));
    }
    let mut image = decode_still(bytes, format)?;
    if count > 1 {
        let file = Arc::<[u8]>::from(bytes);
        let open = Box::new(move || open(Cursor::new(file.clone()), format));
        let animation = Animation { count, plays, open, name: Default::default() };
        image.extra = Some(Arc::new(Extra::Animation(animation)));
    }
    Ok(image)
}

fn open(file: Cursor<Arc<[u8]>>, format: ImageFormat) -> Result<Frames, ImageError> {
    match format {
        #[cfg(feature = "gif")]
        ImageFormat::Gif => frames(image::codecs::gif::GifDecoder::new(file)),
        #[cfg(feature = "webp")]
        ImageFormat::WebP => frames(image::codecs::webp::WebPDecoder::new(file)),
        _ => Err(undecodable("its format has no frames")),
    }
}

fn frames(
    decoder: image::ImageResult<impl ImageDecoder + AnimationDecoder<'static>>,
) -> Result<Frames, ImageError> {
    let mut decoder = decoder.map_err(undecodable)?;
    let corrections = Corrections::of(&mut decoder)?;
    Ok(Box::new(decoder.into_frames().map(move |frame| {
        let frame = frame.map_err(undecodable)?;
        let delay = Some(frame.delay().into()).filter(|&delay| delay > NO_DELAY);
        Ok((corrections.apply(frame.into_buffer().into())?, delay.unwrap_or(USUAL_DELAY)))
    })))
}
