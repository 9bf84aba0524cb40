//! Closes windows, at once or through their vetoes.

use std::cell::RefCell;
use std::rc::Rc;

use crate::tree::WindowId;
use crate::ui::state::{Body, Lease, run_bindings, within};
use crate::ui::{Ui, dispatch, draft, mount};

pub(in crate::ui) type Veto = Rc<RefCell<dyn FnMut(&mut Ui) -> bool>>;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Closing {
    #[default]
    No,
    /// Its vetoes are being asked.
    Asked,
    /// Its vetoes are being asked, for [`Ui::quit`].
    AskedToQuit,
    Yes,
}

impl Ui {
    /// Closes a window without asking, once the current input has been dispatched. Its bindings,
    /// watches and timers stop at once. An app ends with its last window.
    pub fn close_window(&mut self, window: WindowId) {
        let Some(shown) = self.windows.get_mut(window.0) else { return };
        shown.closing = Closing::Yes;
        draft::settle_before_removing(self, self.tree[window].root);
        mount::halt(self, self.tree[window].root);
        self.jobs.push_cleanup(move |ui| {
            if let Some(root) = ui.root(window) {
                mount::free(ui, root);
                ui.tree.viewports.remove(window.0);
                if let Some(closed) = ui.windows.remove(window.0) {
                    // The write wakes the bindings that read the window's options, to find it
                    // closed.
                    closed.live.write(ui);
                    closed.live.dispose(ui);
                }
            }
        });
    }

    /// Asks `may_close` whenever the user tries to close a window or to quit. All of a window's
    /// vetoes are asked, and it stays open if any answers `false`. A veto ends as a timer made here
    /// would, so that of a page goes with the page.
    pub fn on_close_request(
        &mut self,
        window: WindowId,
        may_close: impl FnMut(&mut Ui) -> bool + 'static,
    ) {
        let (Some(shown), owners) = (self.windows.get_mut(window.0), &mut self.state.owners) else {
            return;
        };
        // Vetoes that have ended are pruned only when the list is full, which keeps adding cheap.
        if shown.vetoes.len() == shown.vetoes.capacity() {
            shown.vetoes.retain(|veto| owners.contains(veto.key()));
        }
        let veto = owners.adopt(Body::Veto(Rc::new(RefCell::new(may_close))));
        shown.vetoes.push(owners.lease(veto));
    }

    /// Closes a window as its close button does: only if its [vetoes](Ui::on_close_request) agree.
    pub fn request_close(&mut self, window: WindowId) {
        if self.windows.get(window.0).is_some_and(|shown| shown.closing == Closing::No) {
            draft::settle_all(self);
            dispatch::defer_until_idle(self, move |ui| close_if_agreed(ui, window));
        }
    }

    /// Asks the [vetoes](Ui::on_close_request) of each window in turn, and closes them all if all
    /// agree. The first to refuse is raised. A veto that calls this has agreed.
    pub fn quit(&mut self) {
        if self.windows.values().any(|shown| shown.closing == Closing::AskedToQuit) {
            return;
        }
        let mut unasked = self.window_ids();
        unasked.retain(|window| self.windows[window.0].closing == Closing::No);
        draft::settle_all(self);
        dispatch::defer_until_idle(self, move |ui| {
            match unasked.into_iter().find(|&window| !agrees(ui, window, Closing::AskedToQuit)) {
                Some(refusing) => ui.raise_window(refusing),
                None => ui.window_ids().into_iter().for_each(|window| ui.close_window(window)),
            }
        });
    }
}

pub(in crate::ui) fn close_if_agreed(ui: &mut Ui, window: WindowId) {
    if agrees(ui, window, Closing::Asked) {
        ui.close_window(window);
    }
}

/// Asks the vetoes of all windows whether a browser may leave the page. No window closes, for the
/// page may yet stay, or come back from the browser's cache.
pub fn may_unload(ui: &mut Ui) -> bool {
    draft::settle_all(ui);
    dispatch::flush(ui);
    let all_agree = ui.window_ids().into_iter().all(|id| agrees(ui, id, Closing::AskedToQuit));
    dispatch::flush(ui);
    all_agree
}

fn agrees(ui: &mut Ui, window: WindowId, asked: Closing) -> bool {
    let shown = ui.windows.get_mut(window.0).filter(|shown| shown.closing == Closing::No);
    let Some(shown) = shown else { return true };
    shown.closing = asked;
    let mut all_agree = true;
    for key in Vec::from_iter(shown.vetoes.iter().map(Lease::key)) {
        // An earlier veto may have made a change that ends this veto's owner.
        run_bindings(ui);
        if let Some(Body::Veto(veto)) = ui.state.owners.body(key) {
            let (veto, place) = (veto.clone(), ui.state.owners.handling(key));
            all_agree &= within(ui, place, |ui| veto.borrow_mut()(ui));
        }
    }
    if let Some(shown) = ui.windows.get_mut(window.0).filter(|shown| shown.closing == asked) {
        shown.closing = Closing::No;
    }
    all_agree
}
