//! The commonest properties that paint a box, and the groups that hold the others.

use kurbo::{Affine, Rect, Size, Vec2};

use super::*;

properties! {
    table look in look: Look {
        /// All that is painted but not inherited.
        layers: Shared<Layers> = Shared::default() => Nothing,
        border: Shared<Borders> = Shared::default() => Nothing,
        effects: Shared<Effects> = Shared::default() => Nothing,
        motion: Shared<Timing> = Shared::default() => Nothing,
    };

    BackgroundColor(ColorValue) ["background-color"] => background: Color = Color::TRANSPARENT,
        parse: color, compute: resolve::color, mix: Background in ANY, affects: Fill,
        rust: as_is();
        /// `background-color`, under any layers.
        .background_color(value: impl Into<ColorValue>) = value.into();
    Opacity(f32) ["opacity"] => opacity: f32 = 1.0,
        parse: number_or_percentage, compute: copied, mix: Opacity in 0.0..=1.0, affects: Presence,
        rust: as_is();
        /// `opacity`, of the panel and its children as one picture.
        .opacity(value: f32) = value;
    ZIndex(Option<i32>) ["z-index"] => z_index: Option<i32> = None,
        parse: auto_or(integer), compute: copied, mix: never, affects: Shape,
        rust: Arguments(|v| (*v)?.rust());
        .z_index(value: i32) = Some(value);
}

impl Look {
    /// The transform in logical pixels, about the top left of the border box. It may be singular.
    #[inline]
    pub fn transform(&self, size: Size) -> Option<Affine> {
        self.effects.placing.is_transformed().then(|| self.effects.placing.product(size))
    }

    /// Whether a background is cut to the text. It then becomes the text's fill, which is inherited.
    #[inline]
    pub fn fills_text(&self) -> bool {
        !self.layers.clips.is_empty() && self.layers.clips.contains(&BoxArea::Text)
    }

    #[inline]
    pub fn is_stacking_context(&self) -> bool {
        self.opacity < 1.0
            || self.z_index.is_some()
            || self.effects.is_layered
            || self.effects.filtering.is_isolated
            || !self.effects.filtering.backdrop.is_empty()
            || self.effects.placing.is_transformed()
    }

    /// The border box with its shadows and outline, in logical pixels.
    pub fn ink(&self, size: Size) -> Rect {
        let effects = &*self.effects;
        let grown = |by: f32| size.to_rect().inflate(by.max(0.0).into(), by.max(0.0).into());
        let mut ink = match effects.outline_style {
            BorderStyle::None => size.to_rect(),
            _ => grown(effects.outline_offset + effects.outline_width.max(1.0) + 1.0),
        };
        for shadow in effects.shadows.iter().filter(|shadow| !shadow.inset) {
            let reach = shadow.spread + shadow.blur / 2.0 * crate::display::Shadow::REACH;
            let [x, y] = shadow.offset.map(f64::from);
            ink = ink.union(grown(reach) + Vec2::new(x, y));
        }
        ink
    }
}
