//! The box around a tab's content, which keeps that content's state while another tab shows.

use cloisonne_core::style::{Display, Style, Styled};
use cloisonne_core::{AnyView, Signal, Ui, WidgetId};

pub(super) type Build<K> = Box<dyn FnMut(&mut Ui, &K) -> AnyView>;

/// The key that a [dock](super::dock())'s page has now, in the [context](Ui::context) of that page.
///
/// A page outlasts a [rename](super::DockLayout::rename), after which the key that it was built
/// with is out of date.
#[derive(Clone, Debug)]
pub struct TabKey<K>(pub(super) Signal<K>);

impl<K: Clone> Copy for TabKey<K> {}

impl<K: Clone + 'static> TabKey<K> {
    /// The current key. A binding that reads it runs again after a rename.
    pub fn get(self, ui: &Ui) -> K {
        self.0.get(ui)
    }
}

/// Adds a page after the others in `holder`.
pub(super) fn add_page(ui: &mut Ui, holder: WidgetId, page: AnyView) -> WidgetId {
    let page = ui.insert(holder, usize::MAX, page);
    ui.make_focus_scope(page);
    page
}

pub(super) fn set_page_shown(ui: &mut Ui, page: WidgetId, is_shown: bool) {
    let display = if is_shown { Display::Flex } else { Display::None };
    ui.merge_style(page, &Style::new().display(display));
}

pub(super) fn holds(ui: &Ui, page: WidgetId, inner: WidgetId) -> bool {
    std::iter::successors(Some(inner), |&id| ui.parent(id)).any(|id| id == page)
}
