//! Windows, as the tree knows them. A host gives each a real one.

pub(super) mod closing;
#[allow(missing_docs, reason = "its free items are reached only through the driver")]
pub(super) mod edges;
#[allow(missing_docs, reason = "its free items are reached only through the driver")]
pub(super) mod live;
mod options;
mod placement;

use std::time::Duration;

use kurbo::Rect;

pub use options::{WindowMode, WindowOptions};
pub use placement::{PlacementError, WindowPlacement};

use super::input::focus::Focus;
use super::input::pointer::PointerState;
use super::input::{Key, Modifiers};
use super::popup::OpenPopup;
use super::selection::Selection;
use super::state::{Body, Lease, Signal};
use super::widgets::Lifetime;
use super::{AnyView, Ui, View, Widget, mount};
use crate::passes::FrameStats;
use crate::style::{Display, Styled, Track};
use crate::tree::{Group, NodeQueue, Viewport, WidgetId, WindowId};

pub(super) struct Window {
    /// The options that the window opened with, but with its current title.
    pub options: WindowOptions,
    live: Signal<live::Live>,
    wishes: live::Wishes,
    settled: WindowPlacement,
    pub drag: Option<edges::WindowDrag>,
    pub stats: FrameStats,
    pub focus: Focus,
    pub pointer: PointerState,
    pub selection: Option<Box<Selection>>,
    pub modifiers: Modifiers,
    pub held_key: Option<Key>,
    /// What the next key to go down also counts as.
    pub key_alias: Option<Key>,
    /// The caret, in the focused widget's content, while input methods are on.
    pub ime: Option<Rect>,
    /// The open popups, bottom first.
    pub popups: Vec<OpenPopup>,
    /// The widgets that have asked for a frame, and when they did.
    pub animating: NodeQueue<Duration>,
    /// The close vetoes, oldest first. Some may have ended with their owners.
    vetoes: Vec<Lease>,
    closing: closing::Closing,
}

impl Window {
    /// The topmost modal popup.
    pub fn modal(&self) -> Option<WidgetId> {
        self.popups.iter().rfind(|popup| popup.is_modal()).map(|popup| popup.id)
    }
}

struct Root;

impl Widget for Root {
    fn name(&self) -> &'static str {
        "window"
    }
}

impl Ui {
    /// Opens another window. It owns what `build` makes, as with [`Ui::build`], and shares all
    /// other signals and the styles with the other windows. It closes when a
    /// [`Signal`](crate::Signal) made here would end.
    pub fn open_window<V: Into<AnyView>>(
        &mut self,
        options: impl Into<WindowOptions>,
        build: impl FnOnce(&mut Ui, WindowId) -> V,
    ) -> WindowId {
        let window = add(self, options.into());
        let view = self.build(|ui| build(ui, window));
        fill(self, window, view);
        window
    }

    /// The window that the app started with, which may since have closed.
    pub fn main_window(&self) -> WindowId {
        self.main_window
    }

    /// The windows that are open.
    pub fn window_ids(&self) -> Vec<WindowId> {
        self.windows.keys().map(WindowId).collect()
    }

    /// The window that a widget is in.
    pub fn window_of(&self, id: impl Into<WidgetId>) -> Option<WindowId> {
        Some(self.tree.get(id.into())?.window)
    }

    /// The widget that holds a window's view and popups. Stylesheets know it as `:root`.
    pub fn root(&self, window: WindowId) -> Option<WidgetId> {
        Some(self.tree.viewport(window)?.root)
    }

    /// The work done for a window's last frame.
    pub fn frame_stats(&self, window: WindowId) -> FrameStats {
        self.windows.get(window.0).map(|shown| shown.stats).unwrap_or_default()
    }
}

/// Adds a window with nothing in it yet.
pub(super) fn add(ui: &mut Ui, mut options: WindowOptions) -> WindowId {
    if let Some(main) = ui.window_options(ui.main_window) {
        options.icon = options.icon.or_else(|| main.icon.clone());
        options.app_id = options.app_id.or_else(|| main.app_id.clone());
    }
    let pixels = [options.size.width, options.size.height].map(|length| length.round() as u32);
    let window = WindowId(ui.tree.viewports.insert(Viewport::new()));
    let shown = Window {
        live: live::signal(ui, &options),
        wishes: Default::default(),
        settled: WindowPlacement::of(&options),
        drag: None,
        options,
        stats: FrameStats::default(),
        focus: Focus::default(),
        pointer: PointerState::default(),
        selection: None,
        modifiers: Modifiers::NONE,
        held_key: None,
        key_alias: None,
        ime: None,
        popups: Vec::new(),
        animating: NodeQueue::default(),
        vetoes: Vec::new(),
        closing: Default::default(),
    };
    ui.windows.insert(window.0, shown);
    // One cell, which the app's view fills unless it has a size of its own.
    let cell = || [Track::minmax(0.0, Track::fr(1.0))];
    let root = View::new(Root).display(Display::Grid).grid_columns(cell()).grid_rows(cell());
    let AnyView { source, mut parts } = root.any();
    let lifetime = Lifetime::of(ui.state.owners.adopt(Body::Window(window)));
    let root = mount::add_node(ui, source, &mut parts, window, 0, lifetime);
    ui.tree[window].root = root;
    ui.tree.mark_layout(root);
    ui.tree.resize(window, pixels, 1.0);
    ui.change_window(window, |options| options);
    window
}

/// Gives a window its view, under any popup that opened meanwhile.
pub(super) fn fill(ui: &mut Ui, window: WindowId, view: AnyView) {
    let root = ui.tree[window].root;
    let id = mount::child(ui, root, Group::default(), view);
    ui.tree.arrange_group(root, Group::default(), [id].into_iter());
}

/// The window that last had the keyboard, or else any that is open.
pub(super) fn in_front(ui: &Ui) -> WindowId {
    let last = Some(ui.last_active).filter(|window| ui.windows.contains_key(window.0));
    last.or(ui.windows.keys().next().map(WindowId)).unwrap_or(ui.main_window)
}
