//! Reads image files. The header is judged before the rest is read or any pixel is made.

use std::fs::File;
use std::hash::{BuildHasher, Hash, RandomState};
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};
use std::time::Duration;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use peniko::WeakBlob;
use rustc_hash::FxHashMap;

use super::{Extra, Image, ImageError};

/// Nearly every header ends within this many bytes.
const USUAL_HEADER_BYTES: u64 = 64 << 10;
/// The most bytes that may precede the pixels: profiles, thumbnails and other metadata.
const MAX_HEADER_BYTES: u64 = 32 << 20;
/// Neither PNG nor JPEG needs more for a pixel: 16-bit RGBA that does not compress, with its framing.
const MAX_BYTES_PER_PIXEL: u64 = 10;
/// The coarsest step of a file system's clock. A file can change twice in one step and keep its date.
const CLOCK_STEP: Duration = Duration::from_secs(2);

/// The size and pixels of each decoded image, for as long as it is in use, by a hash of its file's
/// bytes or of its [`version`]. The hash has a random key, so no file can be made to pass for another.
type InUse = FxHashMap<u64, ([u32; 2], WeakBlob<u8>, Option<Weak<Extra>>)>;

static IN_USE: LazyLock<(RandomState, Mutex<InUse>)> = LazyLock::new(Default::default);

impl Image {
    /// Decodes a PNG, JPEG, GIF or WebP file's bytes. It turns the picture as its EXIF data asks, and
    /// converts it to sRGB from any colour profile.
    ///
    /// While an image is in use, the same bytes give a clone of it. So a document that shows one
    /// picture many times holds its pixels once.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        shared(bytes, || decode_anew(bytes))
    }

    /// Reads an image file, whatever its extension, as [`decode`](Self::decode) reads bytes.
    /// It reads no more than the picture in its header can take, and only a regular file. A
    /// file whose picture is in use is not read again until it changes.
    ///
    /// For a name that a document gives, see [`files::within`](crate::files::within).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ImageError> {
        let failed = |cause: String| ImageError::File(path.as_ref().into(), cause);
        let file =
            crate::files::open(&path, u64::MAX).map_err(|error| failed(error.to_string()))?;
        let image = match version(path.as_ref(), &file) {
            Some(version) => shared(version, || Self::read(file)),
            None => Self::read(file),
        };
        let image = image.map_err(|error| failed(error.to_string()))?;
        if let Some(animation) = image.animation() {
            animation.name.get_or_init(|| path.as_ref().display().to_string());
        }
        Ok(image)
    }

    pub(crate) fn read(mut file: impl Read) -> Result<Self, ImageError> {
        let mut bytes = Vec::new();
        read_up_to(USUAL_HEADER_BYTES, &mut file, &mut bytes)?;
        let format = format_of(&bytes)?;
        #[cfg(any(feature = "gif", feature = "webp"))]
        if matches!(format, ImageFormat::Gif | ImageFormat::WebP) {
            super::frames::read_rest(file, &mut bytes, format)?;
            return Self::decode(&bytes);
        }
        let mut pixels = pixels_in_header(&bytes, format);
        if format.reading_enabled() && matches!(pixels, Err(ImageError::Decode(_))) {
            read_up_to(MAX_HEADER_BYTES, &mut file, &mut bytes)?;
            pixels = pixels_in_header(&bytes, format);
        }
        if bytes.len() as u64 == MAX_HEADER_BYTES && matches!(pixels, Err(ImageError::Decode(_))) {
            return Err(undecodable(format_args!(
                "no header ends within the limit of {MAX_HEADER_BYTES} bytes"
            )));
        }
        // Trailing data, such as the video in a phone's photograph, is not part of the picture.
        read_up_to(MAX_HEADER_BYTES + pixels? * MAX_BYTES_PER_PIXEL, &mut file, &mut bytes)?;
        Self::decode(&bytes)
    }
}

