//! Edits a gradient as an image editor does.

mod draft;
mod preview;
mod ramp;

use cloisonne_core::peniko::Color;
use cloisonne_core::style::{Gradient, GradientKind};
use cloisonne_core::{AccessCx, Changed, Control, Cx, Role, Signal, Ui};
use cloisonne_core::{EventType, View, Widget, WidgetId};

use crate::color_picker;
use cloisonne_widgets::authoring::{Part, part};
use cloisonne_widgets::controls::{NumberInput, button, number_input, radio_group, text};
use draft::{Draft, Mark, MarkKey};

/// The largest pixel position that can be typed for a stop.
const MOST_PIXELS: f64 = 16_384.0;

/// The widget of [`gradient_editor`].
#[derive(Debug)]
pub struct GradientEditor(Option<Signal<Draft>>);

/// Edits a [`Gradient`]: its kind, its centre and angle on a preview, and its stops on a ramp. It
/// starts from black to white.
///
/// Editing a stop gives a position to each that had none. Units, hints and all else are kept.
pub fn gradient_editor() -> View<GradientEditor> {
    View::new(GradientEditor(None)).default_stylesheet(crate::color_picker::RULES).on_mount(
        |ui, editor| {
            let body = ui.build(|ui| {
                let first = Gradient::css_linear(90.0, [Color::BLACK, Color::WHITE]);
                let draft = ui.signal(Draft::new(first));
                ui.update(editor, |editor, _| editor.0 = Some(draft));
                Parts { editor: editor.into(), draft }.body(ui)
            });
            ui.insert(editor, 0, body);
        },
    )
}

/// The kinds that the user chooses among: CSS's, or else those that are defined on the quad.
const FAMILIES: [(&str, &[GradientKind]); 3] = {
    use GradientKind::*;
    [
        ("Linear", &[CssLinear, Linear, LinearTrueAngle]),
        ("Radial", &[CssRadial, Radial]),
        ("Angle", &[CssConic, Angle]),
    ]
};

/// Which family a kind is in, and 0 for CSS's or 1 for the quad's.
fn classify(kind: GradientKind) -> (usize, usize) {
    let family = FAMILIES.iter().position(|(_, kinds)| kinds.contains(&kind)).unwrap_or(0);
    (family, usize::from(FAMILIES[family].1[0] != kind))
}

/// What the editor's parts share.
#[derive(Clone, Copy)]
struct Parts {
    editor: WidgetId,
    draft: Signal<Draft>,
}

impl Parts {
    fn read(self, ui: &Ui) -> &Draft {
        self.draft.read(ui)
    }

    fn selected(self, ui: &Ui) -> Option<MarkKey> {
        self.read(ui).selected().map(|mark| mark.key)
    }

    fn edit(self, ui: &mut Ui, edit: impl FnOnce(&mut Draft)) {
        let Some(mut draft) = self.draft.try_read(ui).cloned() else { return };
        edit(&mut draft);
        if draft.gradient != self.read(ui).gradient {
            ui.emit(self.editor, Changed(draft.gradient.clone()));
        }
        self.draft.set(ui, draft);
    }

    /// Changes anything but the stops.
    fn reshape(self, ui: &mut Ui, change: impl FnOnce(Gradient) -> Gradient) {
        self.edit(ui, |draft| draft.gradient = change(draft.gradient.clone()));
    }

    fn body(self, ui: &mut Ui) -> View<Part> {
        let kinds = radio_group(FAMILIES.iter().map(|family| family.0).enumerate())
            .class("segmented")
            .label("Kind")
            .bind(Control::set_value, move |ui| classify(self.read(ui).gradient.kind()).0)
            .on_change(move |ui, &family| {
                self.reshape(ui, |gradient| {
                    let kind = FAMILIES[family].1[classify(gradient.kind()).1];
                    gradient.with_kind(kind)
                })
            });
        let picker = (color_picker().label("Stop colour"))
            .bind(Control::set_value, move |ui| {
                self.read(ui).selected().map_or(Color::BLACK, Mark::plain_color)
            })
            .on_change(move |ui, &color| self.edit(ui, |draft| draft.recolor_selected(color)));
        part("body")
            .child(kinds)
            .child(preview::preview(self))
            .child(ramp::ramp(ui, self))
            .child(self.stop_tools())
            .child(picker.disabled(move |ui| self.selected(ui).is_none()))
    }

    fn stop_tools(self) -> View<Part> {
        let in_pixels = move |ui: &Ui| self.read(ui).selected().is_some_and(Mark::is_in_pixels);
        let position = (number_input().label("Stop position"))
            .bind(NumberInput::set_range, move |ui| {
                0.0..=if in_pixels(ui) { MOST_PIXELS } else { 100.0 }
            })
            .bind(Control::set_value, move |ui| self.read(ui).selected().map_or(0.0, Mark::amount))
            .on_change(move |ui, &amount| self.edit(ui, |draft| draft.type_selected(amount)));
        let unit = text(move |ui| if in_pixels(ui) { "px" } else { "%" });
        let add = (button("Add").label("Add stop"))
            .disabled(move |ui| !self.read(ui).can_add())
            .on_click(move |ui| self.edit(ui, Draft::add_beside_selected));
        let remove = (button("Remove").label("Remove stop"))
            .disabled(move |ui| !self.read(ui).can_remove())
            .on_click(move |ui| self.edit(ui, Draft::remove_selected));
        part("line").child(position).child(part("unit").child(unit)).child(add).child(remove)
    }
}

impl Widget for GradientEditor {
    fn name(&self) -> &'static str {
        "gradient-editor"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<Gradient>>()
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Group);
    }
}

impl Control for GradientEditor {
    type Value = Gradient;

    fn set_value(&mut self, cx: &mut Cx<'_>, gradient: Gradient) {
        if let Some(draft) = self.0
            && draft.try_read(cx.ui()).is_some_and(|old| old.gradient != gradient)
        {
            draft.write(cx.ui()).replace(gradient);
        }
    }
}
