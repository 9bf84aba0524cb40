//! Keeps a menu bar that belongs to the system in step with an app's commands.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::seam::{MenuBarRequest, SystemMenuItem};
use super::{ServiceError, ask, one_line};
use crate::tree::WidgetId;
use crate::ui::input::intent;
use crate::ui::widgets::Handler;
use crate::ui::{CommandMenu, MenuEntry, Ui, popup};

/// The index of a command among those of all the menus.
struct Chosen(usize);

/// Puts menus in the system's menu bar, where there is one, whenever the window of `owner` is in
/// front. They follow their commands' states. `done` hears once whether the system has taken them.
///
/// Call it as `owner` is mounted. A dialog over `owner` holds back all but app-wide commands.
pub fn offer_menu_bar(
    ui: &mut Ui,
    owner: WidgetId,
    menus: Vec<CommandMenu>,
    done: impl FnOnce(&mut Ui, Result<(), ServiceError>) + 'static,
) {
    let commands = Vec::from_iter(menus.iter().flat_map(CommandMenu::commands));
    let Some(entry) = ui.widgets.0.get_mut(owner.0) else { return };
    let behaviour = entry.behaviour.get_or_insert_default();
    behaviour.emitted.push(std::any::TypeId::of::<Chosen>());
    behaviour.handlers.push(Handler::new(move |ui, &Chosen(index)| {
        let is_blocked = popup::is_blocked(ui, owner);
        let command = commands.get(index).filter(|own| own.is_app_wide() || !is_blocked);
        if let Some((command, window)) = command.zip(ui.window_of(owner)) {
            intent::begin_request(ui, window);
            command.run(ui);
            ui.jobs.push_cleanup(move |ui| intent::end_input(ui, window));
        }
    }));
    let (done, poster) = (Rc::new(Cell::new(Some(done))), ui.poster());
    let choose = Arc::new(move |index| _ = poster.post(move |ui| ui.emit(owner, Chosen(index))));
    ui.scope(|ui, scope| {
        let shown = ui.memo(move |ui| {
            let mut count = 0;
            let menus = Vec::from_iter(menus.iter().map(|menu| describe(ui, menu, &mut count)));
            (menus, ui.window_of(owner) == Some(ui.front_window()))
        });
        let mut is_first = true;
        ui.watch(
            move |ui| shown.get(ui),
            move |ui, (menus, is_in_front)| {
                if std::mem::take(&mut is_first) || is_in_front {
                    let (request, done) =
                        (MenuBarRequest { menus, choose: choose.clone() }, done.clone());
                    let answered = move |ui: &mut Ui, outcome: Result<(), ServiceError>| {
                        if outcome.is_err() {
                            scope.end(ui);
                        }
                        done.take().into_iter().for_each(|done| done(ui, outcome.clone()));
                    };
                    // The request is made in the scope, so that it outlasts this run of the watch.
                    scope.enter(ui, |ui| ask(ui, |own| own.set_menu_bar(request), answered));
                }
            },
        );
    });
}

/// `count` is the number of commands before this menu.
fn describe(ui: &Ui, menu: &CommandMenu, count: &mut usize) -> SystemMenuItem {
    let items = menu.entries().iter().map(|entry| match entry {
        MenuEntry::Command(command) => SystemMenuItem::Command {
            index: std::mem::replace(count, *count + 1),
            name: one_line(&command.name(ui)),
            keys: command.shortcut(),
            enabled: command.is_enabled(ui),
            checked: command.is_checked(ui),
        },
        MenuEntry::Submenu(menu) => describe(ui, menu, count),
        MenuEntry::Separator => SystemMenuItem::Separator,
    });
    let items = items.collect();
    SystemMenuItem::Menu(one_line(&menu.title(ui)), items)
}