/// The image that is in use under `key`, or else the one that `make` gives.
fn shared(
    key: impl Hash,
    make: impl FnOnce() -> Result<Image, ImageError>,
) -> Result<Image, ImageError> {
    let key = IN_USE.0.hash_one(key);
    let in_use = || IN_USE.1.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((size, pixels, weak)) = in_use().get(&key)
        && let Some(pixels) = pixels.upgrade()
        && let extra = weak.as_ref().and_then(Weak::upgrade)
        && extra.is_some() == weak.is_some()
    {
        return Ok(Image { size: *size, pixels, extra });
    }
    let image = make()?;
    let mut in_use = in_use();
    // Pruning only when the map is full keeps the cost of an insertion constant on average.
    if in_use.len() == in_use.capacity() {
        in_use.retain(|_, (_, pixels, _)| pixels.upgrade().is_some());
        let kept = in_use.len();
        in_use.reserve(kept);
    }
    let extra = image.extra.as_ref().map(Arc::downgrade);
    in_use.insert(key, (image.size, image.pixels.downgrade(), extra));
    Ok(image)
}

/// A cache key for the file's current contents. `None` if the file was written so recently that
/// another write could leave its date unchanged.
fn version(path: &Path, file: &File) -> Option<impl Hash + use<>> {
    let about = file.metadata().ok()?;
    let (path, modified) = (path.canonicalize().ok()?, about.modified().ok()?);
    // On Unix, the inode and ctime also reveal a rename, or a copy that keeps the date.
    #[cfg(unix)]
    let status = {
        use std::os::unix::fs::MetadataExt;
        (about.ino(), about.ctime(), about.ctime_nsec())
    };
    #[cfg(not(unix))]
    let status = about.created().ok();
    (modified.elapsed().ok()? > CLOCK_STEP).then_some((path, about.len(), modified, status))
}

fn format_of(bytes: &[u8]) -> Result<ImageFormat, ImageError> {
    match image::guess_format(bytes).map_err(undecodable)? {
        ImageFormat::Gif if !cfg!(feature = "gif") => {
            Err(undecodable("GIF needs the `gif` feature"))
        }
        ImageFormat::WebP if !cfg!(feature = "webp") => {
            Err(undecodable("WebP needs the `webp` feature"))
        }
        format => Ok(format),
    }
}

pub(super) fn undecodable(cause: impl std::fmt::Display) -> ImageError {
    ImageError::Decode(cause.to_string())
}

/// Reads on until there are `length` bytes, or the file ends.
pub(super) fn read_up_to(
    length: u64,
    file: impl Read,
    bytes: &mut Vec<u8>,
) -> Result<(), ImageError> {
    file.take(length - bytes.len() as u64).read_to_end(bytes).map_err(undecodable)?;
    bytes.shrink_to_fit();
    Ok(())
}

/// A decoder that has read the header, and the number of pixels there, which is within the limits.
fn decoder(bytes: &[u8], format: ImageFormat) -> Result<(impl ImageDecoder, u64), ImageError> {
    let (mut reader, mut limits) =
        (ImageReader::with_format(Cursor::new(bytes), format), Limits::no_limits());
    // This bounds what compressed metadata grows to. The pixels do not count against it.
    limits.max_alloc = Some(MAX_HEADER_BYTES);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(undecodable)?;
    let (width, height) = decoder.dimensions();
    Ok((decoder, Image::count_pixels(width, height)? as u64))
}

fn pixels_in_header(bytes: &[u8], format: ImageFormat) -> Result<u64, ImageError> {
    Ok(decoder(bytes, format)?.1)
}

/// The most pixels that one byte of a file can stand for.
fn densest_packing(bytes: &[u8], format: ImageFormat) -> u64 {
    /// Deflate shrinks nothing by more than this factor.
    const DEFLATE: u64 = 1032;
    match (format, bytes.get(24..26)) {
        // These formats have no such bound, so they have been held to a limit.
        (ImageFormat::Gif | ImageFormat::WebP, _) => Image::MAX_PIXELS.into(),
        // These two bytes of a PNG are the bits in a sample, and the colour type.
        (ImageFormat::Png, Some(&[bits, colour_type])) => {
            let samples = match colour_type {
                2 => 3,
                4 => 2,
                6 => 4,
                _ => 1,
            };
            (8 * DEFLATE).div_ceil(u64::from(bits.max(1)) * samples)
        }
        // A JPEG has at least one bit for each two blocks of 64 pixels.
        _ => 8 * 2 * 64,
    }
}

fn decode_anew(bytes: &[u8]) -> Result<Image, ImageError> {
    match format_of(bytes)? {
        #[cfg(any(feature = "gif", feature = "webp"))]
        format @ (ImageFormat::Gif | ImageFormat::WebP) => super::frames::decode(bytes, format),
        format => decode_still(bytes, format),
    }
}

