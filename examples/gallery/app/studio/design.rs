//! The panel that the studio edits.

use cloisonne::css::CssError;
use cloisonne::prelude::*;

use super::super::dials::Dial;
use super::super::palette::*;

/// What the border is painted with.
#[derive(Clone, Copy, PartialEq)]
pub enum Wire {
    Gold,
    Silver,
    Color,
}

#[derive(Clone, Copy)]
pub struct ShadowDials {
    pub on: Signal<bool>,
    /// Across, down, blur and spread.
    pub lengths: [Dial; 4],
    pub color: Signal<Color>,
}

#[derive(Clone, Copy)]
pub struct Design {
    pub fill: Signal<Gradient>,
    /// Clockwise from the top left.
    pub radii: [Dial; 4],
    pub corner_shape: Signal<CornerShape>,
    pub border_width: Dial,
    pub border_style: Signal<BorderStyle>,
    pub wire: Signal<Wire>,
    pub border_color: Signal<Color>,
    pub outer: ShadowDials,
    pub inner: ShadowDials,
    /// CSS that is laid over the rest.
    pub pasted: Signal<String>,
}

pub fn presets() -> [(&'static str, Gradient); 5] {
    [
        ("Peacock", Gradient::css_radial([GOLD, ROSE, PLUM, COBALT, INK]).with_center(0.15, 0.9)),
        ("Sunset", Gradient::css_linear(135.0, [GOLD, CORAL, ROSE, PLUM])),
        ("Lagoon", Gradient::css_linear(200.0, [LAGOON, COBALT, INK])),
        ("Prism", Gradient::css_conic(30.0, [COBALT, LAGOON, GOLD, ROSE, COBALT])),
        ("Night", Gradient::css_radial([PLUM, INK]).with_center(0.5, 0.0)),
    ]
}

impl ShadowDials {
    fn new(ui: &mut Ui, lengths: [f64; 4], color: Color) -> Self {
        let lengths = lengths.map(|length| Dial::new(ui, length));
        Self { on: ui.signal(true), lengths, color: ui.signal(color) }
    }

    fn get(self, ui: &Ui) -> Option<Shadow> {
        let [x, y, blur, spread] = self.lengths.map(|dial| dial.get(ui));
        self.on.get(ui).then(|| Shadow::new(x, y, blur, self.color.get(ui)).spread(spread))
    }
}

impl Design {
    pub fn new(ui: &mut Ui) -> Self {
        let [(_, fill), ..] = presets();
        let design = Self {
            fill: ui.signal(fill),
            radii: [48.0; 4].map(|radius| Dial::new(ui, radius)),
            corner_shape: ui.signal(CornerShape::Squircle),
            border_width: Dial::new(ui, 4.0),
            border_style: ui.signal(BorderStyle::Solid),
            wire: ui.signal(Wire::Gold),
            border_color: ui.signal(WHITE),
            outer: ShadowDials::new(
                ui,
                [0.0, 24.0, 48.0, -12.0],
                Color::from_rgba8(80, 50, 220, 153),
            ),
            inner: ShadowDials::new(ui, [0.0, 2.0, 8.0, 0.0], Color::from_rgba8(0, 0, 0, 102)),
            pasted: ui.signal(String::new()),
        };
        let pasted = ui.memo(move |ui| design.pasted_gradient(ui));
        ui.watch(
            move |ui| pasted.get(ui),
            move |ui, pasted| pasted.into_iter().for_each(|fill| design.fill.set(ui, fill)),
        );
        design
    }

    pub fn style(self, ui: &Ui) -> Style {
        let mut style = (Style::new().background(self.fill.get(ui)))
            .radius(self.radii.map(|radius| radius.get(ui)))
            .corner_shape(self.corner_shape.get(ui));
        if self.border_width.get(ui) > 0.0 {
            style = (style.border(self.border_width.get(ui), self.border_paint(ui)))
                .border_style(self.border_style.get(ui));
        }
        let shadows = [self.outer.get(ui), self.inner.get(ui).map(Shadow::inset)];
        if shadows.iter().any(Option::is_some) {
            style = style.shadows(shadows.into_iter().flatten());
        }
        style = style.styled(&self.pasted(ui).0);
        match self.pasted_gradient(ui) {
            Some(pasted) if pasted != *self.fill.read(ui) => style.background(self.fill.get(ui)),
            _ => style,
        }
    }

    /// A pasted background of one gradient goes into the editor, to be changed from there.
    fn pasted_gradient(self, ui: &Ui) -> Option<Gradient> {
        match &self.pasted(ui).0.background_paints()[..] {
            [Paint::Gradient(gradient)] => Some(gradient.clone()),
            _ => None,
        }
    }

    fn border_paint(self, ui: &Ui) -> Paint {
        let metal = |[r, g, b]: [u8; 3], [x, y, z]: [u8; 3]| {
            let (light, dark) = (Color::from_rgb8(r, g, b), Color::from_rgb8(x, y, z));
            Gradient::css_linear(150.0, [light, dark, light, dark]).into()
        };
        match self.wire.get(ui) {
            Wire::Gold => metal([0xff, 0xef, 0xb8], [0xc4, 0x8a, 0x2c]),
            Wire::Silver => metal([0xfa, 0xfb, 0xff], [0x87, 0x90, 0xa5]),
            Wire::Color => self.border_color.get(ui).into(),
        }
    }

    /// Takes declarations alone, or one whole rule as a browser's inspector copies it.
    pub fn pasted(self, ui: &Ui) -> (Style, Vec<CssError>) {
        let css = self.pasted.read(ui);
        match css.trim_end().strip_suffix('}').and_then(|rule| rule.split_once('{')) {
            Some((selector, body)) if !selector.contains(';') => {
                // Blanks in place of the selector keep the errors' lines and columns.
                Style::parse(&format!("{} {body}", selector.replace(|c| c != '\n', " ")))
            }
            _ => Style::parse(css),
        }
    }
}
