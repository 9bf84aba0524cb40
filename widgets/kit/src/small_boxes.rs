//! Badges, avatars, chips and skeletons, which are little more than their rules.

use cloisonne_core::style::{State, Styled, TextOverflow};
use cloisonne_core::{AccessCx, AnyView, Cx, Event, Role, Ui, View, Widget, WidgetId};
use cloisonne_widgets::authoring::{Part, descendants, part, translated_label};
use cloisonne_widgets::controls::{Content, Label, label};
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
    let is_letter = |each: &&str| each.starts_with(char::is_alphanumeric);
    let mut all = name.split_whitespace().filter_map(|word| word.graphemes(true).find(is_letter));
    let initials = Vec::from_iter(all.next().into_iter().chain(all.next_back()));
    // The letters of a script that joins them would otherwise read as a word.
    let joiner = if name.is_ascii() { "" } else { "\u{200A}" };
    // A standard hasher may change from one release to the next, and with it everyone's colour.
    let hue = name.bytes().fold(0, |hue, byte| (hue * 31 + u32::from(byte)) % 360);
    let shown = label(initials.join(joiner).to_uppercase());
    (small_box("avatar").role(Role::Image).label(name).unselectable())
        .css(&format!("--avatar-hue: {hue}"))
        .child(shown)
}

/// A tag or a filter in a rounded box, cut short where it does not fit.
pub fn chip(content: impl Into<Content>) -> View<Part> {
    let cut_short = |view: AnyView| view.min_width(0).text_overflow(TextOverflow::Ellipsis);
    small_box("chip").child(content.into().into_view().map(cut_short))
}

/// A [`chip`] with a button that calls `remove`.
pub fn removable_chip(
    content: impl Into<Content>,
    remove: impl FnMut(&mut Ui) + 'static,
) -> View<Part> {
    let close = View::new(RemoveButton(Vec::new())).class("ghost").class("remove-chip");
    let sign = translated_label(cross().role(Role::Image), "Remove");
    chip(content).class("removable").child(close.child(sign).on_click(remove))
}

/// A button that is named by its sign and then by its chip's labels, so that it follows their text.
struct RemoveButton(Vec<WidgetId>);

impl Widget for RemoveButton {
    fn name(&self) -> &'static str {
        "button"
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let (id, ui) = (cx.id(), cx.ui());
        let Some(chip) = ui.parent(id) else { return };
        match event {
            Event::Mounted => {
                self.0 = ui.children(id);
                self.0.extend(descendants::<Label>(ui, chip).into_iter().map(|label| label.id()));
            }
            // The keyboard goes on from the next chip, or else from the one before.
            Event::Click if ui.has_state(id, State::FocusVisible) => {
                let chips = ui.parent(chip).map_or(Vec::new(), |row| ui.children(row));
                let is_removable =
                    |&own: &WidgetId| own == chip || !descendants::<Self>(ui, own).is_empty();
                let all = Vec::from_iter(chips.into_iter().filter(is_removable));
                let at = all.iter().position(|&own| own == chip).unwrap_or(all.len());
                if let Some(&next) = all.get(at + 1).or(all[..at].last()) {
                    ui.focus_within(next);
                }
            }
            _ => {}
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Button);
        self.0.iter().for_each(|&id| cx.labelled_by(id));
    }
}

/// A pulsing box that stands for content that is loading. It is a line tall until it is given a size.
pub fn skeleton() -> View<Part> {
    small_box("skeleton")
}
