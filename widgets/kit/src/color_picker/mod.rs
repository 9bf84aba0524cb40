//! Picks a colour by shade, hue and opacity, or by its text.

pub(super) mod knob;
mod picked;

use cloisonne_core::peniko::Color;
use cloisonne_core::style::{Gradient, Style, Styled};
use cloisonne_core::{AccessCx, Changed, Control, Cx, Event, Role, Signal, Ui};
use cloisonne_core::{EventType, View, Widget, WidgetId};

use cloisonne_widgets::authoring::{Part, part};
use cloisonne_widgets::authoring::{ValueField, one_line};
use cloisonne_widgets::controls::{SliderView, slider};
use knob::{dragged, handle, knob_in, point_in};
use picked::{CssColors, Picked};

/// The stylesheet, which the gradient editor also uses because it has the same handles.
pub(crate) static RULES: &str = include_str!("color_picker.css");

/// The widget of [`color_picker`].
#[derive(Debug)]
pub struct ColorPicker(Option<Signal<Picked>>);

/// An area of shades, sliders for hue and opacity, and a field that takes any CSS colour. Its
/// value is a [`Color`], which starts black.
pub fn color_picker() -> View<ColorPicker> {
    View::new(ColorPicker(None)).default_stylesheet(RULES).on_mount(|ui, picker| {
        let body = ui.build(|ui| {
            let picked = ui.signal(Picked::BLACK);
            ui.update(picker, |picker, _| picker.0 = Some(picked));
            Parts { picker: picker.into(), picked }.body()
        });
        ui.insert(picker, 0, body);
    })
}

/// What the picker's parts share.
#[derive(Clone, Copy)]
struct Parts {
    picker: WidgetId,
    picked: Signal<Picked>,
}

impl Parts {
    fn get(self, ui: &Ui) -> Picked {
        self.picked.get(ui)
    }

    fn pick(self, ui: &mut Ui, change: impl FnOnce(Picked) -> Picked) {
        let (old, new) = (self.get(ui), change(self.get(ui)));
        self.picked.set(ui, new);
        if new.color != old.color {
            ui.emit(self.picker, Changed(new.color));
        }
    }

    fn body(self) -> View<Part> {
        let hue = (slider(0.0..=360.0).step(1.0).label("Hue"))
            .bind(Control::set_value, move |ui| self.get(ui).hue.round())
            .on_change(move |ui, &hue| {
                self.pick(ui, |old| Picked::new(hue, old.shade, old.alpha()))
            });
        let opacity = (slider(0.0..=100.0).step(1.0).label("Opacity"))
            .bind(Control::set_value, move |ui| f64::from(self.get(ui).alpha() * 100.0).round())
            .on_change(move |ui, &percent| {
                self.pick(ui, |old| Picked::new(old.hue, old.shade, percent as f32 / 100.0))
            });
        let fade = part("paint").bind_style(move |ui| {
            let ends = [0.0, 1.0].map(|alpha| self.get(ui).color.with_alpha(alpha));
            Style::new().background(Gradient::css_linear(90.0, ends))
        });
        let swatch =
            part("paint").bind_style(move |ui| Style::new().background_color(self.get(ui).color));
        part("body")
            .child(self.shades())
            .child(part("hues").child(hue))
            .child(part("opacities").child(fade).child(opacity))
            .child(part("line").child(part("swatch").child(swatch)).child(self.field()))
    }

    fn shades(self) -> View<Part> {
        let set = move |ui: &mut Ui, shade| {
            self.pick(ui, |old| Picked::new(old.hue, shade, old.alpha()));
        };
        let handle = handle(["Saturation", "Brightness"], move |ui| self.get(ui).shade, set)
            .bind_style(move |ui| {
                Style::new().background_color(self.get(ui).color.with_alpha(1.0))
            });
        let pure = move |ui: &Ui| Picked::new(self.get(ui).hue, [1.0; 2], 1.0).color;
        let drag = move |cx: &mut Cx<'_>, event: &Event| {
            if let Some((pointer, knob)) = dragged(cx, event).zip(knob_in(cx, "handle")) {
                let shade = point_in(cx, pointer);
                cx.ui().focus(knob);
                set(cx.ui(), shade);
            }
        };
        (part("shades").child(handle).on_event(drag))
            .bind_style(move |ui| Style::new().background_color(pure(ui)))
    }

    fn field(self) -> View<ValueField<CssColors>> {
        let field = ValueField::new(CssColors, Color::BLACK, move |cx, color| {
            self.pick(cx.ui(), |old| old.with_color(color));
        });
        let field = one_line(field).label("Colour value");
        field.bind(ValueField::set_value, move |ui| self.get(ui).color)
    }
}

impl Widget for ColorPicker {
    fn name(&self) -> &'static str {
        "color-picker"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<Color>>()
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Group);
    }
}

impl Control for ColorPicker {
    type Value = Color;

    fn set_value(&mut self, cx: &mut Cx<'_>, color: Color) {
        if let Some(picked) = self.0
            && let Some(&old) = picked.try_read(cx.ui())
        {
            picked.set(cx.ui(), old.with_color(color));
        }
    }
}
