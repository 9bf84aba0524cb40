//! The order of a frame: animate, settle, hover, paint.

use super::input::{Scrolled, focus, pointer};
use super::{
    Ui, UiError, departure, dispatch, drag, generated, idle, look, near_view, popup, selection,
};
use crate::passes::{self, Services};
use crate::style::motion::Micros;
use crate::tree::{Deferring, Flags, MAX_DEPTH, Tree, WidgetId, WindowId};

/// Hooks and handlers may invalidate layout this many times in a row. Further work waits a frame.
const MAX_ROUNDS: usize = 32;

impl Ui {
    pub(super) fn micros(&self) -> Micros {
        self.now().as_micros() as Micros
    }

    pub(super) fn tree_and_services(&mut self) -> (&mut Tree, Services<'_>) {
        let Self { tree, widgets, fonts, stats, .. } = self;
        (tree, Services { contents: widgets, fonts, stats })
    }
}

fn has_work_to_flush(ui: &Ui) -> bool {
    ui.state.has_due() || !ui.jobs.is_empty() || ui.tasks.has_spawned()
}

fn is_unsettled(ui: &Ui) -> bool {
    let has_ended = ui.styles.motions.endings.values().flatten().any(|own| own.at <= ui.micros());
    ui.tree.is_unsettled()
        || has_work_to_flush(ui)
        || !ui.reveals.is_empty()
        || ui.focus_wish.is_some()
        || has_ended
}

/// Brings handlers, bindings, styles and layout up to date. It always ends with the tree tidy and
/// laid out, which painting and hit testing rely on.
pub(super) fn settle(ui: &mut Ui) {
    for _ in 0..MAX_ROUNDS {
        departure::report_endings(ui);
        dispatch::flush(ui);
        if ui.tree.is_unsettled() {
            selection::note_change(ui);
        }
        lay_out(ui);
        for id in std::mem::take(&mut ui.tree.hooks) {
            if ui.tree.lower(id, Flags::HOOK) {
                run_hook(ui, id);
            }
        }
        if ui.tree.is_unsettled() {
            continue;
        }
        idle::finish_if_asked(ui);
        if ui.tree.is_unsettled() {
            continue;
        }
        focus::grant_wish(ui);
        idle::finish_if_asked(ui);
        if ui.tree.is_unsettled() {
            continue;
        }
        ui.reveals.drain(..).for_each(|(id, content)| ui.tree.reveal(id, content));
        for window in ui.window_ids() {
            focus::drop_if_unreachable(ui, window);
            pointer::release_if_unreachable(ui, window);
            drag::follow_layout(ui, window);
            selection::follow_layout(ui, window);
            popup::place_all(ui, window);
        }
        near_view::wake_moved(ui);
        if !is_unsettled(ui) {
            break;
        }
    }
    lay_out(ui);
}

/// Tells a widget that it has been laid out. Within a tail, a box may have no size yet, and a scroller
/// would lose its offset to a rough one.
#[inline]
fn run_hook(ui: &mut Ui, id: WidgetId) {
    let tree = &mut ui.tree;
    if tree.is_in_tail(id) && (tree[id].clips() || tree.is_waiting(id)) {
        return tree.postpone(id);
    }
    dispatch::with_widget(ui, id, |widget, cx| widget.laid_out(cx));
    ui.tree.take_scroll_change(id).inspect(|&offset| ui.emit(id, Scrolled(offset)));
}

