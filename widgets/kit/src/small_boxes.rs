//! Badges, avatars, chips and skeletons, which are little more than their rules.

use cloisonne_core::style::Styled;
use cloisonne_core::{Role, Ui, View};
use cloisonne_widgets::authoring::{Part, part};
use cloisonne_widgets::controls::{Content, LabelView, button, label};
use unicode_segmentation::UnicodeSegmentation;

use crate::cross::cross;

fn small_box(name: &'static str) -> View<Part> {
    part(name).default_stylesheet(include_str!("small_boxes.css"))
}

/// A count or a status in a pill. The classes `accent`, `success`, `warning` and `danger` colour it.
pub fn badge(content: impl Into<Content>) -> View<Part> {
    small_box("badge").child(content.into().into_view())
}

/// A circle with the initials of a name, in a colour that the name decides. A child, such as an
/// [`image`](cloisonne_widgets::controls::image), covers them. Screen readers hear the name.
pub fn avatar(name: &str) -> View<Part> {
    let mut words = name.split_whitespace();
    let ends = words.next().into_iter().chain(words.next_back());
    let initials = Vec::from_iter(ends.filter_map(|word| word.graphemes(true).next()));
    // The letters of a script that joins them would otherwise read as a word.
    let joiner = if name.is_ascii() { "" } else { "\u{200C}" };
    // A standard hasher may change from one release to the next, and with it everyone's colour.
    let hue = name.bytes().fold(0, |hue, byte| (hue * 31 + u32::from(byte)) % 360);
    let shown = label(initials.join(joiner).to_uppercase());
    (small_box("avatar").role(Role::Image).label(name).unselectable())
        .css(&format!("--avatar-hue: {hue}"))
        .child(shown)
}

/// A tag or a filter in a rounded box, cut short where it does not fit.
pub fn chip(text: impl Into<String>) -> View<Part> {
    small_box("chip").child(label(text).ellipsis().min_width(0))
}

/// A [`chip`] with a button that calls `remove`.
pub fn removable_chip(
    text: impl Into<String>,
    remove: impl FnMut(&mut Ui) + 'static,
) -> View<Part> {
    let text = text.into();
    let view = chip(&text).class("removable");
    let close = button(cross()).class("ghost").class("remove-chip").on_click(remove);
    view.child(close.bind_label(move |ui| format!("{}: {text}", ui.translate("Remove"))))
}

/// A pulsing box that stands for content that is loading. It is a line tall until it is given a size.
pub fn skeleton() -> View<Part> {
    small_box("skeleton")
}
