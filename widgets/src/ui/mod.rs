//! [`Ui`], which owns everything, and the services that it gives to apps and widgets.

mod dispatch;
mod edit;
mod frame;
#[cfg(feature = "live-reload")]
mod live_sheet;
mod look;
mod popup;
mod scroll;
mod scroll_bar;
mod task;
mod timer;
mod window;

use std::collections::VecDeque;
use std::panic::Location;
use std::rc::Rc;

use kurbo::Rect;
use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use dispatch::Job;
pub(crate) use dispatch::{Callback, Handler, Listener};
pub use frame::FrameStats;
use look::Look;
pub(crate) use popup::OpenPopup;
pub use popup::Popup;
pub(crate) use scroll::Scroll;
pub(crate) use scroll_bar::BarDrag;
use task::Tasks;
pub use task::{Poster, Task};
use timer::Clock;
pub use timer::Timer;
use window::{Window, WindowKey};
pub use window::{WindowId, WindowOptions};

use crate::host::Clipboard;
use crate::motion::Motions;
use crate::state::Reactive;
use crate::style::{Cascade, Computed};
use crate::text::{FontError, Fonts};
use crate::tree::{MAX_DEPTH, Tree, WidgetId};

/// Errors wait for the host to take them. Past this many, further ones are only logged.
const MAX_ERRORS: usize = 100;

/// The widgets of all of an app's windows, with its signals, timers and styles.
///
/// Handlers get `&mut Ui`. Bindings get `&Ui`, so they can read but not change.
pub struct Ui {
    pub(crate) tree: Tree,
    pub(crate) windows: SlotMap<WindowKey, Window>,
    pub(crate) main_window: WindowId,
    pub(crate) reactive: Reactive,
    pub(crate) jobs: VecDeque<Job>,
    pub(crate) clock: Clock,
    pub(crate) tasks: Tasks,
    pub(crate) fonts: Fonts,
    pub(crate) cascade: Cascade,
    pub(crate) look: Look,
    pub(crate) motions: Motions,
    pub(crate) initial_style: Rc<Computed>,
    /// What to scroll into view after layout: a widget, or a rectangle of its content.
    pub(crate) reveals: Vec<(WidgetId, Option<Rect>)>,
    /// The widgets that have accessibility nodes inside them, by arena slot.
    pub(crate) access_slots: FxHashMap<u32, WidgetId>,
    /// For each widget that names others to screen readers, those others.
    pub(crate) named_by: FxHashMap<WidgetId, Vec<WidgetId>>,
    pub(crate) clipboard: Box<dyn Clipboard>,
    pub(crate) stats: FrameStats,
    pub(crate) errors: Vec<UiError>,
}

/// A mistake in an app's code that the toolkit has come through.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UiError {
    /// A view was left out because it would nest too deeply.
    #[error("a view was left out: widgets can nest at most {MAX_DEPTH} deep")]
    TooDeep,
    /// The bindings made at these places kept changing each other's signals, and were stopped.
    #[error("bindings feed each other without end; they were made at {}", places(.0))]
    BindingLoop(Vec<&'static Location<'static>>),
    /// Handlers kept causing events for each other, and were stopped.
    #[error("handlers cause events for each other without end")]
    HandlerLoop,
}

fn places(places: &[&Location<'_>]) -> String {
    places.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ")
}

/// How much a [`Ui`] holds, for finding leaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Widgets in all windows.
    pub widgets: usize,
    /// Signals and memos.
    pub signals: usize,
    /// Bindings, watches and memos.
    pub bindings: usize,
    /// Timers that have yet to fire.
    pub timers: usize,
}

impl Ui {
    pub(crate) fn new(fonts: Fonts, clipboard: Box<dyn Clipboard>) -> Self {
        let mut ui = Self {
            tree: Tree::default(),
            windows: SlotMap::default(),
            main_window: WindowId(WindowKey::default()),
            reactive: Reactive::default(),
            jobs: VecDeque::new(),
            clock: Clock::default(),
            tasks: Tasks::new(),
            fonts,
            cascade: Cascade::default(),
            look: Look::default(),
            motions: Motions::default(),
            initial_style: Computed::initial(),
            reveals: Vec::new(),
            access_slots: FxHashMap::default(),
            named_by: FxHashMap::default(),
            clipboard,
            stats: FrameStats::default(),
            errors: Vec::new(),
        };
        ui.apply_look();
        ui
    }

    /// Adds the fonts in a TrueType or OpenType file, and returns the names of their families.
    pub fn add_font(&mut self, bytes: Vec<u8>) -> Result<Vec<String>, FontError> {
        let families = self.fonts.add(bytes)?;
        let all: Vec<_> = self.tree.nodes.keys().map(WidgetId).collect();
        for id in all {
            self.tree.mark_layout(id);
            self.tree.mark_paint(id);
        }
        Ok(families)
    }

    /// The text on the clipboard.
    pub fn clipboard_text(&mut self) -> Option<String> {
        self.clipboard.text()
    }

    /// Puts text on the clipboard.
    pub fn set_clipboard_text(&mut self, text: &str) {
        self.clipboard.set_text(text);
    }

    /// Counts what is alive.
    pub fn census(&self) -> Census {
        Census {
            widgets: self.tree.nodes.len(),
            signals: self.reactive.signals.len(),
            bindings: self.reactive.bindings.len(),
            timers: self.clock.len(),
        }
    }

    pub(crate) fn report(&mut self, error: UiError) {
        crate::log_error(&error);
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(error);
        }
    }
}
