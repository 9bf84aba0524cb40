//! Windows, as the tree knows them. A host gives each a real one.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use kurbo::{Rect, Size};

use super::input::focus::Focus;
use super::input::pointer::PointerState;
use super::input::{Key, Modifiers};
use super::popup::OpenPopup;
use super::state::Body;
use super::widgets::Lifetime;
use super::{AnyView, Ui, View, Widget, dispatch, mount};
use crate::passes::FrameStats;
use crate::style::{Display, Styled, Track};
use crate::tree::{Group, NodeQueue, Viewport, WidgetId, WindowId};

/// How a window opens. A title alone converts to this.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindowOptions {
    /// The text in its title bar.
    pub title: String,
    /// Its first size, in logical pixels.
    pub size: Size,
    /// The least size that the user can give it.
    pub min_size: Size,
}

impl WindowOptions {
    /// A window of 800 by 600.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), size: Size::new(800.0, 600.0), min_size: Size::ZERO }
    }

    /// With this first size.
    pub fn size(self, width: f64, height: f64) -> Self {
        Self { size: Size::new(width, height), ..self }
    }

    /// With this least size.
    pub fn min_size(self, width: f64, height: f64) -> Self {
        Self { min_size: Size::new(width, height), ..self }
    }
}

impl From<&str> for WindowOptions {
    fn from(title: &str) -> Self {
        Self::new(title)
    }
}

impl From<String> for WindowOptions {
    fn from(title: String) -> Self {
        Self::new(title)
    }
}

type Veto = Rc<RefCell<dyn FnMut(&mut Ui) -> bool>>;

pub(super) struct Window {
    pub options: WindowOptions,
    pub stats: FrameStats,
    pub focus: Focus,
    pub pointer: PointerState,
    pub modifiers: Modifiers,
    pub held_key: Option<Key>,
    /// What the next key to go down also counts as.
    pub key_alias: Option<Key>,
    /// The caret, in the focused widget's content, while input methods are on.
    pub ime: Option<Rect>,
    /// Bottom first.
    pub popups: Vec<OpenPopup>,
    /// The widgets that have asked for a frame, and when they did.
    pub animating: NodeQueue<Duration>,
    may_close: Option<Veto>,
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

    /// Closes a window without asking, once the current input has been dispatched. Its bindings,
    /// watches and timers stop at once. An app ends with its last window.
    pub fn close_window(&mut self, window: WindowId) {
        self.root(window).into_iter().for_each(|root| mount::halt(self, root));
        self.jobs.push_cleanup(move |ui| {
            if let Some(root) = ui.root(window) {
                mount::free(ui, root);
                ui.windows.remove(window.0);
                ui.tree.viewports.remove(window.0);
            }
        });
    }

    /// Asks `may_close` whenever the user tries to close a window. It stays open on `false`.
    pub fn on_close_request(
        &mut self,
        window: WindowId,
        may_close: impl FnMut(&mut Ui) -> bool + 'static,
    ) {
        if let Some(shown) = self.windows.get_mut(window.0) {
            shown.may_close = Some(Rc::new(RefCell::new(may_close)));
        }
    }

    /// Changes a window's title.
    pub fn set_title(&mut self, window: WindowId, title: impl Into<String>) {
        if let Some(shown) = self.windows.get_mut(window.0) {
            shown.options.title = title.into();
            self.tree.mark_access(self.tree[window].root);
        }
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
pub(super) fn add(ui: &mut Ui, options: WindowOptions) -> WindowId {
    let pixels = [options.size.width, options.size.height].map(|length| length.round() as u32);
    let window = WindowId(ui.tree.viewports.insert(Viewport::new()));
    let shown = Window {
        options,
        stats: FrameStats::default(),
        focus: Focus::default(),
        pointer: PointerState::default(),
        modifiers: Modifiers::NONE,
        held_key: None,
        key_alias: None,
        ime: None,
        popups: Vec::new(),
        animating: NodeQueue::default(),
        may_close: None,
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
    window
}

/// Gives a window its view, under any popup that opened meanwhile.
pub(super) fn fill(ui: &mut Ui, window: WindowId, view: AnyView) {
    let root = ui.tree[window].root;
    let id = mount::child(ui, root, Group::default(), view);
    ui.tree.arrange_group(root, Group::default(), [id].into_iter());
}

pub(super) fn request_close(ui: &mut Ui, window: WindowId) {
    let may_close = ui.windows[window.0].may_close.clone();
    let content = ui.tree.children(ui.tree[window].root).next().unwrap_or(ui.tree[window].root);
    let ask = |veto: Veto| dispatch::as_handler(ui, content, |ui| veto.borrow_mut()(ui));
    if may_close.and_then(ask) != Some(false) {
        ui.close_window(window);
    }
}
