//! Closes windows, at once or through their vetoes.

use std::cell::RefCell;
use std::rc::Rc;

use crate::tree::WindowId;
use crate::ui::input::composition;
use crate::ui::{Ui, dispatch, mount};

pub(super) type Veto = Rc<RefCell<dyn FnMut(&mut Ui) -> bool>>;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Closing {
    #[default]
    No,
    /// Its veto is running.
    Asked,
    /// Its veto is running, for [`Ui::quit`].
    AskedToQuit,
    Yes,
}

impl Ui {
    /// Closes a window without asking, once the current input has been dispatched. Its bindings,
    /// watches and timers stop at once. An app ends with its last window.
    pub fn close_window(&mut self, window: WindowId) {
        let Some(shown) = self.windows.get_mut(window.0) else { return };
        shown.closing = Closing::Yes;
        mount::halt(self, self.tree[window].root);
        self.jobs.push_cleanup(move |ui| {
            if let Some(root) = ui.root(window) {
                mount::free(ui, root);
                ui.tree.viewports.remove(window.0);
                if let Some(closed) = ui.windows.remove(window.0) {
                    // Its readers learn that it has gone.
                    closed.live.write(ui);
                    closed.live.dispose(ui);
                }
            }
        });
    }

    /// Asks `may_close` whenever the user tries to close a window or to quit. It stays open on
    /// `false`.
    pub fn on_close_request(
        &mut self,
        window: WindowId,
        may_close: impl FnMut(&mut Ui) -> bool + 'static,
    ) {
        if let Some(shown) = self.windows.get_mut(window.0) {
            shown.may_close = Some(Rc::new(RefCell::new(may_close)));
        }
    }

    /// Closes a window as its close button does: only if its [veto](Ui::on_close_request) agrees.
    pub fn request_close(&mut self, window: WindowId) {
        if self.windows.get(window.0).is_some_and(|shown| shown.closing == Closing::No) {
            composition::finish(self, window);
            self.defer(move |ui| close_if_agreed(ui, window));
        }
    }

    /// Asks the [veto](Ui::on_close_request) of each window in turn, and closes them all if all
    /// agree. The first to refuse is raised. A veto that calls this has agreed.
    pub fn quit(&mut self) {
        if self.windows.values().any(|shown| shown.closing == Closing::AskedToQuit) {
            return;
        }
        let mut unasked = self.window_ids();
        unasked.retain(|window| self.windows[window.0].closing == Closing::No);
        unasked.iter().for_each(|&window| composition::finish(self, window));
        self.defer(move |ui| {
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

fn agrees(ui: &mut Ui, window: WindowId, asked: Closing) -> bool {
    let shown = ui.windows.get_mut(window.0).filter(|shown| shown.closing == Closing::No);
    let Some((veto, shown)) = shown.and_then(|shown| Some((shown.may_close.clone()?, shown)))
    else {
        return true;
    };
    shown.closing = asked;
    let root = ui.tree[window].root;
    let content = ui.tree.children(root).next().unwrap_or(root);
    let answer = dispatch::as_handler(ui, content, |ui| veto.borrow_mut()(ui));
    if let Some(shown) = ui.windows.get_mut(window.0).filter(|shown| shown.closing == asked) {
        shown.closing = Closing::No;
    }
    answer != Some(false)
}
