//! Turns winit's events for each dragged file into one drop, at a position.

use std::path::PathBuf;
use std::time::Duration;

use kurbo::Point;
use winit::event::WindowEvent;

use crate::host::Host;
use crate::{Input, Timer, WindowId};

/// No event reports pointer moves while files are dragged, so the position is polled this often.
const POLL: Duration = Duration::from_millis(30);

#[derive(Default)]
pub(super) struct FileDrops {
    is_hovering: bool,
    /// Wakes the event loop while files are over the window.
    ticker: Option<Timer>,
    dropped: Vec<PathBuf>,
}

impl FileDrops {
    pub fn window_event(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::HoveredFile(_) => self.is_hovering = true,
            WindowEvent::HoveredFileCancelled => self.is_hovering = false,
            WindowEvent::DroppedFile(path) => {
                self.is_hovering = false;
                self.dropped.push(path.clone());
            }
            _ => {}
        }
    }

    pub fn stop(&self, host: &mut Host) {
        self.ticker.into_iter().for_each(|ticker| host.ui_mut().cancel_timer(ticker));
    }

    pub fn update(
        &mut self,
        host: &mut Host,
        id: WindowId,
        mut pointer: impl FnMut() -> Option<Point>,
    ) {
        if self.is_hovering {
            self.ticker.get_or_insert_with(|| host.ui_mut().every(POLL, |_| {}));
            host.input(id, Input::FilesOver(pointer()));
        } else if let Some(ticker) = self.ticker.take() {
            host.ui_mut().cancel_timer(ticker);
            host.input(id, Input::FilesOver(None));
        }
        if !self.dropped.is_empty() {
            let paths = std::mem::take(&mut self.dropped);
            host.input(id, Input::FilesDropped(pointer().unwrap_or_default(), paths));
        }
    }
}
