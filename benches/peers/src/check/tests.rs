//! The checks are held to a toolkit that is made to cheat. These tests need an adapter.

use std::time::Duration;

use crate::Result;
use crate::measure::{Subject, measure};
use crate::scene::{Grid, Rgb, Scene};
use crate::toolkits::Toolkit;

#[derive(Clone, Copy, Debug)]
enum Cheat {
    /// It draws the frame before.
    Lags,
    /// It draws nothing after its first frame.
    Freezes,
    /// It draws only in the work that follows the timing.
    Defers,
}

struct Cheater {
    honest: Box<dyn Subject>,
    cheat: Cheat,
    owed: Option<(usize, usize)>,
}

impl Subject for Cheater {
    fn draw(&mut self, frame: usize, window: usize) -> Result<()> {
        match self.cheat {
            Cheat::Lags => self.honest.draw(frame - 1, window)?,
            _ if frame == 1 => self.honest.draw(frame, window)?,
            Cheat::Freezes => {}
            Cheat::Defers => self.owed = Some((frame, window)),
        }
        Ok(())
    }

    fn wait(&mut self) -> Result<()> {
        self.honest.wait()
    }

    fn settle(&mut self) -> Result<Duration> {
        if let Some((frame, window)) = self.owed.take() {
            self.honest.draw(frame, window)?;
        }
        self.honest.settle()
    }

    fn forget(&mut self) -> Result<()> {
        self.honest.forget()
    }

    fn read(&mut self, window: usize) -> Result<Vec<Rgb>> {
        self.honest.read(window)
    }
}

fn assert_caught(cheat: Cheat, scenes: &[Scene]) -> Result<()> {
    let grid = Grid::new(200);
    for &scene in scenes {
        let mut cheater = Cheater { honest: Toolkit::Egui.start(scene, grid)?, cheat, owed: None };
        assert!(measure(&mut cheater, scene, grid, None).is_err(), "{scene:?}: {cheat:?} passed");
    }
    Ok(())
}

#[test]
fn an_honest_picture_passes() -> Result<()> {
    let grid = Grid::new(200);
    for scene in Scene::ALL.into_iter().filter(|scene| scene.has_widgets()) {
        measure(&mut *Toolkit::Egui.start(scene, grid)?, scene, grid, None)?;
    }
    Ok(())
}

#[test]
fn a_picture_that_lags_fails() -> Result<()> {
    use Scene::*;
    assert_caught(
        Cheat::Lags,
        &[Label, Mount, Colours, Gradients, Motion, Scroll, Board, Table, Prose, Live, Pan],
    )
}

#[test]
fn a_picture_that_is_stale_fails() -> Result<()> {
    use Scene::*;
    assert_caught(Cheat::Freezes, &[Label, Mount, First, Motion, Page, Board, Table, Prose, Live])
}

#[test]
fn a_picture_that_comes_later_fails() -> Result<()> {
    use Scene::*;
    assert_caught(Cheat::Defers, &[Label, Colours, First, Scroll, Page, Board, Table, Prose, Pan])
}
