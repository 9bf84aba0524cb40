//! Times one scene in one toolkit, and checks what it drew.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::Result;
use crate::check::{Pictures, check};
use crate::scene::{Grid, HEIGHT, Rgb, Scene, WIDTHS};

/// A toolkit that is set up for one scene.
pub trait Subject {
    /// Makes the change of a frame, and submits all its drawing at one of [`WIDTHS`].
    fn draw(&mut self, frame: usize, window: usize) -> Result<()>;

    /// Blocks until the GPU is done.
    fn wait(&mut self) -> Result<()>;

    /// Does the work that the last drawing left for later, and gives the UI thread's time for it.
    fn settle(&mut self) -> Result<Duration> {
        Ok(Duration::ZERO)
    }

    /// Drops the widgets, so that the next frame builds them, and leaves no picture of them at
    /// either width. The window ends at the first of [`WIDTHS`].
    fn forget(&mut self) -> Result<()>;

    /// The rows of what has just been drawn at one of [`WIDTHS`].
    fn read(&mut self, window: usize) -> Result<Vec<Rgb>>;
}

/// Takes turns until one returns that no more are wanted. Their time leaves out waits for the GPU.
pub fn take_turns<S: Subject>(
    subject: &mut S,
    turn: fn(&mut S) -> Result<bool>,
) -> Result<Duration> {
    let mut total = Duration::ZERO;
    for _ in 0..100_000 {
        let start = Instant::now();
        let wants_more = turn(subject)?;
        total += start.elapsed();
        subject.wait()?;
        if !wants_more {
            return Ok(total);
        }
    }
    Err("it never came to rest".into())
}

/// Where a frame is drawn at two widths, each of these is the sum over both.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    /// From the change until the GPU is done.
    pub shown: Duration,
    /// From the change until the work is submitted.
    pub submitted: Duration,
    /// The UI thread's time after that, until it wants no more turns.
    pub later: Duration,
}

impl Timing {
    /// Each part has its own median.
    fn median(all: &mut [Self]) -> Self {
        let mut of = |part: fn(&Self) -> Duration| {
            all.sort_by_key(part);
            part(&all[all.len() / 2])
        };
        Self {
            shown: of(|each| each.shown),
            submitted: of(|each| each.submitted),
            later: of(|each| each.later),
        }
    }
}

/// Times a frame. `inspect` sees each drawing before the work that follows it can add to it.
fn play(
    subject: &mut dyn Subject,
    scene: Scene,
    frame: usize,
    mut inspect: impl FnMut(&mut dyn Subject, usize) -> Result<()>,
) -> Result<Timing> {
    if scene.starts_afresh() {
        subject.forget()?;
        // A large request has the allocator merge what was freed, outside the timing.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 16)));
    }
    let mut timing = Timing::default();
    for &window in scene.windows(frame) {
        let start = Instant::now();
        subject.draw(frame, window)?;
        timing.submitted += start.elapsed();
        subject.wait()?;
        timing.shown += start.elapsed();
        inspect(subject, window)?;
        if scene.comes_to_rest() {
            timing.later += subject.settle()?;
        }
    }
    Ok(timing)
}

/// Frames are timed for this long, after a third as long untimed.
const PERIOD: Duration = Duration::from_millis(900);

/// The medians over many frames.
pub fn measure(
    subject: &mut dyn Subject,
    scene: Scene,
    grid: Grid,
    save: Option<&Path>,
) -> Result<Timing> {
    let mut frame = 0;
    let mut run = |least: usize, period: Duration| -> Result<Vec<Timing>> {
        let (mut timings, began) = (Vec::new(), Instant::now());
        while timings.len() < least || began.elapsed() < period {
            frame += 1;
            timings.push(play(subject, scene, frame, |_, _| Ok(()))?);
        }
        Ok(timings)
    };
    run(2, PERIOD / 3)?;
    let mut timings = run(5, PERIOD)?;

    // Two frames running, so that a picture which is stale or lags cannot pass.
    let (before, mut shown) = (subject.read(scene.window(frame))?, Vec::new());
    frame += 1;
    play(subject, scene, frame, |subject, window| {
        shown = subject.read(window)?;
        Ok(())
    })?;
    let at_rest = subject.read(scene.window(frame))?;
    if let Some(path) = save {
        let head = format!("P6 {} {HEIGHT} 255\n", WIDTHS[scene.window(frame)]);
        std::fs::write(path, [head.as_bytes(), shown.as_flattened()].concat())?;
    }
    check(scene, grid, frame, Pictures { before: &before, shown: &shown, at_rest: &at_rest })?;
    Ok(Timing::median(&mut timings))
}
