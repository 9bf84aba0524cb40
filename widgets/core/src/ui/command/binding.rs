//! Gives commands to views, and finds the one that a key runs.

use std::cell::RefCell;

use super::{Command, Target};
use crate::tree::{WidgetId, WindowId};
use crate::ui::input::{KeyPress, Shortcut};
use crate::ui::{Ui, View, Widget, dispatch, popup};

/// Where the focus can be for a command's keys to work.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Widget,
    Window,
    App,
}

pub(in crate::ui) struct BoundCommand {
    command: Command,
    reach: Reach,
}

/// Keys and commands.
impl<W: Widget> View<W> {
    /// Handles a key that no widget wants, while the focus is within this one. On a window's
    /// outermost view, it works throughout the window.
    pub fn shortcut(self, keys: impl Into<Shortcut>, run: impl FnMut(&mut Ui) + 'static) -> Self {
        let run = RefCell::new(run);
        self.commands([Command::new("", move |ui| run.borrow_mut()(ui)).keys(keys)])
    }

    /// Binds the keys of commands, each as a [shortcut](Self::shortcut).
    pub fn commands(self, commands: impl IntoIterator<Item: Into<Command>>) -> Self {
        self.bind_commands(commands, Reach::Widget)
    }

    /// Binds the keys of commands throughout the widget's window, for as long as it is shown and
    /// no dialog covers it. The shortcuts around the focus come first.
    pub fn window_commands(self, commands: impl IntoIterator<Item: Into<Command>>) -> Self {
        self.bind_commands(commands, Reach::Window)
    }

    fn bind_commands(
        mut self,
        commands: impl IntoIterator<Item: Into<Command>>,
        least: Reach,
    ) -> Self {
        let mut reaches_out = false;
        for command in commands.into_iter().map(Into::into) {
            let reach = if command.is_app_wide() { Reach::App } else { least };
            reaches_out |= reach != Reach::Widget;
            self.behaviour().commands.push(BoundCommand { command, reach });
        }
        if !reaches_out {
            return self;
        }
        self.on_mount(|ui, handle| {
            let Ui { tree, far_commands, .. } = ui;
            // Removed widgets are pruned only when the list is full, which keeps adding cheap.
            if far_commands.len() == far_commands.capacity() {
                far_commands.retain(|&id| tree.contains(id));
            }
            far_commands.push(handle.id());
        })
    }
}

/// The commands whose keys match a press, best match first. Among equals, the innermost on the
/// key's route comes first, and then the newest window-wide or app-wide command.
fn with_keys(
    ui: &Ui,
    window: WindowId,
    route: &[WidgetId],
    press: &KeyPress,
) -> impl Iterator<Item = (WidgetId, Command)> + use<> {
    let bound_to = |&id: &WidgetId| {
        let all = ui.widgets.behaviour(id).into_iter().flat_map(|own| &own.commands);
        all.map(move |bound| (id, bound))
    };
    let reaches_here = |&(id, bound): &(WidgetId, &BoundCommand)| match bound.reach {
        Reach::Widget => false,
        _ if ui.tree[id].is_disabled() || !ui.tree.is_shown(id) => false,
        Reach::Window => ui.tree[id].window == window && !popup::is_blocked(ui, id),
        Reach::App => true,
    };
    let far = ui.far_commands.iter().rev().flat_map(bound_to).filter(reaches_here);
    let mut alike = Vec::from_iter(route.iter().flat_map(bound_to).chain(far).filter_map(
        |(id, BoundCommand { command, .. })| {
            let likeness = command.0.keys.iter().filter_map(|keys| keys.likeness(press)).min()?;
            Some((likeness, id, command.clone()))
        },
    ));
    alike.sort_by_key(|found| found.0);
    alike.into_iter().map(|(_, id, command)| (id, command))
}

/// Whether a press matches a command, enabled or not, before which drafts must settle.
pub(in crate::ui) fn settles_drafts(
    ui: &Ui,
    window: WindowId,
    route: &[WidgetId],
    press: &KeyPress,
) -> bool {
    with_keys(ui, window, route, press).any(|(_, command)| command.0.target == Target::App)
}

/// The first enabled command that has the keys of a press.
pub(in crate::ui) fn find_by_keys(
    ui: &mut Ui,
    window: WindowId,
    route: &[WidgetId],
    press: &KeyPress,
) -> Option<impl FnOnce(&mut Ui) + use<>> {
    let (id, command) = with_keys(ui, window, route, press).find(|(id, command)| {
        dispatch::as_handler(ui, *id, |ui| command.is_enabled(ui)) == Some(true)
    })?;
    Some(move |ui: &mut Ui| _ = dispatch::as_handler(ui, id, |ui| command.run(ui)))
}
