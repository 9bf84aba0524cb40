use std::cell::Cell;
use std::rc::Rc;

use cloisonne_core::{Cx, Handle, Ui, View, Widget, WidgetId};

/// A box within a control, which the theme draws. Stylesheets know it by a type of its own, so that
/// no rule for an app's classes or panels reaches it by accident.
pub(super) struct Part(&'static str);

pub(super) fn part(name: &'static str) -> View<Part> {
    View::new(Part(name))
}

/// The part with this name, among the children of `owner` or within its other parts.
pub(super) fn find_part(ui: &Ui, owner: WidgetId, name: &str) -> Option<WidgetId> {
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
pub(super) struct OwnId(Rc<Cell<Option<WidgetId>>>);

impl OwnId {
    /// Takes the id of this view, before any of its later bindings or handlers run.
    pub fn of<W: Widget>(&self, view: View<W>) -> View<W> {
        let own = self.0.clone();
        view.on_mount(move |_, handle| own.set(Some(handle.id())))
    }

    pub fn get(&self) -> Option<WidgetId> {
        self.0.get()
    }
}

/// The widgets of one type within `top`, in order.
pub(super) fn descendants<W: Widget>(ui: &Ui, top: WidgetId) -> Vec<Handle<W>> {
    let (mut found, mut open) = (Vec::new(), vec![top]);
    while let Some(id) = open.pop() {
        found.extend(ui.handle::<W>(id));
        open.extend(ui.children(id).into_iter().rev());
    }
    found
}

/// The nearest widget of one type around `id`.
pub(super) fn ancestor<W: Widget>(ui: &Ui, id: WidgetId) -> Option<Handle<W>> {
    std::iter::successors(ui.parent(id), |&id| ui.parent(id)).find_map(|id| ui.handle(id))
}

/// Has screen readers call a widget by some English, as it is translated.
pub(super) fn named<W: Widget>(view: View<W>, english: &'static str) -> View<W> {
    view.bind_label(move |ui| ui.translate(english))
}

/// Makes a widget the stop for Tab in its group while `condition` holds.
pub(super) fn stop_if<W: Widget>(
    view: View<W>,
    condition: impl Fn(&Ui) -> bool + 'static,
) -> View<W> {
    let set = |_: &mut W, cx: &mut Cx<'_>, is_stop| {
        let id = cx.id();
        cx.ui().set_tab_stop(id, is_stop);
    };
    view.bind(set, condition)
}
