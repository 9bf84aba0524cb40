//! Windows, as the tree knows them. A host gives each a real one.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use kurbo::{Rect, Size};

use super::{FrameStats, OpenPopup, Ui};
use crate::input::{Focus, Key, Modifiers, PointerState};
use crate::passes::Drawing;
use crate::style::{Display, Reach, Styled, Track};
use crate::tree::{Group, WidgetId};
use crate::view::{AnyView, View};
use crate::widget::Widget;

/// Scale factors are clamped to this range.
const SCALES: std::ops::RangeInclusive<f64> = 0.1..=16.0;

slotmap::new_key_type! {
    pub(crate) struct WindowKey;
}

/// Names a window. Once the window is closed, calls that take its id do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WindowId(pub(crate) WindowKey);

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

pub(crate) struct Window {
    pub options: WindowOptions,
    /// Its first child is the app's view, and the others are popups.
    pub root: WidgetId,
    pub pixels: [u32; 2],
    pub scale: f64,
    pub size: Size,
    pub drawing: Drawing,
    pub stats: FrameStats,
    pub focus: Focus,
    pub pointer: PointerState,
    pub modifiers: Modifiers,
    pub held_key: Option<Key>,
    /// The caret, in the focused widget's content, while input methods are on.
    pub ime: Option<Rect>,
    /// Bottom first.
    pub popups: Vec<OpenPopup>,
    /// The widgets that have asked for a frame, and when they did.
    pub animating: Vec<(WidgetId, Duration)>,
    may_close: Option<Veto>,
}

impl Window {
    /// The topmost modal popup.
    pub fn modal(&self) -> Option<WidgetId> {
        self.popups.iter().rfind(|popup| popup.is_modal()).map(|popup| popup.id)
    }

    /// Drops what is kept by id for a removed widget.
    pub fn forget(&mut self, id: WidgetId) {
        self.drawing.set_animated(id, false);
        self.focus.on.take_if(|&mut on| on == id);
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
    /// other signals and the styles with the other windows.
    pub fn open_window<V: Into<AnyView>>(
        &mut self,
        options: impl Into<WindowOptions>,
        build: impl FnOnce(&mut Ui, WindowId) -> V,
    ) -> WindowId {
        let window = self.add_window(options.into());
        let view = self.build(|ui| build(ui, window));
        self.fill_window(window, view);
        window
    }

    pub(crate) fn add_window(&mut self, options: WindowOptions) -> WindowId {
        let pixels = [options.size.width, options.size.height].map(|length| length.round() as u32);
        let window = WindowId(self.windows.insert(Window {
            options,
            root: WidgetId(Default::default()),
            pixels: [0, 0],
            scale: 1.0,
            size: Size::ZERO,
            drawing: Drawing::new(),
            stats: FrameStats::default(),
            focus: Focus::default(),
            pointer: PointerState::default(),
            modifiers: Modifiers::NONE,
            held_key: None,
            ime: None,
            popups: Vec::new(),
            animating: Vec::new(),
            may_close: None,
        }));
        // One cell, which the app's view fills unless it has a size of its own.
        let cell = || [Track::minmax(0.0, Track::fr(1.0))];
        let root = View::new(Root).display(Display::Grid).grid_columns(cell()).grid_rows(cell());
        let AnyView { widget, mut parts } = root.any();
        let root = self.add_node(widget, &mut parts, window, 0);
        self.windows[window.0].root = root;
        self.tree.mark_layout(root);
        self.resize(window, pixels, 1.0);
        window
    }

    pub(crate) fn fill_window(&mut self, window: WindowId, view: AnyView) {
        match self.windows.get(window.0) {
            Some(shown) => {
                let root = shown.root;
                let id = self.mount(root, Group::default(), view);
                self.arrange_group(root, Group::default(), &[id]);
            }
            None => _ = self.discard(view),
        }
    }

    /// Closes a window without asking, once the current input has been dispatched. An app ends
    /// with its last window.
    pub fn close_window(&mut self, window: WindowId) {
        self.defer(move |ui| {
            if let Some(shown) = ui.windows.get(window.0) {
                ui.free(shown.root);
                ui.windows.remove(window.0);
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

    pub(crate) fn request_close(&mut self, window: WindowId) {
        let may_close = self.windows[window.0].may_close.clone();
        if may_close.is_none_or(|may_close| may_close.borrow_mut()(self)) {
            self.close_window(window);
        }
    }

    /// Changes a window's title.
    pub fn set_title(&mut self, window: WindowId, title: impl Into<String>) {
        if let Some(shown) = self.windows.get_mut(window.0) {
            shown.options.title = title.into();
            self.tree.mark_access(shown.root);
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
        Some(self.windows.get(window.0)?.root)
    }

    /// The work done for a window's last frame.
    pub fn frame_stats(&self, window: WindowId) -> FrameStats {
        self.windows.get(window.0).map(|shown| shown.stats).unwrap_or_default()
    }

    pub(crate) fn resize(&mut self, window: WindowId, pixels: [u32; 2], scale: f64) {
        let Some(shown) = self.windows.get_mut(window.0) else { return };
        let scale = if scale.is_nan() { 1.0 } else { scale.clamp(*SCALES.start(), *SCALES.end()) };
        let rescaled = std::mem::replace(&mut shown.scale, scale) != scale;
        let root = shown.root;
        if std::mem::replace(&mut shown.pixels, pixels) != pixels || rescaled {
            shown.drawing.reordered = true;
            // A minimised window keeps its layout, and so its scroll offsets.
            if !pixels.contains(&0) {
                shown.size = Size::new(pixels[0].into(), pixels[1].into()) / scale;
                self.tree.mark_layout(root);
            }
        }
        if rescaled {
            self.tree.mark_style(root, Reach::Subtree);
            for id in self.tree.subtree(root).collect::<Vec<_>>() {
                self.tree[id].cache = Default::default();
                self.tree.mark_layout(id);
                self.tree.mark_paint(id);
                self.tree.mark_access(id);
            }
        }
    }
}
