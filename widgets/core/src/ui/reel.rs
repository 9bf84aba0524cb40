//! A place in an animated image, and the decoder that gives the frames after it.

use std::time::Duration;

use crate::display::{Animation, Frames, Image, ImageError};

/// An animation whose frames take no more than this is decoded and uploaded only once.
const MAX_KEPT_BYTES: usize = 4 << 20;
/// Decoding takes up to this many canvases: the frame that shows, the next, what it is laid over,
/// and the decoder's own two.
const CANVASES: usize = 5;
/// What a decoder's tables take, and what a kept frame takes besides its pixels.
const DECODER_BYTES: usize = 128 << 10;
const FRAME_BYTES: usize = 256;

pub(super) struct Reel {
    image: Image,
    shown: Image,
    /// How many times all the frames have been shown.
    played: u32,
    loaded: Option<Loaded>,
}

#[derive(Default)]
struct Loaded {
    /// The index of the frame that comes next, and the time that the one before it shows for.
    next: usize,
    delay: Duration,
    decoder: Option<Frames>,
    /// The frames from the first on, if the animation is small enough.
    kept: Vec<(Image, Duration)>,
}

fn animation(image: &Image) -> &Animation {
    image.animation().expect("a reel is made only of an animated image")
}

impl Reel {
    pub fn new(image: &Image) -> Option<Self> {
        let start = || Self { image: image.clone(), shown: image.clone(), played: 0, loaded: None };
        image.is_animated().then(start)
    }

    pub fn id(&self) -> u64 {
        self.image.pixels().id()
    }

    pub fn shown(&self) -> &Image {
        &self.shown
    }

    /// The most memory that it takes while it is loaded.
    pub fn bytes(&self) -> usize {
        DECODER_BYTES + CANVASES * self.image.pixels().len() + self.kept_bytes().unwrap_or(0)
    }

    fn kept_bytes(&self) -> Option<usize> {
        let all = animation(&self.image).count.checked_mul(self.image.pixels().len() + FRAME_BYTES);
        all.filter(|&all| all <= MAX_KEPT_BYTES)
    }

    pub fn is_loaded(&self) -> bool {
        self.loaded.is_some()
    }

    /// Readies the decoder, and gives the time until the next frame, as [`Self::advance`] does.
    pub fn load(&mut self) -> Option<Duration> {
        self.loaded.as_ref().map(|loaded| loaded.delay).or_else(|| self.advance())
    }

    /// Frees the decoder and the frames, and so goes back to the first.
    pub fn unload(&mut self) {
        (self.shown, self.loaded) = (self.image.clone(), None);
    }

    /// Moves on a frame, and gives the time until the next. After the last frame of the last play, or
    /// before a damaged one, it frees the decoder and gives `None`.
    pub fn advance(&mut self) -> Option<Duration> {
        let outcome = self.step();
        let Animation { plays, name, .. } = animation(&self.image);
        match outcome {
            Ok(delay) if plays.is_none_or(|plays| self.played < plays) => return Some(delay),
            Ok(_) => {}
            Err(error) => {
                let name = name.get().map_or("an animation", String::as_str);
                crate::log_error(format_args!("{name}: {error}"));
            }
        }
        self.loaded = None;
        None
    }

    fn step(&mut self) -> Result<Duration, ImageError> {
        let (Animation { count, open, .. }, keeps) =
            (animation(&self.image), self.kept_bytes().is_some());
        let Loaded { next, delay, decoder, kept } = self.loaded.get_or_insert_default();
        (self.shown, *delay) = match kept.get(*next) {
            Some(known) => known.clone(),
            None => {
                let frames = match decoder {
                    Some(frames) => frames,
                    None => decoder.insert(open()?),
                };
                let missing = || Err(ImageError::Decode("a frame is missing".into()));
                let (frame, delay) = frames.next().unwrap_or_else(missing)?;
                // The image is its own first frame, and the renderer has that already.
                let frame = (if *next == 0 { self.image.clone() } else { frame }, delay);
                kept.extend(keeps.then(|| frame.clone()));
                frame
            }
        };
        *next += 1;
        if *next == *count {
            (*next, *decoder, self.played) = (0, None, self.played.saturating_add(1));
        }
        Ok(*delay)
    }
}
