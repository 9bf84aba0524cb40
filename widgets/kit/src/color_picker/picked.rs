//! A colour as the picker holds it.

use cloisonne_core::Ui;
use cloisonne_core::peniko::Color;
use cloisonne_core::peniko::color::{AlphaColor, Hwb, Srgb, parse_color};
use cloisonne_core::text::ascii_digits;

use cloisonne_widgets::authoring::{Notation, Refusal, message};

/// A colour with its hue, saturation and brightness, which a grey or black alone would forget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Picked {
    pub color: Color,
    /// In degrees.
    pub hue: f64,
    /// Saturation and brightness, in `0..=1`.
    pub shade: [f64; 2],
}

impl Picked {
    pub const BLACK: Self = Self { color: Color::BLACK, hue: 0.0, shade: [0.0; 2] };

    /// The nearest colour with eight bits a channel, so that its hex form is exact.
    pub fn new(hue: f64, shade @ [saturation, brightness]: [f64; 2], alpha: f32) -> Self {
        let (white, black) = ((1.0 - saturation) * brightness, 1.0 - brightness);
        let hwb = [hue as f32, white as f32 * 100.0, black as f32 * 100.0, alpha];
        let color: Color = AlphaColor::<Hwb>::new(hwb).convert();
        Self { color: color.to_rgba8().into(), hue, shade }
    }

    /// Changes to `color`. A grey keeps the old hue, and black keeps the old saturation too.
    pub fn with_color(self, color: Color) -> Self {
        let channel = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) };
        let color = Color::new(color.components.map(channel));
        if color.discard_alpha() == self.color.discard_alpha() {
            return Self { color, ..self };
        }
        let [hue, white, black, _] = color.convert::<Hwb>().components.map(f64::from);
        let ([red, green, blue, _], brightness) = (color.components, 1.0 - black / 100.0);
        let saturation =
            if brightness > 0.0 { 1.0 - white / 100.0 / brightness } else { self.shade[0] };
        let hue = if red == green && green == blue { self.hue } else { hue };
        Self { color, hue, shade: [saturation, brightness].map(|part| part.clamp(0.0, 1.0)) }
    }

    pub fn alpha(self) -> f32 {
        self.color.components[3]
    }
}

/// Reads any CSS colour, or hex digits with no `#`, and writes hex.
pub(super) struct CssColors;

impl Notation for CssColors {
    type Value = Color;

    fn parse(&self, ui: &Ui, text: &str) -> Result<Color, Refusal> {
        let plain = ascii_digits(text);
        let plain = plain.trim();
        match parse_color(plain).or_else(|_| parse_color(&format!("#{plain}"))) {
            Ok(color) => Ok(color.to_alpha_color::<Srgb>().to_rgba8().into()),
            Err(_) if plain.is_empty() => Err(Refusal::Unreadable(ui.translate("Enter a colour"))),
            Err(_) => Err(Refusal::Unreadable(message(ui, "“{}” is not a colour", text))),
        }
    }

    fn format(&self, _: &Ui, color: &Color) -> String {
        format!("{:x}", color.to_rgba8())
    }
}
