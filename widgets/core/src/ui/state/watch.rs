use std::panic::Location;

use super::binding::{self, Kind};
use super::{OwnerKey, end, graph};
use crate::ui::{AnyView, Ui};

/// Names a watch from [`Ui::start_watch`], to cancel it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Watch(OwnerKey);

impl Ui {
    /// Calls `react` with what `read` gives: now, and whenever a signal that it read changes. It
    /// ends as a [`Signal`](crate::Signal) made here would.
    ///
    /// The timers, tasks and [scopes](Ui::scope) that `react` starts last until it runs again or
    /// the watch ends, unless they are [detached](Ui::detached). All else that it makes has the
    /// same owner as the watch.
    #[track_caller]
    pub fn watch<T>(
        &mut self,
        read: impl Fn(&Ui) -> T + 'static,
        react: impl FnMut(&mut Ui, T) + 'static,
    ) {
        self.start_watch(read, react);
    }

    /// Starts a [watch](Ui::watch) that can be cancelled.
    #[track_caller]
    pub fn start_watch<T>(
        &mut self,
        read: impl Fn(&Ui) -> T + 'static,
        react: impl FnMut(&mut Ui, T) + 'static,
    ) -> Watch {
        let body = binding::new_binding(self, Kind::Watch, Location::caller(), read, react);
        let key = self.state.owners.adopt(body);
        binding::run(self, key);
        Watch(key)
    }

    /// As [`Ui::build`], and for as long as the view lasts, calls `changed` whenever a signal that
    /// `build` itself read changes. An open menu follows its data in this way.
    #[track_caller]
    pub fn build_watched<V: Into<AnyView>>(
        &mut self,
        build: impl FnOnce(&mut Ui) -> V,
        mut changed: impl FnMut(&mut Ui) + 'static,
    ) -> AnyView {
        self.build(|ui| {
            let (view, sources) = graph::record(ui, build);
            let mut is_first_run = true;
            ui.watch(
                move |ui| sources.iter().for_each(|&source| graph::read(ui, source)),
                move |ui, ()| {
                    if !std::mem::take(&mut is_first_run) {
                        changed(ui);
                    }
                },
            );
            view
        })
    }

    /// Ends a watch, with the timers, tasks and scopes of its last run.
    pub fn cancel_watch(&mut self, watch: Watch) {
        end(self, watch.0);
    }
}
