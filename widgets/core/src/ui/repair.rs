//! Lets a control correct an app's signal before the app's bindings can read it.

use std::panic::Location;

use super::Ui;
use super::state::{self, Kind};
use crate::tree::WidgetId;

impl Ui {
    /// A [watch](Ui::watch) for a control that keeps a signal valid, as a tab bar does its choice.
    ///
    /// It runs before the bindings of all that was built together with the widget: its window's
    /// view, or the row, page or conditional child that it is in. Whatever could remove those still
    /// runs first. It stops when the widget is removed.
    #[track_caller]
    pub fn watch_before_bindings<T>(
        &mut self,
        id: impl Into<WidgetId>,
        read: impl Fn(&Ui) -> T + 'static,
        mut react: impl FnMut(&mut Ui, T) + 'static,
    ) {
        let id = id.into();
        // Bindings run by the depth of their owners, and a widget's own are made after its children's.
        let is_top = |&above: &WidgetId| {
            self.tree[above].depth <= 1 || self.tree[above].group.comes_and_goes()
        };
        let top = self.tree.lineage(id).find(is_top);
        if let Some(owner) = top.and_then(|top| self.widgets.owner(top)) {
            let read = move |ui: &Ui| ui.contains(id).then(|| read(ui));
            let apply = move |ui: &mut Ui, value: Option<T>| {
                if let Some(value) = value {
                    react(ui, value);
                }
            };
            let origin = Location::caller();
            // A binding's depth also exceeds that of the code that makes it, so make it within
            // `owner`.
            state::within(self, self.state.owners.inside(owner), |ui| {
                state::bind(ui, owner, Kind::OfWidget, origin, read, apply)
            });
        }
    }
}
