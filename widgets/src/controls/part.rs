use cloisonne_core::{Ui, View, Widget, WidgetId};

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