/// Styles and layout can depend on each other: through generated boxes, containers, and
/// fixed nodes. Each further round settles another level of those.
pub(super) fn lay_out(ui: &mut Ui) {
    for (key, window) in &ui.windows {
        let viewport = &mut ui.tree.viewports[key];
        viewport.is_touched = window.pointer.is_finger_at_rest().unwrap_or(viewport.is_touched);
    }
    for round in 0..MAX_DEPTH {
        restyle(ui);
        let (tree, services) = ui.tree_and_services();
        for _ in passes::layout::run(tree, services) {
            ui.report(UiError::TooManyGridTracks);
        }
        if !ui.tree.rebound.is_empty() {
            passes::pin::find_rooms(&mut ui.tree);
        }
        if !ui.tree.resized.is_empty() || !ui.tree.relayout.is_empty() {
            continue;
        }
        if round > MAX_DEPTH / 2 && ui.tree.has_tails() {
            return ui.finish_layout();
        }
        let (tree, services) = ui.tree_and_services();
        if !passes::tail::check(tree, services) {
            break;
        }
    }
    ui.tree.reset_deferral();
    // Scroll offsets are clamped here, so no earlier round can lose one.
    let has_moved = !ui.tree.rebound.is_empty();
    passes::bounds::run(&mut ui.tree);
    if has_moved && !ui.tree.pinned.is_empty() {
        passes::pin::run(&mut ui.tree);
        passes::bounds::run(&mut ui.tree);
    }
}

pub(super) fn restyle(ui: &mut Ui) {
    let now = ui.micros();
    look::load_fonts(ui);
    loop {
        ui.tree.tidy();
        passes::style::run(&mut ui.tree, &mut ui.styles, &mut ui.fonts, &mut ui.stats, now);
        if !(generated::update(ui) | departure::free_finished(ui)) {
            break;
        }
    }
}

/// Settles, and then finds what has moved under a pointer at rest.
pub(super) fn settle_under_pointer(ui: &mut Ui, window: WindowId) {
    settle(ui);
    if ui.windows.get(window.0).is_some_and(|shown| shown.pointer.position.is_some())
        && ui.tree[window].hover_is_stale
    {
        pointer::refresh_hover(ui, window);
    }
}

/// Whether a frame would differ from the last. It brings layout up to date to find out.
pub fn needs_frame(ui: &mut Ui, window: WindowId) -> bool {
    settle_under_pointer(ui, window);
    let is_needed = ui.windows.get(window.0).is_some_and(|shown| {
        is_unsettled(ui)
            || !shown.animating.is_empty()
            || ui.styles.motions.is_moving(&ui.tree, window, ui.micros())
            || ui.tree[window].is_out_of_date(&ui.tree)
    });
    if !is_needed {
        idle::ask_for_slice(ui);
    }
    is_needed
}

/// Brings a window's display list up to date.
pub fn frame(ui: &mut Ui, window: WindowId) {
    dispatch::flush(ui);
    let Some(shown) = ui.windows.get_mut(window.0) else { return };
    let (now, animating) = (ui.clock.now, shown.animating.take());
    for (id, since) in animating {
        if ui.tree.lower(id, Flags::ANIMATE) {
            dispatch::with_widget(ui, id, |widget, cx| widget.animate(cx, now - since));
        }
    }
    let micros = ui.micros();
    passes::motion::run(&mut ui.tree, &mut ui.styles, &mut ui.fonts, &mut ui.stats, window, micros);
    settle_under_pointer(ui, window);
    if ui.windows.contains_key(window.0) {
        let (tree, services) = ui.tree_and_services();
        passes::paint::run(tree, services, window, now);
        ui.stats.bindings_run = ui.state.take_runs();
        ui.windows[window.0].stats = std::mem::take(&mut ui.stats);
    }
    idle::ask_for_slice(ui);
}

/// The changes to a window's accessibility tree since the last update, or the whole tree.
pub fn access_update(ui: &mut Ui, id: WindowId, whole: bool) -> Option<accesskit::TreeUpdate> {
    // A screen reader is told of every widget.
    let mode = std::mem::replace(&mut ui.tree.deferral.mode, Deferring::Never);
    ui.finish_layout();
    settle(ui);
    ui.tree.deferral.mode = mode;
    let Ui { tree, widgets, fonts, described, windows, .. } = ui;
    let shown = windows.get_mut(id.0)?;
    let modals =
        shown.popups.iter().filter(|popup| popup.is_modal()).map(|popup| popup.id).collect();
    let window = passes::access::WindowFacts {
        id,
        title: &shown.options.title,
        focus: shown.focus.on,
        modals,
    };
    // An update follows the frame whose changes it describes, so it counts toward that frame.
    let services = Services { contents: widgets, fonts, stats: &mut shown.stats };
    Some(passes::access::run(tree, services, described, window, whole))
}
