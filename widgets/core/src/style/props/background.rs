//! The layers of a background.

use super::*;

properties! {
    table background in look.layers: Layers {
        /// Background layers, top first. The other lists repeat to match `paints`, or are empty.
    };

    BackgroundImage(Rc<[Paint]>) ["background-image"] => paints: Rc<[Paint]> = Rc::default(),
        parse: list(paint), compute: resolve::paints, mix: Background in ANY, affects: Fill,
        rust: Arguments(|v| v.rust().filter(|_| v.iter().all(|v| matches!(v, Paint::Gradient(_)))));
        /// `background-image`: the paints of the layers, top first, with all else left as it is.
        .background_image(paints: impl IntoIterator<Item: Into<Paint>>)
            = limited(paints.into_iter().map(Into::into), MAX_LIST, "background layers");
    BackgroundX(Rc<[Length]>) ["background-position-x"] => xs: Rc<[Length]> = Rc::default(),
        parse: list(|p| along(p, ["left", "right"])), compute: computed_lengths,
        mix: Background in ANY, affects: Fill, rust: WithOthers;
    BackgroundY(Rc<[Length]>) ["background-position-y"] => ys: Rc<[Length]> = Rc::default(),
        parse: list(|p| along(p, ["top", "bottom"])), compute: computed_lengths,
        mix: Background in ANY, affects: Fill, rust: WithOthers;
    BackgroundSize(Rc<[BackgroundSize]>) ["background-size"]
            => sizes: Rc<[BackgroundSize]> = Rc::default(),
        parse: list(layer_size), compute: computed_sizes, mix: Background in POSITIVE,
        affects: Fill, rust: WithOthers;
    BackgroundRepeat(Rc<[[Repeat; 2]]>) ["background-repeat"]
            => repeats: Rc<[[Repeat; 2]]> = Rc::default(),
        parse: list(layer_repeat), compute: copied, mix: never, affects: Fill, rust: WithOthers;
    BackgroundOrigin(Rc<[BoxArea]>) ["background-origin"] => origins: Rc<[BoxArea]> = Rc::default(),
        parse: list(layer_origin), compute: copied, mix: never, affects: Fill, rust: WithOthers;
    BackgroundClip(Rc<[BoxArea]>) ["background-clip"] => clips: Rc<[BoxArea]> = Rc::default(),
        parse: list(keyword), compute: copied, mix: never, affects: Fill, rust: WithOthers;
    BackgroundBlend(Rc<[BlendMode]>) ["background-blend-mode"]
            => blends: Rc<[BlendMode]> = Rc::default(),
        parse: list(keyword), compute: copied, mix: never, affects: Paint, rust: as_is();
        /// `background-blend-mode`: how each layer mixes with those under it, top first.
        .background_blend_modes(modes: impl IntoIterator<Item = BlendMode>)
            = limited(modes, MAX_LIST, "background layers");
    ---
    /// Replaces the whole background with one paint. An image is centred and covers the panel.
    fn background(mut self, paint: impl Into<Paint>) -> Self {
        match paint.into() {
            Paint::Color(color) => {
                self.style_mut().reset_background_to(Longhand::BackgroundColor, color);
                self
            }
            image @ Paint::Image(_) => {
                let centred = Background::new(image).position(Length::HALF, Length::HALF);
                self.background_layers([centred.size(BackgroundSize::Cover)])
            }
            paint => {
                self.style_mut().reset_background_to(Longhand::BackgroundImage, Rc::from([paint]));
                self
            }
        }
    }

    /// Replaces the whole background with layers, top first.
    fn background_layers(mut self, layers: impl IntoIterator<Item: Into<Background>>) -> Self {
        let layers = limited(layers.into_iter().map(Into::into), MAX_LIST, "background layers");
        self.style_mut().put_background(&layers);
        self
    }
}

impl Style {
    /// Resets the background, then sets one of its parts.
    #[inline]
    pub(crate) fn reset_background_to<T>(&mut self, longhand: fn(Head, T) -> Longhand, value: T) {
        let reset = Declaration::reset(Name::Shorthand(Shorthand::Background));
        self.push_pair([
            reset,
            Declaration::Set(longhand(Head { slots: 1, important: false }, value)),
        ]);
    }

    /// Resets the background, then sets the lists in which some layer departs from the default.
    pub(crate) fn put_background(&mut self, layers: &[Background]) {
        self.push(Declaration::reset(Name::Shorthand(Shorthand::Background)));
        if layers.len() > 1 || layers.iter().any(|layer| layer.paint != Paint::NONE) {
            let paints = layers.iter().map(|layer| layer.paint.clone());
            self.put(Longhand::BackgroundImage, 1, paints.collect());
        }
        if layers.iter().any(|layer| layer.position != [Length::fraction(0.0); 2]) {
            self.put_positions(Vec::from_iter(layers.iter().map(|layer| layer.position)));
        }
        self.put_layers(layers, Longhand::BackgroundSize, |layer| layer.size);
        self.put_layers(layers, Longhand::BackgroundRepeat, |layer| layer.repeat);
        self.put_layers(layers, Longhand::BackgroundOrigin, |layer| layer.origin);
        self.put_layers(layers, Longhand::BackgroundClip, |layer| layer.clip);
    }

    fn put_positions(&mut self, positions: Vec<[Length; 2]>) {
        self.put(Longhand::BackgroundX, 1, positions.iter().map(|at| at[0]).collect());
        self.put(Longhand::BackgroundY, 1, positions.iter().map(|at| at[1]).collect());
    }

