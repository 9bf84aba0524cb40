//! A node's resolved style, in groups that are shared between nodes and compared separately.
//!
//! Lengths are logical pixels with no other units left, and colours no longer depend on anything.

use std::cell::Cell;
use std::rc::Rc;

use taffy::LengthPercentage;

use super::*;

#[derive(Clone, Debug)]
pub(crate) struct Computed {
    pub layout: Rc<LayoutStyle>,
    pub look: Rc<Look>,
    pub text: Rc<TextStyle>,
    pub inherited: Rc<Inherited>,
    /// The scale that the border widths in `layout` are snapped for.
    pub(super) scale: f32,
    /// Whether a child has taken a value from `layout` or `look` with `inherit`.
    pub has_explicit_heir: Cell<bool>,
    /// Whether any of the declarations that made it is `!important`.
    pub has_important: bool,
    /// Whether its text colour is its own, and not its parent's.
    pub declares_color: bool,
    /// Whether the box may cover more than its border box, or be out of order with its neighbours.
    pub spills: bool,
    /// Whether the box is displayed where layout puts it, and has no clip, group, shadow or outline.
    pub is_plain: bool,
    pub stray: Stray,
    /// The variables that the style's declarations use, or all names if they declare a variable.
    pub(super) variables_used: NameSet,
    /// The variables that widgets with this style have read.
    pub variables_read: Cell<NameSet>,
    pub uses: Cell<Uses>,
    /// The surroundings that the style was computed with, if `uses` is not empty.
    pub surroundings: Option<Rc<Surroundings>>,
}

impl PartialEq for Computed {
    fn eq(&self, other: &Self) -> bool {
        same(&self.look, &other.look)
            && same(&self.layout, &other.layout)
            && same(&self.text, &other.text)
            && same(&self.inherited, &other.inherited)
    }
}

impl Computed {
    /// The style of a node that has no declarations and no parent.
    pub fn initial() -> Rc<Self> {
        Rc::new(Self {
            layout: Rc::default(),
            look: Rc::default(),
            text: Rc::default(),
            inherited: Rc::default(),
            scale: 1.0,
            has_explicit_heir: Cell::new(false),
            has_important: false,
            declares_color: false,
            spills: false,
            is_plain: true,
            stray: Stray::Never,
            variables_used: NameSet::default(),
            variables_read: Cell::default(),
            uses: Cell::default(),
            surroundings: None,
        })
    }

    pub fn with_inherited(&self, inherited: Rc<Inherited>) -> Self {
        Self { inherited, ..self.clone() }
    }

    /// Whether the two have equal values for all that is inherited.
    pub fn inherits_same(&self, other: &Self) -> bool {
        same(&self.text, &other.text) && same(&self.inherited, &other.inherited)
    }

    /// Whether the two have equal values for all that is inherited, apart from variables.
    pub fn inherits_same_but_variables(&self, other: &Self) -> bool {
        let variables = self.inherited.variables.clone();
        same(&self.text, &other.text)
            && *self.inherited == Inherited { variables, ..(*other.inherited).clone() }
    }

    /// Whether the two have equal values for all that is inherited, apart from the text's colour.
    pub fn inherits_same_but_color(&self, other: &Self) -> bool {
        let color = self.inherited.color;
        same(&self.text, &other.text)
            && *self.inherited == Inherited { color, ..(*other.inherited).clone() }
    }

    /// Whether the style, or a widget that has it, may depend on one of `names`.
    pub fn depends_on_any(&self, names: &[NameSet]) -> bool {
        let needed = self.variables_used | self.variables_read.get();
        needed == NameSet::ALL || names.iter().any(|&name| needed.contains(name))
    }

    /// Whether any of the style's values was worked out from the text's colour.
    #[inline]
    pub fn uses_current_color(&self) -> bool {
        self.variables_used.contains(NameSet::CURRENT_COLOR)
    }

