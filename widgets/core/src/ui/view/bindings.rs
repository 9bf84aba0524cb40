//! Keeps a view's widget, and a control's value, in step with signals.

use std::cell::Cell;
use std::rc::Rc;

use super::View;
use crate::style::State;
use crate::ui::input::Changed;
use crate::ui::state::Signal;
use crate::ui::widgets::{Handler, Purpose};
use crate::ui::{Control, Cx, Ui, Widget};

/// Bindings. Each `read` runs at once, and again when a signal that it read changes.
impl<W: Widget> View<W> {
    /// Calls a setter once.
    pub fn set<T: 'static>(
        self,
        setter: impl FnOnce(&mut W, &mut Cx<'_>, T) + 'static,
        value: T,
    ) -> Self {
        self.on_mount(|ui, handle| _ = ui.update(handle, |widget, cx| setter(widget, cx, value)))
    }

    /// Calls a setter with what `read` gives.
    #[track_caller]
    pub fn bind<T>(
        self,
        setter: impl Fn(&mut W, &mut Cx<'_>, T) + 'static,
        read: impl Fn(&Ui) -> T + 'static,
    ) -> Self {
        self.follow(read, move |ui, id, value| {
            ui.update(id.typed(), |widget, cx| setter(widget, cx, value));
        })
    }

    /// Disables the widget, with all that it holds, while `condition` holds.
    #[track_caller]
    pub fn disabled(self, condition: impl Fn(&Ui) -> bool + 'static) -> Self {
        self.state_if(State::Disabled, condition)
    }
}

impl<W: Control> View<W> {
    /// Binds the control's value to a signal, both ways.
    #[track_caller]
    pub fn value(self, signal: Signal<W::Value>) -> Self {
        let store = Handler::new(move |ui, Changed(value): &Changed<W::Value>| {
            signal.set(ui, value.clone());
        });
        let mut view = self.bind(W::set_value, move |ui| signal.get(ui));
        view.behaviour().handlers.push(Handler { purpose: Purpose::StoreValue, ..store });
        view
    }

    /// Shows what `read` gives, and hands the user's changes to `change`. The control then shows what
    /// `read` gives again, so a change that the app refuses or corrects does not stay on screen.
    /// So that the app judges whole texts, a field [commits when settled](Self::commit_when_settled).
    #[track_caller]
    pub fn controlled(
        self,
        read: impl Fn(&Ui) -> W::Value + 'static,
        mut change: impl FnMut(&mut Ui, &W::Value) + 'static,
    ) -> Self {
        let (read, own) = (Rc::new(read), Rc::new(Cell::new(None)));
        let (bound, mounted) = (read.clone(), own.clone());
        let view = self.commit_when_settled().on_mount(move |_, handle| mounted.set(Some(handle)));
        view.bind(W::set_value, move |ui| bound(ui)).on_change(move |ui, value| {
            change(ui, value);
            let (read, Some(handle)) = (read.clone(), own.get()) else { return };
            // This is deferred, so that it runs after any later change that is already queued.
            ui.defer(move |ui| {
                ui.update(handle, |control, cx| {
                    let value = read(cx.ui());
                    control.set_value(cx, value);
                });
            });
        })
    }

    /// Handles each change that the user makes to the control's value.
    #[track_caller]
    pub fn on_change(self, mut handler: impl FnMut(&mut Ui, &W::Value) + 'static) -> Self {
        self.on(move |ui, Changed(value): &Changed<W::Value>| handler(ui, value))
    }
}