    /// Sets a list, unless every layer has the default there.
    pub(super) fn put_layers<T: PartialEq>(
        &mut self,
        layers: &[Background],
        longhand: fn(Head, Rc<[T]>) -> Longhand,
        field: fn(&Background) -> T,
    ) {
        let plain = |layer: &Background| field(&Background::new(layer.paint.clone()));
        if layers.iter().any(|layer| field(layer) != plain(layer)) {
            self.put(longhand, 1, layers.iter().map(field).collect());
        }
    }
}

impl Layers {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Background> {
        self.paints.iter().enumerate().map(|(index, paint)| {
            let plain = Background::new(paint.clone());
            Background {
                position: [&self.xs, &self.ys]
                    .map(|axis| cycled(axis, index).unwrap_or(plain.position[0])),
                size: cycled(&self.sizes, index).unwrap_or(plain.size),
                repeat: cycled(&self.repeats, index).unwrap_or(plain.repeat),
                origin: cycled(&self.origins, index).unwrap_or(plain.origin),
                clip: cycled(&self.clips, index).unwrap_or(plain.clip),
                paint: plain.paint,
            }
        })
    }

    #[inline]
    pub fn are_blended(&self) -> bool {
        self.blends.iter().take(self.paints.len()).any(|mode| *mode != BlendMode::Normal)
    }

    /// The background colour is cut as the bottom layer is.
    pub fn color_clip(&self) -> BoxArea {
        cycled(&self.clips, self.paints.len().saturating_sub(1)).unwrap_or_default()
    }
}

/// The item at `index` of a list that repeats for ever, unless it is empty.
pub(crate) fn cycled<T: Clone>(list: &[T], index: usize) -> Option<T> {
    Some(list[index.checked_rem(list.len())?].clone())
}

pub(crate) fn layer_size(p: &mut Input) -> Parsed<BackgroundSize> {
    match p.maybe(|p| p.several(2, |p| length_or(p, &SIZE_WORDS[..1])))?.as_deref() {
        Some(&[width, height]) => Ok(BackgroundSize::Size(width, height)),
        Some(&[width]) => Ok(BackgroundSize::Size(width, Length::AUTO)),
        _ => p.one_of(&[("cover", BackgroundSize::Cover), ("contain", BackgroundSize::Contain)]),
    }
}

pub(crate) fn layer_repeat(p: &mut Input) -> Parsed<[Repeat; 2]> {
    use Repeat::{NoRepeat, Repeat as Tiled};
    p.one_of(&[("repeat-x", [Tiled, NoRepeat]), ("repeat-y", [NoRepeat, Tiled])])
        .or_else(|_| one_or_two(p, keyword))
}

pub(crate) fn layer_origin(p: &mut Input) -> Parsed<BoxArea> {
    p.one_of(&BoxArea::WORDS[..BoxArea::Text as usize])
}

pub(crate) fn one_or_two<T: Copy>(
    p: &mut Input,
    parse: fn(&mut Input) -> Parsed<T>,
) -> Parsed<[T; 2]> {
    let first = parse(p)?;
    Ok([first, p.maybe(parse)?.unwrap_or(first)])
}

fn computed_lengths(lengths: &Rc<[Length]>, style: &Computed) -> Rc<[Length]> {
    lengths.iter().map(|length| length.computed(style)).collect()
}

pub(super) fn computed_sizes(
    sizes: &Rc<[BackgroundSize]>,
    style: &Computed,
) -> Rc<[BackgroundSize]> {
    let computed = |size: &BackgroundSize| match *size {
        BackgroundSize::Size(x, y) => BackgroundSize::Size(x.computed(style), y.computed(style)),
        keyword => keyword,
    };
    sizes.iter().map(computed).collect()
}

pub(crate) fn background_position(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    out.put_positions(p.commas(layer_position)?);
    Ok(())
}

pub(crate) fn background(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    let mut tint = None;
    let layers = p.commas(|p| {
        if tint.is_some() {
            return invalid("only the last layer can have a colour");
        }
        let mut scroll = None;
        layer(p, None, keyword, |p| {
            Ok(p.fill(&mut tint, color)? || p.fill(&mut scroll, |p| p.one_of(&[("scroll", ())]))?)
        })
    })?;
    out.put_background(&layers);
    if let Some(color) = tint {
        out.put(Longhand::BackgroundColor, 1, color);
    }
    Ok(())
}

/// Parses one layer of a background or a mask. `other` parses the values that are specific to one
/// of the two.
pub(super) fn layer(
    p: &mut Input,
    default_origin: Option<BoxArea>,
    clip_area: fn(&mut Input) -> Parsed<BoxArea>,
    mut other: impl FnMut(&mut Input) -> Parsed<bool>,
) -> Parsed<Background> {
    let placement =
        |p: &mut Input| Ok((layer_position(p)?, p.mark("/").then(|| layer_size(p)).transpose()?));
    let (mut image, mut place, mut repeat, mut origin, mut clip) = (None, None, None, None, None);
    let unread = p.rest().len();
    while other(p)?
        || p.fill(&mut image, paint)?
        || p.fill(&mut place, placement)?
        || p.fill(&mut repeat, layer_repeat)?
        || p.fill(&mut origin, layer_origin)?
        || p.fill(&mut clip, clip_area)?
    {}
    if p.rest().len() == unread {
        return Err(Fault::Mismatch);
    }
    let plain = Background::new(image.unwrap_or(Paint::NONE));
    Ok(Background {
        position: place.map_or(plain.position, |place| place.0),
        size: place.and_then(|place| place.1).unwrap_or(plain.size),
        repeat: repeat.unwrap_or(plain.repeat),
        origin: origin.or(default_origin).unwrap_or(plain.origin),
        clip: clip.or(origin).unwrap_or(plain.clip),
        paint: plain.paint,
    })
}