    /// Records that a widget with this style has read some variables, or the text's colour.
    #[inline]
    pub fn note_read(&self, names: NameSet) {
        self.variables_read.set(self.variables_read.get() | names);
    }

    /// Runs `read` for a widget, and records the variables that it looks up.
    pub fn reading<T>(&self, read: impl FnOnce(&Inherited) -> T) -> T {
        self.inherited.variables.asked.take();
        let value = read(&self.inherited);
        self.note_read(self.inherited.variables.asked.take());
        value
    }

    pub fn part_color(&self, part: PartColor) -> peniko::Color {
        self.reading(|inherited| inherited.part_color(part))
    }

    /// Whether the box may be drawn anywhere, whatever its place in layout.
    pub fn strays_far(&self) -> bool {
        self.stray == Stray::Anywhere || self.layout.is_pinned()
    }

    /// Works out the values that follow from others. Groups that need no change stay shared.
    pub fn finish(&mut self) {
        let decoration = self.inherited.decoration;
        let lines = [Decoration::Underline, Decoration::LineThrough]
            .map(|line| decoration == line || decoration == Decoration::Both);
        if lines != [self.text.underline, self.text.strikethrough] {
            let text = Rc::make_mut(&mut self.text);
            [text.underline, text.strikethrough] = lines;
        }
        let widths = self.look.border.device_widths(self.scale);
        let [top, right, bottom, left] = widths.map(|w| LengthPercentage::length(w / self.scale));
        let border = taffy::Rect { top, right, bottom, left };
        let direction = match self.text.direction {
            Direction::Ltr => taffy::Direction::Ltr,
            Direction::Rtl => taffy::Direction::Rtl,
        };
        if self.layout.taffy.border != border || self.layout.taffy.direction != direction {
            let taffy = &mut Rc::make_mut(&mut self.layout).taffy;
            (taffy.border, taffy.direction) = (border, direction);
        }
        if let Some(layout) = Rc::get_mut(&mut self.layout) {
            layout.finish();
        }
        self.finish_look();
    }

    pub fn finish_look(&mut self) {
        let current = Some(self.inherited.color);
        let borders = &self.look.border;
        let has_border = borders.styles != [BorderStyle::None; 4] || borders.capsule.is_some();
        if has_border && borders.colors.contains(&None) {
            let colors = &mut Rc::make_mut(&mut self.look).border.colors;
            *colors = colors.map(|color| color.or(current));
            self.variables_used = self.variables_used | NameSet::CURRENT_COLOR;
        }
        let effects = &self.look.effects;
        if effects.outline_style != BorderStyle::None && effects.outline_color.is_none() {
            Rc::make_mut(&mut self.look).effects.outline_color = current;
            self.variables_used = self.variables_used | NameSet::CURRENT_COLOR;
        }
        if Rc::strong_count(&self.look.effects.0) == 1
            && let is_layered = self.look.effects.needs_layers()
            && is_layered != self.look.effects.is_layered
        {
            Rc::make_mut(&mut self.look).effects.is_layered = is_layered;
        }
        if self.look.fills_text() {
            let background = Some((self.look.layers.clone(), self.look.background));
            let inherited = Rc::make_mut(&mut self.inherited);
            (inherited.text_fill, inherited.text_background) = (None, background);
        }
        let (look, effects) = (&*self.look, &*self.look.effects);
        self.spills = effects.outline_style != BorderStyle::None
            || effects.is_layered
            || effects.filtering.blend != BlendMode::Normal
            || effects.placing.is_transformed()
            || look.z_index.is_some()
            || !(effects.shadows.is_empty() && self.inherited.text_shadows.is_empty());
        self.is_plain = !(self.spills || look.is_stacking_context() || self.layout.is_pinned())
            && self.layout.overflow == [Overflow::Visible; 2]
            && self.layout.taffy.display != taffy::Display::None;
    }
}
