//! Times one scene in one toolkit, and checks what it drew.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::Result;
use crate::check::check;
use crate::scene::{Grid, HEIGHT, Rgb, Scene, WIDTHS};

/// A toolkit that is set up for one scene.
pub trait Subject {
    /// Makes the change of a frame, and submits all its drawing.
    fn draw(&mut self, frame: usize) -> Result<()>;

    /// Blocks until the GPU is done.
    fn wait(&mut self) -> Result<()>;

    /// Drops the widgets, so that the next frame builds them.
    fn forget(&mut self);

    /// The rows of a frame that has just been drawn.
    fn read(&mut self, frame: usize) -> Result<Vec<Rgb>>;
}

/// Frames are timed for this long, after a third as long untimed.
const PERIOD: Duration = Duration::from_millis(900);

/// The medians of the milliseconds until the GPU is done, and until the work is submitted.
pub fn measure(
    subject: &mut dyn Subject,
    scene: Scene,
    grid: Grid,
    save: Option<&Path>,
) -> Result<[f64; 2]> {
    let mut frame = 0;
    let mut run = |least: usize, period: Duration| -> Result<Vec<[Duration; 2]>> {
        let (mut times, began) = (Vec::new(), Instant::now());
        while times.len() < least || began.elapsed() < period {
            frame += 1;
            if scene.starts_afresh() {
                subject.forget();
                // A large request has the allocator merge what was freed, outside the timing.
                drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 16)));
            }
            let start = Instant::now();
            subject.draw(frame)?;
            let submitted = start.elapsed();
            subject.wait()?;
            times.push([start.elapsed(), submitted]);
        }
        Ok(times)
    };
    run(2, PERIOD / 3)?;
    let mut times = run(5, PERIOD)?;

    // Two frames running, so that a picture which is stale or lags cannot pass.
    let before = subject.read(frame)?;
    frame += 1;
    if scene.starts_afresh() {
        subject.forget();
    }
    subject.draw(frame)?;
    subject.wait()?;
    let pixels = subject.read(frame)?;
    if let Some(path) = save {
        let head = format!("P6 {} {HEIGHT} 255\n", WIDTHS[scene.window(frame)]);
        std::fs::write(path, [head.as_bytes(), pixels.as_flattened()].concat())?;
    }
    check(scene, grid, frame, [&before, &pixels])?;
    Ok([0, 1].map(|which| {
        times.sort_by_key(|time| time[which]);
        times[times.len() / 2][which].as_secs_f64() * 1e3
    }))
}
