//! The panel on its backdrop, with the presets and its size around it.

use cloisonne::kurbo::Size;
use cloisonne::prelude::*;
use cloisonne::{Cx, FilesDropped, Widget};

use super::super::status::with_fault;
use super::presets::{self, Backdrop, Preset};
use super::{Design, handles};

/// The least space between the panel and the edge of its backdrop.
const MARGIN: f64 = 24.0;

/// The backdrop, which reports the room that it has for the panel.
struct Floor {
    room: Signal<Size>,
}

impl Widget for Floor {
    fn name(&self) -> &'static str {
        "floor"
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let room = cx.size() - Size::new(2.0 * MARGIN, 2.0 * MARGIN);
        if self.room.get(cx.ui()) != room {
            self.room.set(cx.ui(), room);
        }
    }
}

/// Scales down a panel that is larger than the room for it. Its handles keep their size.
fn fitted(design: Design, room: Signal<Size>, ui: &Ui) -> Style {
    let ([width, height], room) = (design.size(ui), room.get(ui));
    let scale = (room.width / width).min(room.height / height).clamp(0.01, 1.0);
    Style::new().css(&format!("scale: {scale:.4}; --unscale: {:.4}", 1.0 / scale))
}

pub fn easel(ui: &mut Ui, design: Design, history: View<Panel>) -> View<Panel> {
    // The whole style is replaced, so that what has been taken out of it no longer applies.
    let piece = panel().id("piece").role(Role::Image).label("Your panel").bind(
        |_, cx, style| {
            let id = cx.id();
            cx.ui().set_style(id, style);
        },
        move |ui| design.style(ui).clone(),
    );
    let (fault, room) = (design.fault, ui.signal(Size::ZERO));
    let backdrop = move |ui: &Ui| match design.backdrop.get(ui) {
        Backdrop::Dots => Style::new()
            .css("background: radial-gradient(var(--border) 1px, #0000 1.5px) center / 20px 20px"),
        Backdrop::Picture(picture) => Style::new().background(picture),
    };
    let take_picture = move |ui: &mut Ui, dropped: &FilesDropped| {
        let Some(opened) = dropped.paths.first().map(Image::open) else { return };
        fault.set(ui, opened.as_ref().err().map(ToString::to_string));
        opened.into_iter().for_each(|picture| design.backdrop.set(ui, Backdrop::Picture(picture)));
    };
    let floor = (View::new(Floor { room }).id("backdrop").bind_style(backdrop).on(take_picture))
        .child(handles::around(design, piece).bind_style(move |ui| fitted(design, room, ui)));
    let pictured = (switch("Picture")
        .tooltip("On a desktop, drop a PNG or JPEG of your own behind the panel"))
    .bind(Control::set_value, move |ui| design.backdrop.get(ui) != Backdrop::Dots)
    .on_change(move |ui, &is_on| {
        design.backdrop.set(ui, if is_on { Backdrop::dunes() } else { Backdrop::Dots })
    });
    let bar = (row().class("easel-bar").child(history))
        .child(row().class("presets").children(presets::ALL.map(|preset| swatch(design, preset))))
        .child(row().class("size").child(side(design, 0)).child("×").child(side(design, 1)))
        .child(pictured);
    with_fault(column().class("easel").child(bar).child(floor), fault)
}

fn swatch(design: Design, preset: Preset) -> View<Panel> {
    let (colors, images): (Vec<_>, _) = preset
        .style()
        .background_paints()
        .into_iter()
        .partition(|paint| matches!(paint, Paint::Color(_)));
    (panel().class("preset").background_image([images, colors].concat()))
        .role(Role::Button)
        .label(preset.name)
        .tooltip(preset.name)
        .on_click(move |ui| {
            let [width, height] = design.size(ui);
            design.open(ui, Style::new().size(width, height).styled(&preset.style()));
        })
}

fn side(design: Design, axis: usize) -> View<NumberInput> {
    (number_input().range(handles::SIDES).label(["Panel width", "Panel height"][axis]))
        .bind(Control::set_value, move |ui| design.size(ui)[axis])
        .on_change(move |ui, &length| {
            design.edit(
                ui,
                |style| if axis == 0 { style.width(length) } else { style.height(length) },
            )
        })
}
