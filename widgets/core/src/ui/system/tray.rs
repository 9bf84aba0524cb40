use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::seam::{TrayItem, TrayRequest};
use super::{ServiceError, ask, one_line};
use crate::display::Image;
use crate::ui::Ui;
use crate::ui::state::{Context, within};

type Handler = Rc<RefCell<dyn FnMut(&mut Ui)>>;

/// The app's icon in the system's tray, with a menu. It needs the cargo feature `tray`.
///
/// An app has one. To change it, show another, as from a [watch](Ui::watch).
#[must_use = "a tray icon does nothing until it is shown"]
pub struct Tray {
    icon: Image,
    tooltip: String,
    items: Vec<TrayItem>,
    handlers: Vec<(Option<usize>, Handler)>,
}

/// The handlers of the tray icon that is shown.
#[derive(Default)]
pub(in crate::ui) struct TrayHandlers {
    /// Numbers the menu, so that a late choice from an earlier menu is ignored.
    serial: u64,
    handlers: Vec<(Option<usize>, Handler)>,
    context: Context,
}

impl Tray {
    /// An icon with an empty menu. The tooltip also names it to screen readers.
    pub fn new(icon: Image, tooltip: &str) -> Self {
        Self { icon, tooltip: one_line(tooltip), items: Vec::new(), handlers: Vec::new() }
    }

    /// Handles a click on the icon itself. Some desktops only ever open the menu.
    pub fn on_click(mut self, handler: impl FnMut(&mut Ui) + 'static) -> Self {
        self.handlers.push((None, Rc::new(RefCell::new(handler))));
        self
    }

    /// Adds an item to the menu.
    pub fn item(self, text: &str, chosen: impl FnMut(&mut Ui) + 'static) -> Self {
        self.with(TrayItem::Command(one_line(text)), chosen)
    }

    /// Adds an item that may have a tick.
    pub fn check_item(
        self,
        text: &str,
        checked: bool,
        chosen: impl FnMut(&mut Ui) + 'static,
    ) -> Self {
        self.with(TrayItem::Check(one_line(text), checked), chosen)
    }

    /// Adds a line between items.
    pub fn separator(mut self) -> Self {
        self.items.push(TrayItem::Separator);
        self
    }

    fn with(mut self, item: TrayItem, chosen: impl FnMut(&mut Ui) + 'static) -> Self {
        self.handlers.push((Some(self.items.len()), Rc::new(RefCell::new(chosen))));
        self.items.push(item);
        self
    }

    /// Shows it in place of any other, until [`Tray::remove`] or the end of the app. Hide a window
    /// to the tray only once `done` has said that there is one.
    pub fn show(self, ui: &mut Ui, done: impl FnOnce(&mut Ui, Result<(), ServiceError>) + 'static) {
        let Self { icon, tooltip, items, handlers } = self;
        let (serial, poster) = (ui.tray.serial + 1, ui.poster());
        ui.tray = TrayHandlers { serial, handlers, context: ui.state.owners.context() };
        let choose = Arc::new(move |item| _ = poster.post(move |ui| run(ui, serial, item)));
        let request = TrayRequest { icon, tooltip, items, choose };
        ui.detached(|ui| ask(ui, |services| services.set_tray(Some(request)), done));
    }

    /// Takes the app's icon out of the tray.
    pub fn remove(ui: &mut Ui) {
        ui.tray.handlers.clear();
        ui.detached(|ui| ask(ui, |services| services.set_tray(None), |_, _| {}));
    }
}

fn run(ui: &mut Ui, serial: u64, item: Option<usize>) {
    let found = ui.tray.handlers.iter().rfind(|(own, _)| *own == item && serial == ui.tray.serial);
    if let Some((_, handler)) = found.cloned() {
        let place = ui.state.owners.detached(ui.tray.context.clone());
        within(ui, place, |ui| handler.borrow_mut()(ui));
    }
}
