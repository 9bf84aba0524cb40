//! The layers of a mask.

use super::*;

properties! {
    table mask in look.effects: Effects;

    MaskImage(Rc<[Paint]>) ["mask-image"] => masks.paints,
        parse: list(paint), compute: computed_paints, mix: Mask in ANY, affects: Presence,
        rust: WithOthers;
    MaskPosition(Rc<[[Length; 2]]>) ["mask-position"] => masks.positions,
        parse: list(layer_position),
        compute: |v, style| v.iter().map(|v| resolve::point(v, style)).collect::<Rc<_>>(),
        mix: Mask in ANY, affects: Shape, rust: WithOthers;
    MaskSize(Rc<[BackgroundSize]>) ["mask-size"] => masks.sizes,
        parse: list(layer_size), compute: computed_sizes, mix: Mask in POSITIVE, affects: Shape,
        rust: WithOthers;
    MaskRepeat(Rc<[[Repeat; 2]]>) ["mask-repeat"] => masks.repeats,
        parse: list(layer_repeat), compute: copied, mix: never, affects: Shape, rust: WithOthers;
    MaskOrigin(Rc<[BoxArea]>) ["mask-origin"] => masks.origins,
        parse: list(layer_origin), compute: copied, mix: never, affects: Shape, rust: WithOthers;
    MaskClip(Rc<[BoxArea]>) ["mask-clip"] => masks.clips,
        parse: list(layer_origin), compute: copied, mix: never, affects: Shape, rust: WithOthers;
    MaskComposite(Rc<[MaskComposite]>) ["mask-composite"] => masks.composites,
        parse: list(keyword), compute: copied, mix: never, affects: Shape, rust: as_is();
        /// `mask-composite`, top first. It comes after the layers, which reset it.
        .mask_composite(ways: impl IntoIterator<Item = MaskComposite>)
            = limited(ways, MAX_LIST, "mask layers");
    MaskMode(Rc<[MaskMode]>) ["mask-mode"] => masks.modes,
        parse: list(keyword), compute: copied, mix: never, affects: Shape, rust: as_is();
        /// `mask-mode`, top first. It comes after the layers, which reset it.
        .mask_mode(modes: impl IntoIterator<Item = MaskMode>)
            = limited(modes, MAX_LIST, "mask layers");
    ---
    /// `mask`: the panel and its children show only as far as `paint` is opaque, and only within
    /// the border box. An image is centred and covers the panel.
    fn mask(self, paint: impl Into<Paint>) -> Self {
        self.mask_layers([match Background::new(paint) {
            image @ Background { paint: Paint::Image(_), .. } => {
                image.position(Length::HALF, Length::HALF).size(BackgroundSize::Cover)
            }
            layer => layer,
        }.origin(BoxArea::Border)])
    }

    /// Replaces the whole mask with layers, top first, which are laid as a background's are.
    fn mask_layers(mut self, layers: impl IntoIterator<Item: Into<Background>>) -> Self {
        let layers = limited(layers.into_iter().map(Into::into), MAX_LIST, "mask layers");
        self.style_mut().put_mask(&layers);
        self
    }
}

/// Top first. The other lists repeat to match `paints`, or are empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Masks {
    pub paints: Rc<[Paint]>,
    positions: Rc<[[Length; 2]]>,
    sizes: Rc<[BackgroundSize]>,
    repeats: Rc<[[Repeat; 2]]>,
    origins: Rc<[BoxArea]>,
    clips: Rc<[BoxArea]>,
    composites: Rc<[MaskComposite]>,
    modes: Rc<[MaskMode]>,
}

impl Masks {
    pub fn are_any(&self) -> bool {
        !self.paints.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Background, MaskComposite, MaskMode)> {
        self.paints.iter().enumerate().map(|(index, paint)| {
            let plain = Background::new(paint.clone());
            let layer = Background {
                position: cycled(&self.positions, index).unwrap_or(plain.position),
                size: cycled(&self.sizes, index).unwrap_or(plain.size),
                repeat: cycled(&self.repeats, index).unwrap_or(plain.repeat),
                origin: cycled(&self.origins, index).unwrap_or_default(),
                clip: cycled(&self.clips, index)
                    .filter(|clip| *clip != BoxArea::Text)
                    .unwrap_or_default(),
                paint: plain.paint,
            };
            let composite = cycled(&self.composites, index).unwrap_or_default();
            (layer, composite, cycled(&self.modes, index).unwrap_or_default())
        })
    }
}

/// `none` alone means no mask, but an image that fails to load hides everything, as in a browser.
fn computed_paints(paints: &Rc<[Paint]>, style: &Computed) -> Rc<[Paint]> {
    if paints.iter().all(|paint| *paint == Paint::NONE) {
        Rc::default()
    } else {
        resolve::paints(paints, style)
    }
}

impl Style {
    pub(crate) fn put_mask(&mut self, layers: &[Background]) {
        self.push(Declaration::reset(Name::Shorthand(Shorthand::Mask)));
        if layers.iter().any(|layer| layer.paint != Paint::NONE) {
            self.put(
                Longhand::MaskImage,
                1,
                layers.iter().map(|layer| layer.paint.clone()).collect(),
            );
        }
        self.put_layers(layers, Longhand::MaskPosition, |layer| layer.position);
        self.put_layers(layers, Longhand::MaskSize, |layer| layer.size);
        self.put_layers(layers, Longhand::MaskRepeat, |layer| layer.repeat);
        if layers.iter().any(|layer| layer.origin != BoxArea::Border) {
            self.put(Longhand::MaskOrigin, 1, layers.iter().map(|layer| layer.origin).collect());
        }
        self.put_layers(layers, Longhand::MaskClip, |layer| layer.clip);
    }
}

pub(crate) fn mask(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    let (mut composites, mut modes) = (Vec::new(), Vec::new());
    let layers = p.commas(|p| {
        let (mut composite, mut mode) = (None, None);
        let layer = layer(p, Some(BoxArea::Border), layer_origin, |p| {
            Ok(p.fill(&mut composite, keyword)? || p.fill(&mut mode, keyword)?)
        });
        composites.push(composite.unwrap_or_default());
        modes.push(mode.unwrap_or_default());
        layer
    })?;
    out.put_mask(&layers);
    if composites.iter().any(|each| *each != MaskComposite::Add) {
        out.put(Longhand::MaskComposite, 1, composites.into());
    }
    if modes.contains(&MaskMode::Luminance) {
        out.put(Longhand::MaskMode, 1, modes.into());
    }
    Ok(())
}
