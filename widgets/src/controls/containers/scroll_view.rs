use cloisonne_widgets::style::{FlexDirection, Overflow, Styled};
use cloisonne_widgets::{AnyView, View, Widget};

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
}