/// The one picture of a file, or its first frame.
pub(super) fn decode_still(bytes: &[u8], format: ImageFormat) -> Result<Image, ImageError> {
    let (mut decoder, pixels) = decoder(bytes, format)?;
    if pixels > bytes.len() as u64 * densest_packing(bytes, format) {
        let ((width, height), length) = (decoder.dimensions(), bytes.len());
        return Err(undecodable(format_args!(
            "its header claims {width}x{height} pixels, which {length} bytes cannot hold"
        )));
    }
    let corrections = Corrections::of(&mut decoder)?;
    corrections.apply(DynamicImage::from_decoder(decoder).map_err(undecodable)?)
}

/// What a file's metadata asks to have done to its pixels.
pub(super) struct Corrections {
    orientation: Orientation,
    to_srgb: Option<Arc<moxcms::Transform8BitExecutor>>,
}

impl Corrections {
    pub fn of(decoder: &mut impl ImageDecoder) -> Result<Self, ImageError> {
        let orientation = decoder.orientation().map_err(undecodable)?;
        let profile = decoder.icc_profile().map_err(undecodable)?;
        Ok(Self { orientation, to_srgb: profile.and_then(|profile| to_srgb(&profile)) })
    }

    pub fn apply(&self, mut picture: DynamicImage) -> Result<Image, ImageError> {
        picture.apply_orientation(self.orientation);
        let (width, height) = (picture.width(), picture.height());
        let mut rgba = picture.into_rgba8().into_raw();
        if let Some(to_srgb) = &self.to_srgb {
            let convert = |part: &mut [u8]| to_srgb.transform(&Vec::from(&*part), part);
            _ = rgba.chunks_mut(1 << 16).try_for_each(convert);
        }
        Image::from_rgba(width, height, rgba)
    }
}

/// As in browsers, a profile that is damaged, or not one of RGB, counts as none.
fn to_srgb(profile: &[u8]) -> Option<Arc<moxcms::Transform8BitExecutor>> {
    use moxcms::{ColorProfile, DataColorSpace, Layout};
    let profile = ColorProfile::new_from_slice(profile).ok();
    let profile = profile.filter(|profile| profile.color_space == DataColorSpace::Rgb)?;
    let srgb = ColorProfile::new_srgb();
    profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, Default::default()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How much is read of a file that has these bytes and then zeros without end.
    fn bytes_read(start: &[u8]) -> (u64, Result<Image, ImageError>) {
        let mut file = start.chain(std::io::repeat(0)).take(u64::MAX);
        let outcome = Image::read(&mut file);
        (u64::MAX - file.limit(), outcome)
    }

    fn encoded(width: u32, format: ImageFormat) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        image::GrayImage::new(width, 1).write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }

    #[test]
    fn a_file_that_has_settled_is_not_read_again_while_its_picture_is_in_use() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("logo.png");
        let current = || version(&path, &File::open(&path).unwrap());
        let write_an_hour_ago = |width| {
            std::fs::write(&path, encoded(width, ImageFormat::Png)).unwrap();
            assert!(current().is_none());
            let then = std::time::SystemTime::now() - Duration::from_secs(3600);
            File::options().write(true).open(&path).unwrap().set_modified(then).unwrap();
        };
        write_an_hour_ago(5);
        let first = Image::open(&path).unwrap();
        let again = shared(current().unwrap(), || Err(undecodable("it was read again"))).unwrap();
        assert_eq!(first.pixels.id(), again.pixels.id());
        write_an_hour_ago(6);
        assert_eq!(Image::open(&path).unwrap().width(), 6);
    }

    #[test]
    fn a_file_is_read_only_as_far_as_its_header_warrants() {
        let too_wide = |format| encoded(Image::MAX_SIDE + 1, format);
        for start in
            [&b"film"[..], b"GIF89a", &too_wide(ImageFormat::Png), &too_wide(ImageFormat::Jpeg)]
        {
            let (count, outcome) = bytes_read(start);
            assert!(count == USUAL_HEADER_BYTES && outcome.is_err(), "{count}, {outcome:?}");
        }
        let (count, outcome) = bytes_read(b"\x89PNG\r\n\x1a\n");
        assert_eq!(count, MAX_HEADER_BYTES);
        assert!(outcome.unwrap_err().to_string().contains("limit of 33554432"));
        let (count, outcome) = bytes_read(&encoded(3, ImageFormat::Png));
        assert_eq!((count, outcome.unwrap().width()), (MAX_HEADER_BYTES + 30, 3));
    }
}
