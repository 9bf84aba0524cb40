//! Rows of named sliders and colour wells.

use std::ops::RangeInclusive;

use cloisonne::prelude::*;
use cloisonne::{Event, Panel, Popup};

/// A number that a slider changes.
#[derive(Clone, Copy)]
pub struct Dial(pub Signal<f64>);

impl Dial {
    pub fn new(ui: &mut Ui, value: f64) -> Self {
        Self(ui.signal(value))
    }

    pub fn get(self, ui: &Ui) -> f32 {
        self.0.get(ui) as f32
    }

    /// Its name, slider and value. A short range moves in hundredths, and a long one in ones.
    pub fn row(self, name: &str, range: RangeInclusive<f64>) -> View<Panel> {
        self.after(named(name), name, range)
    }

    fn after(self, start: View<Panel>, name: &str, range: RangeInclusive<f64>) -> View<Panel> {
        let (step, places) = if range.end() - range.start() <= 4.0 { (0.01, 2) } else { (1.0, 0) };
        (start.child(slider(range).step(step).label(name).value(self.0)))
            .child(text(move |ui| format!("{:.places$}", self.get(ui))).class("reading"))
    }
}

/// The start of a row of settings.
pub fn named(name: &str) -> View<Panel> {
    row().class("dial").child(label(name).class("dial-name"))
}

/// A swatch that opens a colour picker.
pub fn well(name: &str, color: Signal<Color>) -> View<Panel> {
    (panel().class("well").role(Role::ColorWell).label(name).clickable())
        .bind_style(move |ui| Style::new().background_color(color.get(ui)))
        .on_event(move |cx, event| {
            if let (Event::Click, id) = (event, cx.id()) {
                let picker = color_picker().label("Colour").value(color).class("popover");
                let place = Popup::beside(id, Side::Bottom).gap(6.0);
                cx.ui().open_popup(id, place, picker.focusable().autofocus());
            }
        })
}

/// The settings of a sample, each made along with its row.
pub struct Dials<'a> {
    pub ui: &'a mut Ui,
    pub rows: Vec<View<Panel>>,
}

/// Five stops, each with a slider and a well.
#[derive(Clone, Copy)]
pub struct Stops([(Dial, Signal<Color>); 5]);

impl Stops {
    pub fn get(self, ui: &Ui) -> [(f32, Color); 5] {
        let mut stops = self.0.map(|(offset, color)| (offset.get(ui), color.get(ui)));
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        stops
    }
}

impl Dials<'_> {
    pub fn number(&mut self, name: &str, range: RangeInclusive<f64>, first: f64) -> Dial {
        let dial = Dial::new(self.ui, first);
        self.rows.push(dial.row(name, range));
        dial
    }

    pub fn color(&mut self, name: &str, first: Color) -> Signal<Color> {
        let color = self.ui.signal(first);
        self.rows.push(named(name).child(well(name, color)));
        color
    }

    pub fn stops(&mut self, colors: [Color; 5]) -> Stops {
        Stops(std::array::from_fn(|index| {
            let name = format!("Stop {}", index + 1);
            let (offset, color) =
                (Dial::new(self.ui, index as f64 / 4.0), self.ui.signal(colors[index]));
            let start = named(&name).child(well(&format!("{name} colour"), color));
            self.rows.push(offset.after(start.class("with-well"), &name, 0.0..=1.0));
            (offset, color)
        }))
    }
}
