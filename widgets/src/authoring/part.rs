//! The inner boxes of a control, and ways to find the widgets around one.

use std::cell::Cell;
use std::rc::Rc;

use cloisonne_core::{Handle, Ui, View, Widget, WidgetId};

/// A box within a control, which the theme draws. Stylesheets know it by a type of its own, so that
/// no rule for an app's classes or panels reaches it by accident.
pub struct Part(&'static str);

/// A part with this type in stylesheets.
pub fn part(name: &'static str) -> View<Part> {
    View::new(Part(name))
}

/// The theme's arrowhead, a part of the type `chevron`. It points down until a rule turns it.
pub fn chevron() -> View<Part> {
    part("chevron").class("theme-chevron")
}

/// The part with this name, among the children of `owner` or within its other parts.
pub fn find_part(ui: &Ui, owner: WidgetId, name: &str) -> Option<WidgetId> {
    ui.children(owner).into_iter().find_map(|child| match ui.widget(ui.handle::<Part>(child)?)? {
        Part(own) if *own == name => Some(child),
        _ => find_part(ui, child, name),
    })
}

impl Widget for Part {
    fn name(&self) -> &'static str {
        self.0
    }
}

/// The id of a view's widget, for closures that are made before it is mounted.
#[derive(Clone, Default)]
pub struct OwnId(Rc<Cell<Option<WidgetId>>>);

impl OwnId {
    /// Takes the id of this view, before any of its later bindings or handlers run.
    pub fn of<W: Widget>(&self, view: View<W>) -> View<W> {
        let own = self.0.clone();
        view.on_mount(move |_, handle| own.set(Some(handle.id())))
    }

    /// The id, once the view is mounted.
    pub fn get(&self) -> Option<WidgetId> {
        self.0.get()
    }
}

/// The widgets of one type within `top`, in order.
pub fn descendants<W: Widget>(ui: &Ui, top: WidgetId) -> Vec<Handle<W>> {
    let (mut found, mut open) = (Vec::new(), vec![top]);
    while let Some(id) = open.pop() {
        found.extend(ui.handle::<W>(id));
        open.extend(ui.children(id).into_iter().rev());
    }
    found
}

/// The nearest widget of one type around `id`.
pub fn ancestor<W: Widget>(ui: &Ui, id: WidgetId) -> Option<Handle<W>> {
    std::iter::successors(ui.parent(id), |&id| ui.parent(id)).find_map(|id| ui.handle(id))
}

/// Names a widget to screen readers with some English, as the app [translates](Ui::translate) it.
pub fn translated_label<W: Widget>(view: View<W>, english: &'static str) -> View<W> {
    view.bind_label(move |ui| ui.translate(english))
}
