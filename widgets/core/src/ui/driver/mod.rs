//! The seam to the host, the harness and the inspector, which are released with this crate. It is
//! not part of the API, and no control may use it.

#![allow(missing_docs, reason = "the methods of `Host` say what each does")]

#[cfg(feature = "inspector")]
pub mod inspect;
#[cfg(feature = "probe")]
pub mod probe;

use std::any::Any;
use std::rc::Rc;
use std::time::Duration;

pub use super::frame::{access_update, frame, needs_frame};
use super::host::{Clipboard, FontSource, WindowState};
pub use super::input::focus::{Way, has_tabbed_out, let_tab_leave, tab_in};
pub use super::input::input;
pub use super::input::keymap::Keymap;
pub use super::input::reader::access_action;
use super::input::{Key, Modifiers, Shortcut, pointer};
pub use super::system::history::{report_address, set_history};
pub use super::system::seam::*;
pub use super::window::closing::may_unload;
pub use super::window::edges::{WindowDrag, take_window_drag};
pub use super::window::live::{Wishes, opening_options, report_window, resize};
pub use super::window::live::{settle_placement, take_wishes, wished_mode};
use super::{AnyView, Ui, UiError, Widget, WindowOptions, idle, look, task, timer, window};
use crate::display::DisplayList;
pub use crate::log::set_console;
use crate::style::{ColorScheme, Stylesheet};
use crate::text::Fonts;
use crate::tree::{Deferring, Role, WidgetId, WindowId};

/// What the core needs of the crate that has the controls.
pub struct Controls {
    /// The controls' rules in the theme.
    pub rules: Stylesheet,
    /// Makes the widget that a string stands for.
    pub label: fn(String) -> Box<dyn Widget>,
    /// The text of a widget, if it is a label.
    pub text_of: fn(&dyn Widget) -> Option<&str>,
    /// Opens the context menu of selected text, at a point of the window.
    pub selection_menu: fn(&mut crate::ui::Cx<'_>, kurbo::Point),
}

pub fn start(
    fonts: FontSource,
    controls: &Controls,
    options: WindowOptions,
    build: &mut dyn FnMut(&mut Ui) -> AnyView,
) -> Ui {
    let fonts = match fonts {
        FontSource::System => Fonts::system(),
        FontSource::BuiltIn => Fonts::embedded(),
    };
    let mut ui = Ui::new(fonts, controls);
    let window = window::add(&mut ui, options);
    ui.main_window = window;
    let view = build(&mut ui);
    window::fill(&mut ui, window, view);
    ui
}

pub fn set_clipboard(ui: &mut Ui, clipboard: Box<dyn Clipboard>) {
    ui.clipboard = clipboard;
}

pub fn set_services(ui: &mut Ui, services: Rc<dyn Services>) {
    ui.services.replace(services);
}

/// The services, if they are of this type.
pub fn services<S: Services>(ui: &Ui) -> Option<Rc<S>> {
    (ui.services.borrow().clone() as Rc<dyn Any>).downcast().ok()
}

pub fn file_dialog(request: DialogRequest) -> super::system::FileDialog {
    super::system::FileDialog(request)
}

pub fn set_waker(ui: &mut Ui, wake: impl Fn() + Send + Sync + 'static) {
    ui.tasks.set_waker(wake);
}

pub fn set_time_slice(ui: &mut Ui, slice: Duration) {
    ui.tasks.time_slice = Some(slice);
    ui.tree.deferral.mode = Deferring::ForFrame;
}

pub fn set_system_color_scheme(ui: &mut Ui, scheme: ColorScheme) {
    if std::mem::replace(&mut ui.look.system_scheme, scheme) != scheme {
        look::apply(ui);
    }
}

pub fn set_reduced_motion(ui: &mut Ui, reduced: bool) {
    if std::mem::replace(&mut ui.styles.cascade.preferences.reduced_motion, reduced) != reduced {
        look::apply(ui);
    }
}

pub fn set_high_contrast(ui: &mut Ui, high: bool) {
    if std::mem::replace(&mut ui.styles.cascade.preferences.high_contrast, high) != high {
        look::apply(ui);
    }
}

pub fn advance(ui: &mut Ui, now: Duration) {
    timer::advance(ui, now);
    task::run_posted(ui);
    idle::run_slice(ui);
}

pub fn has_posted_work(ui: &Ui) -> bool {
    ui.tasks.has_posted()
}

/// Whether some layout has been left for idle time.
pub fn has_deferred_layout(ui: &Ui) -> bool {
    ui.tree.has_tails()
}

/// Scrolls the focused widget into view, and then its caret.
pub fn reveal_focus(ui: &mut Ui, window: WindowId) {
    if let Some(id) = ui.focused(window) {
        ui.reveal(id);
        ui.reveals.extend(ui.windows[window.0].ime.map(|caret| (id, Some(caret))));
    }
}

pub fn next_wake(ui: &Ui) -> Option<Duration> {
    ui.clock
        .next_deadline()
        .into_iter()
        .chain(ui.styles.motions.next_start(&ui.tree, ui.micros()))
        .min()
}

pub fn scale(ui: &Ui, window: WindowId) -> f64 {
    ui.tree.viewport(window).map_or(1.0, |viewport| viewport.scale)
}

pub fn display_list(ui: &Ui, window: WindowId) -> Option<&DisplayList> {
    Some(&ui.tree.viewport(window)?.drawing.list)
}

pub fn window_state(ui: &Ui, window: WindowId) -> Option<WindowState<'_>> {
    let shown = ui.windows.get(window.0)?;
    let ime_area = shown.ime.zip(shown.focus.on).map(|(caret, id)| {
        (ui.tree.to_window(id) * ui.tree[id].content_to_own()).transform_rect_bbox(caret)
    });
    let (options, cursor) = (&shown.options, pointer::cursor(ui, window));
    let (focus_serial, composition_serial) = (shown.focus.serial, shown.focus.composition.serial);
    Some(WindowState { options, cursor, ime_area, focus_serial, composition_serial })
}

pub fn wants_pointer(ui: &Ui, window: WindowId) -> bool {
    ui.windows
        .get(window.0)
        .is_some_and(|shown| shown.pointer.hovered.len() > 1 || shown.pointer.carried.is_some())
}

pub fn take_errors(ui: &mut Ui) -> Vec<UiError> {
    ui.errors.waiting.take()
}

/// The widgets of a window that their styles show, in tree order.
pub fn shown_widgets(ui: &Ui, window: WindowId) -> impl Iterator<Item = WidgetId> {
    let all = ui.root(window).into_iter().flat_map(|root| ui.tree.subtree(root));
    all.filter(|&id| ui.tree.is_shown(id))
}

pub fn keys_of(shortcut: Shortcut) -> (Modifiers, Key) {
    (shortcut.modifiers, shortcut.key)
}

pub fn access_id(id: WidgetId) -> accesskit::NodeId {
    id.access_id()
}

/// The id of a node inside the widget that has `node`. `key` has at most 31 bits.
pub fn inner_access_id(node: accesskit::NodeId, key: u32) -> accesskit::NodeId {
    WidgetId::from_bits(node.0).inner_access_id(key)
}

pub fn part_access_id(id: WidgetId, key: u32) -> accesskit::NodeId {
    id.part_access_id(key)
}

pub fn access_role(role: Role) -> accesskit::Role {
    role.to_accesskit()
}
