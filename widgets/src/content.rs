use cloisonne_core::{AnyView, View, Widget};

use crate::label;

/// What a control shows: a string, or any view, such as an icon or a bound text.
pub struct Content(Option<AnyView>);

impl Content {
    /// The view to add as a child, or `None` for an empty string.
    pub fn into_view(self) -> Option<AnyView> {
        self.0
    }
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self((!text.is_empty()).then(|| label(text).into()))
    }
}

impl From<&str> for Content {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Content {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<AnyView> for Content {
    fn from(view: AnyView) -> Self {
        Self(Some(view))
    }
}

impl<W: Widget> From<View<W>> for Content {
    fn from(view: View<W>) -> Self {
        view.any().into()
    }
}
