//! The layers that a widget's inline style is merged from: its own, and then one for each binding.
//!
//! Only widgets with a bound style have layers. When a binding stops setting a property, the value
//! from a lower layer shows again.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Style;

/// The layers of all widgets, each by the key of its node.
#[derive(Default)]
pub(crate) struct StyleLayers {
    all: FxHashMap<u64, Layers>,
    /// Incremented when anything but its binding clears a widget's [`Layers::tail`], to invalidate
    /// the copies that bindings have cached.
    epoch: u64,
}

struct Layers {
    own: Style,
    /// Weakest first.
    bound: SmallVec<[Style; 1]>,
    /// If set, the only bound layer is not in `bound`, but is this many declarations at the end of
    /// the inline style. Its binding replaces their values there, and looks nothing up.
    tail: Option<usize>,
}

/// What a style binding remembers between its runs.
#[derive(Default)]
pub(crate) struct StyleBinding {
    layer: Option<usize>,
    /// A cached copy of the widget's [`Layers::tail`], and the epoch in which the copy is valid.
    tail: Option<(usize, u64)>,
}

/// How a bound style changed the widget's inline style.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum InlineChange {
    None,
    /// The bound style sets the same properties as before. It is at the end of the inline style,
    /// and the values that it has replaced are in its place.
    Swapped,
    /// The bound style was merged on top, so only the properties that it sets have changed.
    Merged,
    Rebuilt,
}

impl InlineChange {
    fn when(self, has_changed: bool) -> Self {
        if has_changed { self } else { Self::None }
    }
}

impl Layers {
    /// Copies the tail into its layer, and says whether there was one.
    fn end_tail(&mut self, inline: &Style) -> bool {
        self.tail.take().inspect(|&len| self.bound[0] = inline.tail(len)).is_some()
    }

    fn merged(&self) -> Style {
        let mut all = self.own.clone();
        for layer in &self.bound {
            all.merge(layer);
        }
        all
    }
}

impl StyleLayers {
    /// Makes `style` the layer of a binding, and brings `inline` up to date.
    #[inline]
    pub fn set_bound(
        &mut self,
        key: u64,
        binding: &mut StyleBinding,
        inline: &mut Style,
        style: &mut Style,
    ) -> InlineChange {
        if binding.tail == Some((style.declarations().len(), self.epoch)) && inline.swap_tail(style)
        {
            return InlineChange::Swapped;
        }
        self.replace_layer(key, binding, inline, style)
    }

    fn replace_layer(
        &mut self,
        key: u64,
        binding: &mut StyleBinding,
        inline: &mut Style,
        style: &Style,
    ) -> InlineChange {
        let new = || Layers { own: inline.clone(), bound: SmallVec::new(), tail: None };
        let layers = self.all.entry(key).or_insert_with(new);
        if layers.end_tail(inline) && binding.layer.is_none() {
            self.epoch += 1;
        }
        let index = *binding.layer.get_or_insert_with(|| {
            layers.bound.push(Style::new());
            layers.bound.len() - 1
        });
        let old = std::mem::replace(&mut layers.bound[index], style.clone());
        let is_on_top = !layers.bound[index + 1..].iter().any(|above| above.overlaps(style));
        let change = if is_on_top && style.overrides_all_of(&old) {
            InlineChange::Merged.when(inline.merge_changes(style))
        } else {
            let old = std::mem::replace(inline, layers.merged());
            InlineChange::Rebuilt.when(old != *inline)
        };
        if layers.bound.len() == 1 && inline.ends_with(style) {
            (layers.tail, layers.bound[0]) = (Some(style.declarations().len()), Style::new());
        }
        binding.tail = layers.tail.map(|len| (len, self.epoch));
        change
    }

    /// Notes that `style` is about to be merged into `inline`, as a part of the widget's own.
    pub fn merge_own(&mut self, key: u64, inline: &Style, style: &Style) {
        if let Some(layers) = self.uncovered(key, inline, style) {
            layers.own.merge(style);
        }
    }

    /// Replaces a widget's own style, and returns its new inline style.
    pub fn set_own(&mut self, key: u64, inline: &Style, style: Style) -> Style {
        let Some(layers) = self.uncovered(key, inline, &style) else { return style };
        layers.own = style;
        layers.merged()
    }

    /// Removes the properties of `style` from the bound layers. A value that code sets therefore
    /// shows at once, and lasts until a binding sets that property again.
    fn uncovered(&mut self, key: u64, inline: &Style, style: &Style) -> Option<&mut Layers> {
        let layers = self.all.get_mut(&key)?;
        self.epoch += u64::from(layers.end_tail(inline));
        for layer in &mut layers.bound {
            *layer = layer.left_by(style);
        }
        Some(layers)
    }

    #[inline]
    pub fn remove(&mut self, key: u64) {
        if !self.all.is_empty() {
            self.all.remove(&key);
        }
    }
}
