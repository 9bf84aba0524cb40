use cloisonne_core::style::{FlexDirection, Overflow, Styled};
use cloisonne_core::{AnyView, Cx, EventType, View, Widget};

/// A box that scrolls its content, with the type `scroll-view` in stylesheets.
#[derive(Debug)]
#[non_exhaustive]
pub struct ScrollView;

/// Scrolls `content` with the wheel, the bars and the keys, and keeps the focus in view.
///
/// The content is as wide as the view unless it has a width of its own.
pub fn scroll_view(content: impl Into<AnyView>) -> View<ScrollView> {
    View::new(ScrollView)
        .overflow(Overflow::Auto)
        .flex_direction(FlexDirection::Column)
        .focusable()
        .child(content.into().shrink(0.0))
}

impl Widget for ScrollView {
    fn name(&self) -> &'static str {
        "scroll-view"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        stop_tab_if_it_scrolls(cx);
    }
}

/// Tab stops at a view only if the keys would then have something to scroll.
pub(super) fn stop_tab_if_it_scrolls(cx: &mut Cx<'_>) {
    let (id, ui) = (cx.id(), cx.ui());
    ui.set_tab_stop(id, ui.scroll_range(id).size().max_side() > 0.0);
}
