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
    BackgroundPosition(Rc<[[Length; 2]]>) ["background-position"]
            => positions: Rc<[[Length; 2]]> = Rc::default(),
        parse: list(layer_position),
        compute: |v, style| v.iter().map(|v| resolve::point(v, style)).collect::<Rc<_>>(),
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
        fn put<T: PartialEq>(
            (style, layers): (&mut Style, &[Background]),
            longhand: fn(Head, Rc<[T]>) -> Longhand,
            field: fn(&Background) -> T,
        ) {
            let plain = |layer: &Background| field(&Background::new(layer.paint.clone()));
            if layers.iter().any(|layer| field(layer) != plain(layer)) {
                style.put(longhand, 1, layers.iter().map(field).collect());
            }
        }
        self.push(Declaration::reset(Name::Shorthand(Shorthand::Background)));
        if layers.len() > 1 || layers.iter().any(|layer| layer.paint != Paint::NONE) {
            let paints = layers.iter().map(|layer| layer.paint.clone());
            self.put(Longhand::BackgroundImage, 1, paints.collect());
        }
        put((self, layers), Longhand::BackgroundPosition, |layer| layer.position);
        put((self, layers), Longhand::BackgroundSize, |layer| layer.size);
        put((self, layers), Longhand::BackgroundRepeat, |layer| layer.repeat);
        put((self, layers), Longhand::BackgroundOrigin, |layer| layer.origin);
        put((self, layers), Longhand::BackgroundClip, |layer| layer.clip);
    }
}

impl Layers {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Background> {
        self.paints.iter().enumerate().map(|(index, paint)| {
            let plain = Background::new(paint.clone());
            Background {
                position: cycled(&self.positions, index).unwrap_or(plain.position),
                size: cycled(&self.sizes, index).unwrap_or(plain.size),
                repeat: cycled(&self.repeats, index).unwrap_or(plain.repeat),
                origin: cycled(&self.origins, index).unwrap_or(plain.origin),
                clip: cycled(&self.clips, index).unwrap_or(plain.clip),
                paint: plain.paint,
            }
        })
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

fn computed_sizes(sizes: &Rc<[BackgroundSize]>, style: &Computed) -> Rc<[BackgroundSize]> {
    let em = style.text.size;
    let computed = |size: &BackgroundSize| match *size {
        BackgroundSize::Size(x, y) => BackgroundSize::Size(x.computed(em), y.computed(em)),
        keyword => keyword,
    };
    sizes.iter().map(computed).collect()
}
