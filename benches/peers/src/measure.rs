//! Times one scene in one toolkit, and checks what it drew.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::Result;
use crate::scene::{BACKGROUND, CARD, Grid, HEIGHT, Rgb, Scene, WIDTHS};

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
            if scene == Scene::First {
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

    let (pixels, width) = (subject.read(frame)?, WIDTHS[scene.window(frame)]);
    if let Some(path) = save {
        let head = format!("P6 {width} {HEIGHT} 255\n");
        std::fs::write(path, [head.as_bytes(), pixels.as_flattened()].concat())?;
    }
    (0..grid.n).try_for_each(|index| check(&pixels, scene, grid, index, frame))?;
    Ok([0, 1].map(|which| {
        times.sort_by_key(|time| time[which]);
        times[times.len() / 2][which].as_secs_f64() * 1e3
    }))
}

/// Every cell must be drawn. One that is large enough to tell must have its colour or some text.
fn check(pixels: &[Rgb], scene: Scene, grid: Grid, index: usize, frame: usize) -> Result<()> {
    let width = WIDTHS[scene.window(frame)];
    let [x, y] = grid.origin(index, width).map(|at| at as usize);
    let [w, h] = grid.size.map(|side| side as usize);
    let row = &pixels[(y + h / 2) * width as usize + x..][..w];
    let near = |a: Rgb, b: Rgb| (0..3).all(|channel| a[channel].abs_diff(b[channel]) <= 3);
    let fault = match scene {
        _ if near(row[w / 2], BACKGROUND) => "is blank",
        _ if h < 8 => return Ok(()),
        Scene::Solid if !near(row[w / 2], grid.panel(index, frame).colors[2]) => "is miscoloured",
        _ if scene.has_cards() && row[3..w - 3].iter().all(|&at| near(at, CARD)) => "has no text",
        _ => return Ok(()),
    };
    Err(format!("cell {index} {fault}").into())
}
